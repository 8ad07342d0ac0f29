"""Fits each type's threshold to labelled calls, without loosening masking."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, Protocol

from earmark.evaluation.counts import GROUPS, Counts
from earmark.evaluation.errors import EvaluationError
from earmark.evaluation.figures import scored_classes
from earmark.evaluation.labelling import LabelledFile
from earmark.evaluation.masking_guard import loosened, probes
from earmark.evaluation.matrices import Cells, Tally, cells_of, plain, pooled
from earmark.evaluation.passes import score_file
from earmark.evaluation.thresholds import Thresholds
from earmark.pipeline import Enricher
from earmark.pipeline.entity_types import DESCRIPTIONS

SHIFTS = (-3.0, -1.5, -0.75, 0.75, 1.5, 3.0)
FEWEST_LABELS = 10
_LEAST_GAIN = 0.005
_HELD_OUT_EVERY = 4
# Masking lets digits through when a tag explains them, so these types are never eased.
_NUMERIC_TYPES = frozenset(DESCRIPTIONS) - {"person", "organization", "location"}


class MakeEnricher(Protocol):
    def __call__(self, *, model: Path = ...) -> Enricher: ...


class Tuned(NamedTuple):
    """A type's shift in logits, and its F1 on the calls that had no part in choosing it."""

    shift: float
    before: float | None
    after: float | None
    note: str


class Tuner:
    """`counts` are those of the model that `make_enricher` gives and `thresholds` copies."""

    def __init__(
        self,
        file: LabelledFile,
        make_enricher: MakeEnricher,
        thresholds: Thresholds,
        counts: Counts,
        jobs: int,
    ) -> None:
        self._file, self._make, self._thresholds, self._jobs = file, make_enricher, thresholds, jobs
        self._counts, self._classes = counts, scored_classes(counts.total())
        self._held_out = counts.labelled_groups.tolist()[_HELD_OUT_EVERY - 1 :: _HELD_OUT_EVERY]
        self._fitted = [group for group in range(GROUPS) if group not in self._held_out]

    def tune(self, out: Path, progress: Callable[[str], None]) -> dict[str, Tuned]:
        labelled = sorted({*self._classes.get("entities", ()), *self._classes.get("values", ())})
        total = self._counts.total(self._fitted)
        matrices = {name: self._cells(total, name) for name in labelled}
        types = [name for name, each in matrices.items() if each.tp + each.fn >= FEWEST_LABELS]
        if not types:
            raise EvaluationError(f"--tune needs a type with {FEWEST_LABELS} labels to fit on")
        with TemporaryDirectory(dir=out.parent) as scratch:
            folder = Path(scratch, out.name)
            choices = self._choices(folder, types, progress)
            wished = {name: each[0] for name, each in choices.items()}
            progress("Checking that masking is no looser")
            shifts = self._safe(folder, choices)
            progress("Measuring the tuned model")
            after = self._score(folder, self._held_out)
            folder.rename(out)
        before, found = self._counts.total(self._held_out), {}
        for name in labelled:
            note = "" if name in types else "too few labels"
            if shifts.get(name) != wished.get(name):
                note = "held back: more would loosen masking"
            f1s = (self._f1(each, name) for each in (before, after))
            found[name] = Tuned(shifts.get(name, 0.0), next(f1s), next(f1s), note)
        return found

    def _cells(self, total: Tally, name: str) -> Cells:
        outputs = [o for o in ("entities", "values") if name in self._classes.get(o, ())]
        return pooled(cells_of(total, output, name) for output in outputs)

    def _f1(self, total: Tally, name: str) -> float | None:
        return plain(self._cells(total, name).ratios()["f1"])

    def _score(self, folder: Path, groups: list[int]) -> Tally:
        make = partial(self._make, model=folder)
        return (
            score_file(self._file, make, groups, self._jobs).counts.total() if groups else Tally()
        )

    def _choices(
        self, folder: Path, types: Collection[str], progress: Callable[[str], None]
    ) -> dict[str, list[float]]:
        """Each type's shifts that help, the best first, and then 0."""
        base = self._counts.total(self._fitted)
        gains: dict[str, dict[float, float]] = {name: {0.0: _LEAST_GAIN} for name in types}
        for number, shift in enumerate(SHIFTS, 1):
            if moved := [name for name in types if shift < 0 or name not in _NUMERIC_TYPES]:
                progress(f"Trying thresholds, {number} of {len(SHIFTS)}")
                self._thresholds.write(folder, dict.fromkeys(moved, shift))
                total = self._score(folder, self._fitted)
                for name in moved:
                    gains[name][shift] = (self._f1(total, name) or 0) - (self._f1(base, name) or 0)
        return {name: _best_first(each) for name, each in gains.items()}

    def _safe(self, folder: Path, choices: dict[str, list[float]]) -> dict[str, float]:
        """Steps back until every word that the model masks is still masked, and writes that."""
        while True:
            shifts = {name: each[0] for name, each in choices.items()}
            self._thresholds.write(folder, shifts)
            if not (moved := {name for name, shift in shifts.items() if shift}):
                return shifts
            events, blamed = chain(probes(), self._file.events()), set()
            models = (self._make(), self._make(model=folder))
            turns = 0
            for types in loosened(*models, events, self._file.names.secret_types):
                turns += 1
                blamed |= types & moved
            if not turns:
                return shifts
            for name in blamed or moved:
                milder = (each for each in choices[name] if abs(each) < abs(shifts[name]))
                choices[name] = list(milder)


def _best_first(gains: Mapping[float, float]) -> list[float]:
    ranked = sorted(gains, key=lambda shift: (-gains[shift], abs(shift)))
    return ranked[: ranked.index(0.0) + 1]
