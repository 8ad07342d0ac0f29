"""Weights for single words, pairs and triples, looked up by hash.

A back-off n-gram model is a sum of such weights, and so is what `earmark train` learns from a
recogniser's mistakes.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from earmark.pipeline.packing import Floats, Ints
from earmark.pipeline.word_cache import cached_by_word

Keys = NDArray[np.uint32]

START, END = "<s>", "</s>"
ORDER = 3
# Recognisers write numbers in figures, and the text that n-grams come from has them in words.
_ANY_NUMBER = "ten"


@cached_by_word
def word_key(word: str) -> int:
    return crc32((_ANY_NUMBER if any(map(str.isdigit, word)) else word).encode())


def extended(histories: Keys, words: Keys) -> Keys:
    """The keys of n-grams that are one word longer."""
    mixed = histories * np.uint32(0x9E3779B1)
    keys: Keys = (mixed ^ (mixed >> np.uint32(15))) * np.uint32(0x85EBCA6B) + words
    return keys


class Ngrams(NamedTuple):
    """Every n-gram of some sentences, single words first."""

    keys: Keys
    owners: Ints  # the sentence of each
    single_words: int


def ngrams(sentences: Sequence[Sequence[str]]) -> Ngrams:
    words = np.array([word_key(w) for each in sentences for w in (START, *each, END)], np.uint32)
    owner = np.repeat(np.arange(len(sentences)), [len(each) + 2 for each in sentences])
    keys, owners, longer = [words], [owner], words
    for added in range(1, ORDER):
        longer = extended(longer[:-1], words[added:])
        whole = owner[added:] == owner[:-added]
        keys.append(longer[whole])
        owners.append(owner[added:][whole])
    return Ngrams(np.concatenate(keys), np.concatenate(owners), len(words))


class NgramTable:
    """Stored in three bytes an entry: sorted keys need only their lower halves."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self.arrays = arrays
        upper = np.arange(len(arrays["counts"]), dtype=np.uint32) << np.uint32(16)
        self._keys = np.repeat(upper, arrays["counts"]) | arrays["lower"]

    @classmethod
    def of(cls, keys: Keys, weights: Floats) -> Self:
        keys, first = np.unique(keys, return_index=True)
        scale = np.abs(weights).max(initial=1e-6) / 127
        return cls(
            {
                "counts": np.bincount(keys >> np.uint32(16)).astype(np.uint16),
                "lower": keys.astype(np.uint16),
                "weights": np.round(weights[first] / scale).astype(np.int8),
                "scale": np.array([scale], np.float32),
            }
        )

    @classmethod
    def empty(cls) -> Self:
        return cls.of(np.zeros(0, np.uint32), np.zeros(0, np.float32))

    def look_up(self, keys: Keys) -> tuple[Floats, NDArray[np.bool_]]:
        """Each key's weight, which is 0 for one that is absent, and whether it is present."""
        if not len(self._keys):
            return np.zeros(len(keys), np.float32), np.zeros(len(keys), np.bool_)
        places = self._keys[:-1].searchsorted(keys)
        present = self._keys[places] == keys
        return self.arrays["weights"][places] * present * self.arrays["scale"], present
