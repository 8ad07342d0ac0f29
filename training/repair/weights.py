"""Fits the weight of each kind of evidence, so that `repair` gives calibrated probabilities."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch

from earmark.pipeline.hearing import Guess
from earmark.pipeline.repair.catalogue_file import Row
from earmark.pipeline.repair.catalogue_index import Index
from earmark.pipeline.repair.guessing import BALLOTS, strongest
from earmark.pipeline.repair.ranking import Ballot, Floats, judge
from earmark.pipeline.repair.sounds import plain
from earmark.pipeline.repair.tables import write_fitted
from earmark.pipeline.repair.verdict import weigh_together
from earmark.training.repair.calls import Call, read_calls
from earmark.training.repair.simulation import generated_calls, simulated_catalogue, variation

_CATALOGUE_SIZES = {"person": (7000, 500, 40_000), "postcode": (1600, 500, 40_000)}
_MISLED = 0.25  # the share of calls in which another value of the type came up first
_FIRST_NAME_ONLY = 0.3  # of those, for names
_STILL_KNOWN = 0.3  # and the share in which it is still known a turn later
_MEMBERS = 3
_HIDDEN_UNITS = 12
_SHRINKAGE = 6.0  # chosen on a held-out third of the calls
_STEPS = 150
_EVERY_NTH_CALL = (6, 3, 1)  # in each round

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
        chosen = calls[::step] + [
            c for c in generated if random.random() < (0.6 if c.starts_misheard else 0.3)
        ]
        entries = simulated_catalogue(type, [call.truth for call in chosen], size, random)
        index = Index(Row(entry, "", []) for entry in entries)
        yield from ((call, index) for call in chosen)


def examples_of(type: str, calls: list[Call], with_memory: bool) -> Iterator[Example]:
    random, truths = Random(0), [call.truth for call in calls]
    for (truth, turns, locale, starts_misheard), index in _trials(type, calls, random):
        other = random.choice([variation(type, truth, truths, random), random.choice(truths)])
        if type == "person" and random.random() < _FIRST_NAME_ONLY:
            other = random.choice([other, truth]).split()[0]
        others = [Guess(other, random.uniform(0.6, 1))] if random.random() < _MISLED else []
        mentions: list[list[Guess]] = []
        for hearings in turns:
            known = strongest([*weigh_together(type, mentions), *others])
            if ballot := BALLOTS[type](hearings, locale, index, known):
                is_set_up = starts_misheard and hearings is turns[0] and (turns[1:] or not index)
                if not is_set_up:
                    yield ballot, _right_one(ballot, truth)
                if with_memory:
                    mentions.append(ballot.guesses())
                    others = others if type == "person" and random.random() < _STILL_KNOWN else []


def fit(examples: list[Example]) -> dict[str, Any]:
    """The mean of several networks, which strays less than any one where examples are few."""
    names = list(examples[0][0].evidence)
    rows = np.vstack([ballot.matrix(names) for ballot, _ in examples])
    mean, spread = rows.mean(axis=0), rows.std(axis=0)
    mean[spread == 0], spread[spread == 0] = 0, 1
    standard = torch.tensor((rows - mean) / spread, dtype=torch.float32)
    # Hidden units would learn EVI's few hundred names by heart from their priors.
    seen = torch.tensor([["prior" not in name] for name in names])
    members = [_fit_one(standard, seen, examples, seed) for seed in range(_MEMBERS)]
    direct, hidden, output = (np.stack(arrays) for arrays in zip(*members, strict=True))
    layers = {
        "direct": direct.mean(axis=0) / spread,
        "hidden": np.hstack(list(hidden)) / spread[:, None],
    }
    for layer in layers.values():  # so that the weights take the evidence as it comes
        layer[names.index("bias")] -= mean @ layer
    layers |= {"output": output.ravel() / _MEMBERS, "least": rows.min(0), "most": rows.max(0)}
    return {"evidence": names} | {key: array.round(3).tolist() for key, array in layers.items()}


def _fit_one(
    evidence: torch.Tensor, seen: torch.Tensor, examples: list[Example], seed: int
) -> list[Floats]:
    """Maximises the likelihood of each right candidate, against the rest and "none of these"."""
    sizes = np.array([len(ballot.candidates) for ballot, _ in examples])
    owners = torch.tensor(np.arange(len(sizes)).repeat(sizes))
    starts = zip(sizes.cumsum() - sizes, examples, strict=True)
    chosen = torch.tensor([start + right for start, (_, right) in starts if right is not None])
    torch.manual_seed(seed)
    shapes = [evidence.shape[1:], (evidence.shape[1], _HIDDEN_UNITS), (_HIDDEN_UNITS,)]
    direct, hidden, output = weights = [(torch.randn(s) / 10).requires_grad_() for s in shapes]
    optimiser = torch.optim.LBFGS(weights, max_iter=_STEPS, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        scores = (evidence @ direct + torch.tanh(evidence @ (hidden * seen)) @ output).double()
        totals = torch.ones(len(sizes)).double().index_add(0, owners, scores.exp())
        size = direct.square().sum() / 4 + hidden.square().sum() + output.square().sum()
        mean = (totals.log().sum() - scores[chosen].sum() + _SHRINKAGE * size) / len(sizes)
        mean.backward()
        return mean

    optimiser.step(loss)
    return [weight.detach().double().numpy() for weight in (direct, hidden * seen, output)]


def write_weights(evi: Path) -> None:
    """In rounds: what a call knows from its earlier turns depends on the weights."""
    calls = {type: read_calls(evi, type) for type in BALLOTS}
    for number, step in enumerate(_EVERY_NTH_CALL):
        by_judge = defaultdict(list)
        for type in BALLOTS:
            for example in examples_of(type, calls[type][::step], with_memory=number > 0):
                by_judge[example[0].judge].append(example)
        write_fitted("weights", {name: fit(examples) for name, examples in by_judge.items()})
        judge.cache_clear()
