"""Weighs an utterance's hypotheses, by the recogniser's scores and the language models'."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import astuple
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from earmark.pipeline.candidates import Candidates
from earmark.pipeline.confusion import ConfusionNetwork
from earmark.pipeline.language import LanguageScorer
from earmark.pipeline.model_folder import Combination, Combinations, ModelFolder
from earmark.pipeline.ngrams import NgramTable, ngrams
from earmark.pipeline.same_numbers import with_same_numbers
from earmark.pipeline.sense import keeps_the_sense
from earmark.pipeline.vocabulary import Vocabulary

_RIVALS = 20
# A beam's hypotheses share its mistakes, so where there are scores, agreement should count less.
_SCORED_SHARPNESS = 4
# These bound the work for a long list, and for long hypotheses.
_WITNESSES, _MOST_LETTERS = 10, 30

Features = NDArray[np.float64]


class Verdict(NamedTuple):
    """The likeliest candidates, of which the first has the fewest expected word errors."""

    order: list[int]
    posteriors: list[float]
    word_posteriors: list[float] | None  # of the first


UNOPPOSED = Verdict([0], [1.0], None)


def dissent(candidates: Candidates) -> NDArray[np.float64]:
    """How many letters each differs by from the recogniser's favourites, on a log scale.

    Hypotheses that sound alike fit the audio alike, so each is evidence for its neighbours.
    """
    letters = list(map("".join, candidates.words))
    apart = cdist(
        letters, letters[:_WITNESSES], scorer=Levenshtein.distance, score_cutoff=_MOST_LETTERS
    )
    odds = np.exp(candidates.recogniser[:_WITNESSES])
    expected: NDArray[np.float64] = np.log1p(apart) @ odds / odds.sum()
    return expected


def verdict(candidates: Candidates, features: Features, weights: Combination) -> Verdict:
    scores = features @ astuple(weights)
    order = np.argsort(-scores, kind="stable")[:_RIVALS].tolist()
    odds = np.exp(scores[order] - scores.max())
    posteriors = (odds / odds.sum()).tolist()
    heard = [candidates.words[index] for index in order]
    network = ConfusionNetwork(heard, posteriors)
    best = network.least_expected_error(_SCORED_SHARPNESS if candidates.scored else 1)
    if not candidates.scored and not keeps_the_sense(candidates.words[0], heard[best]):
        # An order alone cannot say that the rival fits the audio nearly as well.
        if 0 not in order:
            return UNOPPOSED
        best = order.index(0)
    order.insert(0, order.pop(best))
    posteriors.insert(0, posteriors.pop(best))
    return Verdict(order, posteriors, network.word_posteriors(best))


class Rescorer:
    def __init__(
        self,
        language: LanguageScorer,
        combinations: Combinations,
        vocabulary: Vocabulary,
        folder: ModelFolder,
    ) -> None:
        self._language, self._combinations, self._vocabulary = language, combinations, vocabulary
        self._unigram: list[float] = folder.weight("language_model.log_unigram").tolist()
        self._general, self._learnt = (NgramTable(folder.table(n)) for n in ("general", "learnt"))

    def verdicts(self, lists: Sequence[Candidates]) -> list[Verdict]:
        contested = [with_same_numbers(each) for each in lists if len(each.words) > 1]
        features = iter(self.features(contested))
        return [
            verdict(each, next(features), self._combinations.of(each))
            if len(each.words) > 1
            else UNOPPOSED
            for each in lists
        ]

    def features(self, lists: Sequence[Candidates]) -> list[Features]:
        """For each candidate, a row in the order of `Combination`'s fields."""
        if not lists:
            return []
        sentences = [words for each in lists for words in each.words]
        pieces = [self._vocabulary.pieces(words) for words in sentences]
        keys, owners, singles = ngrams(sentences)
        general, known = self._general.look_up(keys)
        columns = [
            [score for each in lists for score in each.recogniser],
            [score for each in self._language.scores(lists) for score in each],
            [sum(map(self._unigram.__getitem__, each)) for each in pieces],
            np.bincount(owners, general),
            np.bincount(owners[:singles], ~known[:singles]),
            list(map(len, sentences)),
            list(map(len, pieces)),
            np.concatenate(list(map(dissent, lists))),
            np.bincount(owners, self._learnt.look_up(keys)[0]),
        ]
        return np.split(np.array(columns).T, np.cumsum([len(each.words) for each in lists[:-1]]))
