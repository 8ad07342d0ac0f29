"""Restores the words that say what a number is, where a recogniser has garbled them."""

from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz.fuzz import ratio
from rapidfuzz.process import extractOne

from earmark.pipeline.repair.tables import ordinary_words

# Secrets' words come first, so that they win a tie.
_CUES = (
    "expiry expiration expires security digits social passcode "
    "number postcode birthday birthdate birth reference mobile"
).split()
_BEFORE_NUMBER = (
    "card long security social telephone phone contact callback account order policy booking "
    "ticket tracking"
).split()
_SHORTEST_WORD, _LONGEST_WORD = 4, 12
_LEAST_RATIO, _LEAST_BEFORE_NUMBER = 72, 60


@lru_cache(maxsize=20_000)
def _cue(word: str) -> str:
    if word in _CUES or word in ordinary_words() or not word.isalpha():
        return word
    nearest = extractOne(word, _CUES, scorer=ratio, score_cutoff=_LEAST_RATIO)
    return nearest[0] if nearest else word


def _kind_of_number(word: str) -> str:
    nearest = extractOne(word, _BEFORE_NUMBER, scorer=ratio, score_cutoff=_LEAST_BEFORE_NUMBER)
    is_near = nearest and word.isalpha() and (word not in ordinary_words() or nearest[1] > 80)
    return nearest[0] if nearest and is_near else word


def as_meant(words: Sequence[str]) -> list[str]:
    """Word for word: "comtact numba" becomes "contact number"."""
    meant = [_cue(w) if _SHORTEST_WORD <= len(w) <= _LONGEST_WORD else w for w in words]
    for index, word in enumerate(meant[1:]):
        if word == "number":
            meant[index] = _kind_of_number(meant[index])
    return meant
