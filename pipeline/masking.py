"""Decides which words are secrets. Rules stand behind the tagger, which can miss one."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from earmark.pipeline.call_state import CallState
from earmark.pipeline.digits import FILLERS, MONTHS, Run, digit_count, runs
from earmark.pipeline.entity_types import SECRET_TYPES
from earmark.pipeline.tagging import Tag
from earmark.schemas import HypothesisEvent

DIGITS = "digits"
MASKED_TYPES = SECRET_TYPES | {DIGITS}

_CARD_DIGITS = 13
_UNEXPLAINED_DIGITS = 3
_SUBJECT_TURNS = 4
_RULE_CONFIDENCE = 0.5

# Words that make a secret the subject of the call, and `other` for those that move it on.
_SUBJECTS = re.compile(
    r"\b(?:"
    r"(?P<card_security_code>security (?:code|number)|c ?v ?[vc]2?|(?:three|3) digits?"
    r"|back of (?:the|your|my) card|(?:digits|numbers?|code) on the back)"
    r"|(?P<card_expiry>expir\w*|valid (?:until|thru|through))"
    r"|(?P<pin>pin|pass ?code|(?:verification|one time) code)"
    r"|(?P<ssn>social|s ?s ?n)"
    r"|(?P<card_number>cards?|visa|master ?card|amex|long number|(?:sixteen|16) digits?)"
    r"|(?P<other>(?:phone|telephone|mobile|cell|contact|order|policy|account|booking|claim|customer"
    r"|tracking|case|ticket|invoice|membership|confirmation) (?:number|id)|reference|post ?code"
    r"|postal code|zip|birth|birthday|born|address|email|how (?:much|many)|what (?:time|day)"
    r"|(?:call|ring|reach|text) (?:me|you|us))"
    r")\b"
)
_UNITS = re.compile(
    r"[$£€%:]|\b(?:dollars?|pounds?|euros?|cents?|pence|quid|bucks|percent|[ap]\.? ?m|o'clock)\b"
)
_DAYS = re.compile(r"\d(?:st|nd|rd|th)\b|first|second|third|[a-z]th\b|days?\b|\bago\b")
_YEAR = re.compile(r"(?:19|20)\d\d(?:'?s)?|(?:nineteen|twenty|two thousand(?: and)?) \w+(?: \w+)?")
_BEFORE_YEAR = MONTHS | set(
    "in of since for by until through from to fiscal year quarter half early late mid and".split()
)


def with_secrets(
    words: Sequence[str], tags: Sequence[Tag], event: HypothesisEvent, call: CallState
) -> list[Tag]:
    """The tags in order, with every secret among them. A final turn updates the call's memory."""
    turn = _Turn(words, event, call)
    secrets = [tag for tag in tags if tag.type in SECRET_TYPES]
    others = [tag for tag in tags if tag.type not in SECRET_TYPES]
    secrets = _merged([*secrets, *turn.secret_runs(secrets, others)])
    if event.final:
        turn.remember(found_secret=bool(secrets))
    hidden = _covered(secrets)
    return sorted([*secrets, *(tag for tag in others if hidden.isdisjoint(_covered([tag])))])


def _covered(spans: Sequence[Tag | Run]) -> set[int]:
    return {index for span in spans for index in range(span.start, span.end)}


def _merged(secrets: list[Tag]) -> list[Tag]:
    """One mask for secrets that overlap, named by the surest."""
    merged: list[Tag] = []
    for tag in sorted(secrets):
        if merged and tag.start < merged[-1].end:
            last = merged.pop()
            surest = max(last, tag, key=lambda each: each.confidence)
            tag = surest._replace(start=last.start, end=max(last.end, tag.end))
        merged.append(tag)
    return merged


