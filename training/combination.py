"""Fits how N-best lists are weighed: the combination of scores, and n-grams of a user's own."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from msgspec.structs import astuple
from rapidfuzz.distance import Levenshtein
from torch import Tensor

from earmark.pipeline.candidates import Candidates
from earmark.pipeline.model_folder import Combination
from earmark.pipeline.ngrams import NgramTable, ngrams
from earmark.pipeline.rescoring import Features

# Gaussian priors. They leave a few lists unable to move the weights far from where they began.
_COMBINATION_STIFFNESS = 5.0
_NGRAM_STIFFNESS = 0.5
# Fewer lists than this say more about one caller than about the recogniser.
_LEAST_LISTS = 2


class Judged(NamedTuple):
    """A list, and the errors of each candidate."""

    candidates: Candidates
    errors: list[int]


def judged(candidates: Candidates, said: Sequence[str]) -> Judged:
    return Judged(candidates, [Levenshtein.distance(said, words) for words in candidates.words])


class _Choices:
    """The loss of scores laid end to end: how improbable they make each list's best."""

    def __init__(self, lists: Sequence[Judged]) -> None:
        sizes = torch.tensor([len(each.errors) for each in lists])
        self.owners = torch.repeat_interleave(sizes)
        self._best = torch.tensor([e == min(each.errors) for each in lists for e in each.errors])
        self._count = len(lists)

    def _totals(self, scores: Tensor, owners: Tensor) -> Tensor:
        zeros = scores.new_zeros(self._count)
        tops = zeros.scatter_reduce(0, owners, scores.detach(), "amax", include_self=False)
        return zeros.index_add(0, owners, (scores - tops[owners]).exp()).log() + tops

    def loss(self, scores: Tensor) -> Tensor:
        best = self._totals(scores[self._best], self.owners[self._best])
        return (self._totals(scores, self.owners) - best).sum()


def _minimise(loss: Callable[[], Tensor], *parameters: Tensor) -> None:
    optimizer = torch.optim.LBFGS(parameters, max_iter=200, line_search_fn="strong_wolfe")

    def step() -> Tensor:
        optimizer.zero_grad()
        torch.autograd.backward(value := loss())
        return value

    optimizer.step(step)


def _rounded(weights: Tensor) -> Combination:
    return Combination(*(round(weight, 4) for weight in weights.tolist()))


def fit_combination(
    lists: Sequence[Judged], features: Sequence[Features], start: Combination
) -> Combination:
    """Makes the best hypotheses of each list as probable as can be."""
    choices, rows = _Choices(lists), torch.from_numpy(np.concatenate(features))
    first = rows.new_tensor(astuple(start))
    change = torch.zeros_like(first, requires_grad=True)
    _minimise(
        lambda: choices.loss(rows @ (first + change)) + _COMBINATION_STIFFNESS * change @ change,
        change,
    )
    return _rounded(first + change)


def fit_ngrams(lists: Sequence[Judged], scores: Sequence[Features]) -> NgramTable:
    """Weights to add to the candidates' scores, for the words that a recogniser gets wrong."""
    choices, given = _Choices(lists), torch.from_numpy(np.concatenate(scores))
    found = ngrams([words for each in lists for words in each.candidates.words])
    keys, places = np.unique(found.keys, return_inverse=True)
    seen = np.unique(places * len(lists) + choices.owners.numpy()[found.owners]) // len(lists)
    kept = np.bincount(seen) >= _LEAST_LISTS
    owners, columns = (torch.from_numpy(each[kept[places]]) for each in (found.owners, places))
    weights = given.new_zeros(len(keys), requires_grad=True)
    _minimise(
        lambda: (
            choices.loss(given.index_add(0, owners, weights[columns]))
            + _NGRAM_STIFFNESS * weights @ weights
        ),
        weights,
    )
    return NgramTable.of(keys[kept], weights.detach().float().numpy()[kept])
