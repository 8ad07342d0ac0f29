"""Finds entities: the spans that are nearer to a type than their utterance's `[CLS]` is."""

import math
from bisect import bisect_right
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from earmark.pipeline.backends import Backend, Types, run_passages
from earmark.pipeline.entity_types import DESCRIPTIONS
from earmark.pipeline.intents import Texts, clauses
from earmark.pipeline.packing import MAX_POSITIONS, Floats
from earmark.pipeline.spans import MAX_SPAN_WORDS, Passage, of_pieces
from earmark.pipeline.tags import Rejection, Tag, covered
from earmark.pipeline.vocabulary import Vocabulary

_REJECTIONS = 3
_WINDOW_WORDS = 2 * MAX_SPAN_WORDS
_WINDOW_PIECES = MAX_POSITIONS - 2


class Utterance(NamedTuple):
    words: Sequence[str]
    confidences: Sequence[float | None] | None
    context: Sequence[str]


class Tagged(NamedTuple):
    tags: list[Tag]
    rejections: list[Rejection]
    windows: list[Texts]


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
    """`vectors` come from `VectorMaker`, and `sharpness` turns cosines into logits."""

    def __init__(
        self,
        backend: Backend,
        vocabulary: Vocabulary,
        names: Sequence[str],
        vectors: Floats,
        secrets: Container[str],
        *,
        sharpness: float,
        explain: bool,
    ) -> None:
        self._backend, self._vocabulary, self._explain = backend, vocabulary, explain
        self._names, self._secrets = names, secrets
        eased = Types(vectors[:, :-1].copy(), vectors[:, -1].copy())
        self._types = Types.exact(eased.vectors) if explain else eased
        self._leniency = eased.leniency
        self._scales = sharpness * np.linalg.norm(eased.vectors, axis=1)

    def tag(self, utterances: Sequence[Utterance]) -> list[Tagged]:
        places: list[tuple[int, Window]] = []
        passages: list[Passage] = []
        for index, (words, confidences, context) in enumerate(utterances):
            cue, pieces = self._vocabulary.pieces(context), self._vocabulary.by_word(words)
            for window in windows(list(map(len, pieces))):
                part = slice(window.start, window.end)
                places.append((index, window))
                passages.append(of_pieces(pieces[part], confidences and confidences[part], cue))
                passages[-1].clauses = clauses(words[part])
        found = [Tagged([], [], []) for _ in utterances]
        for number, near in run_passages(self._backend, passages, self._types):
            (index, window), text = places[number], passages[number]
            thresholds = near.thresholds[0] - self._leniency
            found[index].tags.extend(self._above(text, window, near.spans, thresholds))
            words = utterances[index].words[window.start : window.end]
            parts = [words, *(words[start:end] for start, end in text.clauses)]
            found[index].windows.append(Texts(parts, near.meanings))
            if self._explain:
                found[index].rejections.extend(self._below(text, window, near.spans, thresholds))
        return [_settled(each) if each.tags or each.rejections else each for each in found]

    def _above(
        self, text: Passage, window: Window, spans: Floats, thresholds: Floats
    ) -> Iterator[Tag]:
        for cell in (spans > thresholds).ravel().nonzero()[0].tolist():
            row, column = divmod(cell, len(thresholds))
            start, end = (edge + window.start for edge in text.candidates[row].tolist())
            if window.core_start <= (start + end) / 2 < window.core_end:
                name, margin = self._names[column], spans.item(cell) - thresholds.item(column)
                yield Tag(start, end, name, 1 / (1 + math.exp(-margin)), name in self._secrets)

    def _below(
        self, text: Passage, window: Window, spans: Floats, thresholds: Floats
    ) -> Iterator[Rejection]:
        distances, thresholds = 1 - spans / self._scales, 1 - thresholds / self._scales
        for row, column in enumerate((distances - thresholds).argmin(1).tolist()):
            distance, threshold = float(distances[row, column]), float(thresholds[column])
            if distance >= threshold:
                start, end = (text.candidates[row] + window.start).tolist()
                yield Rejection(start, end, self._names[column], distance, threshold)


def _settled(found: Tagged) -> Tagged:
    """Of tags that overlap the surest stays, but a secret never gives way to something else.

    Users' types may overlap the built-in ones.
    """
    ranked = sorted(found.tags, key=lambda tag: (not tag.secret, -tag.confidence, tag))
    built_in = _apart((tag for tag in ranked if tag.type in DESCRIPTIONS), set())
    tags = sorted([*built_in, *_apart((t for t in ranked if t.type not in DESCRIPTIONS), set())])
    nearest = sorted(found.rejections, key=lambda each: each.distance - each.threshold)
    return Tagged(tags, _apart(nearest, covered(tags))[:_REJECTIONS], found.windows)


def _apart[Found: (Tag, Rejection)](spans: Iterable[Found], taken: set[int]) -> list[Found]:
    kept = []
    for span in spans:
        if taken.isdisjoint(range(span.start, span.end)):
            taken.update(range(span.start, span.end))
            kept.append(span)
    return kept
