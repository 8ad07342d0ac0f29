"""Values that correct an earlier turn's, and may restate only the part that was wrong."""

from collections.abc import Sequence

from earmark.pipeline.hearing import Guess, Hearing, Setting
from earmark.pipeline.values.dates import Fields
from earmark.pipeline.values.money import names_currency
from earmark.pipeline.values.reading import read_value

# A code that is this much shorter than the one it corrects is only a part of it.
_SHORTER = 3


def amended(
    type: str, earlier: Guess, alone: list[Guess], hearings: Sequence[Hearing], setting: Setting
) -> list[Guess]:
    """The whole value. `alone` is what the words give without the earlier turn."""
    best = alone[0].value if alone else ""
    if type in ("date", "date_of_birth") and not all(Fields.parse(best)):
        return _after(Fields.parse(earlier.value).words(), type, hearings, setting) or alone
    if type in ("phone_number", "reference_number") and len(best) <= len(earlier.value) - _SHORTER:
        return _after([earlier.value], type, hearings, setting) or alone
    if type == "money" and not names_currency(hearings[0].words):
        return [guess._replace(unit=earlier.unit) for guess in alone]
    if type == "time":
        return _nearest_half_first(alone, earlier)
    return alone


def _after(
    said: list[str], type: str, hearings: Sequence[Hearing], setting: Setting
) -> list[Guess]:
    joined = [Hearing([*said, "no", *words], posterior) for words, posterior in hearings]
    return read_value(type, joined, setting)


def _nearest_half_first(guesses: list[Guess], earlier: Guess) -> list[Guess]:
    """After eight in the evening, "no, nine" is in the evening too."""
    if len(guesses) < 2 or abs(_hour(guesses[0]) - _hour(guesses[1])) != 12:
        return guesses
    near, far = sorted(guesses[:2], key=lambda guess: abs(_hour(guess) - _hour(earlier)))
    likelier, other = (guess.probability for guess in guesses[:2])
    return [near.with_probability(likelier), far.with_probability(other), *guesses[2:]]


def _hour(guess: Guess) -> int:
    return int(guess.value[:2])
