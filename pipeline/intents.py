"""Finds what a caller wants: the intents nearest to the meaning of a turn or of its clauses."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from earmark.pipeline.packing import Floats
from earmark.schemas import Intent

# The cosine at which an intent and "something else" are equally likely.
_THRESHOLD = 0.42
# A clause alone has less to go on than the whole turn.
_CLAUSE_HANDICAP = 0.2
_TEMPERATURE = 0.04
# Added to the variance of the examples in each direction, since there are so few of them.
_SHRINKAGE = 0.005
# An intent may be asked for in several ways, which its mean blurs and its nearest text does not.
_NEAREST_WEIGHT = 0.15
_JOINERS = frozenset({"and", "also", "but", "plus", "then"})
_SHORTEST_CLAUSE = 3


def clauses(words: Sequence[str]) -> list[tuple[int, int]]:
    """The parts that may each be a request, if there are several."""
    if _JOINERS.isdisjoint(words):
        return []
    cuts = [0]
    for index, word in enumerate(words[:-_SHORTEST_CLAUSE]):
        if word in _JOINERS and cuts[-1] + _SHORTEST_CLAUSE <= index:
            cuts.append(index)
    return list(pairwise([*cuts, len(words)])) if len(cuts) > 1 else []


def intent_vectors(meanings: Sequence[Floats]) -> Floats:
    """From the meanings of each intent's texts: the intents' means, and their discriminants.

    A discriminant discounts the ways in which the examples of one intent differ.
    """
    means = np.stack([each.mean(0) for each in meanings])
    spread = np.concatenate([each - each.mean(0) for each in meanings]).astype(np.float64)
    variance = spread.T @ spread / len(spread) / _SHRINKAGE + np.eye(means.shape[1])
    return np.stack([means, np.linalg.solve(variance, means.T).T]).astype(np.float32)


class Intents:
    """The cosine to the means says whether a turn has an intent, and the discriminants which.

    `texts` has the meanings behind the vectors. A model folder does not keep those of its own.
    """

    def __init__(self, names: Sequence[str], vectors: Floats, texts: Sequence[Floats] = ()) -> None:
        self._texts = np.concatenate(texts) if texts else None
        self._first_texts = np.cumsum([0, *map(len, texts[:-1])])
        means, self._discriminants = vectors
        self._names = names
        self._directions = means / np.linalg.norm(means, axis=1, keepdims=True)
        self._offsets = (means * self._discriminants).sum(1) / 2

    def of(self, meanings: Sequence[Floats]) -> list[Intent]:
        """From each window's meanings, which are its whole and then its clauses. Surest first."""
        found: dict[str, float] = {}
        for window in meanings:
            cosines = (window @ self._directions.T).tolist()
            for number, excess in enumerate(map(max, cosines)):
                if (excess := excess - _THRESHOLD - _CLAUSE_HANDICAP * bool(number)) > 0:
                    scores = self._scores(window[number])
                    rivals = np.exp((scores - scores.max()) / _TEMPERATURE).sum()
                    confidence = float(1 / rivals / (1 + np.exp(-excess / _TEMPERATURE)))
                    name = self._names[int(scores.argmax())]
                    found[name] = max(confidence, found.get(name, 0))
        ranked = sorted(found, key=lambda name: -found[name])
        return [Intent(name, round(found[name], 3)) for name in ranked]

    def _scores(self, meaning: Floats) -> Floats:
        scores: Floats = self._discriminants @ meaning - self._offsets
        if self._texts is not None:
            scores += _NEAREST_WEIGHT * np.maximum.reduceat(
                self._texts @ meaning, self._first_texts
            )
        return scores
