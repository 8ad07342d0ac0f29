"""Scores the hypotheses of many lists with the network's language model."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from rapidfuzz.distance import Postfix, Prefix

from earmark.pipeline.backends import Backend, Pending, one_ahead
from earmark.pipeline.candidates import Candidates
from earmark.pipeline.packing import Floats, batches, within_memory
from earmark.pipeline.prefix_tree import PrefixTree, pack_trees
from earmark.pipeline.vocabulary import CLS, SEP, Vocabulary

_WINDOW = 96
_HISTORY = 32
# This far past their last difference, hypotheses predict the same words almost alike.
_FOLLOWING = 6
_TREE_NODES = 160

Path = tuple[int, ...]


class LanguageScorer(Protocol):
    def scores(self, lists: Sequence[Candidates]) -> list[list[float]]:
        """Log-probabilities, of which only the differences within a list count."""


def _windows(paths: Sequence[Path]) -> Iterator[tuple[Path, int, int]]:
    """The parts of the paths that can change their order: (pieces, scored from, which path)."""
    shared_start = Prefix.similarity(min(paths), max(paths))
    shared_end = min(Postfix.similarity(paths[0][shared_start:], p[shared_start:]) for p in paths)
    for index, path in enumerate(paths):
        end = len(path) - max(shared_end - _FOLLOWING, 0)
        start = shared_start
        while start < end:
            history = path[1:start][-_HISTORY:]
            stop = min(end, start + _WINDOW - len(history))
            yield (CLS, *history, *path[start:stop]), 1 + len(history), index
            start = stop


class TreeScorer:
    def __init__(self, backend: Backend, vocabulary: Vocabulary) -> None:
        self._backend, self._vocabulary = backend, vocabulary

    def scores(self, lists: Sequence[Candidates]) -> list[list[float]]:
        found: list[list[float]] = []
        trees: list[PrefixTree] = []
        # For each tree: whose scores it adds to, and which of its edges each candidate takes.
        routes: list[tuple[list[float], list[tuple[int, list[int]]]]] = []
        for each in lists:
            paths = [(CLS, *self._vocabulary.pieces(words), SEP) for words in each.words]
            found.append([0.0] * len(paths))
            for number, (pieces, scored_from, index) in enumerate(sorted(_windows(paths))):
                if number == 0 or len(trees[-1].pieces) >= _TREE_NODES:
                    trees.append(PrefixTree(self._vocabulary.pieces(each.context)))
                    routes.append((found[-1], []))
                routes[-1][1].append((index, trees[-1].add(pieces, scored_from)))
        for (totals, taken), scores in zip(routes, self._edge_scores(trees), strict=True):
            for index, edges in taken:
                totals[index] += sum(scores[edge] for edge in edges)
        return found

    def _edge_scores(self, trees: Sequence[PrefixTree]) -> list[list[float]]:
        found: list[list[float]] = [[] for _ in trees]

        def run(batch: list[int]) -> Pending[Floats]:
            return self._backend.log_probabilities(*pack_trees(trees[i] for i in batch))

        groups = batches([tree.tokens for tree in trees], self._backend.token_budget)
        for batch, result in one_ahead(within_memory(run, groups)):
            scores, start = result.tolist(), 0
            for index in batch:
                found[index] = scores[start : (start := start + len(trees[index].edges))]
        return found
