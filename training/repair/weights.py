"""Fits the weight of each kind of evidence, so that `repair` gives calibrated probabilities."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch

from earmark.pipeline.hearing import Guess
from earmark.pipeline.repair.catalogue_file import Row
from earmark.pipeline.repair.catalogue_index import Index
from earmark.pipeline.repair.guessing import BALLOTS, strongest
from earmark.pipeline.repair.ranking import Ballot, judge
from earmark.pipeline.repair.sounds import plain
from earmark.pipeline.repair.tables import fitted, write_fitted
from earmark.pipeline.repair.verdict import weigh_together
from earmark.training.repair.calls import Call, read_calls
from earmark.training.repair.simulation import generated_calls, simulated_catalogue, variation

_CATALOGUE_SIZES = {"person": (7000, 500, 40_000), "postcode": (1600, 500, 40_000)}
_MISLED = 0.3  # the share of calls in which another value of the type came up first
_HIDDEN_UNITS = 16
_SHRINKAGE = {"direct": 3.0, "hidden": 12.0, "output": 12.0}  # chosen on a held-out third
_STEPS = 150

Example = tuple[Ballot, int | None]  # with the right candidate's place


def _right_one(ballot: Ballot, truth: str) -> int | None:
    """Failing the whole name, a caller who gave one part of it meant that part."""
    values = [plain(guess.value) for guess in ballot.candidates]
    wanted = [truth, *truth.split()] if "name" in ballot.judge else [truth]
    return next((values.index(plain(value)) for value in wanted if plain(value) in values), None)


def _trials(type: str, calls: list[Call], random: Random) -> Iterator[tuple[Call, Index | None]]:
    """Every call with no catalogue and with a middling one, and some with a small or large one."""
    generated = list(generated_calls(type, len(calls), random))
    yield from ((call, None) for call in calls + generated)
    for size, step in zip(_CATALOGUE_SIZES[type], (1, 4, 3), strict=True):
        chosen = calls[::step] + random.sample(generated, len(generated) // 3)
        entries = simulated_catalogue(type, [call.truth for call in chosen], size, random)
        index = Index(Row(entry, "", []) for entry in entries)
        yield from ((call, index) for call in chosen)


def _examples(type: str, calls: list[Call], with_memory: bool) -> Iterator[Example]:
    random, truths = Random(0), [call.truth for call in calls]
    for (truth, turns, locale), index in _trials(type, calls, random):
        other = random.choice([variation(type, truth, truths, random), random.choice(truths)])
        others = [Guess(other, random.uniform(0.6, 1))] if random.random() < _MISLED else []
        mentions: list[list[Guess]] = []
        for hearings in turns:
            known = strongest(weigh_together(type, mentions) or others)
            if ballot := BALLOTS[type](hearings, locale, index, known):
                yield ballot, _right_one(ballot, truth)
                if with_memory:
                    mentions.append(ballot.guesses())


def fit(examples: list[Example]) -> dict[str, Any]:
    """Maximises the likelihood of each right candidate, against the rest and "none of these"."""
    names = list(examples[0][0].evidence)
    rows = np.vstack([ballot.matrix(names) for ballot, _ in examples])
    mean, spread = rows.mean(axis=0), rows.std(axis=0)
    mean[spread == 0], spread[spread == 0] = 0, 1
    standard = torch.tensor((rows - mean) / spread, dtype=torch.float32)
    sizes = np.array([len(ballot.candidates) for ballot, _ in examples])
    owners = torch.tensor(np.arange(len(sizes)).repeat(sizes))
    starts = zip(sizes.cumsum() - sizes, examples, strict=True)
    chosen = torch.tensor([start + right for start, (_, right) in starts if right is not None])
    torch.manual_seed(0)
    weights = {
        "direct": torch.zeros(len(names), requires_grad=True),
        "hidden": (torch.randn(len(names), _HIDDEN_UNITS) / 10).requires_grad_(),
        "output": (torch.randn(_HIDDEN_UNITS) / 10).requires_grad_(),
    }
    optimiser = torch.optim.LBFGS(weights.values(), max_iter=_STEPS, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        scores = standard @ weights["direct"]
        scores = scores + torch.tanh(standard @ weights["hidden"]) @ weights["output"]
        totals = torch.ones(len(sizes)).double().index_add(0, owners, scores.double().exp())
        total = totals.log().sum() - scores[chosen].sum()
        total = total + sum(_SHRINKAGE[key] * w.square().sum() / 2 for key, w in weights.items())
        (total / len(sizes)).backward()
        return total / len(sizes)

    optimiser.step(loss)
    fitted = {key: weight.detach().double().numpy() for key, weight in weights.items()}
    for key in ("direct", "hidden"):  # so that the weights take the evidence as it comes
        fitted[key] = (fitted[key].T / spread).T
        fitted[key][names.index("bias")] -= mean @ fitted[key]
    fitted |= {"least": rows.min(axis=0), "most": rows.max(axis=0)}
    return {"evidence": names} | {key: array.round(4).tolist() for key, array in fitted.items()}


def write_weights(evi: Path, types: Sequence[str] = tuple(BALLOTS)) -> None:
    """In rounds: what a call knows from its earlier turns depends on the weights."""
    calls = {type: read_calls(evi, type) for type in types}
    for number, step in enumerate((6, 3, 1)):
        by_judge = defaultdict(list)
        for type in types:
            for example in _examples(type, calls[type][::step], with_memory=number > 0):
                by_judge[example[0].judge].append(example)
        weights = fitted("weights") | {name: fit(examples) for name, examples in by_judge.items()}
        write_fitted("weights", weights)
        judge.cache_clear()
