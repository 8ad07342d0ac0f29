"""Carries spans between two texts of one utterance, such as the labelled and the published."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from typing import NamedTuple

from earmark.pipeline.pooling import Alignment
from earmark.schemas.words import split_words, word_offsets


class Span(NamedTuple):
    type: str
    start: int
    end: int


class Placing:
    def __init__(self, source: str, target: str) -> None:
        self._source, self._target = source, target

    @cached_property
    def _words(self) -> tuple[Alignment, list[tuple[int, int]], list[tuple[int, int]]]:
        alignment = Alignment(split_words(self._source), split_words(self._target))
        return alignment, word_offsets(self._source), word_offsets(self._target)

    def carried(self, span: Span) -> Span:
        """It is empty if the target has no words in its place."""
        if self._source == self._target:
            return span
        alignment, source, target = self._words
        first = bisect_right(source, span.start, key=lambda word: word[1])
        last = bisect_left(source, span.end, key=lambda word: word[0])
        start, end = alignment.carried(first, last) if first < last else (0, 0)
        if start >= end:
            return Span(span.type, 0, 0)
        return Span(span.type, target[start][0], target[end - 1][1])
