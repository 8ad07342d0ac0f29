"""Sequences laid end to end for the encoder, in batches that fill a token budget."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from earmark.pipeline.vocabulary import PAD

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

CONTEXT_PIECES = 24
MAX_POSITIONS = 256

# Each token carries one evidence code: its role, or the recogniser's confidence in its word.
CAUSAL, NO_CONFIDENCE, LOWEST_CONFIDENCE = 0, 1, 2
EVIDENCE_CODES = 10

# Attention rows are whole SIMD vectors, so padding does not reorder a floating-point sum.
_ROW_MULTIPLE = 8
_BY_TOKEN = attrgetter("pieces", "positions", "evidence", "seen_from", "seen_until")


@dataclass(slots=True)
class Tokens:
    """One sequence. Token `i` is visible to tokens `seen_from[i]` up to `seen_until[i]`.

    Those ranges express bidirectional text, causal text and a prefix tree in depth-first order.
    `context` holds the pieces of the other speaker's last turn.
    """

    pieces: Sequence[int]
    positions: Sequence[int]
    evidence: Sequence[int]
    seen_from: Sequence[int]
    seen_until: Sequence[int]
    context: Sequence[int]


class Packed(NamedTuple):
    """A batch. Only attention uses the padded grid; all other layers see each token once."""

    pieces: Ints  # [tokens]
    positions: Ints  # [tokens]
    evidence: Ints  # [tokens]
    rows: Ints  # [tokens]: the sequence of each token
    cells: Ints  # [tokens]: its place in the flattened grid
    grid: Ints  # [sequences, width]: the token in each cell
    seen_from: Ints  # [sequences, width]
    seen_until: Ints  # [sequences, width]
    context: Ints  # [sequences, CONTEXT_PIECES]


def pack(sequences: Sequence[Tokens]) -> Packed:
    lengths = np.array([len(sequence.pieces) for sequence in sequences])
    width = -(-lengths.max() // _ROW_MULTIPLE) * _ROW_MULTIPLE
    filled = np.arange(width) < lengths[:, None]
    cells = np.flatnonzero(filled)

    values = chain.from_iterable(chain(*zip(*map(_BY_TOKEN, sequences), strict=True)))
    pieces, positions, evidence, *seen = np.fromiter(values, np.int64).reshape(-1, len(cells))
    grids = np.zeros((3, filled.size), np.int64)
    grids[:, cells] = np.arange(len(cells)), *seen
    grid, seen_from, seen_until = grids.reshape(-1, *filled.shape)
    context = np.full((len(sequences), CONTEXT_PIECES), PAD, np.int64)
    for row, sequence in enumerate(sequences):
        # A turn's question comes last, so its end is what is kept.
        if ending := sequence.context[-CONTEXT_PIECES:]:
            context[row, -len(ending) :] = ending
    rows = cells // width
    return Packed(pieces, positions, evidence, rows, cells, grid, seen_from, seen_until, context)


def within_memory[Result](
    run: Callable[[list[int]], Result], groups: Iterable[list[int]]
) -> Iterator[tuple[list[int], Result]]:
    """Each group and its result. A group that runs out of memory is run in halves."""
    for group in groups:
        try:
            yield group, run(group)
            continue
        except MemoryError:
            if len(group) == 1:
                raise
        # Outside the handler, whose traceback would keep the failed attempt's tensors alive.
        yield from within_memory(run, (group[: len(group) // 2], group[len(group) // 2 :]))


def batches(sequences: Sequence[Tokens], token_budget: int) -> Iterator[list[int]]:
    """Indices of sequences of like length, each group within the budget, padding counted."""
    batch: list[int] = []
    for index in sorted(range(len(sequences)), key=lambda i: len(sequences[i].pieces)):
        if batch and (len(batch) + 1) * len(sequences[index].pieces) > token_budget:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
