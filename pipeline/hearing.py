"""What the readers of values are given, and what they give back."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple


class Hearing(NamedTuple):
    """An entity's words in one hypothesis, and that hypothesis's posterior."""

    words: Sequence[str]
    posterior: float


class Setting(NamedTuple):
    locale: str
    now: datetime | None  # in the speaker's own offset
    tense: int = 0  # -1 or 1 where the sentence points to the past or the future


class Guess(NamedTuple):
    """A value, and the probability that it is the one that the speaker meant."""

    value: str
    probability: float
    unit: str | None = None
    match: str | None = None  # how a catalogue's entry was found: "exact" or "phonetic"
    id: str | None = None

    def with_probability(self, probability: float) -> Guess:
        return Guess(self.value, probability, self.unit, self.match, self.id)
