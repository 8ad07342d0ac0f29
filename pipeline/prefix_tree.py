"""The language model's input: hypotheses merged so that each distinct prefix is read once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from earmark.pipeline.packing import CAUSAL, Ints, Packed, Tokens, pack


@dataclass(slots=True)
class PrefixTree:
    """Nodes in depth-first order, and the edges (node, next piece) whose scores are wanted."""

    context: Sequence[int]
    pieces: list[int] = field(default_factory=list)
    depths: list[int] = field(default_factory=list)
    subtree_ends: list[int] = field(default_factory=list)
    edges: dict[tuple[int, int], int] = field(default_factory=dict)
    _branch: list[int] = field(default_factory=list)

    def add(self, path: Sequence[int], scored_from: int = 1) -> list[int]:
        """Adds a path, and returns the indices of the edges that lead to `path[scored_from:]`.

        A path shares nodes only with the one before it, so add paths in sorted order.
        """
        branch, shared = self._branch, 0
        most = min(len(branch), len(path) - 1)
        while shared < most and self.pieces[branch[shared]] == path[shared]:
            shared += 1
        del branch[shared:]
        # The last piece predicts nothing, so it needs no node.
        new = path[shared:-1]
        branch += range(len(self.pieces), len(self.pieces) + len(new))
        self.depths += range(shared, len(branch))
        self.pieces += new
        self.subtree_ends += [0] * len(new)
        for node in branch:
            self.subtree_ends[node] = len(self.pieces)
        steps = zip(branch[scored_from - 1 :], path[scored_from:], strict=True)
        return [self.edges.setdefault(step, len(self.edges)) for step in steps]

    @property
    def tokens(self) -> Tokens:
        size = len(self.pieces)
        return Tokens(
            self.pieces, self.depths, [CAUSAL] * size, range(size), self.subtree_ends, self.context
        )


def pack_trees(trees: Iterable[PrefixTree]) -> tuple[Packed, Ints, Ints]:
    """The batch, the nodes that predict, and their edges as two rows: which node, next piece."""
    trees = list(trees)
    packed = pack([tree.tokens for tree in trees])
    steps = [
        (offset + node, piece)
        for tree, offset in zip(trees, packed.grid[:, 0].tolist(), strict=True)
        for node, piece in tree.edges
    ]
    sources, pieces = np.array(steps, np.int64).T
    nodes, places = np.unique(sources, return_inverse=True)
    return packed, nodes, np.stack([places, pieces])
