"""Decides which words are secrets. Rules stand behind the tagger, which can miss one."""

import re
from collections.abc import Iterator, Sequence

from earmark.pipeline.call_state import CallState
from earmark.pipeline.digits import FILLERS, MONTHS, Run, digit_count, runs
from earmark.pipeline.entity_types import SECRET_TYPES
from earmark.pipeline.subjects import HARMLESS, Subjects
from earmark.pipeline.tagging import Tag
from earmark.schemas import HypothesisEvent

DIGITS = "digits"
MASKED_TYPES = SECRET_TYPES | {DIGITS}

_CARD_DIGITS = 13
_UNEXPLAINED_DIGITS = 3
# Turns after which an unmentioned subject lapses. A harmless one covers an answer and a read-back.
_SECRET_TURNS, _HARMLESS_TURNS = 4, 2
_RULE_CONFIDENCE = 0.5

_UNITS = re.compile(
    r"[$£€%:]|\b(?:dollars?|pounds?|euros?|cents?|pence|quid|bucks|percent|[ap]\.? ?m|o'clock"
    r"|past|million|billion)\b"
)
_DAYS = re.compile(r"\d(?:st|nd|rd|th)\b|first|second|third|[a-z]th\b|days?\b|\bago\b")
# Nobody gives a quantity digit by digit, and a long one is written with commas or is round.
_NO_QUANTITY = re.compile(
    r"\b\d{5,}(?<!00)\b|^(?:(?:\d|zero|oh|one|two|three|four|five|six|seven|eight|nine)\b ?){3}"
)
_YEAR = re.compile(r"(?:19|20)\d\d(?:'?s)?|(?:nineteen|twenty|two thousand(?: and)?) \w+(?: \w+)?")
_BEFORE_YEAR = MONTHS | set(
    "in of since for by until through from to fiscal year quarter half early late mid and".split()
)


def with_secrets(
    words: Sequence[str], tags: Sequence[Tag], event: HypothesisEvent, call: CallState
) -> list[Tag]:
    """The tags in order, with every secret among them. A final turn updates the call's memory."""
    turn = _Turn(words, event, call)
    secrets = _merged(turn.secrets(tags))
    if event.final:
        turn.remember(secrets)
    hidden = covered(secrets)
    others = (tag for tag in tags if tag.type not in SECRET_TYPES)
    return sorted([*secrets, *(tag for tag in others if hidden.isdisjoint(covered([tag])))])


def covered(spans: Sequence[Tag | Run]) -> set[int]:
    return {index for span in spans for index in range(span.start, span.end)}


def _merged(secrets: Iterator[Tag]) -> list[Tag]:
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
        self._subjects = Subjects(words, call.subject)
        # The "three" of "three digits" is no digit of a secret.
        self._runs = list(runs(words, self._subjects.cue_words))
        self._in_runs = covered(self._runs)
        self._other_words = sum(
            index not in self._in_runs and word not in FILLERS and word not in MONTHS
            for index, word in enumerate(words)
        )
        self._bare = bool(self._runs) and self._other_words <= 2
        self._loose_digits = call.loose_digits.get(event.speaker, 0)

    def secrets(self, tags: Sequence[Tag]) -> Iterator[Tag]:
        """The tagger's secrets and the rules', which may overlap."""
        cue_words = self._subjects.cue_words
        tagged = [t for t in tags if t.type in SECRET_TYPES and not covered([t]) <= cue_words]
        yield from tagged
        for run in self._runs:
            if run.digits >= _CARD_DIGITS:
                yield Tag(run.start, run.end, "card_number", 1.0)
        types = {index: tag.type for tag in tagged for index in range(tag.start, tag.end)}
        for run in runs(self._words, self._explained(tags) | cue_words):
            # The rest of a secret that the tagger found in part joins its mask.
            touched = [types[index] for index in range(run.start, run.end) if index in types]
            if kind := next(iter(touched), None) or self._kind(run):
                with_month = kind == "card_expiry" and self._before(run) in MONTHS
                yield Tag(run.start - with_month, run.end, kind, _RULE_CONFIDENCE)

    def remember(self, secrets: Sequence[Tag]) -> None:
        call, subjects = self._call, self._subjects
        call.subject = subjects.at(len(self._words))
        if secrets and secrets[-1].type != DIGITS and not subjects.cue_words:
            call.subject = secrets[-1].type
        renewed = subjects.cue_words or (secrets and call.subject != HARMLESS)
        call.quiet_turns = 0 if renewed else call.quiet_turns + bool(self._words)
        if call.quiet_turns >= (_HARMLESS_TURNS if call.subject == HARMLESS else _SECRET_TURNS):
            call.subject = None
        if self._words:
            loose = self._loose_digits if self._bare else 0
            call.loose_digits[self._event.speaker] = min(loose, _UNEXPLAINED_DIGITS)

    def _phrase(self, span: Tag | Run, extra: int = 0) -> str:
        return " ".join(self._words[span.start : span.end + extra])

    def _before(self, run: Run) -> str:
        return self._words[run.start - 1] if run.start else ""

    def _explained(self, tags: Sequence[Tag]) -> set[int]:
        """The words whose digits may be published."""
        if self._event.sensitive:
            return set()
        signed = {index for index, word in enumerate(self._words) if re.search("[$£€%]", word)}
        return signed | covered(
            [t for t in tags if t.type not in SECRET_TYPES and self._explains(t)]
        )

    def _explains(self, tag: Tag) -> bool:
        phrase, subject = self._phrase(tag), self._subjects.at(tag.start)
        if tag.type in ("money", "percent", "time", "number") and _UNITS.search(phrase):
            return True
        if not self._event.final and tag.end == len(self._words):
            return False  # the run may yet grow into a card number
        if subject == HARMLESS:
            return True
        if subject:
            # A date on its own in a payment is an expiry, however badly its question was heard.
            is_day = _DAYS.search(phrase) or not MONTHS.isdisjoint(phrase.split())
            in_sentence = self._other_words > 2 and subject != "card_expiry"
            return tag.type in ("date", "date_of_birth") and bool(is_day) and in_sentence
        if tag.type == "number" and _NO_QUANTITY.search(phrase):
            return False
        if covered([tag]) <= self._in_runs:
            # Digits look alike, so it takes a sentence around them for the tagger to be believed.
            return self._other_words > 3 or (tag.type == "number" and not self._bare)
        return True

    def _kind(self, run: Run) -> str | None:
        """The kind of secret that a run with no explanation is taken for, if any."""
        subject, sensitive = self._subjects.secret_at(run.start), self._event.sensitive
        if not sensitive and _UNITS.search(self._phrase(run, extra=1)) and run.end - run.start < 3:
            return None
        if subject or sensitive:
            one_counts = sensitive or self._bare
            enough = run.digits >= (1 if one_counts else 2) or run.possible_digits >= 3
            return (subject or DIGITS) if enough else None
        if self._bare and (run.digits or run.possible_digits > 1):
            self._loose_digits += run.possible_digits
            return DIGITS if self._loose_digits >= _UNEXPLAINED_DIGITS else None
        return DIGITS if run.digits >= _UNEXPLAINED_DIGITS and not self._is_year(run) else None

    def _is_year(self, run: Run) -> bool:
        plain = [index for index in range(run.start, run.end) if digit_count(self._words[index])]
        year = run._replace(start=plain[0], end=plain[-1] + 1)
        fits = run.digits <= 4 and _YEAR.fullmatch(self._phrase(year))
        return bool(fits) and self._before(year) in _BEFORE_YEAR
