"""Decides which words are secrets. Rules stand behind the tagger, which can miss one."""

import re
from collections.abc import Iterator, Sequence

from earmark.pipeline.call_state import CallState
from earmark.pipeline.digits import FILLERS, MONTHS, Run, digit_count, runs
from earmark.pipeline.entity_types import DESCRIPTIONS, DIGITS, SECRET_TYPES
from earmark.pipeline.expiry import is_plainly_a_day
from earmark.pipeline.subjects import HARMLESS, Subjects
from earmark.pipeline.tags import Tag, covered
from earmark.schemas import HypothesisEvent

_CARD_DIGITS = 13
_UNEXPLAINED_DIGITS = 3
_SHORT_AMOUNT_DIGITS = 3
_NATIONAL_PHONE_DIGITS = 11
# Turns after which an unmentioned subject lapses. A harmless one covers an answer and a read-back.
_SECRET_TURNS, _HARMLESS_TURNS = 4, 2
_RULE_CONFIDENCE = 0.5
_WORDED_TYPES = frozenset({"person", "organization", "location", "address", "email"})

_SIGN = re.compile("[$£€%]")
_UNIT = re.compile(
    r"\b(?:dollars?|pounds?|euros?|cents?|pence|quid|bucks|per ?[cs]ent|[mb]illion)\b"
)
_COUNTED = re.compile(r"(?:working |business )?(?:days?|weeks?|months?|years?|minutes?|hours?)\b")
_CLOCK = re.compile(r"(?:\b|\d)[ap]\.? ?m$|o'clock|\bpast\b")
# "that one", "the last four", "six digits"
_NO_DIGIT = re.compile(r"\bone\b|^(?:last|first|next) | digits?$")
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
    tags = [turn.as_a_day(tag) or tag for tag in tags]
    secrets = _merged(turn.secrets(tags))
    if event.final:
        turn.remember(secrets)
    hidden = covered(secrets)
    others = (tag for tag in tags if not tag.secret)
    return sorted([*secrets, *(tag for tag in others if hidden.isdisjoint(covered([tag])))])


def _merged(secrets: Iterator[Tag]) -> list[Tag]:
    """One mask for secrets that overlap, named by the surest."""
    merged: list[Tag] = []
    for tag in sorted(secrets):
        if merged and tag.start < merged[-1].end:
            last = merged.pop()
            surest = max(last, tag, key=lambda each: each.confidence)
            tag = surest._replace(start=last.start, end=max(last.end, tag.end))
        # An exact confidence would be a checksum, against which to try every PIN.
        merged.append(tag._replace(secret=True, confidence=round(tag.confidence, 1)))
    return merged


