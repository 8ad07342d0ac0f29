"""Decides which words are secrets. Rules stand behind the tagger, which can miss one."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from earmark.pipeline.call_state import CallState
from earmark.pipeline.digits import FILLERS, MONTHS, Run, digit_count, runs
from earmark.pipeline.entity_types import DESCRIPTIONS, DIGITS, SECRET_TYPES
from earmark.pipeline.expiry import is_plainly_a_day, plain_days
from earmark.pipeline.subjects import HARMLESS, Subjects
from earmark.pipeline.tags import Tag, covered
from earmark.schemas import HypothesisEvent

_CARD_DIGITS = 13
_UNEXPLAINED_DIGITS = 3
_SHORT_AMOUNT_DIGITS = 3
_NATIONAL_PHONE_DIGITS = 11
# Turns after which an unmentioned subject lapses. A harmless one covers an answer and a read-back.
_SECRET_TURNS, _HARMLESS_TURNS = 4, 2
_RULE_CONFIDENCE, _RETYPED_CONFIDENCE = 0.5, 0.8
# So many digits make a whole answer. A card's may have lost a few on the way.
_WHOLE_ANSWER = {"card_number": 12, "pin": 4, "ssn": 9}
_LOCAL_PHONE_DIGITS, _GROUP_DIGITS, _SSN_DIGITS = 7, 4, 9
# Words between a cue and its value, and between a question's cue and its end.
_NEAR_WORDS, _QUESTION_WORDS = 3, 5
_LONGEST_ASIDE = 8
_CODES = frozenset({"number", "phone_number", "reference_number"})
_WORDED_TYPES = frozenset({"person", "organization", "location", "address", "email"})

_SIGN = re.compile("[$£€%]")
_UNIT = re.compile(
    r"\b(?:dollars?|pounds?|euros?|cents?|pence|quid|bucks|per ?[cs]ent|[mb]illion)\b"
)
_COUNTED = re.compile(r"(?:working |business )?(?:days?|weeks?|months?|years?|minutes?|hours?)\b")
_CLOCK = re.compile(r"(?:\b|\d)[ap]\.? ?m$|o'clock|\bpast\b|morning|afternoon|evening|night")
_RANGE = re.compile(r"\w+ to \w+")
_LABEL = re.compile(
    r"\b(?:(?:my|the|your|it's|for|about) order|flight|room|apartment|flat|suite|extension|gate"
    r"|(?P<amount>transfer|refund|deposit|withdraw|owe|charged|(?:balance|total) (?:is|was|of)))$"
)
# A sentence with one of these may be putting a secret right, a digit at a time.
_OF_DIGITS = frozenset(
    """no not sorry meant mean said say digit digits number numbers first last middle start starts
    begins end ends ending correction wrong instead""".split()
)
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
    tags = turn.second_opinion(tags)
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


def _whole(subject: str | None) -> int:
    return _WHOLE_ANSWER.get(subject or "", _UNEXPLAINED_DIGITS)


class _Turn:
    def __init__(self, words: Sequence[str], event: HypothesisEvent, call: CallState) -> None:
        self._words, self._event, self._call = words, event, call
        is_begun = call.asked or call.given_digits
        is_owed = call.subject not in (None, HARMLESS) and call.given_digits < _whole(call.subject)
        is_owed = is_owed and bool(is_begun)
        self._subjects = Subjects(words, call.subject, is_owed and event.speaker == "caller")
        self._is_due = is_owed or self._subjects.names_a_secret or event.sensitive
        self._runs = list(runs(words, self._subjects.counts))
        self._in_runs = covered(self._runs)
        self._other_words = sum(
            index not in self._in_runs and word not in FILLERS and word not in MONTHS
            for index, word in enumerate(words)
        )
        self._bare = bool(self._runs) and self._other_words <= 2
        self._loose_digits = 0
        # A small number in a sentence, when no secret is due: "add two lines".
        self._is_chat = (
            not self._is_due
            and self._other_words > 3
            and sum(run.possible_digits for run in self._runs if run.digits) < _UNEXPLAINED_DIGITS
            and all(
                run.end - run.start == 1 and run.end < len(words)
                for run in self._runs
                if run.digits
            )
            and _OF_DIGITS.isdisjoint(words)
        )
        self._invited = dict(self._answers()) if event.final and not event.sensitive else {}

    def _answers(self) -> Iterator[tuple[Run, str]]:
        """The digits that follow the name of a harmless type, or a question for one."""
        call, subjects = self._call, self._subjects
        groups: list[Run] = []
        for run in self._runs:
            # One garbled word does not end a number.
            if (
                groups
                and run.start <= groups[-1].end + 1
                and run.start - 1 not in subjects.cue_words
            ):
                last = groups.pop()
                run = Run(last.start, run.end, last.digits + run.digits, 0)
            groups.append(run)
        is_reply = call.subject == HARMLESS and self._event.speaker == "caller"
        for number, group in enumerate(each for each in groups if each.digits):
            kind = subjects.named_before(group.start, _NEAR_WORDS)
            if is_reply and not number and subjects.is_carried_to(group.start):
                kind = call.asked
            if kind and group.digits <= _NATIONAL_PHONE_DIGITS:
                yield group, kind

    def second_opinion(self, tags: Sequence[Tag]) -> list[Tag]:
        """The tags, less the built-in secrets that the words around them rule out."""
        found = [tag for tag in tags if not self._is_small_talk(tag)]
        for span in self._harmless_spans() if self._runs or found else ():
            inside = [tag for tag in found if tag.start < span.end and span.start < tag.end]
            secrets = [tag for tag in inside if tag.secret]
            own = covered([span])
            if secrets and all(
                tag.type in SECRET_TYPES and covered([tag]) & self._in_runs <= own
                for tag in secrets
            ):
                found = [*(tag for tag in found if tag not in inside), span]
        return found

    def _is_small_talk(self, tag: Tag) -> bool:
        is_doubted = self._is_chat and tag.type in SECRET_TYPES
        return is_doubted and MONTHS.isdisjoint(self._words[tag.start : tag.end])

    def _harmless_spans(self) -> Iterator[Tag]:
        for group, kind in self._invited.items():
            # Four digits may be a PIN or a card's first group, whatever was asked.
            if group.digits > _GROUP_DIGITS and group.digits != _SSN_DIGITS:
                yield Tag(group.start, group.end, kind, _RETYPED_CONFIDENCE)
        yield from self._days

    @cached_property
    def _days(self) -> list[Tag]:
        """Days of the calendar, unless an expiry is due."""
        if self._event.sensitive or MONTHS.isdisjoint(self._words):
            return []
        return [
            Tag(start, end, "date", _RETYPED_CONFIDENCE)
            for start, end in plain_days(self._words)
            if not self._may_be_expiry(start)
        ]

    def _may_be_expiry(self, index: int) -> bool:
        return self._subjects.at(index) == "card_expiry" and (self._is_due or self._other_words < 4)

    def secrets(self, tags: Sequence[Tag]) -> Iterator[Tag]:
        """The tagger's secrets and the rules', which may overlap."""
        only_cues = self._subjects.cue_words - self._in_runs
        tagged = [t for t in tags if t.secret and not covered([t]) <= only_cues]
        yield from tagged
        yield from self._worded_secrets(tags)
        for run in self._runs:
            if run.digits >= _CARD_DIGITS:
                yield Tag(run.start, run.end, "card_number", 1.0)
        yield from self._interrupted_card()
        yield from self._rest_of_a_card(tags)
        types = {index: tag.type for tag in tagged for index in range(tag.start, tag.end)}
        loose = []
        for run in runs(self._words, self._explained(tags) | self._subjects.counts):
            # The rest of a secret that the tagger found in part joins its mask.
            touched = next((types[i] for i in range(run.start, run.end) if i in types), None)
            kind = touched or (None if self._is_chat else self._subject(run.start))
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

    def _interrupted_card(self) -> Iterator[Tag]:
        """Two runs of whole groups that make sixteen digits, with an aside between them."""
        long = (run for run in self._runs if run.digits >= _GROUP_DIGITS)
        for first, second in pairwise(long):
            is_whole = first.digits + second.digits == 16 and first.digits % _GROUP_DIGITS == 0
            gap = range(first.end, second.start)
            if is_whole and len(gap) <= _LONGEST_ASIDE and self._subjects.cue_words.isdisjoint(gap):
                for run in (first, second):
                    yield Tag(run.start, run.end, "card_number", _RULE_CONFIDENCE)

    def _rest_of_a_card(self, tags: Sequence[Tag]) -> Iterator[Tag]:
        """Bare digits that take a code of the speaker's last turn to the length of a card."""
        earlier = self._call.unfinished.get(self._event.speaker)
        if not (earlier and earlier.guess and earlier.type in _CODES and self._bare):
            return
        begun, run = earlier.guess.value, self._runs[0]
        is_open = begun.isdecimal() and len(begun) % _GROUP_DIGITS == 0
        is_new = not any(tag.vouched for tag in tags) and _OF_DIGITS.isdisjoint(self._words)
        if is_open and is_new and len(begun) + run.digits >= _CARD_DIGITS:
            yield Tag(run.start, run.end, "card_number", _RULE_CONFIDENCE)

    def remember(self, secrets: Sequence[Tag]) -> None:
        call, subjects, before = self._call, self._subjects, self._call.subject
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
            self._remember_answer(before)

    def _remember_answer(self, earlier_subject: str | None) -> None:
        call, subjects = self._call, self._subjects
        said = sum(run.digits for run in self._runs if run.start >= subjects.last_start)
        is_new = call.subject == HARMLESS and bool(subjects.cue_words)
        if is_new or subjects.ends_on_a_secret or call.subject != earlier_subject:
            call.asked, call.given_digits = call.subject if subjects.ends_on_a_secret else None, 0
        if call.subject == HARMLESS:
            is_question = self._event.speaker == "agent" and not said
            named = subjects.named_before(len(self._words), _QUESTION_WORDS)
            call.asked = named if is_question else None
        if call.subject and self._event.speaker == "caller":
            call.given_digits = min(call.given_digits + said, _whole(call.subject))

    def _subject(self, index: int) -> str | None:
        """The kind of secret that a number at this word is taken for, if any."""
        return self._subjects.secret_at(index) or (DIGITS if self._event.sensitive else None)

    def _worded_secrets(self, tags: Sequence[Tag]) -> Iterator[Tag]:
        """Numbers with no digit in them: an expiry's month, and dates in a sensitive turn."""
        days = covered(self._days)
        for index, word in enumerate(self._words):
            if word in MONTHS and index not in days and (word != "may" or not self._other_words):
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
        explained |= covered([*self._invited, *self._days])
        for index, word in enumerate(self._words):
            # A recogniser may write a bare "four twenty one" as $421.
            if _SIGN.search(word) and not (self._bare and self._subject(index)):
                explained.add(index)
        for run in self._runs:
            following = " ".join(self._words[run.end : run.end + 2])
            is_duration = _COUNTED.match(following) and (
                run.possible_digits < _UNEXPLAINED_DIGITS
                or (run.digits <= _GROUP_DIGITS + 1 and _RANGE.fullmatch(self._phrase(run)))
            )
            is_amount = run.digits <= _SHORT_AMOUNT_DIGITS and _UNIT.match(following)
            if is_duration or is_amount or self._is_labelled(run):
                explained |= covered([run])
        return explained

    def _is_labelled(self, run: Run) -> bool:
        """ "Room four twelve", "refund 250"."""
        if self._is_due or not (self._event.final and run.digits):
            return False
        label = _LABEL.search(" ".join(self._words[max(run.start - 2, 0) : run.start]))
        if label and label["amount"]:
            is_short = run.digits <= _GROUP_DIGITS and not self._subject(run.start)
            return is_short and not _NO_QUANTITY.search(self._phrase(run))
        return bool(label) and run.digits <= _NATIONAL_PHONE_DIGITS

    def _explains(self, tag: Tag) -> bool:
        phrase, subject = self._phrase(tag), self._subjects.at(tag.start)
        if tag.type in ("money", "percent", "number") and _UNIT.search(phrase):
            return True
        if tag.type == "time" and _CLOCK.search(phrase) and not self._bare:
            return True
        if not self._event.final and tag.end == len(self._words):
            return False  # the run may yet grow into a card number
        if subject == HARMLESS and self._is_unasked(tag):
            subject = None
        if subject == HARMLESS or (tag.vouched and not subject):
            return True
        digits = sum(run.possible_digits for run in runs(self._words[tag.start : tag.end]))
        if subject:
            # A date on its own in a payment is an expiry, however badly its question was heard.
            is_day = _DAYS.search(phrase) and digits < _UNEXPLAINED_DIGITS
            is_day = is_day or not MONTHS.isdisjoint(phrase.split())
            is_clear = self._other_words > 2 or is_plainly_a_day(phrase.split())
            is_date = tag.type in ("date", "date_of_birth") and bool(is_day)
            return is_date and is_clear and subject != "card_expiry"
        if digits > _NATIONAL_PHONE_DIGITS:
            return False  # a card number that lost a few digits on the way
        if tag.type == "number" and _NO_QUANTITY.search(phrase):
            return False
        if tag.type == "phone_number" and digits < _LOCAL_PHONE_DIGITS:
            return False
        is_code = tag.type == "reference_number" and digits >= _GROUP_DIGITS and self._bare
        if is_code or tag.type == "phone_number" or covered([tag]) <= self._in_runs:
            # Digits look alike, so it takes a sentence around them for the tagger to be believed.
            small = tag.type == "number" and digits < _UNEXPLAINED_DIGITS
            # Just after digits that were masked, these may be their read-back, or the rest of them.
            is_wary = max(self._call.loose_digits.values(), default=0) >= _UNEXPLAINED_DIGITS
            is_believed = self._other_words > 3 and not (is_wary and tag.type in _CODES)
            return is_believed or (small and not self._bare)
        return True

    def _is_unasked(self, tag: Tag) -> bool:
        """A few bare digits after the harmless value has been given: their question was lost."""
        call, speaker = self._call, self._event.speaker
        if not (call.given_digits and self._bare and self._subjects.is_carried_to(tag.start)):
            return False
        earlier = call.unfinished.get(speaker)
        goes_on = earlier and earlier.type == tag.type
        is_short = sum(run.digits for run in self._runs) <= _GROUP_DIGITS
        return speaker == "caller" and is_short and not goes_on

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
