"""Finds what a caller wants: the intents nearest to the meaning of a turn or of its clauses."""

from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from earmark.pipeline.packing import Floats
from earmark.pipeline.wording import Wording
from earmark.schemas import Intent

# The cosine at which an intent and "something else" are equally likely.
_THRESHOLD = 0.42
# A clause alone has less to go on than the whole turn.
_CLAUSE_HANDICAP = 0.2
_TEMPERATURE = 0.04
# Added to the variance of the examples in each direction, since there are so few of them.
_SHRINKAGE = 0.015
# A meaning is a mean over the turn, in which the one word that tells two intents apart is faint.
_WORDING_WEIGHT = 0.15
_JOINERS = frozenset({"and", "also", "but", "plus", "then"})
_SHORTEST_CLAUSE = 3


class Texts(NamedTuple):
    """An intent's texts, or a window of a turn: the whole of it, and then its clauses."""

    words: Sequence[Sequence[str]]
    meanings: Floats


def clauses(words: Sequence[str]) -> list[tuple[int, int]]:
    """The parts that may each be a request, if there are several."""
    if _JOINERS.isdisjoint(words):
        return []
    cuts = [0]
    for index, word in enumerate(words[:-_SHORTEST_CLAUSE]):
        if word in _JOINERS and cuts[-1] + _SHORTEST_CLAUSE <= index:
            cuts.append(index)
    return list(pairwise([*cuts, len(words)])) if len(cuts) > 1 else []


def intent_vectors(texts: Sequence[Texts]) -> Floats:
    """From each intent's texts: the intents' means, and their discriminants.

    A discriminant discounts the ways in which the examples of one intent differ.
    """
    meanings = [each.meanings for each in texts]
    means = np.stack([each.mean(0) for each in meanings])
    spread = np.concatenate([each - each.mean(0) for each in meanings]).astype(np.float64)
    variance = spread.T @ spread / len(spread) / _SHRINKAGE + np.eye(means.shape[1])
    return np.stack([means, np.linalg.solve(variance, means.T).T]).astype(np.float32)


class Intents:
    """The cosine to the means says whether a turn has an intent, and the discriminants which.

    `texts` are those behind the vectors. A model folder does not keep those of its own.
    """

    def __init__(self, names: Sequence[str], vectors: Floats, texts: Sequence[Texts] = ()) -> None:
        self._wording = Wording([chain(*each.words) for each in texts]) if texts else None
        means, self._discriminants = vectors
        self._names = names
        self._directions = means / np.linalg.norm(means, axis=1, keepdims=True)
        self._offsets = (means * self._discriminants).sum(1) / 2

    def of(self, windows: Sequence[Texts]) -> list[Intent]:
        """Surest first."""
        found: dict[str, float] = {}
        for words, meanings in windows:
            cosines = (meanings @ self._directions.T).tolist()
            for number, excess in enumerate(map(max, cosines)):
                if (excess := excess - _THRESHOLD - _CLAUSE_HANDICAP * bool(number)) > 0:
                    scores = self._scores(words[number], meanings[number])
                    rivals = np.exp((scores - scores.max()) / _TEMPERATURE).sum()
                    confidence = float(1 / rivals / (1 + np.exp(-excess / _TEMPERATURE)))
                    name = self._names[int(scores.argmax())]
                    found[name] = max(confidence, found.get(name, 0))
        ranked = sorted(found, key=lambda name: -found[name])
        return [Intent(name, round(found[name], 3)) for name in ranked]

    def _scores(self, words: Sequence[str], meaning: Floats) -> Floats:
        scores: Floats = self._discriminants @ meaning - self._offsets
        if self._wording:
            scores += _WORDING_WEIGHT * self._wording.cosines(words)
        return scores
