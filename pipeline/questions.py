"""Types a number or date by what was asked for: to the tagger, digits look much alike."""

import re
from collections.abc import Sequence

from earmark.pipeline.cues import is_nod, lead_in
from earmark.pipeline.digits import runs
from earmark.pipeline.hearing import Hearing, Setting
from earmark.pipeline.tags import Tag
from earmark.pipeline.values import read_value

# Model-written. Of the topics in a question, the last is the one that it asks for.
_BIRTH = re.compile(r"\b(?:birth\w*|born|d ?o ?b)\b")
_TOPICS = re.compile(
    rf"(?P<date_of_birth>{_BIRTH.pattern})"
    r"|\b(?:(?P<phone_number>(?:phone|telephone|contact|callback|best|cell) number|mobile|landline"
    r"|(?:call|ring|reach|text) (?:me|you|us)(?: back)? (?:on|at))"
    r"|(?P<reference_number>(?:order|policy|account|booking|claim|customer|tracking|case|ticket"
    r"|invoice|member(?:ship)?|confirmation|reference) (?:number|id|code)|reference)"
    r"|cards?|pin|code|postcode|zip|digits|social|expir\w+|name|amount|much|many|when|thanks?)\b"
)
_MISTAKEN_FOR = {
    "date_of_birth": {"date", "number", "time", "phone_number", "reference_number"},
    "phone_number": {"reference_number", "number"},
    "reference_number": {"phone_number", "number", "postcode"},
}
_ASKED_CONFIDENCE = 0.85
_READS = 0.45  # the first group of a phone number reads no better
_NEAR_WORDS = 6
_FEWEST_DIGITS = 3
_LONGEST_ANSWER = 24


def typed_as_asked(
    words: Sequence[str], tags: Sequence[Tag], question: Sequence[str], setting: Setting
) -> list[Tag]:
    """The tags, retyped where the question or the words just before them name their type."""

    def reads_as(kind: str, start: int, end: int) -> bool:
        guesses = read_value(kind, [Hearing(words[start:end], 1.0)], setting)
        is_long_enough = guesses and len(guesses[0].value) >= _FEWEST_DIGITS
        return bool(is_long_enough) and sum(g.probability for g in guesses) >= _READS

    if not words:
        return list(tags)
    lead, asked = lead_in(words), _topic(question)
    if asked and not any(tag.secret for tag in tags):
        end = next(end for end in range(len(words) + 1) if _signs_off(words[end:]))
        inside = [tag for tag in tags if tag.type in (asked, *_MISTAKEN_FOR[asked])]
        is_whole = any(tag.start <= lead + 1 and tag.end >= end for tag in inside)
        is_answer = len(inside) == len(tags) and not is_whole and 0 < end - lead <= _LONGEST_ANSWER
        if is_answer and _has_digits(words[lead:end]) and reads_as(asked, lead, end):
            return [Tag(lead, end, asked, _ASKED_CONFIDENCE)]
    typed, after = [], 0
    for tag in tags:
        kind = _topic(words[max(after, tag.start - _NEAR_WORDS) : tag.start])
        if not kind and tag.start <= lead + 1:
            asks_birth = tag.type == "date" and _BIRTH.search(" ".join(question))
            kind = "date_of_birth" if asks_birth else asked
        after = tag.end
        if kind and (
            kind == tag.type
            or (tag.type in _MISTAKEN_FOR[kind] and reads_as(kind, tag.start, tag.end))
        ):
            tag = tag._replace(type=kind, confidence=max(tag.confidence, _ASKED_CONFIDENCE))
        typed.append(tag)
    return typed


def _topic(words: Sequence[str]) -> str | None:
    topics = list(_TOPICS.finditer(" ".join(words)))
    return topics[-1].lastgroup if topics else None


def _signs_off(words: Sequence[str]) -> bool:
    return is_nod([word for word in words[:_NEAR_WORDS] if word not in ("please", "thank", "you")])


def _has_digits(words: Sequence[str]) -> bool:
    return any(run.digits for run in runs(words))
