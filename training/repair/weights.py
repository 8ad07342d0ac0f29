"""Fits the weight of each kind of evidence, so that `repair` gives calibrated probabilities."""

import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np

from earmark.pipeline.hearing import Guess
from earmark.pipeline.repair.catalogue_file import Row
from earmark.pipeline.repair.catalogue_index import Index
from earmark.pipeline.repair.guessing import BALLOTS
from earmark.pipeline.repair.ranking import Ballot, Floats
from earmark.pipeline.repair.sounds import plain
from earmark.pipeline.repair.tables import FOLDER, fitted
from earmark.pipeline.repair.verdict import weigh_together
from earmark.training.repair.calls import (
    LOCALE,
    Call,
    common_name_calls,
    misheard_name_calls,
    rare_name_calls,
    read_calls,
    simulated_catalogue,
    variation,
)

CATALOGUE_SIZES = {"person": 7000, "postcode": 1600}
_MISLED = 0.3  # the share of calls in which another, similar value came up before
_SHRINKAGE = 0.5

Example = tuple[Ballot, int | None]  # with the right candidate's place


def _right_one(ballot: Ballot, truth: str) -> int | None:
    """Failing the whole name, a caller who gave one part of it meant that part."""
    values = [plain(guess.value) for guess in ballot.candidates]
    wanted = [truth, *truth.split()] if "name" in ballot.model else [truth]
    return next((values.index(plain(value)) for value in wanted if plain(value) in values), None)


def _examples(type: str, calls: list[Call], with_memory: bool, random: Random) -> Iterator[Example]:
    truths = [call.truth for call in calls]
    count = len(calls) // 5 if type == "person" else 0
    unlisted = [*rare_name_calls(2 * count, random), *common_name_calls(count, random)]
    listed = list(misheard_name_calls(count, random))
    entries = simulated_catalogue(type, truths, CATALOGUE_SIZES[type], random)
    catalogue = Index(Row(entry, "", []) for entry in [*entries, *(call.truth for call in listed)])
    for index, generated in ((None, unlisted), (catalogue, listed + unlisted[::5])):
        for truth, turns in calls + generated:
            mentions: list[list[Guess]] = []
            for hearings in turns:
                known = weigh_together(type, mentions)
                if not mentions and random.random() < _MISLED:
                    known = [Guess(variation(type, truth, truths, random), random.uniform(0.7, 1))]
                if ballot := BALLOTS[type](hearings, LOCALE, index, known):
                    yield ballot, _right_one(ballot, truth)
                    if with_memory:
                        mentions.append(ballot.count())


def fit(examples: list[Example]) -> dict[str, float]:
    """Conditional logistic regression, by Newton's method. A row of zeros is "none of these"."""
    names = list(examples[0][0].evidence)
    blocks = [np.vstack([np.zeros(len(names)), ballot.matrix().T]) for ballot, _ in examples]
    sizes = [len(block) for block in blocks]
    rows, starts = np.vstack(blocks), np.cumsum([0, *sizes[:-1]])
    chosen = starts + [0 if right is None else right + 1 for _, right in examples]

    def chances(weights: Floats) -> Floats:
        scores = rows @ weights
        odds = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(sizes))
        shares: Floats = odds / np.add.reduceat(odds, starts).repeat(sizes)
        return shares

    weights = np.zeros(len(names))
    for _ in range(30):
        weighted = rows * chances(weights)[:, None]
        means = np.add.reduceat(weighted, starts)
        slope = rows[chosen].sum(axis=0) - means.sum(axis=0) - _SHRINKAGE * weights
        curve = rows.T @ weighted - means.T @ means + _SHRINKAGE * np.eye(len(names))
        weights += np.linalg.solve(curve, slope) / 2
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def write_weights(evi: Path) -> None:
    """In two rounds: what a call knows from its earlier turns depends on the weights."""
    calls = {type: read_calls(evi, type) for type in BALLOTS}
    for with_memory in (False, True):
        by_model = defaultdict(list)
        for type in BALLOTS:
            used = calls[type][:: 1 if with_memory else 4]
            for example in _examples(type, used, with_memory, Random(0)):
                by_model[example[0].model].append(example)
        weights = {model: fit(examples) for model, examples in by_model.items()}
        (FOLDER / "weights.json").write_text(json.dumps(weights, indent=1) + "\n")
        fitted.cache_clear()
