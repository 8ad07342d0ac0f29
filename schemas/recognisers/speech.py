"""What every adapter is given, and what it gives back."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Annotated, Any

import msgspec

from earmark.schemas.errors import BadRecordError
from earmark.schemas.hypotheses import Hypothesis, Speaker

Message = dict[str, Any]
"""A vendor's message, with its names folded and its nulls left out."""
Count = Annotated[int, msgspec.Meta(ge=-1, lt=2**31)]

_LEAST_CONFIDENCE = 1e-6


class Speech(msgspec.Struct, frozen=True):
    """One utterance, as far as a recogniser's message tells of it."""

    hypotheses: list[Hypothesis]
    final: bool | None = True  # None when only the next message will tell
    start: float | None = None
    end: float | None = None
    key: object = None  # with `start`, tells this utterance from the stream's others
    channel: int | None = None  # from 0
    voice: str | None = None  # a diariser's label, in a saved transcript
    role: Speaker | None = None
    language: str | None = None
    draft: bool | None = None  # True if a formatted copy may follow, and False for such a copy

    @property
    def silent(self) -> bool:
        return not any(each.text.strip() for each in self.hypotheses)


@lru_cache(maxsize=512)
def fold(name: str) -> str:
    """One vendor's clients write `isFinal`, `is_final` and `IsFinal`."""
    return name.replace("_", "").replace("-", "").lower()


def folded(value: Any) -> Any:
    if isinstance(value, dict):
        return {
            fold(name): folded(each)
            for name, each in value.items()
            if each is not None and isinstance(name, str) and len(name) < 64
        }
    return [folded(each) for each in value] if isinstance(value, list) else value


class Wire(msgspec.Struct, frozen=True, rename=fold):
    """The part of a vendor's type that Earmark reads."""


def parse[Parsed](value: object, kind: type[Parsed]) -> Parsed:
    """Not strict, since Amazon and protobuf write some numbers as strings."""
    return msgspec.convert(value, kind, strict=False)


def has(value: object, *names: str) -> bool:
    return isinstance(value, dict) and any(name in value for name in names)


def seconds(count: float | None, per_second: int = 1000) -> float | None:
    return None if count is None else count / per_second


def failure() -> BadRecordError:
    """The vendor's own words are left out, since they might quote speech."""
    return BadRecordError("the recogniser reported an error in place of a result")


def ranked_scores(confidences: Sequence[float | None]) -> list[float | None]:
    """Log-domain scores from confidences between 0 and 1, of which 0 means unset.

    These are no posteriors: rivals get nearly the same, and a later one may get more, though
    vendors say that the first is best. So a fall in confidence adds to the cost of rank.
    """
    if not all(confidences):
        return [None] * len(confidences)
    lowest = accumulate((max(each or 0, _LEAST_CONFIDENCE) for each in confidences), min)
    return [math.log(each) - math.log1p(rank) for rank, each in enumerate(lowest)]
