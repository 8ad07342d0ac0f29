"""Candidates for a postcode, and the evidence for each."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from earmark.pipeline.hearing import Guess, Hearing
from earmark.pipeline.repair.catalogue_index import Index
from earmark.pipeline.repair.channel import channel
from earmark.pipeline.repair.postcode_shapes import shapes_for
from earmark.pipeline.repair.ranking import Ballot, fit_of, lift, pooled
from earmark.pipeline.repair.sounds import plain
from earmark.pipeline.repair.symbols import as_digits, at_face_value, read_code

_MOST_SYMBOLS = 20
_SEARCHED_HEARINGS = 3
_SHORTEST = 3
# A code one symbol away from a known one is this likely beside it: it may be a correction.
_NEIGHBOUR = 0.1


def postcode_ballot(
    hearings: Sequence[Hearing], locale: str, index: Index | None, known: Sequence[Guess]
) -> Ballot | None:
    shapes = shapes_for(locale)

    def symbols_in(words: Sequence[str]) -> str:
        symbols = read_code([letters for word in words if (letters := plain(word))])
        return (symbols if shapes.has_letters else as_digits(symbols))[-_MOST_SYMBOLS:]

    heard = pooled((symbols_in(words), posterior) for words, posterior in hearings)
    if max(map(len, heard), default=0) < _SHORTEST:
        return None
    faces = [at_face_value(symbols) for symbols in heard]
    read = [code for s in list(heard)[:_SEARCHED_HEARINGS] for code in shapes.readings(s)]
    earlier = {plain(guess.value): guess for guess in known}
    codes = list(dict.fromkeys([*read, *faces, *earlier]))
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
    believed = np.array([guess.probability for guess in earlier.values()])
    edits = cdist(keys, list(earlier), scorer=Levenshtein.distance)
    in_catalogue = np.array([key in listed for key in keys])
    as_heard = np.array([key == faces[0] for key in keys])
    listing = index.chances(keys, listed) if index else 0.0
    evidence = fit_of(costs, heard) | {
        # Relative, so that a region's longer or shorter codes are no less believable.
        "prior": log_prior - log_prior[costs[:, 0].argmin()],
        "catalogue": lift(listing, log_prior),
        "not listed": ~in_catalogue if index else 0.0,
        "near known": lift((_NEIGHBOUR**edits * (edits < 3)) @ believed, log_prior),
        "known": (edits == 0) @ believed,
        "others known": believed.sum(),
        "as heard": as_heard,
        "alone as heard": as_heard * (len(heard) == 1),
        "length": np.array([len(key) - len(faces[0]) for key in keys]).clip(-1, 1),
        "hearings": np.log(len(hearings)),
        "spelling words": sum(map(str.isupper, next(iter(heard)))) > 1,
    }
    return Ballot("postcode", list(candidates.values()), evidence)
