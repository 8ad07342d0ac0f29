"""Confusion matrices for several outputs, in each of which a row may have several classes."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import count
from operator import iadd
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Key = tuple[str, ...]
Tally = Counter[Key]
Rows = Sequence[Collection[str]]
Ints = NDArray[np.int64]
# One number, or one for each resampling of the calls: the same formulas serve both.
Number = Any

RATIOS = ("precision", "recall", "f1", "accuracy")
AVERAGES = tuple(f"{mean}_{name}" for mean in ("micro", "macro") for name in RATIOS)
OVERALL = "overall"
_CLASS_BITS = 24
_CLASS_MASK = (1 << _CLASS_BITS) - 1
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

    def add(self, output: str, truth: Collection[str], predicted: Collection[str]) -> None:
        """One row's classes. A class that is named twice is wanted, or found, twice."""
        _check_rows([truth], [predicted])
        self.add_outcome(output, compared(truth, predicted))

    def add_rows(self, output: str, truths: Rows, predictions: Rows) -> None:
        """`add` for many rows at once."""
        _check_rows(truths, predictions)
        numbers: dict[str, int] = defaultdict(count().__next__)
        wanted, found = _mentions(truths, numbers), _mentions(predictions, numbers)
        (cells, times), (found_cells, found_times) = (
            np.unique(each, return_counts=True) for each in (wanted, found)
        )
        shared, left, right = np.intersect1d(cells, found_cells, True, return_indices=True)
        hits = np.repeat(shared, np.minimum(times[left], found_times[right]))
        tp, labelled, predicted, either, both = (
            np.bincount(each & _CLASS_MASK, minlength=len(numbers))
            for each in (hits, wanted, found, np.append(cells, found_cells), shared)
        )
        self._add_sums(output, len(truths), numbers, tp, labelled, predicted, either - both)

    def add_indicators(
        self, output: str, classes: Sequence[str], truths: ArrayLike, predictions: ArrayLike
    ) -> None:
        """Two arrays of 0 and 1, with a row for each row and a column for each class."""
        wanted, found = _indicators(truths, len(classes)), _indicators(predictions, len(classes))
        _check_rows(wanted, found)
        tp, labelled, predicted = map(_column_sums, (wanted & found, wanted, found))
        self._add_sums(
            output, len(wanted), classes, tp, labelled, predicted, labelled + predicted - tp
        )

    def _add_sums(self, output: str, rows: int, classes: Iterable[str], *sums: Ints) -> None:
        self.counts["rows", output] += rows
        for name, tp, labelled, predicted, seen in zip(classes, *sums, strict=True):
            cells = {"tp": tp, "fp": predicted - tp, "fn": labelled - tp, "seen": seen}
            for cell, total in cells.items():
                self.counts["cell", output, name, cell] += int(total)

    def add_outcome(self, output: str, outcome: Outcome) -> None:
        """One row that the caller has matched, as spans must be."""
        self.counts["rows", output] += 1
        seen = set().union(*outcome)
        for cell, names in zip(("tp", "fp", "fn", "seen"), (*outcome[:3], seen), strict=True):
            for name in names:
                self.counts["cell", output, name, cell] += 1

    def __add__(self, other: ConfusionMatrices) -> ConfusionMatrices:
        counts = self.counts.copy()
        counts.update(other.counts)
        return ConfusionMatrices(counts)

    def cells(self, output: str, name: str) -> Cells:
        return cells_of(self.counts, output, name)

    def figures(self) -> dict[str, float | None]:
        """A ratio of 0 to 0 is None, and is left out of macro averages."""
        found = matrix_figures(self.counts, classes_of(self.counts))
        return {name: plain(value) for name, value in found.items()}


def _check_rows(truths: Rows | NDArray[Any], predictions: Rows | NDArray[Any]) -> None:
    if len(truths) != len(predictions):
        raise ValueError("there are not as many rows of predictions as of truths")
    if any(isinstance(row, str) for row in (*truths[:1], *predictions[:1])):
        raise TypeError("a row is a list or set of classes, not a single string")


def _mentions(rows: Rows, numbers: Mapping[str, int]) -> Ints:
    """One integer for each class in each row: the row's number, and below it the class's."""
    names: list[str] = reduce(iadd, rows, [])
    classes = np.fromiter(map(numbers.__getitem__, names), np.int64, len(names))
    lengths = np.fromiter(map(len, rows), np.int64, len(rows))
    return np.repeat(np.arange(len(rows)) << _CLASS_BITS, lengths) | classes


def _indicators(rows: ArrayLike, columns: int) -> NDArray[np.bool_]:
    array = np.asarray(rows)
    if array.ndim != 2 or array.shape[1] != columns:
        raise ValueError(f"the shape is {array.shape}, not (rows, {columns})")
    flags = array.astype(bool, copy=False)
    if array.dtype != bool and (array != flags).any():
        raise ValueError("an indicator is neither 0 nor 1")
    return flags


def _column_sums(flags: NDArray[np.bool_]) -> Ints:
    """NumPy is slow to add up narrow rows, so whole slabs of them are added as bytes first."""
    cut = len(flags) % _BLOCK_ROWS
    slabs = (
        flags[cut:].view(np.uint8).reshape(_BLOCK_ROWS, len(flags) // _BLOCK_ROWS, flags.shape[1])
    )
    sums: Ints = slabs.sum(0, dtype=np.uint8).sum(0, dtype=np.int64) + flags[:cut].sum(0)
    return sums
