"""Confusion matrices for several outputs, in each of which a row may have several classes."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Key = tuple[str, ...]
Tally = Counter[Key]
# One number, or one for each resampling of the calls: the same formulas serve both.
Number = Any

RATIOS = ("precision", "recall", "f1", "accuracy")
AVERAGES = tuple(f"{mean}_{name}" for mean in ("micro", "macro") for name in RATIOS)
OVERALL = "overall"
_CHUNK_ROWS = 1 << 16
_BLOCK_ROWS = 255  # as many as a byte can count


def ratio(part: Number, whole: Number) -> Number:
    """NaN where the whole is nothing."""
    return part / np.where(whole == 0, np.nan, whole)


class Cells(NamedTuple):
    """One class's matrix. `tn` counts the rows in which it is neither labelled nor predicted."""

    tp: Number
    fp: Number
    fn: Number
    tn: Number

    def ratios(self) -> dict[str, Number]:
        tp, fp, fn, tn = self
        return {
            "precision": ratio(tp, tp + fp),
            "recall": ratio(tp, tp + fn),
            "f1": ratio(2 * tp, 2 * tp + fp + fn),
            "accuracy": ratio(tp + tn, tp + fp + fn + tn),
        }


class Outcome(NamedTuple):
    """The classes in one row, each as often as it occurs. The row says nothing of `unsure` ones."""

    tp: Collection[str]
    fp: Collection[str]
    fn: Collection[str]
    unsure: Collection[str] = ()


def compared(truth: Iterable[str], predicted: Iterable[str]) -> Outcome:
    wanted, found = Counter(truth), Counter(predicted)
    parts = (wanted & found, found - wanted, wanted - found)
    return Outcome(*(list(part.elements()) for part in parts))


def pooled(matrices: Iterable[Cells]) -> Cells:
    return Cells(*map(sum, zip(Cells(0, 0, 0, 0), *matrices, strict=True)))


def cells_of(counts: Mapping[Key, Number], output: str, name: str) -> Cells:
    tp, fp, fn, seen = (counts[("cell", output, name, c)] for c in ("tp", "fp", "fn", "seen"))
    return Cells(tp, fp, fn, counts[("rows", output)] - seen)


def classes_of(keys: Iterable[Key]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for output, name in sorted({key[1:3] for key in keys if key[0] == "cell"}):
        found.setdefault(output, []).append(name)
    return found


def matrix_figures(
    counts: Mapping[Key, Number], classes: Mapping[str, Sequence[str]]
) -> dict[str, Number]:
    """By name: `OUTPUT.CLASS.f1`, `OUTPUT.macro_f1`, `overall.micro_recall` and so on."""
    figures: dict[str, Number] = {}
    everything: list[Cells] = []
    for output, names in classes.items():
        matrices = [cells_of(counts, output, name) for name in names]
        for name, cells in zip(names, matrices, strict=True):
            measures = cells._asdict() | cells.ratios()
            figures |= {f"{output}.{name}.{key}": value for key, value in measures.items()}
        figures |= _averages(output, matrices)
        everything += matrices
    return figures | dict(_averages(OVERALL, everything))


def _averages(output: str, matrices: Sequence[Cells]) -> Iterator[tuple[str, Number]]:
    if not matrices:
        return
    for name, value in pooled(matrices).ratios().items():
        yield f"{output}.micro_{name}", value
    each = [cells.ratios() for cells in matrices]
    for name in RATIOS:
        values = np.stack([ratios[name] for ratios in each])
        yield f"{output}.macro_{name}", ratio(np.nansum(values, 0), np.isfinite(values).sum(0))


def plain(value: Number) -> float | None:
    return None if np.isnan(value) else np.asarray(value).item()


@dataclass
class ConfusionMatrices:
    """They hold only integer counts, so `+` is exact in any order."""

    counts: Tally = field(default_factory=Counter)

    def add(self, output: str, truth: Iterable[str], predicted: Iterable[str]) -> None:
        """One row's classes. A class that is named twice is wanted, or found, twice."""
        self.add_rows(output, [truth], [predicted])

    def add_rows(
        self, output: str, truths: Iterable[Iterable[str]], predictions: Iterable[Iterable[str]]
    ) -> None:
        """Many rows. Those that are alike are compared once."""
        wanted, found = iter(truths), iter(predictions)
        while True:
            chunks = [list(islice(rows, _CHUNK_ROWS)) for rows in (wanted, found)]
            if len(chunks[0]) != len(chunks[1]):
                raise ValueError("there are not as many rows of predictions as of truths")
            if not chunks[0]:
                return
            if any(str in set(map(type, chunk)) for chunk in chunks):
                raise TypeError("a row is a list or set of classes, not a single string")
            rows = zip(map(tuple, chunks[0]), map(tuple, chunks[1]), strict=True)
            for row, times in Counter(rows).items():
                self.add_outcome(output, compared(*row), times)

    def add_indicators(
        self, output: str, classes: Sequence[str], truths: ArrayLike, predictions: ArrayLike
    ) -> None:
        """Two arrays of 0 and 1, with a row for each row and a column for each class."""
        wanted, found = _indicators(truths, len(classes)), _indicators(predictions, len(classes))
        if len(wanted) != len(found):
            raise ValueError("there are not as many rows of predictions as of truths")
        self.counts["rows", output] += len(wanted)
        sums = map(_column_sums, (wanted & found, wanted, found))
        for name, tp, labelled, predicted in zip(classes, *sums, strict=True):
            cells = {"tp": tp, "fp": predicted - tp, "fn": labelled - tp}
            for cell, count in (cells | {"seen": sum(cells.values())}).items():
                self.counts["cell", output, name, cell] += count

    def add_outcome(self, output: str, outcome: Outcome, times: int = 1) -> None:
        """One row that the caller has matched, as spans must be."""
        self.counts["rows", output] += times
        seen = set().union(*outcome)
        for cell, names in zip(("tp", "fp", "fn", "seen"), (*outcome[:3], seen), strict=True):
            for name in names:
                self.counts["cell", output, name, cell] += times

    def __add__(self, other: "ConfusionMatrices") -> "ConfusionMatrices":
        counts = self.counts.copy()
        counts.update(other.counts)
        return ConfusionMatrices(counts)

    def cells(self, output: str, name: str) -> Cells:
        return cells_of(self.counts, output, name)

    def figures(self) -> dict[str, float | None]:
        """A ratio of 0 to 0 is None, and is left out of macro averages."""
        found = matrix_figures(self.counts, classes_of(self.counts))
        return {name: plain(value) for name, value in found.items()}


def _indicators(rows: ArrayLike, columns: int) -> NDArray[np.bool_]:
    array = np.asarray(rows)
    if array.ndim != 2 or array.shape[1] != columns:
        raise ValueError(f"the shape is {array.shape}, not (rows, {columns})")
    flags = array.astype(bool, copy=False)
    if array.dtype != bool and (array != flags).any():
        raise ValueError("an indicator is neither 0 nor 1")
    return flags


def _column_sums(flags: NDArray[np.bool_]) -> list[int]:
    """NumPy is slow to add up narrow rows, so whole slabs of them are added as bytes first."""
    cut = len(flags) % _BLOCK_ROWS
    slabs = (
        flags[cut:].view(np.uint8).reshape(_BLOCK_ROWS, len(flags) // _BLOCK_ROWS, flags.shape[1])
    )
    return list(map(int, slabs.sum(0, dtype=np.uint8).sum(0, dtype=int) + flags[:cut].sum(0)))
