"""An N-best list as the rescorer sees it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from earmark.pipeline.digits import FILLERS
from earmark.schemas import Hypothesis, HypothesisEvent
from earmark.schemas.words import split_words

# Bounds the time that one event can take: past this, the recogniser's worst are not rescored.
_MAX_CHARACTERS = 20_000
_FARTHEST_SCORE = 1e6
# A language model always prefers silence, so only a recogniser that is this sure can choose it.
_SURELY_SILENT = 3.0


@dataclass(slots=True)
class Candidates:
    """The hypotheses of a list that differ in more than letter case and punctuation."""

    ranks: list[int]
    words: list[tuple[str, ...]]
    recogniser: list[float]
    scored: bool
    context: Sequence[str]


def hypotheses_of(event: HypothesisEvent) -> list[Hypothesis]:
    """A partial is soon superseded, so it is not worth rescoring."""
    return (event.hypotheses if event.final else event.hypotheses[:1]) or [Hypothesis("")]


def candidates_of(event: HypothesisEvent, context: Sequence[str] = ()) -> Candidates:
    """The context is the other speaker's last turn."""
    return candidates(hypotheses_of(event), context)


def _rank_score(rank: int) -> float:
    """Stands in for the recogniser's score."""
    return -math.log1p(rank)


def candidates(hypotheses: Sequence[Hypothesis], context: Sequence[str] = ()) -> Candidates:
    scores = [each.score for each in hypotheses if each.score is not None]
    # Equal scores say nothing, and some recognisers fill them with zeros.
    scored = len(scores) == len(hypotheses) and len(set(scores)) > 1
    if scored:
        top = max(scores)
        scores = [max(score - top, -_FARTHEST_SCORE) for score in scores]
    else:
        scores = list(map(_rank_score, range(len(hypotheses))))
    best: dict[tuple[str, ...], int] = {}
    for rank, hypothesis in enumerate(hypotheses):
        words = tuple(split_words(hypothesis.text))
        if words not in best or scores[rank] > scores[best[words]]:
            best[words] = rank
    if () in best and any(
        not FILLERS.issuperset(words) and scores[best[()]] - scores[rank] < _SURELY_SILENT
        for words, rank in best.items()
    ):
        del best[()]
    kept: list[tuple[str, ...]] = []
    characters = 0
    for words in sorted(best, key=lambda words: -scores[best[words]]):
        characters += sum(map(len, words))
        if len(kept) < 2 or characters <= _MAX_CHARACTERS:
            kept.append(words)
    ranks = [best[words] for words in kept]
    return Candidates(ranks, kept, [scores[rank] for rank in ranks], scored, context)
