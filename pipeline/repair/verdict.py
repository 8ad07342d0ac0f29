"""One verdict from several turns' guesses at the same value."""

import math
from collections.abc import Sequence
from datetime import date

import numpy as np
from rapidfuzz.distance import Levenshtein

from earmark.pipeline.hearing import Guess
from earmark.pipeline.repair.names import LONE_CEILING
from earmark.pipeline.repair.ranking import MOST_GUESSES, likeliest
from earmark.pipeline.repair.sounds import plain

# A value's parts, with "" for one that a mention left out.
Parts = tuple[str, ...]
_MOST_MENTIONS = 8
_DOUBT = 0.02  # the least chance that a mention missed the value altogether
_DOUBT_OF_EARLIER = 0.06  # people repeat themselves when they were misheard
_ANY_OTHER = 0.004  # the share of a miss that falls on any one unrelated value
_ONE_EDIT = 0.15  # and on a value one character away, shrinking by `_EACH_EDIT` after that
_EACH_EDIT = 0.4
_MIXED = 0.2  # the odds of a value that no mention has whole


def weigh_together(type: str, mentions: Sequence[Sequence[Guess]]) -> list[Guess]:
    """Mentions are in the order spoken. Each is a witness, and their testimony multiplies."""
    heard = [[g for g in mention[:MOST_GUESSES] if g.probability > 0] for mention in mentions]
    heard = [mention for mention in heard if mention][-_MOST_MENTIONS:]
    if len(heard) < 2:
        return sorted(heard[0], key=lambda guess: -guess.probability) if heard else []
    split = {guess.value: _split(type, guess.value) for mention in heard for guess in mention}
    if type == "person":
        split |= _placed_lone_names(heard, split)
    witnesses = [[(_key(split[g.value], g.unit), g) for g in mention] for mention in heard]
    candidates = {key: guess for witness in witnesses for key, guess in witness}
    candidates |= {key: g for witness in witnesses for key, g in witness if g.match}
    mixed = {
        key: guess
        for key, guess in _mixtures(type, [mention[:2] for mention in heard], split).items()
        if key not in candidates
    }
    # A part stands alone only when no mention gave the rest.
    everything = candidates | mixed
    candidates = {key: g for key, g in everything.items() if all(key[1:])} or everything

    log_odds = np.array([math.log(_MIXED) * (key in mixed) for key in candidates])
    log_odds += math.log(_ANY_OTHER)
    for place, witness in enumerate(witnesses, 1):
        doubt = _DOUBT if place == len(witnesses) else _DOUBT_OF_EARLIER
        log_odds += np.log(_testimony(type, witness, list(candidates), doubt))
    # Turns share a voice and a line, so agreement cannot make a value certain.
    ceilings = [LONE_CEILING if type == "person" and " " not in g.value else 0.99
                for g in candidates.values()]  # fmt: skip
    guesses = [
        g._replace(probability=c) for g, c in zip(candidates.values(), ceilings, strict=True)
    ]
    return likeliest(guesses, log_odds)


def _testimony(
    type: str, witness: list[tuple[Parts, Guess]], candidates: list[Parts], doubt: float
) -> list[float]:
    """How much likelier the mention makes each candidate than an unrelated value."""
    chances = [
        g.probability / (LONE_CEILING if type == "person" and " " not in g.value else 1)
        for _, g in witness
    ]
    total = sum(chances)
    missed = max(1 - total, 0.0) + doubt
    ratios = []
    for candidate in candidates:
        hit = near = 0.0
        for (key, _), chance in zip(witness, chances, strict=True):
            edits = sum(
                Levenshtein.distance(a, b, score_cutoff=6)
                for a, b in zip(key[1:], candidate[1:], strict=False)
                if a and b
            )
            edits += 3 * (key[0] != candidate[0] or len(key) != len(candidate))
            if edits:
                near += chance / total * _ONE_EDIT * _EACH_EDIT ** (edits - 1)
            else:
                hit += chance
        ratios.append(1 + (hit / missed + near * min(1.0, total + 0.2)) / _ANY_OTHER)
    return ratios


def _split(type: str, value: str) -> Parts:
    if type in ("date", "date_of_birth"):
        return tuple([*value.replace("--", "-").split("-"), "", ""][:3])
    if type == "person" and " " in value:
        return tuple(value.rsplit(" ", 1))
    if type == "postcode":
        return tuple(value.split(" "))
    return (value,)


def _key(parts: Parts, unit: str | None) -> Parts:
    """Punctuation tells amounts apart, but not names."""
    is_wording = all(part.replace(" ", "").replace("'", "").replace("-", "").isalpha()
                     for part in parts if part)  # fmt: skip
    return (unit or "", *(plain(part) if is_wording else part.casefold() for part in parts))


def _placed_lone_names(heard: list[list[Guess]], split: dict[str, Parts]) -> dict[str, Parts]:
    """A lone name stands for the part of a whole name that it is most like."""
    wholes = [split[g.value] for mention in heard for g in mention if len(split[g.value]) == 2]
    placed: dict[str, Parts] = {}
    for mention in heard if wholes else ():
        lone = [guess.value for guess in mention if len(split[guess.value]) == 1]
        first, last = (
            max((_likeness(name, whole[side]) for name in lone for whole in wholes), default=0)
            for side in (0, 1)
        )
        placed |= {name: (name, "") if first > last else ("", name) for name in lone}
    return placed


def _likeness(a: str, b: str) -> float:
    return float(Levenshtein.normalized_similarity(a.lower(), b.lower()))


def _mixtures(type: str, leading: list[list[Guess]], split: dict[str, Parts]) -> dict[Parts, Guess]:
    """Values with one part from one mention, and the rest from another."""
    mixtures = {}
    for mention in leading:
        lenders = {split[g.value]: None for other in leading if other is not mention for g in other}
        for own in (split[guess.value] for guess in mention):
            for lent in (parts for parts in lenders if len(parts) == len(own) > 1):
                for place, part in enumerate(lent):
                    parts = (*own[:place], part, *own[place + 1 :])
                    is_date = type in ("date", "date_of_birth")
                    value = ("-" if is_date else " ").join(parts)
                    if all(parts) and _may_mix(own, lent, place, value if is_date else None):
                        mixtures[_key(parts, None)] = Guess(value, 1.0)
    return mixtures


def _may_mix(own: Parts, lent: Parts, place: int, iso_date: str | None) -> bool:
    if iso_date is None:
        return all(lent) or not own[place] or _likeness(own[place], lent[place]) > 0.3
    try:
        date.fromisoformat(iso_date)
    except ValueError:
        return False
    return True
