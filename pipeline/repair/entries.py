"""Matching a value of any other type, such as a product or a place, to its catalogue."""

import math
from collections.abc import Sequence

import numpy as np

from earmark.pipeline.hearing import Guess, Hearing
from earmark.pipeline.repair.catalogue_index import Index, plain_words
from earmark.pipeline.repair.channel import LONGEST, channel
from earmark.pipeline.repair.ranking import likeliest, pooled
from earmark.pipeline.repair.sounds import sound
from earmark.pipeline.repair.symbols import at_face_value, read_code

# Set by judgement, as no corpus has such catalogues. Each phone heard speaks for an entry that
# has it, but only up to a point: "Unlimited Plus" shares much with an unlisted "Unlimited Max".
_SUPPORT_PER_PHONE = 1.0
_MOST_SUPPORT = 9.0
_COST_WEIGHT = 0.5  # one slip tends to change several phones
_EXACT_SUPPORT = 6.0
_UNLISTED_VALUES = 10  # that sound like what was heard, and share its chance of being unlisted
_EDGE_WORD = 0.05  # the chance that the span's first or last word is no part of the value


def match_entries(hearings: Sequence[Hearing], index: Index) -> list[Guess]:
    readings: list[tuple[list[str], float]] = []
    for words, posterior in hearings:
        whole = plain_words(" ".join(words))
        readings.append((whole, posterior))
        if len(whole) > 1:
            readings += [(part, posterior * _EDGE_WORD) for part in (whole[1:], whole[:-1])]
    sounds = pooled(("".join(map(sound, words)), weight) for words, weight in readings)
    if not sounds:
        return []
    written = pooled((("".join(words), weight) for words, weight in readings), len(readings))
    spelt = pooled((at_face_value(read_code(words)), weight) for words, weight in readings)
    entries = index.exactly([*written, *spelt]) | index.sounding_like(list(sounds))
    if not entries:
        return []
    said = ["".join(map(sound, entry.words)) for entry in entries.values()]
    costs = channel("phones").costs(said, list(sounds), cut_off=False).astype(float)
    support = np.minimum([_SUPPORT_PER_PHONE * len(phones) for phones in sounds], _MOST_SUPPORT)
    by_sound = np.exp(support - _COST_WEIGHT * costs) @ list(sounds.values())
    # Alignment reads only so far, and another figure makes another product, not a mishearing.
    figures = {_figures(key) for key in written}
    by_sound *= [
        len(phones) <= LONGEST and _figures(key) in figures | {""}
        for key, phones in zip(entries, said, strict=True)
    ]
    exactly = np.array([max(written.get(key, 0.0), spelt.get(key, 0.0)) for key in entries])
    odds = by_sound * index.chance * _UNLISTED_VALUES + exactly * math.exp(_EXACT_SUPPORT)
    guesses = [
        entry.guess(exact=bool(w)) for entry, w in zip(entries.values(), exactly, strict=True)
    ]
    return likeliest(guesses, np.log(odds + 1e-30))


def _figures(key: str) -> str:
    return "".join(filter(str.isdecimal, key))
