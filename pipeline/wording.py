"""How like each of several sets of texts a turn's wording is: the cosine of tf-idf vectors."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from earmark.pipeline.packing import Floats

# Enough to tell words apart, and to pass over their endings and many misspellings.
_STEM_LETTERS = 4


def _stem_counts(words: Iterable[str]) -> dict[str, float]:
    counts = Counter(word[:_STEM_LETTERS] for word in words)
    return {stem: 1 + math.log(count) for stem, count in counts.items()}


class Wording:
    def __init__(self, word_sets: Sequence[Iterable[str]]) -> None:
        self._size, counted = len(word_sets), list(map(_stem_counts, word_sets))
        users = Counter(stem for counts in counted for stem in counts)
        self._rarity = {s: 1 + math.log((1 + self._size) / (1 + n)) for s, n in users.items()}
        columns: dict[str, dict[int, float]] = defaultdict(dict)
        for number, counts in enumerate(counted):
            for stem, weight in self._unit(counts).items():
                columns[stem][number] = weight
        self._columns = {
            stem: (np.array(list(column)), np.array(list(column.values()), np.float32))
            for stem, column in columns.items()
        }

    def _unit(self, counts: dict[str, float]) -> dict[str, float]:
        weights = {s: count * self._rarity[s] for s, count in counts.items() if s in self._rarity}
        length = math.hypot(*weights.values())
        return {stem: weight / length for stem, weight in weights.items()}

    def cosines(self, words: Iterable[str]) -> Floats:
        found = np.zeros(self._size, np.float32)
        for stem, weight in self._unit(_stem_counts(words)).items():
            users, weights = self._columns[stem]
            found[users] += weight * weights
        return found
