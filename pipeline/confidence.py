"""From the belief in a type, and in each value given the type, to what is published."""

from collections.abc import Sequence
from typing import TypedDict

from earmark.pipeline.hearing import Guess
from earmark.schemas import Alternative

_MOST_ALTERNATIVES = 4
_LEAST_ALTERNATIVE = 0.01


class PublishedValue(TypedDict):
    value: str | None
    unit: str | None
    confidence: float
    alternatives: list[Alternative]
    match: str | None
    id: str | None


def published_value(type_confidence: float, guesses: Sequence[Guess]) -> PublishedValue:
    """With no guess, the confidence is that of the type alone."""
    best, *others = guesses or [Guess("", 1.0)]
    alternatives = [
        Alternative(
            value=guess.value,
            unit=guess.unit,
            confidence=round(type_confidence * guess.probability, 3),
            id=guess.id,
        )
        for guess in others[:_MOST_ALTERNATIVES]
        if type_confidence * guess.probability >= _LEAST_ALTERNATIVE
    ]
    return PublishedValue(
        value=best.value or None,
        unit=best.unit,
        confidence=round(type_confidence * best.probability, 3),
        alternatives=alternatives,
        match=best.match,
        id=best.id,
    )
