"""Finding the strings that share most short runs of characters with a query."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

_LARGE = 50_000  # from here on, runs of three characters are too common to tell entries apart
_MOST_POSTINGS = 24_000  # read for one query, whatever the number of strings
_SHORTLIST = 48
_BUCKET_BITS = 20
_CHUNK = 50_000


class Grams:
    def __init__(self, strings: Sequence[str]) -> None:
        self.strings = np.array(strings, dtype=np.dtypes.StringDType())
        self._size = 4 if len(strings) >= _LARGE else 3
        self._bits = min(_BUCKET_BITS, len(strings).bit_length() + 6)
        postings = np.empty(sum(map(len, strings)) + len(strings), np.uint64)
        filled = 0
        for start in range(0, len(strings), _CHUNK):
            buckets, owners = self._buckets(strings[start : start + _CHUNK])
            postings[filled : filled + len(buckets)] = buckets << 32 | owners + np.uint64(start)
            filled += len(buckets)
        postings = postings[:filled]
        postings.sort()
        bounds = np.arange(2**self._bits + 1, dtype=np.uint64) << np.uint64(32)
        self._starts = np.searchsorted(postings, bounds).astype(np.int32)
        self._owners = postings.astype(np.uint32)

    def _buckets(self, strings: Sequence[str]) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
        """Each run's hash, and the number of its string. Spaces mark the strings' ends."""
        text = f" {' '.join(strings)}    ".encode()
        count = len(text) - 4
        runs = np.ndarray(count, "<u4", text, strides=(1,)) & np.uint32(256**self._size - 1)
        buckets = runs * np.uint32(2654435761) >> np.uint32(32 - self._bits)
        gaps = np.frombuffer(text, np.uint8) == ord(" ")
        inside = ~(gaps[1 : count + 1] | gaps[self._size - 2 : count + self._size - 2])
        owners = gaps[:count].cumsum(dtype=np.uint64) - np.uint64(1)
        return buckets[inside].astype(np.uint64), owners[inside]

    def nearest(self, queries: Sequence[str], most: int) -> list[int]:
        """The numbers of the strings most like any of the queries."""
        buckets = np.unique(self._buckets(queries)[0]).astype(np.intp)
        starts, ends = self._starts[buckets].tolist(), self._starts[buckets + 1].tolist()
        lists, room = [self._owners[:0]], _MOST_POSTINGS
        for start, end in sorted(zip(starts, ends, strict=True), key=lambda at: at[1] - at[0]):
            if room > 0:
                lists.append(self._owners[start : min(end, start + room)])
                room -= end - start
        owners, shared = np.unique(np.concatenate(lists), return_counts=True)
        if len(owners) > _SHORTLIST:
            least = np.sort(shared)[-_SHORTLIST]
            owners = np.concatenate([owners[shared > least], owners[shared == least][:_SHORTLIST]])
        if len(owners) > most:
            near = cdist(queries, self.strings[owners].tolist(), scorer=Indel.normalized_distance)
            owners = owners[np.argsort(near.min(axis=0) + near[0], kind="stable")[:most]]
        numbers: list[int] = owners.tolist()
        return numbers
