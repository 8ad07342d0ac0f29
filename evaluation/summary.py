"""What one evaluation found, for the table, the JSON and the report alike."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from earmark.evaluation.counts import Counts
from earmark.evaluation.figures import SLICES, is_count, scored_classes
from earmark.evaluation.matrices import cells_of, classes_of
from earmark.evaluation.noise import changes, estimates
from earmark.evaluation.requirements import WORSE, Requirement

SUMMARY_VERSION = 1


class Verdict(NamedTuple):
    requirement: Requirement
    value: float | None
    met: bool


def written(name: str, value: float | None) -> str:
    if value is None:
        return "n/a"
    return f"{value:,.0f}" if is_count(name) or name == WORSE else f"{value:.3f}"


class Summary:
    """`unscored` counts the predictions of each output's classes that have no label anywhere."""

    def __init__(
        self,
        counts: Counts,
        requirements: Sequence[Requirement] = (),
        baseline: Counts | None = None,
    ) -> None:
        self.config, self.is_whole, self.total = counts.config, counts.is_whole, counts.total()
        self.utterances = self.total["speech", "utterances"]
        self.classes, self.figures = scored_classes(self.total), estimates(counts)
        self.unscored = self._unscored()
        self.changes = changes(baseline, counts) if baseline else None
        values = {name: figure.value for name, figure in self.figures.items() if figure}
        if self.changes:
            values[WORSE] = sum(each.verdict == "worse" for each in self.changes.values())
        self.verdicts = [
            Verdict(each, values.get(each.name), each.is_met(values.get(each.name)))
            for each in requirements
        ]

    def _unscored(self) -> dict[str, dict[str, int]]:
        found: dict[str, dict[str, int]] = {}
        for output, names in classes_of(self.total).items():
            for name in names:
                predicted = cells_of(self.total, output, name).fp
                if predicted and output in self.classes and name not in self.classes[output]:
                    found.setdefault(output, {})[name] = predicted
        return found

    @property
    def slices(self) -> list[str]:
        """Those that have a figure."""
        return [s for s in SLICES if any(self.figures[f"{s}.{o}.micro_f1"] for o in self.classes)]

    @property
    def passed(self) -> bool:
        return all(each.met for each in self.verdicts)

    def value(self, name: str) -> str:
        figure = self.figures.get(name)
        return written(name, figure.value if figure else None)

    def interval(self, name: str) -> str:
        figure = self.figures.get(name)
        return f"{figure.low:.2f} to {figure.high:.2f}" if figure and figure.low is not None else ""

    def as_json(self) -> dict[str, Any]:
        given = {name: each for name, each in self.figures.items() if each and each.low is not None}
        return {
            "version": SUMMARY_VERSION,
            "config": self.config,
            "utterances": self.utterances,
            "complete": self.is_whole,
            "figures": {name: each and each.value for name, each in self.figures.items()},
            "intervals": {name: [each.low, each.high] for name, each in given.items()},
            "unscored": self.unscored,
            "requirements": [
                {"requirement": str(each.requirement), "value": each.value, "met": each.met}
                for each in self.verdicts
            ],
            "baseline": self.changes and {n: each._asdict() for n, each in self.changes.items()},
        }
