"""From the hearings of one span to guesses at its value."""

import math
from collections.abc import Sequence

from earmark.pipeline.hearing import Guess, Hearing, Setting
from earmark.pipeline.repair.catalogue import Catalogue
from earmark.pipeline.repair.channel import LONGEST
from earmark.pipeline.repair.entries import match_entries
from earmark.pipeline.repair.names import name_ballot
from earmark.pipeline.repair.postcodes import postcode_ballot

BALLOTS = {"person": name_ballot, "postcode": postcode_ballot}
_MOST_HEARINGS = 20
_MOST_WORDS = 120
_MOST_KNOWN = 8
_LEAST_MATCH = 0.02  # better no value than an entry that is merely the least unlike
_LEAST_POSTERIOR = 1e-6


def repair(
    type: str,
    hearings: Sequence[Hearing],
    setting: Setting,
    catalogue: Catalogue | None,
    known: Sequence[Guess] = (),
) -> list[Guess]:
    """Likeliest first. What the probabilities leave over is the chance of "none of these".

    Types other than `person` and `postcode` get catalogue entries only.
    """
    hearings, index = bounded(hearings), catalogue.index if catalogue else None
    if type in BALLOTS:
        ballot = BALLOTS[type](hearings, setting.locale, index, strongest(known))
        guesses = ballot.guesses() if ballot else []
    else:
        guesses = match_entries(hearings, index) if index else []
    return [guess for guess in guesses if not guess.match or guess.probability >= _LEAST_MATCH]


def strongest(known: Sequence[Guess]) -> list[Guess]:
    return sorted((g for g in known if g.probability > 0), key=lambda g: -g.probability)[
        :_MOST_KNOWN
    ]


def bounded(hearings: Sequence[Hearing]) -> list[Hearing]:
    """Hearings that have words, cut to a sane size, with posteriors that sum to one."""
    kept = [
        (
            [word[:LONGEST] for word in words[:_MOST_WORDS]],
            max(posterior, _LEAST_POSTERIOR) if math.isfinite(posterior) else _LEAST_POSTERIOR,
        )
        for words, posterior in hearings[:_MOST_HEARINGS]
        if words
    ]
    total = sum(posterior for _, posterior in kept)
    return [Hearing(words, posterior / total) for words, posterior in kept]
