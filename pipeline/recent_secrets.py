"""Keeps watch for a secret after it has ceased to be the subject: a hold, an aside, a correction.

Only numbers of a secret's length are doubted, so the rest of the call stays readable.
"""

from collections.abc import Iterable, Iterator, Sequence

from earmark.pipeline.call_state import RecentSecret
from earmark.pipeline.digits import MONTHS, Run, digit_count
from earmark.pipeline.entity_types import SECRET_TYPES
from earmark.pipeline.tags import RULE_CONFIDENCE, Tag, covered
from earmark.pipeline.turn_digits import GROUP_DIGITS, TurnDigits, whole_answer

_WATCHED_TURNS = 12
# The digits in which each is given, whole or in groups.
_LENGTHS = {
    "card_number": {4, 8, 12},
    "card_expiry": {3, 4},
    "card_security_code": {3, 4},
    "pin": {4, 6},
    "ssn": {3, 4, 9},
}
_LENGTHS_OF_ANY = {3, 4, 8, 9, 12}
_OF_ANY_LENGTH = frozenset({"reference_number", "number", "date_of_birth"})


def resumed_secrets(
    turn: TurnDigits, tags: Sequence[Tag], harmless: Sequence[Tag], numbers: Iterable[Run]
) -> Iterator[Tag]:
    """Those of the numbers that may be the recent secret, or one that this turn names."""
    named = turn.subjects.last_secret
    if not (recent := turn.call.recent_secret or (named and RecentSecret(named))):
        return
    # An address or "XK 4471" is explained by its other words.
    worded = covered(t for t in tags if t.type != "postcode" and not covered([t]) <= turn.in_runs)
    answers = {index: tag.type for tag in harmless for index in range(tag.start, tag.end)}
    for run in numbers:
        answer = answers.get(run.start)
        follows_month = turn.word_before(run) in MONTHS
        if turn.secret_at(run.start) or answer == "date":
            continue
        if follows_month and recent.type == "card_expiry":
            if recent.is_owed or turn.speaks_of_digits:
                yield Tag(run.start - 1, run.end, recent.type, RULE_CONFIDENCE)
        elif _digit_words(turn, run) - worded and _may_be(recent, turn, run, answer):
            yield Tag(run.start, run.end, recent.type, RULE_CONFIDENCE)


def _digit_words(turn: TurnDigits, run: Run) -> set[int]:
    return {index for index in range(run.start, run.end) if digit_count(turn.words[index])}


def _may_be(recent: RecentSecret, turn: TurnDigits, run: Run, answer: str | None) -> bool:
    """`answer` is the harmless type that the run was asked for as, or announced as."""
    is_announced = answer and not turn.subjects.is_carried_to(run.start)
    if is_announced and answer in _OF_ANY_LENGTH:
        return False
    if recent.is_owed and run.digits in _LENGTHS[recent.type]:
        return True
    if run.digits not in _LENGTHS_OF_ANY:
        return False
    if run.digits > GROUP_DIGITS:
        return answer not in _OF_ANY_LENGTH or turn.takes_back
    if answer:
        return answer == "postcode" or turn.takes_back
    is_of_digits = turn.speaks_of_digits or "number" in turn.call.last_words.get("agent", ())
    is_of_digits = is_of_digits or turn.word_before(run) == "that's"
    return is_of_digits or turn.subjects.names_a_secret or turn.follows_a_zip(run)


def note_secret(turn: TurnDigits, secrets: Sequence[Tag]) -> None:
    """Call it once the call's subject has been brought up to date."""
    call, subjects, recent = turn.call, turn.subjects, turn.call.recent_secret
    given = next((tag.type for tag in secrets[::-1] if tag.type in SECRET_TYPES), None)
    if kind := subjects.last_secret or given:
        is_asked = subjects.names_a_secret and turn.event.speaker == "agent"
        is_owed = is_asked or bool(given) or bool(recent and recent.is_owed)
        if call.is_about_a_secret:
            is_owed = is_owed and call.given_digits < whole_answer(call.subject)
        elif given and not is_asked:
            is_owed = sum(run.digits for run in turn.runs) < whole_answer(given)
        call.recent_secret = RecentSecret(kind, is_owed)
    elif recent and recent.turns < _WATCHED_TURNS:
        is_owed = recent.is_owed and not subjects.ends_a_payment
        call.recent_secret = RecentSecret(recent.type, is_owed, recent.turns + 1)
    else:
        call.recent_secret = RecentSecret("card_number") if subjects.speaks_of_paying else None
