"""Lets a rival win only if it shows nothing that the recogniser's favourite would have hidden."""

from collections.abc import Callable

from earmark.pipeline.call_state import CallState
from earmark.pipeline.pooling import Alignment
from earmark.pipeline.reading import Reading
from earmark.pipeline.subjects import HARMLESS
from earmark.pipeline.tags import Tag, covered

# A reading's tags, secrets among them. It updates the call that it is given.
type Masking = Callable[[Reading, CallState], list[Tag]]


def safest(reading: Reading, call: CallState, masking: Masking) -> Reading:
    """The reading to publish. The favourite may also name a secret that a later turn gives."""
    if not (favourite := reading.overruled):
        return reading

    def trial(each: Reading) -> tuple[list[Tag], bool]:
        after = call.for_masking()
        secrets = [tag for tag in masking(each, after) if tag.secret]
        return secrets, after.subject not in (None, HARMLESS)

    secrets, expects_one = trial(favourite)
    if not (secrets or expects_one):
        return reading
    own_secrets, still_expects_one = trial(reading)
    alignment, hidden = Alignment(favourite.words, reading.words), covered(own_secrets)
    places = [range(*alignment.carried(tag.start, tag.end)) for tag in secrets]
    hides_as_much = all(places) and all(map(hidden.issuperset, places))
    return reading if hides_as_much and still_expects_one >= expects_one else favourite
