"""Restores the words that say what a number is, where a recogniser has garbled them."""

from collections.abc import Sequence

from rapidfuzz.fuzz import ratio
from rapidfuzz.process import extractOne

from earmark.pipeline.repair.tables import ordinary_words
from earmark.pipeline.word_cache import cached_by_word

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


@cached_by_word
def _cue(word: str) -> str:
    is_candidate = _SHORTEST_WORD <= len(word) <= _LONGEST_WORD and word.isalpha()
    if not is_candidate or word in _CUES or word in ordinary_words():
        return word
    nearest = extractOne(word, _CUES, scorer=ratio, score_cutoff=_LEAST_RATIO)
    return nearest[0] if nearest else word


def _kind_of_number(word: str) -> str:
    nearest = extractOne(word, _BEFORE_NUMBER, scorer=ratio, score_cutoff=_LEAST_BEFORE_NUMBER)
    is_near = nearest and word.isalpha() and (word not in ordinary_words() or nearest[1] > 80)
    return nearest[0] if nearest and is_near else word


def as_meant(words: Sequence[str]) -> list[str]:
    """Word for word: "comtact numba" becomes "contact number"."""
    meant = list(map(_cue, words))
    for index, word in enumerate(meant[1:] if "number" in meant else ()):
        if word == "number":
            meant[index] = _kind_of_number(meant[index])
    return meant
