"""Counts a million labelled rows of four outputs, against scikit-learn's per-output calls.

Each time is the best of three. The two must give the same matrices.
"""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
from measuring import Run, Target, apart, table
from numpy.typing import NDArray

from earmark.evaluation import ConfusionMatrices

SIZES = {"entities": 14, "values": 14, "intents": 20, "masks": 6}
CLASSES = {output: [f"class{n}" for n in range(size)] for output, size in SIZES.items()}
LABELS_IN_A_ROW, MISSED, SPURIOUS = 0.6, 0.15, 0.1

Rows = dict[str, list[Any]]  # each output's truths and predictions
Matrices = dict[str, list[list[int]]]


def indicators(rows: int) -> Rows:
    random, found = np.random.default_rng(0), {}
    for output, size in SIZES.items():
        truth, kept, added = (
            random.random((rows, size), np.float32) < chance
            for chance in (LABELS_IN_A_ROW / size, 1 - MISSED, SPURIOUS / size)
        )
        found[output] = [truth, truth & kept | added]
    return found


def named(flags: NDArray[np.bool_], classes: list[str]) -> list[list[str]]:
    rows: list[list[str]] = [[] for _ in flags]
    for row, column in np.argwhere(flags).tolist():
        rows[row].append(classes[column])
    return rows


def earmark(data: Rows) -> Matrices:
    matrices = ConfusionMatrices()
    for output, (truths, predictions) in data.items():
        if isinstance(truths, list):
            matrices.add_rows(output, truths, predictions)
        else:
            matrices.add_indicators(output, CLASSES[output], truths, predictions)
    return {output: [list(matrices.cells(output, n)) for n in CLASSES[output]] for output in data}


def scikit_learn(data: Rows) -> Matrices:
    from sklearn.metrics import multilabel_confusion_matrix
    from sklearn.preprocessing import MultiLabelBinarizer

    found = {}
    for output, both in data.items():
        if isinstance(both[0], list):
            binarizer = MultiLabelBinarizer(classes=CLASSES[output], sparse_output=True).fit([])
            both = list(map(binarizer.transform, both))
        matrices = multilabel_confusion_matrix(*both).tolist()
        found[output] = [[tp, fp, fn, tn] for (tn, fp), (fn, tp) in matrices]
    return found


def timed(count: Callable[[Rows], Matrices], data: Rows) -> tuple[float, Matrices]:
    seconds = []
    for _ in range(3):
        start = time.process_time()
        matrices = count(data)
        seconds.append(time.process_time() - start)
    return min(seconds), matrices


def _compared(rows: int) -> list[tuple[str, float, float, float]]:
    arrays, found = indicators(rows), []
    lists = {output: [named(each, CLASSES[output]) for each in arrays[output]] for output in arrays}
    for form, data in (("indicator arrays", arrays), ("lists of names", lists)):
        (own, counted), (peer, expected) = timed(earmark, data), timed(scikit_learn, data)
        if counted != expected:
            raise RuntimeError(f"{form}: the matrices differ")
        found.append((form, 1000 * own, 1000 * peer, peer / own))
    return found


def matrices(run: Run) -> list[Target]:
    rows = run.size(1_000_000)
    columns = ["input", "Earmark", "scikit-learn", "times as fast"]
    table(f"Confusion matrices: CPU ms for {rows:,} rows", columns, apart(_compared, rows))
    return []