class _Turn:
    def __init__(self, words: Sequence[str], event: HypothesisEvent, call: CallState) -> None:
        self._words, self._event, self._call = words, event, call
        offsets = list(accumulate((len(word) + 1 for word in words), initial=0))
        cues = list(_SUBJECTS.finditer(" ".join(words)))
        self._cue_starts = [bisect_right(offsets, cue.start()) - 1 for cue in cues]
        self._subjects = [call.subject]
        self._subjects += [None if cue.lastgroup == "other" else cue.lastgroup for cue in cues]
        # The "three" of "three digits" is no digit of a secret.
        self._cue_words = {
            index
            for start, cue in zip(self._cue_starts, cues, strict=True)
            for index in range(start, bisect_left(offsets, cue.end()))
        }
        self._loose_digits = call.loose_digits.get(event.speaker, 0)
        self._bare = False

    def _subject(self, index: int) -> str | None:
        """The secret being talked of at this word."""
        return self._subjects[bisect_right(self._cue_starts, index)]

    def _phrase(self, span: Tag | Run, extra: int = 0) -> str:
        return " ".join(self._words[span.start : span.end + extra])

    def _explains(self, tag: Tag) -> bool:
        """Whether the tag is reason enough to publish its digits."""
        if self._event.sensitive:
            return False
        subject, phrase = self._subject(tag.start), self._phrase(tag)
        if tag.type in ("money", "percent", "time") and _UNITS.search(phrase):
            return True
        if tag.type in ("date", "date_of_birth") and subject and subject != "card_expiry":
            return bool(_DAYS.search(phrase)) or not MONTHS.isdisjoint(phrase.split())
        if not self._event.final and tag.end == len(self._words):
            return False  # the run may yet grow into a card number
        return not subject

    def secret_runs(self, secrets: Sequence[Tag], others: Sequence[Tag]) -> Iterator[Tag]:
        words = self._words
        whole = list(runs(words, self._cue_words))
        said = sum(word not in FILLERS for word in words)
        self._bare = bool(whole) and said - sum(run.end - run.start for run in whole) <= 2
        yield from (
            Tag(run.start, run.end, "card_number", 1.0)
            for run in whole
            if run.digits >= _CARD_DIGITS
        )
        explained = _covered([tag for tag in others if self._explains(tag)])
        if not self._event.sensitive:
            explained |= {
                index for index, word in enumerate(words) if re.search("[$£€%].|.%", word)
            }
        tagged = {index: tag.type for tag in secrets for index in range(tag.start, tag.end)}
        for run in runs(words, explained | self._cue_words):
            touched = [tagged[i] for i in range(run.start, run.end) if i in tagged]
            if kind := next(iter(touched), None) or self._kind(run):
                # The rest of a secret that the tagger found in part joins its mask.
                start = run.start - (kind == "card_expiry" and self._before(run) in MONTHS)
                yield Tag(start, run.end, kind, _RULE_CONFIDENCE)

    def _before(self, run: Run) -> str:
        return self._words[run.start - 1] if run.start else ""

    def _kind(self, run: Run) -> str | None:
        """The kind of secret that a run with no explanation is taken for, if any."""
        subject = self._subject(run.start)
        if self._event.sensitive and run.digits:
            return subject or DIGITS
        if _UNITS.search(self._phrase(run, extra=1)) and not self._event.sensitive:
            return None
        if subject or self._event.sensitive:
            enough = run.digits >= 2 or run.possible_digits >= 3 or (self._bare and run.digits)
            return (subject or DIGITS) if enough else None
        if self._bare and (run.digits or run.possible_digits > 1):
            self._loose_digits += run.possible_digits
            return DIGITS if self._loose_digits >= _UNEXPLAINED_DIGITS else None
        if run.digits < _UNEXPLAINED_DIGITS or self._is_year(run):
            return None
        return DIGITS

    def _is_year(self, run: Run) -> bool:
        start = next(i for i in range(run.start, run.end) if digit_count(self._words[i]))
        end = next(i for i in range(run.end, run.start, -1) if digit_count(self._words[i - 1]))
        year = run._replace(start=start, end=end)
        fits = run.digits <= 4 and _YEAR.fullmatch(self._phrase(year))
        return bool(fits) and self._before(year) in _BEFORE_YEAR

    def remember(self, *, found_secret: bool) -> None:
        call = self._call
        call.subject = self._subjects[-1]
        call.quiet_turns = 0 if found_secret or self._cue_starts else call.quiet_turns + 1
        if call.quiet_turns >= _SUBJECT_TURNS:
            call.subject = None
        if self._words:
            loose = self._loose_digits if self._bare else 0
            call.loose_digits[self._event.speaker] = min(loose, _UNEXPLAINED_DIGITS)
