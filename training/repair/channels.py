"""Counts what EVI's recogniser confused, for phones and for spelt symbols."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from string import ascii_lowercase, digits
from typing import Any

import numpy as np
from rapidfuzz.distance import Levenshtein

from earmark.pipeline.repair.name_lexicon import lexicon_for
from earmark.pipeline.repair.name_words import is_spelt, said_parts, spelt_parts
from earmark.pipeline.repair.sounds import PHONES, plain, sound
from earmark.pipeline.repair.symbols import LIKELY_STRAYS, MEANINGS, read_code
from earmark.training.repair.calls import LOCALE, read_calls

# Model-written groups, which make up for the confusions that so few calls happen not to show.
_ALIKE_PHONES = "AVREO EIJH OQUWV YHXO pb td kg fvq szxq cjx mn~ lrw ptkh bdgv yJ rR wU"
_ALIKE_SYMBOLS = "bdpvtgez3c fsx mn ajk8h iy59 qu2 0o lr"
_LEAST_LIKENESS = 0.55

Pair = tuple[str, str, float]  # what was said, what was heard, and the hearing's posterior


def _pairs(evi: Path) -> Iterator[tuple[str, Pair]]:
    lexicon = lexicon_for(LOCALE)
    for type in ("person", "postcode"):
        for truth, turns, *_ in read_calls(evi, type):
            for words, weight in (hearing for turn in turns for hearing in turn):
                words = [letters for word in words if (letters := plain(word))]
                if type == "postcode":
                    yield "symbols", (plain(truth), read_code(words), weight)
                elif is_spelt(words):
                    yield "symbols", (plain(truth), "".join(spelt_parts(words, lexicon)), weight)
                else:
                    said = "".join(sound(plain(part)) for part in truth.split())
                    yield "phones", (said, "".join(map(sound, said_parts(words, lexicon))), weight)


def _channel(
    pairs: Iterable[Pair], said: str, meanings: dict[str, str], alike: str
) -> dict[str, object]:
    """`meanings` gives, for each heard symbol, the said ones that it normally stands for."""
    heard = "".join(meanings)

    def assumed_count(symbol: str, heard_as: str) -> float:
        meant, is_plain = meanings[heard_as], heard_as.isascii()
        if symbol in meant:
            return (8 if is_plain else 1.5) / (1 + meant.index(symbol))
        if heard_as != meant and heard_as.isalpha():  # a spelling word
            return 0.01
        is_alike = any(symbol in group and meant[0] in group for group in alike.split())
        return (0.5 if is_alike else 0.03) * (1 if is_plain else 0.3)

    swap = np.array([[assumed_count(symbol, heard_as) for heard_as in heard] for symbol in said])
    drop = np.full(len(said), 2.0)
    add = np.array([30.0 if symbol in LIKELY_STRAYS else 1.0 for symbol in heard])
    to_face = str.maketrans({symbol: meant[0] for symbol, meant in meanings.items()})
    for truth, hearing, weight in pairs:
        face = hearing.translate(to_face)
        if Levenshtein.normalized_similarity(truth, face) < _LEAST_LIKENESS:
            continue
        for kind, i, i_end, j, j_end in Levenshtein.opcodes(truth, face).as_list():
            rows, columns = map(said.index, truth[i:i_end]), map(heard.index, hearing[j:j_end])
            if kind == "insert":
                np.add.at(add, list(columns), weight)
            elif kind != "delete":
                np.add.at(swap, (list(rows), list(columns)), weight)
            elif i_end < len(truth) or i_end - i == 1:  # more is a cut-off, which has its own cost
                np.add.at(drop, list(rows), weight)
    totals = swap.sum(axis=1) + drop
    swap_costs, add_costs = -np.log(swap / totals[:, None]), -np.log(add / totals.sum())
    best = np.minimum(swap_costs.min(axis=0), add_costs)
    costs = {"swap": swap_costs - best, "drop": -np.log(drop / totals), "add": add_costs - best}
    return {"said": said, "heard": heard} | {k: v.round(1).tolist() for k, v in costs.items()}


def channels(evi: Path) -> dict[str, Any]:
    pairs = list(_pairs(evi))
    phones = "".join(sorted(set(PHONES.values())))
    sides = {
        "phones": (phones, {phone: phone for phone in phones}, _ALIKE_PHONES),
        "symbols": (ascii_lowercase + digits, MEANINGS, _ALIKE_SYMBOLS),
    }
    return {
        name: _channel((pair for kind, pair in pairs if kind == name), *side)
        for name, side in sides.items()
    }
