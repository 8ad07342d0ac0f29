"""From evidence about each candidate to probabilities, with "none of these" scoring zero."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from earmark.pipeline.hearing import Guess
from earmark.pipeline.repair.channel import Costs
from earmark.pipeline.repair.tables import fitted

Floats = NDArray[np.float64]
Evidence = dict[str, ArrayLike]
MOST_GUESSES = 5
LISTED_ODDS = 4.0  # four true values in five are taken to be in a catalogue
_MOST_ALIGNED = 6
_NEGLIGIBLE = 0.001


class Ballot(NamedTuple):
    """Candidates, and what is known of each under the names that `weights.json` uses."""

    model: str
    candidates: list[Guess]
    evidence: Evidence

    def matrix(self) -> Floats:
        matrix = np.empty((len(self.evidence), len(self.candidates)))
        for row, values in enumerate(self.evidence.values()):
            matrix[row] = values
        return matrix

    def count(self) -> list[Guess]:
        weights = fitted("weights")[self.model]
        return likeliest(self.candidates, [weights[name] for name in self.evidence] @ self.matrix())


def likeliest(candidates: Sequence[Guess], log_odds: Floats) -> list[Guess]:
    """Each candidate's `probability` is its ceiling. Those of one value are added together."""
    top = max(0.0, log_odds.max())
    odds = np.exp(log_odds - top)
    shares = (odds / (odds.sum() + np.exp(-top)) * (1 - _NEGLIGIBLE)).tolist()
    merged: dict[tuple[str, str | None], Guess] = {}
    for share, guess in sorted(zip(shares, candidates, strict=True), key=lambda pair: -pair[0]):
        if share < _NEGLIGIBLE and merged:
            break
        first = merged.get((guess.value, guess.unit)) or guess._replace(probability=0.0)
        total = first.probability + share * guess.probability
        merged[guess.value, guess.unit] = first._replace(probability=total)
    return sorted(merged.values(), key=lambda guess: -guess.probability)[:MOST_GUESSES]


def pooled(weighted: Iterable[tuple[str, float]], most: int = _MOST_ALIGNED) -> dict[str, float]:
    """The heaviest distinct strings, heaviest first, with their total weights."""
    totals: dict[str, float] = {}
    for string, weight in weighted:
        if string:
            totals[string] = totals.get(string, 0.0) + weight
    return dict(sorted(totals.items(), key=lambda pair: -pair[1])[:most])


def fit_of(costs: Costs, heard: Mapping[str, float]) -> Evidence:
    """How well each candidate explains the hearings: one of them, most of them, the first."""
    shares = np.array(list(heard.values()))
    shares /= shares.sum()
    loosely = np.exp(costs.astype(float) / -4)
    return {
        "fits one": np.log((loosely * loosely) ** 2 @ shares + 1e-30),
        "fits most": np.log(loosely @ shares + 1e-30),
        "fits first": loosely[:, 0],
        "fits all": loosely @ shares,
        "bias": 1.0,
    }


def lift(chance: ArrayLike, log_prior: Floats) -> Floats:
    """The log of the factor by which a further chance of being said raises each prior."""
    return np.log1p(np.asarray(chance) * np.exp(np.minimum(-log_prior, 60)))
