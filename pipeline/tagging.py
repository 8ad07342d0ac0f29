"""Finds entities: the spans that are nearer to a type than their utterance's `[CLS]` is."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from earmark.pipeline.backends import Backend
from earmark.pipeline.entity_types import SECRET_TYPES
from earmark.pipeline.model_folder import Settings
from earmark.pipeline.packing import MAX_POSITIONS, Floats, batches
from earmark.pipeline.spans import MAX_SPAN_WORDS, Passage, pack_passages, passage
from earmark.pipeline.vocabulary import Vocabulary
from earmark.schemas.words import split_words

_WINDOW_WORDS = 2 * MAX_SPAN_WORDS
_WINDOW_PIECES = MAX_POSITIONS - 2


class Utterance(NamedTuple):
    words: Sequence[str]
    confidences: Sequence[float | None] | None
    context: Sequence[int]


class Tag(NamedTuple):
    """Words `start` up to `end` are an entity."""

    start: int
    end: int
    type: str
    confidence: float


class Window(NamedTuple):
    """Words read together. It answers for the spans whose middle lies in its core."""

    start: int
    end: int
    core_start: float
    core_end: float


def windows(piece_counts: Sequence[int]) -> Iterator[Window]:
    """Windows that overlap by half, so that every span is whole in the one that answers for it."""
    edges = [0, *accumulate(piece_counts)]
    start, core_start = 0, 0.0
    while start < len(piece_counts):
        end = min(start + _WINDOW_WORDS, bisect_right(edges, edges[start] + _WINDOW_PIECES) - 1)
        following = end if end == len(piece_counts) else (start + end) // 2
        core_end = (following + end) / 2
        yield Window(start, end, core_start, core_end)
        start, core_start = following, core_end


class Tagger:
    def __init__(self, backend: Backend, vocabulary: Vocabulary, settings: Settings) -> None:
        self._backend, self._vocabulary = backend, vocabulary
        self._names = list(settings.types)
        self._types = self._encode_types(settings.types, settings.shape.space)

    def _encode_types(self, descriptions: Mapping[str, str], space: int) -> Floats:
        texts = [passage(self._vocabulary, split_words(text)) for text in descriptions.values()]
        no_type = np.zeros((1, space), np.float32)
        return self._backend.nearness(*pack_passages(texts), no_type).as_types

    def tag(self, utterances: Sequence[Utterance]) -> list[list[Tag]]:
        """Each utterance's entities in order, none overlapping another."""
        places: list[tuple[int, Window]] = []
        passages: list[Passage] = []
        for index, (words, confidences, context) in enumerate(utterances):
            for window in windows([len(self._vocabulary.word_pieces(word)) for word in words]):
                part = slice(window.start, window.end)
                places.append((index, window))
                passages.append(
                    passage(
                        self._vocabulary, words[part], confidences and confidences[part], context
                    )
                )
        found: list[list[Tag]] = [[] for _ in utterances]
        for batch in batches([each.tokens for each in passages], self._backend.token_budget):
            near = self._backend.nearness(*pack_passages([passages[i] for i in batch]), self._types)
            start = 0
            for number, threshold in zip(batch, near.thresholds, strict=True):
                (index, window), text = places[number], passages[number]
                own = near.spans[start : (start := start + len(text.candidates))]
                found[index] += self._above_threshold(text, window, own - threshold)
        return [_without_overlaps(tags) for tags in found]

    def _above_threshold(self, text: Passage, window: Window, margins: Floats) -> Iterator[Tag]:
        for row, column in np.argwhere(margins > 0).tolist():
            start, end = (text.candidates[row] + window.start).tolist()
            if window.core_start <= (start + end) / 2 < window.core_end:
                confidence = 1 / (1 + math.exp(-margins[row, column]))
                yield Tag(start, end, self._names[column], confidence)


def _without_overlaps(tags: list[Tag]) -> list[Tag]:
    """Keeps the surest of those that overlap, but never drops a secret for something else."""
    kept: list[Tag] = []
    taken: set[int] = set()
    for tag in sorted(tags, key=lambda tag: (tag.type not in SECRET_TYPES, -tag.confidence, tag)):
        if taken.isdisjoint(range(tag.start, tag.end)):
            taken.update(range(tag.start, tag.end))
            kept.append(tag)
    return sorted(kept)
