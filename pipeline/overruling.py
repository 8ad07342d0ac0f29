"""Lets a rival win only if it shows nothing that the recogniser's favourite would have hidden."""

from collections.abc import Callable, Sequence

from earmark.pipeline.call_state import CallState
from earmark.pipeline.digits import digit_count
from earmark.pipeline.pooling import Alignment
from earmark.pipeline.reading import Reading
from earmark.pipeline.resolving import Turn
from earmark.pipeline.tags import Tag, covered

# It masks the reading, and updates what the call's numbers are about.
type MakeTurn = Callable[[CallState, Reading], Turn]


def safest(reading: Reading, call: CallState, make_turn: MakeTurn) -> tuple[Reading, Turn]:
    """The reading to publish. The call goes on as after the favourite, or more warily."""
    if not (favourite := reading.favourite):
        return reading, make_turn(call, reading)
    alone = call.for_masking()
    if secrets := _secrets(make_turn(alone, favourite)):
        own = _secrets(make_turn(call.for_masking(), reading))
        if not _hides_as_much(reading.words, own, favourite.words, secrets):
            return favourite, make_turn(call, favourite)
    turn = make_turn(call, reading)
    if alone.is_about_a_secret or not call.is_about_a_secret:
        call.keep_subject_of(alone)
    return reading, turn


def _secrets(turn: Turn) -> list[Tag]:
    return [tag for tag in turn.tags if tag.secret]


def _hides_as_much(
    words: Sequence[str], own: Sequence[Tag], favourite: Sequence[str], secrets: Sequence[Tag]
) -> bool:
    alignment = Alignment(favourite, words)
    places = [range(*alignment.carried(tag.start, tag.end)) for tag in secrets]
    are_covered = all(places) and all(map(covered(own).issuperset, places))
    return are_covered and _digits_shown(words, own) <= _digits_shown(favourite, secrets)


def _digits_shown(words: Sequence[str], secrets: Sequence[Tag]) -> int:
    hidden = covered(secrets)
    return sum(digit_count(word) for index, word in enumerate(words) if index not in hidden)
