"""Types a number or date by what was asked for: to the tagger, digits look much alike."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from earmark.pipeline.cues import is_nod, lead_in
from earmark.pipeline.digits import digit_count, runs, without_numbers
from earmark.pipeline.hearing import Hearing, Setting
from earmark.pipeline.misheard_cues import as_meant
from earmark.pipeline.tags import Tag, covered
from earmark.pipeline.values import read_value

# Model-written. Of the topics in a question, the last is the one that it asks for.
_BIRTH = re.compile(r"\b(?:birth\w*|born|d ?o ?b)\b")
_TOPICS = re.compile(
    rf"(?P<date_of_birth>{_BIRTH.pattern})"
    r"|\b(?:(?P<phone_number>(?:phone|telephone|contact|callback|best|cell) number|mobile|landline"
    r"|my number|(?:phone|cell)(?= is$)"
    r"|(?:call|ring|reach|text|phone) (?:me|you|us)(?: back)? (?:on|at)"
    r"|number (?:can|should|shall|to) (?:i |we )?(?:call|ring|reach|text))"
    r"|(?P<reference_number>(?:order|policy|account|booking|claim|customer|tracking|case|ticket"
    r"|invoice|member(?:ship)?|confirmation|reference) (?:number|id|code)|reference"
    r"|(?:my|the|your|it's|about) order$|(?:confirmation|booking|policy)(?= is$))"
    r"|cards?|pin|code|postcode|zip|digits|social|expir\w+|name|amount|much|many|when|thanks?)\b"
)
_MISTAKEN_FOR = {
    "date_of_birth": {"date", "number", "time", "phone_number", "reference_number"},
    "phone_number": {"reference_number", "number"},
    "reference_number": {"phone_number", "number", "postcode"},
}
_RETYPABLE = frozenset(_MISTAKEN_FOR).union(*_MISTAKEN_FOR.values())
_LINKS = frozenset({"is", "was", "it's", "on", "the"})
_DATING = frozenset("on since from until till by before after".split())
_COURTESIES = frozenset({"please", "thank", "you"})
_ASKED_CONFIDENCE = 0.85
_READS = 0.45  # the first group of a phone number reads no better
_NEAR_WORDS = 6
_FEWEST_DIGITS, _LOCAL_PHONE_DIGITS = 3, 7
_LONGEST_ANSWER = 24


def typed_as_asked(
    words: Sequence[str], tags: Sequence[Tag], question: Sequence[str], setting: Setting
) -> list[Tag]:
    """The tags, retyped or added where the question or the words just before name the type."""
    if not any(map(digit_count, words)) and _RETYPABLE.isdisjoint(tag.type for tag in tags):
        return list(tags)
    answer = _Answer(words, question, setting)
    if whole := answer.whole(tags):
        return whole
    announced = list(answer.announced(tags))
    taken = covered(announced)
    return sorted([*announced, *answer.retyped([t for t in tags if t.start not in taken])])


def _topic(words: Sequence[str], then_only: frozenset[str] | None = None) -> str | None:
    """`then_only` has the words that may follow the topic."""
    *_, last = None, *_TOPICS.finditer(" ".join(as_meant(words)))
    if last is None or (then_only and not then_only.issuperset(last.string[last.end() :].split())):
        return None
    return last.lastgroup


class _Answer:
    def __init__(self, words: Sequence[str], question: Sequence[str], setting: Setting) -> None:
        self._words, self._question, self._setting = words, question, setting
        self._asked = _topic(question) if question else None

    @cached_property
    def _lead(self) -> int:
        return lead_in(self._words)

    def _reads_as(self, kind: str, start: int, end: int) -> bool:
        guesses = read_value(kind, [Hearing(self._words[start:end], 1.0)], self._setting)
        is_long_enough = bool(guesses) and len(guesses[0].value) >= _FEWEST_DIGITS
        return is_long_enough and sum(guess.probability for guess in guesses) >= _READS

    def whole(self, tags: Sequence[Tag]) -> list[Tag]:
        """One tag for a bare answer that the tagger missed, or found only in pieces."""
        words, kind = self._words, self._asked
        if not kind or any(tag.type not in (kind, *_MISTAKEN_FOR[kind]) for tag in tags):
            return []
        start, end = self._lead, len(words)
        while end > start and (words[end - 1] in _COURTESIES or is_nod(words[end - 1 : end])):
            end -= 1
        if kind == "phone_number":  # a name may come first
            first = next((run.start for run in runs(words) if run.digits), start)
            start = max(start, first - ("plus" in words[first - 1 : first]))
        is_found = any(tag.start <= start + 1 and tag.end >= end for tag in tags)
        if is_found or end - start > _LONGEST_ANSWER:
            return []
        has_digits = any(run.digits for run in runs(words[start:end]))
        is_answer = has_digits and self._reads_as(kind, start, end)
        return [Tag(start, end, kind, _ASKED_CONFIDENCE)] if is_answer else []

    def retyped(self, tags: Sequence[Tag]) -> Iterator[Tag]:
        after = 0
        for tag in tags:
            kind = _topic(self._words[max(after, tag.start - _NEAR_WORDS) : tag.start])
            if not kind and tag.start <= self._lead + 1:
                asks_birth = tag.type == "date" and _BIRTH.search(" ".join(self._question))
                kind = "date_of_birth" if asks_birth else self._asked
            after = tag.end
            is_mistaken = kind and tag.type in _MISTAKEN_FOR[kind]
            if kind and (kind == tag.type or (is_mistaken and self._reads_as(kind, *tag[:2]))):
                tag = tag._replace(type=kind, confidence=max(tag.confidence, _ASKED_CONFIDENCE))
            is_other_date = tag.type == "date_of_birth" and self._dates_something_else(tag)
            yield tag._replace(type="date") if is_other_date else tag

    def _dates_something_else(self, tag: Tag) -> bool:
        """ "It was sent on", or "when did you order", with no word of a birth."""
        before = self._words[max(tag.start - 2, 0) : tag.start]
        if _DATING.isdisjoint(before) and not {"when", "did"}.issubset(self._question):
            return False
        return not self._speaks_of_birth

    @cached_property
    def _speaks_of_birth(self) -> bool:
        return bool(_BIRTH.search(" ".join([*self._question, *self._words])))

    def announced(self, tags: Sequence[Tag]) -> Iterator[Tag]:
        """Codes that the tagger missed, straight after their name: "the order number is"."""
        words, taken = self._words, covered(tags)
        # A recogniser may write a part of a phone number as a time.
        firm = covered(tag for tag in tags if tag.type not in ("time", "number"))
        end = 0
        for run in runs(words):
            if run.start < end:
                continue
            start, end = run.start, run.end
            while start and self._is_letter(start - 1) and start - 1 not in taken:
                start -= 1
            while end < len(words) and (self._is_letter(end) or not without_numbers([words[end]])):
                end += 1
            if not run.digits:
                continue
            kind = _topic(words[max(start - _NEAR_WORDS, 0) : start], then_only=_LINKS)
            blocked = firm if kind == "phone_number" and end not in taken else taken
            is_free = end - start <= _LONGEST_ANSWER and blocked.isdisjoint(range(start, end))
            is_long_enough = kind != "phone_number" or run.digits >= _LOCAL_PHONE_DIGITS
            if kind and is_long_enough and is_free and self._reads_as(kind, start, end):
                yield Tag(start, end, kind, _ASKED_CONFIDENCE)

    def _is_letter(self, index: int) -> bool:
        word = self._words[index]
        return len(word) == 1 and word.isalpha() and word not in "ai"
