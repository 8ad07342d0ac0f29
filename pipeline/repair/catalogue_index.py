"""A catalogue's entries, held in arrays and found exactly, by spelling or by sound."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from string import ascii_lowercase, digits
from typing import NamedTuple

import numpy as np

from earmark.pipeline.hearing import Guess
from earmark.pipeline.repair.catalogue_file import Row
from earmark.pipeline.repair.grams import Grams
from earmark.pipeline.repair.ranking import LISTED_ODDS
from earmark.pipeline.repair.sounds import broad, plain, sound
from earmark.pipeline.repair.symbols import with_figures
from earmark.schemas.errors import EarmarkError

_NEAREST = 6
_QUERIES = 3
_MOST_TIES = 8
_SAMPLE = 100
_SYMBOLS = ascii_lowercase + digits
_LIKELY_SLIPS = 30  # how many values differ from an entry by one symbol, roughly
# A short list would otherwise draw in every value that is vaguely like one of its entries.
_LEAST_SIZE = 1000
_WORD_GAP = re.compile(r"[\s/_\u2010-\u2015-]+")


class Entry(NamedTuple):
    value: str
    id: str | None  # None when the file gives none, or when entries tie
    words: list[str]  # of the value or the alias that was found

    def guess(self, exact: bool) -> Guess:
        return Guess(self.value, 1.0, match="exact" if exact else "phonetic", id=self.id)


def plain_words(text: str) -> list[str]:
    words = _WORD_GAP.split(text.replace("&", " and "))
    return with_figures([letters for word in words if (letters := plain(word))])


class Index:
    """Keys are plain words run together. Each value and each alias has one."""

    def __init__(self, rows: Iterable[Row]) -> None:
        values, ids, spaced, keys, sounds = [], [], [], [], []
        broad_sound = lru_cache(maxsize=500_000)(lambda word: broad(sound(word)))
        for row in rows:
            value = unicodedata.normalize("NFC", row.value)
            for text in (value, *row.aliases):
                if words := plain_words(text):
                    values.append(value)
                    ids.append(row.id)
                    spaced.append(" ".join(words))
                    keys.append("".join(words))
                    sounds.append("".join(map(broad_sound, words)))
        if not keys:
            raise EarmarkError("it has no entries")
        self._values, self._ids, self._spaced = (
            np.array(column, dtype=np.dtypes.StringDType()) for column in (values, ids, spaced)
        )
        del values, ids, spaced
        self._by_letters, self._by_sound = Grams(keys), Grams(sounds)
        hashes = np.fromiter(map(hash, keys), np.int64, len(keys))
        self._hash_order = np.argsort(hashes, kind="stable").astype(np.uint32)
        self._hashes = hashes[self._hash_order]
        self.chance = LISTED_ODDS / max(len(keys), _LEAST_SIZE)
        self._crowding = self._share_with_neighbours(keys[:: len(keys) // _SAMPLE + 1])

    def exactly(self, keys: Sequence[str]) -> dict[str, Entry]:
        hashes = np.fromiter(map(hash, keys), np.int64, len(keys))
        starts = self._hashes.searchsorted(hashes).tolist()
        ends = self._hashes.searchsorted(hashes, side="right").tolist()
        return {
            key: self._entry(self._hash_order[start : min(end, start + _MOST_TIES)].tolist())
            for key, start, end in zip(keys, starts, ends, strict=True)
            if start < end
        }

    def spelt_like(self, keys: Sequence[str]) -> dict[str, Entry]:
        return self._entries(self._by_letters.nearest(keys[:_QUERIES], _NEAREST))

    def sounding_like(self, sounds: Sequence[str]) -> dict[str, Entry]:
        queries = [broad(phones) for phones in sounds[:_QUERIES]]
        return self._entries(self._by_sound.nearest(queries, _NEAREST))

    def chances(self, codes: Sequence[str], listed: Mapping[str, Entry]) -> list[float]:
        """Each code's chance of being said, as an entry or as an entry's unlisted neighbour.

        Where entries crowd together, as one town's postcodes do, so do the missing ones.
        """
        stems = {code[:-2] for code in listed}
        beside = self.chance * self._crowding / LISTED_ODDS / _LIKELY_SLIPS
        return [self.chance if c in listed else beside * (c[:-2] in stems) for c in codes]

    def _share_with_neighbours(self, sample: list[str]) -> float:
        """Of entries that differ from another in their last symbol alone."""
        return sum(
            len(self.exactly([key[:-1] + symbol for symbol in _SYMBOLS])) > 1 for key in sample
        ) / len(sample)

    def _entries(self, numbers: list[int]) -> dict[str, Entry]:
        return self.exactly([self._by_letters.strings[number] for number in numbers])

    def _entry(self, tied: list[int]) -> Entry:
        first = tied[0]
        if len(tied) > 1:
            # An entry's own name outranks another's alias.
            own = [n for n in tied if " ".join(plain_words(self._values[n])) == self._spaced[n]]
            tied = own or tied
            first = tied[0]
        ids = {self._ids[number] for number in tied}
        id = ids.pop() if len(ids) == 1 else None
        return Entry(self._values[first], id or None, self._spaced[first].split())
