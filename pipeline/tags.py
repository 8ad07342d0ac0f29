"""Entities as runs of words."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

# Of a secret that a rule finds, and the tagger did not.
RULE_CONFIDENCE = 0.5


class Tag(NamedTuple):
    """Words `start` up to `end` are an entity."""

    start: int
    end: int
    type: str
    confidence: float
    secret: bool = False
    # It reads back, corrects or completes a value that the call has already published.
    vouched: bool = False


class Rejection(NamedTuple):
    """A span that lay farther from its nearest type than the threshold."""

    start: int
    end: int
    type: str
    distance: float
    threshold: float


class _Span(Protocol):
    @property
    def start(self) -> int: ...

    @property
    def end(self) -> int: ...


def covered(spans: Iterable[_Span]) -> set[int]:
    indices: set[int] = set()
    for span in spans:
        indices.update(range(span.start, span.end))
    return indices
