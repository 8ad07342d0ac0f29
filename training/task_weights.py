"""Adaptive weights for the language model's three losses (Yang et al., ASRU 2021)."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import covariance, fmean

TASKS = ("language", "intent", "slot")
CHECKS = 50
_WINDOW = 10
_ETA = math.sqrt(2 * math.log(len(TASKS)) / CHECKS)
_LEAST, _MOST = 0.2, 0.6


@dataclass
class TaskWeights:
    weights: dict[str, float] = field(default_factory=lambda: dict.fromkeys(TASKS, 1 / len(TASKS)))
    checks: dict[str, list[float]] = field(default_factory=lambda: {task: [] for task in TASKS})
    unchecked: list[dict[str, float]] = field(default_factory=list)

    def record(self, losses: Mapping[str, float]) -> None:
        self.unchecked.append({task: losses[task] for task in TASKS})

    def check(self) -> None:
        """A task whose loss ran against the language model's gains, by how often it got worse."""
        for task, means in self.checks.items():
            means.append(fmean(each[task] for each in self.unchecked))
        self.unchecked = []
        if len(self.checks["language"]) < _WINDOW:
            return
        for task, means in self.checks.items():
            if covariance(means[-_WINDOW:], self.checks["language"][-_WINDOW:]) < 0:
                worse = fmean(after > before for before, after in pairwise(means[-_WINDOW:]))
                self.weights[task] *= math.exp((1 - _ETA) * worse)
        total = sum(self.weights.values())
        # With three tasks, a floor of 0.2 is also a ceiling of 0.6.
        spare = {task: max(weight / total - _LEAST, 0) for task, weight in self.weights.items()}
        scale = (_MOST - _LEAST) / sum(spare.values())
        self.weights = {task: _LEAST + each * scale for task, each in spare.items()}
