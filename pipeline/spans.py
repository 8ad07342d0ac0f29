"""The tagger's input: a run of words as tokens, and every candidate span in it."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate, chain

import numpy as np

from earmark.pipeline.packing import (
    LOWEST_CONFIDENCE,
    MAX_POSITIONS,
    NO_CONFIDENCE,
    Ints,
    Packed,
    Tokens,
    pack,
)
from earmark.pipeline.vocabulary import CLS, SEP, Vocabulary
from earmark.schemas.words import split_words

MAX_SPAN_WORDS = 32
_CONFIDENCE_STEPS = (0.3, 0.45, 0.6, 0.75, 0.9, 0.97, 0.995)


@dataclass(slots=True)
class Passage:
    tokens: Tokens
    word_edges: list[int]  # word `i` is tokens `word_edges[i]` up to `word_edges[i + 1]`
    candidates: Ints  # the spans to score, as rows of (first word, word after the last)
    clauses: Sequence[tuple[int, int]] = ()  # words whose meaning is wanted, besides the whole's


@cache
def _candidates(words: int) -> Ints:
    spans = np.stack(np.triu_indices(words + 1, 1), axis=1)
    return np.asarray(spans[spans[:, 1] - spans[:, 0] <= MAX_SPAN_WORDS], np.int64)


def passage(
    vocabulary: Vocabulary,
    words: Sequence[str],
    confidences: Sequence[float | None] | None = None,
    context: Sequence[int] = (),
) -> Passage:
    return of_pieces(vocabulary.by_word(words), confidences, context)


def of_pieces(
    words: Sequence[Sequence[int]],
    confidences: Sequence[float | None] | None,
    context: Sequence[int],
) -> Passage:
    """From the pieces of each word."""
    edges = list(accumulate(map(len, words), initial=1))
    size = edges[-1] + 1
    evidence = [NO_CONFIDENCE] * size
    if confidences:
        codes = zip(map(_evidence, confidences), words, strict=True)
        evidence[1:-1] = [code for code, word in codes for _ in word]
    tokens = Tokens(
        pieces=[CLS, *chain.from_iterable(words), SEP],
        positions=range(size),
        evidence=evidence,
        seen_from=[0] * size,
        seen_until=[size] * size,
        context=context,
    )
    return Passage(tokens, edges, _candidates(len(words)))


def whole_text(vocabulary: Vocabulary, text: str) -> Passage:
    """A text that is read only for its meaning."""
    words = split_words(text)
    while len(vocabulary.pieces(words)) > MAX_POSITIONS - 2:
        words = words[: len(words) * 3 // 4]
    return replace(passage(vocabulary, words), candidates=_candidates(1))


def _evidence(confidence: float | None) -> int:
    if confidence is None:
        return NO_CONFIDENCE
    return LOWEST_CONFIDENCE + bisect(_CONFIDENCE_STEPS, confidence)


def pack_passages(passages: Sequence[Passage]) -> tuple[Packed, Ints, Ints]:
    """The batch, its spans and its clauses, of which each passage's first is the whole of it.

    Both have a row of first tokens and one of last tokens. Spans add one of words less one.
    """
    packed = pack([each.tokens for each in passages])
    edges: list[int] = []
    first_edges, clauses = [], []
    for each, offset in zip(passages, packed.grid[:, 0].tolist(), strict=True):
        own = [edge + offset for edge in each.word_edges]
        first_edges.append(len(edges))
        edges += own
        clauses.append((offset, own[-1]))
        clauses += [(own[first], own[after] - 1) for first, after in each.clauses]
    shifts = np.repeat(first_edges, [len(each.candidates) for each in passages])
    start, end = np.concatenate([each.candidates for each in passages]).T
    tokens = np.array(edges)
    spans = np.array([tokens[start + shifts], tokens[end + shifts] - 1, end - start - 1])
    return packed, spans, np.array(clauses).T.copy()
