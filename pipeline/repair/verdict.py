"""One verdict from several turns' guesses at the same value."""

import math
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import permutations

import numpy as np
from rapidfuzz.distance import Levenshtein

from earmark.pipeline.hearing import Guess
from earmark.pipeline.repair.guessing import BALLOTS
from earmark.pipeline.repair.ranking import MOST_GUESSES, likeliest

_MOST_MENTIONS = 8
_DOUBT = 0.02  # the least chance that a mention missed the value altogether
_DOUBT_OF_EARLIER = 0.06  # people repeat themselves when they were misheard
_ANY_OTHER = 0.004  # the share of a miss that falls on any one unrelated value
_ONE_EDIT = 0.15  # and on a value one character away, shrinking by `_EACH_EDIT` after that
_EACH_EDIT = 0.4
_MIXED = 0.2  # the odds of a date that no mention has whole
_CEILING = 0.99  # turns share a voice and a line, so agreement cannot make a value certain
_CARRIED = 0.7  # of what a later name or postcode leaves open, the share that earlier ones get
_DATES = ("date", "date_of_birth")

# A unit, then the value's parts, with "" for one that a mention left out.
Key = tuple[str, ...]


def weigh_together(type: str, mentions: Sequence[Sequence[Guess]]) -> list[Guess]:
    """Mentions are in the order spoken, each with its likeliest guess first.

    A name or postcode is taken to have been repaired with the verdict so far as `known`.
    """
    heard = [[g for g in mention[:MOST_GUESSES] if g.probability > 0] for mention in mentions]
    heard = [mention for mention in heard if mention][-_MOST_MENTIONS:]
    if len(heard) < 2:
        return heard[0] if heard else []
    return _latest(heard) if type in BALLOTS else _multiplied(type, heard)


def _latest(mentions: list[list[Guess]]) -> list[Guess]:
    """Each mention has counted those before it, so they only fill the doubt that it leaves."""
    verdict: dict[str, Guess] = {}
    left = 1.0
    for mention in reversed(mentions):
        for guess in mention:
            later = verdict.get(guess.value)
            total = (later.probability if later else 0.0) + left * guess.probability
            verdict[guess.value] = (later or guess).with_probability(total)
        left *= _CARRIED * max(0.0, 1 - sum(guess.probability for guess in mention))
    return sorted(verdict.values(), key=lambda guess: -guess.probability)[:MOST_GUESSES]


def _multiplied(type: str, mentions: list[list[Guess]]) -> list[Guess]:
    """Each mention is a witness, and their testimony multiplies."""
    witnesses = [{_key(type, guess): guess for guess in mention} for mention in mentions]
    stated = {key: guess for witness in witnesses for key, guess in witness.items()}
    mixed = {_key(type, g): g for g in _mixed_dates(witnesses)} if type in _DATES else {}
    everything = mixed | stated
    # A part stands alone only when no mention gave the rest.
    candidates = {key: g for key, g in everything.items() if all(key[1:])} or everything
    log_odds = np.log([_ANY_OTHER * (1 if key in stated else _MIXED) for key in candidates])
    for witness in witnesses:
        doubt = _DOUBT if witness is witnesses[-1] else _DOUBT_OF_EARLIER
        log_odds += [math.log(_testimony(witness, key, doubt)) for key in candidates]
    return likeliest([g.with_probability(_CEILING) for g in candidates.values()], log_odds)


def _testimony(witness: dict[Key, Guess], candidate: Key, doubt: float) -> float:
    """How much likelier the mention makes the candidate than an unrelated value."""
    total = sum(guess.probability for guess in witness.values())
    hit = near = 0.0
    for key, guess in witness.items():
        edits = 3 * (key[0] != candidate[0]) + sum(
            Levenshtein.distance(a, b, score_cutoff=6)
            for a, b in zip(key[1:], candidate[1:], strict=True)
            if a and b
        )
        if edits:
            near += guess.probability / total * _ONE_EDIT * _EACH_EDIT ** (edits - 1)
        else:
            hit += guess.probability
    missed = max(1 - total, 0.0) + doubt
    return 1 + (hit / missed + near * min(1.0, total + 0.2)) / _ANY_OTHER


def _key(type: str, guess: Guess) -> Key:
    if type in _DATES:
        return ("", *[*guess.value.replace("--", "-").split("-"), "", ""][:3])
    return guess.unit or "", guess.value.casefold()


def _mixed_dates(witnesses: list[dict[Key, Guess]]) -> Iterator[Guess]:
    """Dates with the year, month or day from one mention, and the rest from another."""
    leading = dict.fromkeys(key[1:] for witness in witnesses for key in list(witness)[:2])
    for own, lent in permutations(leading, 2):
        for place, part in enumerate(lent):
            try:
                day = date(*map(int, (*own[:place], part, *own[place + 1 :])))
            except ValueError:
                continue
            yield Guess(day.isoformat(), 1.0)
