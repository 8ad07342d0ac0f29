"""What it costs for a recogniser to hear one string of phones or letters as another."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from earmark.pipeline.repair.tables import fitted

Costs = NDArray[np.float32]
LONGEST = 48  # no value is longer, and the bound keeps alignment from growing quadratically
_CODES = 512  # enough for ASCII and the private-use symbols
CUT_OFF = 5.0  # the recogniser stopped listening early, however much was still to come


def codes(strings: Sequence[str]) -> NDArray[np.intp]:
    """A number for each character, one string a column, padded with zeros."""
    width = max(1, min(LONGEST, max(map(len, strings))))
    points = np.array(strings, dtype=f"U{width}").view(np.uint32).reshape(-1, width).T
    return points.astype(np.intp) & (_CODES - 1)


class Channel:
    """Costs are negative log probabilities, less that of the best reading of what was heard."""

    def __init__(self, name: str) -> None:
        table = fitted("channels")[name]
        said, heard = ([ord(s) % _CODES for s in table[side]] for side in ("said", "heard"))
        swap = np.full((_CODES, _CODES), 20, np.float32)
        self._drop, self._add = np.zeros((2, _CODES), np.float32)
        swap[np.ix_(said, heard)] = table["swap"]
        self._drop[said], self._add[heard] = table["drop"], table["add"]
        self._saving = np.maximum(self._drop[:, None] + self._add - swap, 0)
        self.readings = {
            symbol: sorted(zip(column, table["said"], strict=True))
            for symbol, column in zip(table["heard"], zip(*table["swap"], strict=True), strict=True)
        }
        self.stray = dict(zip(table["heard"], table["add"], strict=True))

    def costs(self, said: Sequence[str], heard: Sequence[str], cut_off: bool = True) -> Costs:
        """The cheapest alignment of every pair, with a row for each of `said`.

        Counting what each pairing saves over dropping one symbol and adding the other makes this
        a weighted longest common subsequence, which numpy can fill for all pairs at once.
        """
        rows, across = codes(said), codes(heard)
        # By said place, heard place, said and heard.
        savings = self._saving.take((rows * _CODES)[:, None, :, None] + across[:, None])
        saved = np.zeros((len(across) + 1, len(said), len(heard)), np.float32)
        by_prefix = np.empty((len(rows), len(said), len(heard)), np.float32)
        before, after = saved[:-1], saved[1:]
        for place, saving in enumerate(savings):
            saving += before
            np.maximum(after, saving, out=saving)
            np.maximum.accumulate(saving, axis=0, out=after)
            by_prefix[place] = saved[-1]
        unexplained = self._drop[rows].cumsum(axis=0)[:, :, None] - by_prefix
        cost: Costs = unexplained[-1]
        if cut_off:
            cost = np.minimum(cost, unexplained.min(axis=0) + CUT_OFF)
        total: Costs = cost + self._add[across].sum(axis=0)
        return total


channel = cache(Channel)
