"""Chooses among an utterance's hypotheses, by the recogniser's scores and the language model's."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import astuple
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from earmark.pipeline.backends import Backend
from earmark.pipeline.model_folder import Combination, ModelFolder
from earmark.pipeline.packing import batches
from earmark.pipeline.prefix_tree import PrefixTree, pack_trees
from earmark.pipeline.vocabulary import CLS, SEP, Vocabulary
from earmark.schemas import Hypothesis
from earmark.schemas.words import split_words

_WINDOW = 96
_HISTORY = 32
# This far past their last difference, hypotheses predict the same words almost alike.
_FOLLOWING = 6
_TREE_NODES = 160
_RIVALS = 10
# Bounds the time that one event can take: past this, the recogniser's worst are not rescored.
_MAX_CHARACTERS = 20_000
_FARTHEST_SCORE = 1e6

Path = tuple[int, ...]
Features = NDArray[np.float64]


@dataclass(slots=True)
class Candidates:
    """The hypotheses of a list that differ in more than letter case and punctuation."""

    ranks: list[int]
    words: list[tuple[str, ...]]
    recogniser: list[float]
    scored: bool
    context: Sequence[int]


def candidates(hypotheses: Sequence[Hypothesis], context: Sequence[int] = ()) -> Candidates:
    scores = [each.score for each in hypotheses if each.score is not None]
    # Equal scores say nothing, and some recognisers fill them with zeros.
    scored = len(scores) == len(hypotheses) and len(set(scores)) > 1
    if scored:
        top = max(scores)
        scores = [max(score - top, -_FARTHEST_SCORE) for score in scores]
    else:
        scores = [-math.log1p(rank) for rank in range(len(hypotheses))]
    best: dict[tuple[str, ...], int] = {}
    for rank, hypothesis in enumerate(hypotheses):
        words = tuple(split_words(hypothesis.text))
        if words not in best or scores[rank] > scores[best[words]]:
            best[words] = rank
    kept: list[tuple[str, ...]] = []
    characters = 0
    for words in sorted(best, key=lambda words: -scores[best[words]]):
        characters += sum(map(len, words))
        if len(kept) < 2 or characters <= _MAX_CHARACTERS:
            kept.append(words)
    ranks = [best[words] for words in kept]
    return Candidates(ranks, kept, [scores[rank] for rank in ranks], scored, context)


def least_risk(words: Sequence[Sequence[str]], features: Features, weights: Combination) -> int:
    """The candidate with the fewest expected word errors."""
    scores = features @ astuple(weights)
    rivals = np.argsort(-scores, kind="stable")[:_RIVALS].tolist()
    posteriors = np.exp(scores[rivals] - scores.max())
    errors = [[Levenshtein.distance(words[a], words[b]) for b in rivals] for a in rivals]
    return int(rivals[np.argmin(np.array(errors) @ posteriors)])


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


class Rescorer:
    def __init__(self, backend: Backend, vocabulary: Vocabulary, folder: ModelFolder) -> None:
        self._backend, self._vocabulary, self._settings = backend, vocabulary, folder.settings
        self._unigram: list[float] = folder.weights()["language_model.log_unigram"].tolist()

    def choose(self, lists: Sequence[Candidates]) -> list[int]:
        """For each list, the index of its best candidate."""
        contested = [each for each in lists if len(each.words) > 1]
        features = iter(self.features(contested))
        scored, ranked = self._settings.scored, self._settings.ranked
        return [
            least_risk(each.words, next(features), scored if each.scored else ranked)
            if len(each.words) > 1
            else 0
            for each in lists
        ]

    def features(self, lists: Sequence[Candidates]) -> list[Features]:
        """For each candidate, a row in the order of `Combination`'s fields."""
        found: list[Features] = []
        trees: list[PrefixTree] = []
        # For each tree: whose features it adds to, and which of its edges each candidate takes.
        routes: list[tuple[Features, list[tuple[int, list[int]]]]] = []
        for each in lists:
            paths = [(CLS, *self._vocabulary.pieces(words), SEP) for words in each.words]
            rows = [
                (score, 0, sum(map(self._unigram.__getitem__, path)), len(words), len(path))
                for score, words, path in zip(each.recogniser, each.words, paths, strict=True)
            ]
            found.append(np.array(rows, float))
            for number, (pieces, scored_from, index) in enumerate(sorted(_windows(paths))):
                if number == 0 or len(trees[-1].pieces) >= _TREE_NODES:
                    trees.append(PrefixTree(each.context))
                    routes.append((found[-1], []))
                routes[-1][1].append((index, trees[-1].add(pieces, scored_from)))
        for (features, taken), scores in zip(routes, self._edge_scores(trees), strict=True):
            for index, edges in taken:
                features[index, 1] += sum(scores[edge] for edge in edges)
        return found

    def _edge_scores(self, trees: Sequence[PrefixTree]) -> list[list[float]]:
        found: list[list[float]] = [[] for _ in trees]
        for batch in batches([tree.tokens for tree in trees], self._backend.token_budget):
            scores = self._backend.log_probabilities(*pack_trees(trees[i] for i in batch)).tolist()
            start = 0
            for index in batch:
                found[index] = scores[start : (start := start + len(trees[index].edges))]
        return found
