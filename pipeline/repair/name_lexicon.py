"""How common each first name and surname is, and which sound or are spelt alike."""

from collections.abc import Sequence
from functools import cache
from string import ascii_lowercase

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from earmark.pipeline.repair.sounds import broad, sound
from earmark.pipeline.repair.tables import columns, ordinary_words

_COMMON = 2000  # only so many of each kind may replace what was heard
_UNKNOWN, _UNKNOWN_PER_LETTER = -9.5, -0.9
_OTHER_KIND = -4.0  # a surname used as a first name, or the reverse
_ORDINARY = -2.0  # a word that is no known name, but is an everyday word
_LONE, _INITIAL, _PARTICLE = -5.0, -9.0, -2.0
PARTICLES = frozenset("van von der den de del della di da du la le bin ibn al".split())
_PER_EDIT = 3.5
_CONSONANTS = ascii_lowercase  # as `sounds` writes phones
_BRITISH_NAMING = frozenset({"GB", "UK", "IE", "AU", "NZ", "ZA", "GG", "IM", "JE"})


@cache
def _table(kind: str, british: bool) -> dict[str, float]:
    names, american_rarity, british_rarity = columns(f"{kind}_names")
    rarity = british_rarity if british else american_rarity
    log_chance = {tenths: int(tenths) / -10 for tenths in set(rarity)}
    return dict(zip(names, map(log_chance.__getitem__, rarity), strict=True))


class Names:
    """The names of one kind, first or last, as plain letters."""

    def __init__(self, own: dict[str, float], other: dict[str, float]) -> None:
        self._own, self._other = own, other
        self.common = sorted(own, key=own.__getitem__, reverse=True)[:_COMMON]
        self._log_chances = np.array([own[name] for name in self.common], np.float32)
        self._least_common = own[self.common[-1]]
        self._by_sound: dict[str, list[str]] = {}
        self._by_ending: dict[str, list[str]] = {}  # the start of a turn is often clipped
        for name in self.common:
            phones = broad(sound(name))
            self._by_sound.setdefault(phones, []).append(name)
            self._by_ending.setdefault(phones.lstrip(_CONSONANTS), []).append(name)

    def __contains__(self, word: str) -> bool:
        return word in self._own or word in self._other

    def log_chance(self, word: str) -> float:
        if word in self._own:
            return self._own[word]
        # Few names are shorter than five letters, or longer than ten.
        unknown = _UNKNOWN + _UNKNOWN_PER_LETTER * (max(len(word), 5) + 2 * max(len(word) - 10, 0))
        if word in self._other:
            return max(unknown, self._other[word] + _OTHER_KIND)
        return unknown + _ORDINARY * (word in ordinary_words())

    def sounding_like(self, words: Sequence[str]) -> list[str]:
        """A recogniser favours common words, so a rare one that it wrote has no stand-ins."""
        if not all(self.is_common(word) or word in ordinary_words() for word in words):
            return []
        phones = broad("".join(map(sound, words)))
        # A telephone line hardly carries a final S.
        alike = self._by_sound.get(phones, [])[:3] + self._by_sound.get(phones + "s", [])[:1]
        if len(words) == 1 and self.is_common(words[0]):
            return alike
        return alike + self._by_ending.get(phones.lstrip(_CONSONANTS), [])[:2]

    def is_common(self, word: str) -> bool:
        return self._own.get(word, -99) >= self._least_common

    def spelt_like(self, spellings: Sequence[str]) -> list[dict[str, float]]:
        """For each spelling, itself and the likeliest names behind it, with rough log chances."""
        found = {spelling: {spelling: self.log_chance(spelling)} for spelling in spellings}
        scores = cdist(list(found), self.common, scorer=Levenshtein.distance, dtype=np.float32)
        scores *= -_PER_EDIT
        scores += self._log_chances
        rows = np.arange(len(found))
        for _ in range(3):
            best = scores.argmax(axis=1)
            chances = scores[rows, best].tolist()
            for names, at, score in zip(found.values(), best.tolist(), chances, strict=True):
                names[self.common[at]] = score
            scores[rows, best] = -np.inf
        return [found[spelling] for spelling in spellings]


class Lexicon:
    def __init__(self, british: bool) -> None:
        first, last = _table("first", british), _table("last", british)
        self.first, self.last = Names(first, last), Names(last, first)

    def log_chance(self, parts: Sequence[str]) -> float:
        """Of a whole name. A lone or middle part may be of either kind."""
        if len(parts) == 1:
            return _LONE + self._of_either_kind(parts[0])
        chance = self.last.log_chance(parts[-1])
        chance += self.first.log_chance(parts[0]) if len(parts[0]) > 1 else _INITIAL
        for part in parts[1:-1]:
            is_slight = part in PARTICLES or len(part) == 1
            chance += _PARTICLE if is_slight else self._of_either_kind(part)
        return chance

    def _of_either_kind(self, part: str) -> float:
        return max(self.first.log_chance(part), self.last.log_chance(part))

    def is_common(self, word: str) -> bool:
        return self.first.is_common(word) or self.last.is_common(word)


_lexicon = cache(Lexicon)


def lexicon_for(locale: str) -> Lexicon:
    return _lexicon(locale.rpartition("-")[2] in _BRITISH_NAMING)
