"""Fits the weights that combine the recogniser's score, the language model's, and length."""

from collections.abc import Sequence

import torch
from rapidfuzz.distance import Levenshtein

from earmark.pipeline.model_folder import Combination
from earmark.pipeline.rescoring import Rescorer, candidates
from earmark.schemas import Hypothesis
from earmark.schemas.words import split_words


def fit_combination(
    rescorer: Rescorer, lists: Sequence[tuple[str, Sequence[Hypothesis]]]
) -> Combination:
    """Makes the best hypotheses of each (what was said, list) as probable as can be."""
    found = [(said, candidates(hypotheses)) for said, hypotheses in lists]
    found = [(said, each) for said, each in found if len(each.words) > 1]
    features = [torch.from_numpy(rows) for rows in rescorer.features([each for _, each in found])]
    best = []
    for said, each in found:
        errors = torch.tensor([Levenshtein.distance(split_words(said), w) for w in each.words])
        best.append(errors == errors.min())
    weights = torch.zeros(features[0].shape[1], dtype=torch.float64, requires_grad=True)
    optimizer = torch.optim.LBFGS([weights], max_iter=50, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        pairs = zip(features, best, strict=True)
        likelihoods = [(rows @ weights).log_softmax(0)[right].logsumexp(0) for rows, right in pairs]
        mean = -torch.stack(likelihoods).mean()
        torch.autograd.backward(mean)
        return mean

    optimizer.step(loss)
    return Combination(*(round(weight, 4) for weight in weights.tolist()))
