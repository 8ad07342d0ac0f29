"""How far figures would move with other calls. Whole calls are resampled, never turns."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from earmark.evaluation.counts import GROUPS, Counts
from earmark.evaluation.errors import EvaluationError
from earmark.evaluation.figures import SPEECH, Totals, figures, is_count, scored_classes
from earmark.evaluation.matrices import Number, plain

FEWEST_GROUPS = 5
_RESAMPLINGS = 1000
_LEVEL = 0.05


class Figure(NamedTuple):
    """A value with its 95% interval, which counts and very few calls do not have."""

    value: float
    low: float | None = None
    high: float | None = None


class Change(NamedTuple):
    before: float
    after: float
    p: float  # corrected for the number of figures that were compared
    verdict: str


def _weighted(*parts: tuple[Counts, NDArray[np.float64]]) -> Totals:
    """Each count's total under each row of weights for the groups."""
    totals: dict[tuple[str, ...], Number] = defaultdict(lambda: np.zeros(len(parts[0][1])))
    for counts, weights in parts:
        for key, row in counts.table.items():
            totals[key] = totals[key] + weights @ np.array(row, float)
    return totals


def estimates(counts: Counts) -> dict[str, Figure | None]:
    """The figures with percentile bootstrap intervals. An undefined one is None."""
    total, groups = counts.total(), counts.labelled_groups
    classes, resampled = scored_classes(total), {}
    if len(groups) >= FEWEST_GROUPS:
        weights = np.zeros((_RESAMPLINGS, GROUPS))
        chances = np.full(len(groups), 1 / len(groups))
        weights[:, groups] = np.random.default_rng(0).multinomial(
            len(groups), chances, _RESAMPLINGS
        )
        resampled = figures(_weighted((counts, weights)), classes)
    found: dict[str, Figure | None] = {}
    for name, number in figures(total, classes).items():
        if (value := plain(number)) is None:
            found[name] = None
        elif is_count(name) or not resampled:
            found[name] = Figure(round(value) if is_count(name) else value)
        else:
            ends = np.nanquantile(resampled[name], [_LEVEL / 2, 1 - _LEVEL / 2])
            found[name] = Figure(value, *ends.tolist())
    return found


def _better(name: str) -> int:
    if name.startswith("speech."):
        return SPEECH[name.removeprefix("speech.")].better
    return int(name.endswith("f1") and not name.startswith("by_"))


def changes(before: Counts, after: Counts) -> dict[str, Change]:
    """A paired randomisation test: were the models alike, swapping a call's counts would be fair.

    Each change is held against the largest of any figure in each swap (Westfall and Young), so
    that of all the figures together, one is wrongly called a change in one comparison of twenty.
    """
    if before.sources != after.sources or _labels(before) != _labels(after):
        raise EvaluationError("the baseline's counts are of other calls or labels")
    classes = scored_classes(before.total() + after.total())
    swapped = np.random.default_rng(0).integers(0, 2, (_RESAMPLINGS, GROUPS)).astype(float)
    swapped[0] = 0  # what was seen
    old, new = (
        figures(_weighted((own, 1 - swapped), (other, swapped)), classes)
        for own, other in ((before, after), (after, before))
    )
    names = [n for n in new if _better(n) and np.isfinite(np.ravel(new[n] - old[n])[0])]
    if not names:
        return {}
    gaps = np.nan_to_num(np.abs([new[name] - old[name] for name in names]))
    scores = gaps / (np.sqrt((gaps**2).mean(1, keepdims=True)) + 1e-12)
    chances = (scores.max(0) >= scores[:, :1] - 1e-9).mean(1).tolist()
    found = {}
    for name, p in zip(names, chances, strict=True):
        was, now = float(old[name][0]), float(new[name][0])
        moved = "better" if (now - was) * _better(name) > 0 else "worse"
        found[name] = Change(was, now, p, moved if p <= _LEVEL else "within noise")
    return found


def _labels(counts: Counts) -> Sequence[list[int] | None]:
    names = ("utterances", "words", "values", "secrets", "with_intent")
    return [counts.table.get(("speech", name)) for name in names]
