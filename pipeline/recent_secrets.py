"""Keeps watch for a secret that has ceased to be the subject: a hold, an aside, a correction."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from earmark.pipeline.call_state import RecentSecret, Stage
from earmark.pipeline.digits import MONTHS, Run, digit_count
from earmark.pipeline.entity_types import DIGITS, SECRET_TYPES
from earmark.pipeline.subjects import Subjects
from earmark.pipeline.tags import RULE_CONFIDENCE, Tag, covered
from earmark.pipeline.turn_digits import (
    GROUP_DIGITS,
    UNEXPLAINED_DIGITS,
    ZIP_DIGITS,
    TurnDigits,
    whole_answer,
)

_WATCHED_TURNS = 12
_FRESH_TURNS = 3  # one other question and its answer, and a remark
# The digits in which each is given, whole or in groups.
_LENGTHS = {
    "card_number": {4, 8, 12},
    "card_expiry": {3, 4},
    "card_security_code": {3, 4},
    "pin": {4, 6},
    "ssn": {3, 4, 9},
}
_OF_A_CARD = frozenset({"card_number", "card_expiry", "card_security_code"})
# Figures with letters, or with the marks of a whole date.
_NO_SECRET = re.compile(r"[a-z]\d|\d[a-z]|\b\d\d?[/.-]\d\d?[/.-]\d{4}\b")

# Model-written.
_OF_A_NEW_ONE = frozenset("reset mail mailed post posted letter arrive arrives".split())
_OF_QUANTITIES = frozenset({"much", "time"})
_READ_BACK = re.compile(r"\bread (?:\w+ )?back\b|\bto confirm\b|\bso that's\b")
_PAYING = frozenset({"pay", "paying", "payment"})


class Watch:
    """Masks the numbers of a turn that may be the recent secret, and notes what became of it."""

    def __init__(self, turn: TurnDigits) -> None:
        self._turn, self._recent = turn, turn.call.recent_secret
        self._question = turn.call.last_words.get("agent", [])
        self._is_caller = turn.event.speaker == "caller"

    def secrets(self, tags: Sequence[Tag], numbers: Iterable[Run]) -> Iterator[Tag]:
        turn, recent = self._turn, self._recent
        if not (recent or turn.subjects.names_a_secret):
            return
        explained = covered(tag for tag in tags if self._explains(tag))
        is_owed = self._is_caller and recent and recent.stage == "owed"
        if recent and is_owed and not recent.turns:
            # Asked for both at once, a caller runs a code into the house number.
            long = (run for run in turn.runs if run.digits > GROUP_DIGITS)
            explained -= covered(long) & covered(tag for tag in tags if tag.type == "address")
        for run in numbers:
            if turn.secret_at(run.start):
                continue
            if turn.word_before(run) in MONTHS:
                if self._may_be_an_expiry(run):
                    yield Tag(run.start - 1, run.end, "card_expiry", RULE_CONFIDENCE)
            elif self._is_doubtful(run, explained):
                if recent and is_owed and self._may_be_owed(recent.type, run):
                    yield Tag(run.start, run.end, recent.type, RULE_CONFIDENCE)
                elif self._may_be_repeated(run) or self._is_beside_a_zip(run):
                    yield Tag(run.start, run.end, DIGITS, RULE_CONFIDENCE)

    def _explains(self, tag: Tag) -> bool:
        """An address or "XK 4471" has other words, and a read-back has been published."""
        others = [self._turn.words[index] for index in covered([tag]) - self._turn.in_runs]
        if tag.type == "postcode":
            others = [word for word in others if len(word) == 1 and word != "i"]
        return tag.vouched or bool(others)

    def _is_doubtful(self, run: Run, explained: set[int]) -> bool:
        turn = self._turn
        digits = {index for index in range(run.start, run.end) if digit_count(turn.words[index])}
        if run.digits < UNEXPLAINED_DIGITS or digits <= explained:
            return False
        is_quantity = self._is_caller and not _OF_QUANTITIES.isdisjoint(self._question)
        is_quantity = is_quantity and run.digits <= GROUP_DIGITS + 1
        return not (is_quantity or _NO_SECRET.search(turn.phrase(run)))

    def _may_be_owed(self, kind: str, run: Run) -> bool:
        if not (named := self._named(run)):
            return True
        if named == "postcode":
            return run.digits != ZIP_DIGITS
        return run.digits in _LENGTHS[kind] and self._turn.subjects.is_carried_to(run.start)

    def _may_be_an_expiry(self, run: Run) -> bool:
        if not (recent := self._recent) or recent.type not in _OF_A_CARD:
            return False
        if recent.stage == "owed":
            return self._is_caller and recent.type == "card_expiry"
        is_year = run.digits >= GROUP_DIGITS and not self._named(run)
        return self._goes_back or (self._is_fresh and is_year)

    def _may_be_repeated(self, run: Run) -> bool:
        if not (recent := self._recent):
            return False
        if self._goes_back and (run.digits in _LENGTHS[recent.type] or not self._named(run)):
            return True
        lengths = _LENGTHS["card_number" if recent.type in _OF_A_CARD else recent.type]
        return run.digits > GROUP_DIGITS and run.digits in lengths and not self._named(run)

    def _is_beside_a_zip(self, run: Run) -> bool:
        """Digits that stand where a zip should, and have not its five."""
        turn, recent = self._turn, self._recent
        if not (self._is_caller and run.digits != ZIP_DIGITS and turn.follows_a_zip(run)):
            return False
        is_in_play = recent is not None and recent.stage != "mentioned" and recent.turns <= 1
        return turn.subjects.names_a_secret or (is_in_play and run.digits < ZIP_DIGITS)

    @property
    def _is_fresh(self) -> bool:
        recent = self._recent
        return recent is not None and recent.stage == "given" and recent.turns <= _FRESH_TURNS

    @cached_property
    def _goes_back(self) -> bool:
        """The caller takes something back, or the agent reads it back, just after the secret."""
        turn = self._turn
        if not self._is_fresh:
            return False
        return turn.takes_back if self._is_caller else bool(_READ_BACK.search(" ".join(turn.words)))

    def _named(self, run: Run) -> str | None:
        """The harmless type that this turn has named by then, or else the agent's question."""
        subjects = self._turn.subjects
        if subjects.is_carried_to(run.start):
            return self._asked if self._is_caller else None
        return subjects.named_before(run.start, run.start)

    @cached_property
    def _asked(self) -> str | None:
        return Subjects(self._question, None).last_identifier

    def note(self, secrets: Sequence[Tag]) -> None:
        """Call it once the call's subject has been brought up to date."""
        turn, recent = self._turn, self._recent
        given = next((tag.type for tag in secrets[::-1] if tag.type in SECRET_TYPES), None)
        is_owed = recent and recent.stage == "owed" and not turn.subjects.ends_a_payment
        if kind := turn.subjects.last_secret or given:
            stage: Stage = "owed" if is_owed else "mentioned"
            if self._is_a_request():
                stage = "owed"
            elif given:
                stage = "given" if self._is_whole(kind) else "owed"
            recent = RecentSecret(kind, stage)
        elif not (is_owed or self._is_fresh or _PAYING.isdisjoint(turn.words)):
            recent = RecentSecret("card_number", "mentioned")
        elif recent and recent.turns < _WATCHED_TURNS:
            stage = "mentioned" if recent.stage == "owed" and not is_owed else recent.stage
            recent = RecentSecret(recent.type, stage, recent.turns + 1)
        else:
            recent = None
        turn.call.recent_secret = recent

    def _is_a_request(self) -> bool:
        """Unlike "we'll mail you a new PIN"."""
        is_named = self._turn.subjects.names_a_secret and not self._is_caller
        return is_named and _OF_A_NEW_ONE.isdisjoint(self._turn.words)

    def _is_whole(self, kind: str) -> bool:
        call = self._turn.call
        digits = sum(run.digits for run in self._turn.runs)
        # A card that comes in groups has one more after the twelve digits that are counted.
        if call.subject == kind != "card_number":
            digits = max(digits, call.given_digits)
        is_last_four = kind == "ssn" and digits == GROUP_DIGITS
        return digits >= whole_answer(kind) or is_last_four or kind == "card_expiry"