class _Turn:
    def __init__(self, words: Sequence[str], event: HypothesisEvent, call: CallState) -> None:
        self._words, self._event, self._call = words, event, call
        self._subjects = Subjects(words, call.subject)
        self._runs = list(runs(words, self._subjects.counts))
        self._in_runs = covered(self._runs)
        self._other_words = sum(
            index not in self._in_runs and word not in FILLERS and word not in MONTHS
            for index, word in enumerate(words)
        )
        self._bare = bool(self._runs) and self._other_words <= 2
        self._loose_digits = 0

    def as_a_day(self, tag: Tag) -> Tag | None:
        """A date that the tagger took for a secret, where no expiry has been asked for."""
        if tag.type not in SECRET_TYPES or self._subjects.at(tag.start) == "card_expiry":
            return None
        is_day = is_plainly_a_day(self._words[tag.start : tag.end])
        return tag._replace(type="date", secret=False) if is_day else None

    def secrets(self, tags: Sequence[Tag]) -> Iterator[Tag]:
        """The tagger's secrets and the rules', which may overlap."""
        only_cues = self._subjects.cue_words - self._in_runs
        tagged = [t for t in tags if t.secret and not covered([t]) <= only_cues]
        yield from tagged
        yield from self._worded_secrets(tags)
        for run in self._runs:
            if run.digits >= _CARD_DIGITS:
                yield Tag(run.start, run.end, "card_number", 1.0)
        types = {index: tag.type for tag in tagged for index in range(tag.start, tag.end)}
        loose = []
        for run in runs(self._words, self._explained(tags) | self._subjects.counts):
            # The rest of a secret that the tagger found in part joins its mask.
            touched = next((types[i] for i in range(run.start, run.end) if i in types), None)
            kind = touched or self._subject(run.start)
            if not touched and not self._counts(run):
                continue
            if kind:
                with_month = kind == "card_expiry" and self._before(run) in MONTHS
                yield Tag(run.start - with_month, run.end, kind, _RULE_CONFIDENCE)
            elif not self._is_year(run):
                loose.append(run)
        if loose:
            self._loose_digits = self._call.loose_digits.get(self._event.speaker, 0)
            self._loose_digits += sum(r.possible_digits if self._bare else r.digits for r in loose)
            if self._loose_digits >= _UNEXPLAINED_DIGITS:
                yield from (Tag(run.start, run.end, DIGITS, _RULE_CONFIDENCE) for run in loose)

    def remember(self, secrets: Sequence[Tag]) -> None:
        call, subjects = self._call, self._subjects
        call.subject = subjects.at(len(self._words))
        # A stray number in a sentence must not keep a payment going for the rest of the call.
        going_on = any(self._bare or tag.confidence > _RULE_CONFIDENCE for tag in secrets)
        if going_on and secrets[-1].type != DIGITS and not subjects.cue_words:
            call.subject = secrets[-1].type
        elif self._loose_digits > _NATIONAL_PHONE_DIGITS and not subjects.cue_words:
            # Only a card has so many, and its expiry will be next.
            call.subject, going_on = "card_number", True
        renewed = subjects.cue_words or (going_on and call.subject != HARMLESS)
        call.quiet_turns = 0 if renewed else call.quiet_turns + bool(self._words)
        if call.quiet_turns >= (_HARMLESS_TURNS if call.subject == HARMLESS else _SECRET_TURNS):
            call.subject = None
        if self._words:
            call.loose_digits[self._event.speaker] = min(self._loose_digits, _CARD_DIGITS)

    def _subject(self, index: int) -> str | None:
        """The kind of secret that a number at this word is taken for, if any."""
        return self._subjects.secret_at(index) or (DIGITS if self._event.sensitive else None)

    def _worded_secrets(self, tags: Sequence[Tag]) -> Iterator[Tag]:
        """Numbers with no digit in them: an expiry's month, and dates in a sensitive turn."""
        for index, word in enumerate(self._words):
            if word in MONTHS and (word != "may" or not self._other_words):
                subject = self._subject(index)
                if subject and (subject == "card_expiry" or self._event.sensitive):
                    yield Tag(index, index + 1, subject, _RULE_CONFIDENCE)
        if self._event.sensitive:
            for tag in tags:
                if tag.type in DESCRIPTIONS and tag.type not in _WORDED_TYPES and not tag.secret:
                    yield tag._replace(type=DIGITS, confidence=_RULE_CONFIDENCE)

    def _phrase(self, span: Tag | Run) -> str:
        return " ".join(self._words[span.start : span.end])

    def _before(self, run: Run) -> str:
        return self._words[run.start - 1] if run.start else ""

    def _explained(self, tags: Sequence[Tag]) -> set[int]:
        """The words whose digits may be published."""
        if self._event.sensitive:
            return set()
        explained = covered([t for t in tags if not t.secret and self._explains(t)])
        for index, word in enumerate(self._words):
            # A recogniser may write a bare "four twenty one" as $421.
            if _SIGN.search(word) and not (self._bare and self._subject(index)):
                explained.add(index)
        for run in self._runs:
            following = " ".join(self._words[run.end : run.end + 2])
            is_duration = run.possible_digits < _UNEXPLAINED_DIGITS and _COUNTED.match(following)
            if is_duration or (run.digits <= _SHORT_AMOUNT_DIGITS and _UNIT.match(following)):
                explained |= covered([run])
        return explained

    def _explains(self, tag: Tag) -> bool:
        phrase, subject = self._phrase(tag), self._subjects.at(tag.start)
        if tag.type in ("money", "percent", "number") and _UNIT.search(phrase):
            return True
        if tag.type == "time" and _CLOCK.search(phrase) and not self._bare:
            return True
        if not self._event.final and tag.end == len(self._words):
            return False  # the run may yet grow into a card number
        if subject == HARMLESS or (tag.vouched and not subject):
            return True
        if subject:
            # A date on its own in a payment is an expiry, however badly its question was heard.
            is_day = _DAYS.search(phrase) or not MONTHS.isdisjoint(phrase.split())
            is_clear = self._other_words > 2 or is_plainly_a_day(phrase.split())
            is_date = tag.type in ("date", "date_of_birth") and bool(is_day)
            return is_date and is_clear and subject != "card_expiry"
        digits = sum(run.possible_digits for run in runs(self._words[tag.start : tag.end]))
        if digits > _NATIONAL_PHONE_DIGITS:
            return False  # a card number that lost a few digits on the way
        if tag.type == "number" and _NO_QUANTITY.search(phrase):
            return False
        if tag.type == "phone_number" or covered([tag]) <= self._in_runs:
            # Digits look alike, so it takes a sentence around them for the tagger to be believed.
            small = tag.type == "number" and digits < _UNEXPLAINED_DIGITS
            return self._other_words > 3 or (small and not self._bare)
        return True

    def _counts(self, run: Run) -> bool:
        """False for what is more likely a plain word, such as "to" or "for"."""
        if not run.digits:
            alert = self._bare or self._event.sensitive
            return run.possible_digits >= (2 if alert else 3) and bool(
                alert or self._subject(run.start)
            )
        if run.digits > 1 or run.possible_digits > 2 or self._bare or self._event.sensitive:
            return True
        return not _NO_DIGIT.search(" ".join(self._words[max(run.start - 1, 0) : run.end + 1]))

    def _is_year(self, run: Run) -> bool:
        plain = [index for index in range(run.start, run.end) if digit_count(self._words[index])]
        if not plain:
            return False
        year = run._replace(start=plain[0], end=plain[-1] + 1)
        fits = run.digits <= 4 and _YEAR.fullmatch(self._phrase(year))
        return bool(fits) and self._before(year) in _BEFORE_YEAR
