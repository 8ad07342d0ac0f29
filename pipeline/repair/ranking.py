"""From evidence about each candidate to probabilities, with "none of these" scoring zero."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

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

    judge: str
    candidates: list[Guess]
    evidence: Evidence

    def matrix(self, names: Sequence[str]) -> Floats:
        matrix = np.empty((len(names), len(self.candidates)))
        for row, name in enumerate(names):
            matrix[row] = self.evidence[name]
        return matrix.T

    def guesses(self) -> list[Guess]:
        net = judge(self.judge)
        evidence = np.minimum(np.maximum(self.matrix(net.evidence), net.least), net.most)
        log_odds = evidence @ net.direct + np.tanh(evidence @ net.hidden) @ net.output
        return likeliest(self.candidates, log_odds)


class _Judge(NamedTuple):
    """A network with one hidden layer. Evidence is clipped to the range that it was fitted on."""

    evidence: list[str]
    least: Floats
    most: Floats
    direct: Floats
    hidden: Floats
    output: Floats


@cache
def judge(name: str) -> _Judge:
    weights = fitted("weights")[name]
    return _Judge(weights["evidence"], *(np.array(weights[key]) for key in _Judge._fields[1:]))


def likeliest(candidates: Sequence[Guess], log_odds: Floats) -> list[Guess]:
    """Each candidate's `probability` is its ceiling. Those of one value are added together."""
    top = max(0.0, log_odds.max())
    odds = np.exp(log_odds - top)
    shares = (odds / (odds.sum() + np.exp(-top)) * (1 - _NEGLIGIBLE)).tolist()
    firsts: dict[tuple[str, str | None], Guess] = {}
    totals: dict[tuple[str, str | None], float] = defaultdict(float)
    for place in sorted(range(len(shares)), key=shares.__getitem__, reverse=True):
        if shares[place] < _NEGLIGIBLE and totals:
            break
        guess = candidates[place]
        firsts.setdefault(key := (guess.value, guess.unit), guess)
        totals[key] += shares[place] * guess.probability
    ranked = sorted(totals, key=totals.__getitem__, reverse=True)[:MOST_GUESSES]
    return [firsts[key].with_probability(totals[key]) for key in ranked]


def pooled(weighted: Iterable[tuple[str, float]], most: int = _MOST_ALIGNED) -> dict[str, float]:
    """The heaviest distinct strings, heaviest first, with their total weights."""
    totals: dict[str, float] = {}
    for string, weight in weighted:
        if string:
            totals[string] = totals.get(string, 0.0) + weight
    return dict(sorted(totals.items(), key=itemgetter(1), reverse=True)[:most])


def fit_of(costs: Costs, heard: Mapping[str, float]) -> Evidence:
    """How well each candidate explains the hearings: one of them, most of them, the first."""
    shares = np.array(list(heard.values()))
    shares /= shares.sum()
    loosely = np.exp(costs.astype(float) / -4)
    one = np.log((loosely * loosely) ** 2 @ shares + 1e-12)
    most = np.log(loosely @ shares + 1e-4)
    return {
        "fits one": one,
        "fits most": most,
        "fits first": loosely[:, 0],
        "fits all": loosely @ shares,
        "behind the best fit": np.maximum(one - one.max(), -12),
        "best fit": most.max(),
        "agreement": shares[0],
        "bias": 1.0,
    }


def recalled(own: Floats, believed: Floats, floor: float) -> Evidence:
    """From the call's belief so far in each candidate, and in all that it knows."""
    return {
        "known": own,
        "known at all": np.log1p(own / floor),
        "anything known": believed.size > 0,
        "best known": believed.max(initial=0),
    }


def belief_in(
    candidates: Sequence[str], known: Sequence[str], believed: Floats, decay: float
) -> Floats:
    """The belief in known strings that each candidate inherits, shrinking with each edit."""
    if not known:
        return np.zeros(len(candidates))
    edits = cdist(candidates, known, scorer=Levenshtein.distance)
    inherited: Floats = np.minimum(decay**edits @ believed, 1)
    return inherited


def lift(chance: ArrayLike, log_prior: Floats) -> Floats:
    """The log of the factor by which a further chance of being said raises each prior."""
    lifted: Floats = np.log1p(np.asarray(chance) * np.exp(np.minimum(-log_prior, 60)))
    return lifted
