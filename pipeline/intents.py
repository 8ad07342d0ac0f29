"""Finds what a caller wants: the intents nearest to the meaning of a turn or of its clauses."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from earmark.pipeline.packing import Floats
from earmark.schemas import Intent

# The cosine at which an intent and "something else" are equally likely.
_THRESHOLD = 0.5
# A clause alone has less to go on than the whole turn.
_CLAUSE_HANDICAP = 0.1
_TEMPERATURE = 0.04
_JOINERS = frozenset({"and", "also", "but", "plus", "then"})
_SHORTEST_CLAUSE = 3


def clauses(words: Sequence[str]) -> list[tuple[int, int]]:
    """The parts that may each be a request, if there are several."""
    cuts = [0]
    for index, word in enumerate(words):
        if (
            word in _JOINERS
            and cuts[-1] + _SHORTEST_CLAUSE <= index < len(words) - _SHORTEST_CLAUSE
        ):
            cuts.append(index)
    return list(pairwise([*cuts, len(words)])) if len(cuts) > 1 else []


class Intents:
    def __init__(self, names: Sequence[str], vectors: Floats) -> None:
        self._names, self._vectors = names, vectors

    def of(self, meanings: Sequence[Floats]) -> list[Intent]:
        """From each window's meanings, which are its whole and then its clauses. Surest first."""
        found: dict[str, float] = {}
        for window in meanings:
            for number, meaning in enumerate(window):
                cosines = self._vectors @ meaning
                excess = cosines - _THRESHOLD - _CLAUSE_HANDICAP * bool(number)
                if excess[best := int(excess.argmax())] > 0:
                    odds = np.exp(excess / _TEMPERATURE)
                    name, confidence = self._names[best], float(odds[best] / (1 + odds.sum()))
                    found[name] = max(confidence, found.get(name, 0))
        return [
            Intent(name, round(found[name], 3)) for name in sorted(found, key=lambda n: -found[n])
        ]
