"""Candidates for a postcode, and the evidence for each."""

from collections.abc import Mapping, Sequence
from typing import cast

import numpy as np
from rapidfuzz.distance import Editops, Levenshtein

from earmark.pipeline.hearing import Guess, Hearing
from earmark.pipeline.repair.catalogue_index import Index
from earmark.pipeline.repair.channel import channel
from earmark.pipeline.repair.postcode_shapes import shapes_for
from earmark.pipeline.repair.ranking import (
    Ballot,
    Evidence,
    belief_in,
    fit_of,
    lift,
    pooled,
    recalled,
)
from earmark.pipeline.repair.sounds import plain
from earmark.pipeline.repair.symbols import as_digits, at_face_value, code_in

_MOST_SYMBOLS = 20
_SEARCHED_HEARINGS = 3
_SHORTEST = 3
_MOST_DIFFERENCES = 4
_SHARE_FLOOR = 0.003


def postcode_ballot(
    hearings: Sequence[Hearing], locale: str, index: Index | None, known: Sequence[Guess]
) -> Ballot | None:
    shapes = shapes_for(locale)

    def symbols_in(words: Sequence[str]) -> str:
        symbols = code_in(words)
        return (symbols if shapes.has_letters else as_digits(symbols))[-_MOST_SYMBOLS:]

    heard = pooled((symbols_in(words), posterior) for words, posterior in hearings)
    if max(map(len, heard), default=0) < _SHORTEST - bool(known):
        return None
    faces = [at_face_value(symbols) for symbols in heard]
    read = [code for s in list(heard)[:_SEARCHED_HEARINGS] for code in shapes.readings(s)]
    earlier = {code: g.probability for g in reversed(known) if (code := plain(g.value))}
    believed = sorted(earlier, key=earlier.__getitem__, reverse=True)
    crossed = [code for old in believed[:2] for code in _between(old, faces[0])]
    crossed += [code for old in believed[:1] for new in read[:2] for code in _between(old, new)]
    codes = list(dict.fromkeys([*read, *faces, *earlier, *crossed]))
    listed = index.exactly(codes) | index.spelt_like(faces) if index else {}
    candidates: dict[str, Guess] = {}
    chances = []
    for code in dict.fromkeys([*codes, *listed]):
        formed = shapes.look_up(code)
        if code in listed:
            candidates[code] = listed[code].guess(exact=code == faces[0])
        elif formed:
            candidates[code] = Guess(formed[0], 1.0)
        else:
            continue
        chances.append(formed[1] if formed else shapes.usual_chance / 100)
    if not candidates:
        return None

    keys, log_prior = list(candidates), np.log(chances)
    costs = channel("symbols").costs(keys, list(heard))
    is_listed = np.array([key in listed for key in keys])
    as_heard = np.array([key == faces[0] for key in keys])
    evidence = fit_of(costs, heard) | _known_evidence(keys, earlier)
    evidence |= {
        # Relative, so that a region's longer or shorter codes are no less believable.
        "prior": log_prior - log_prior.max(),
        "catalogue": lift(index.chances(keys, listed), log_prior) if index else 0.0,
        "listed": is_listed,
        "not listed": ~is_listed if index else 0.0,
        "as heard": as_heard,
        "alone as heard": as_heard * (len(heard) == 1),
        "symbols added": [max(-3, min(len(key) - len(faces[0]), 3)) for key in keys],
        "only digits": [key.isdecimal() for key in keys],
        "hearings": np.log(len(hearings)),
        "spelling words": sum(map(str.isupper, next(iter(heard)))) > 1,
    }
    return Ballot("postcode", list(candidates.values()), evidence)


def _between(old: str, new: str) -> list[str]:
    """Each of two like codes, with one of their differences settled in favour of the other."""
    edits = Levenshtein.editops(old, new)
    if len(edits) > _MOST_DIFFERENCES:
        return []
    return [
        cast(Editops, steps[place : place + 1]).apply(start, end)
        for steps, start, end in ((edits, old, new), (edits.inverse(), new, old))
        for place in range(len(steps))
    ]


def _known_evidence(codes: list[str], earlier: Mapping[str, float]) -> Evidence:
    believed = np.array(list(earlier.values()))
    same = np.array([earlier.get(code, 0.0) for code in codes])
    evidence: Evidence = recalled(same, believed, _SHARE_FLOOR) | {
        "near known": np.log1p(belief_in(codes, list(earlier), believed, 0.3) / _SHARE_FLOOR),
        "heard as known": 0.0,
    }
    if earlier:
        # An earlier guess may itself be a mishearing of the candidate.
        costs = channel("symbols").costs(codes, list(earlier), cut_off=False)
        evidence["heard as known"] = np.log1p(np.exp(costs / -2) @ believed / _SHARE_FLOOR)
    return evidence
