import doctest
from functools import reduce
from operator import add

import numpy as np
import pytest
from helpers import ROOT
from sklearn import metrics

from earmark.evaluation import ConfusionMatrices

SIZES = {"topics": 7, "moods": 3}


def labels(seed):
    """Each output has a class that is never labelled, and one that is never predicted."""
    random, found = np.random.default_rng(seed), {}
    rows = random.integers(20, 700)
    for output, size in SIZES.items():
        truth, predicted = random.random((2, rows, size)) < random.random(size)
        truth[0], predicted[1] = True, True
        truth[:, 0] = predicted[:, 1] = False
        found[output] = ([f"c{n}" for n in range(size)], truth, predicted)
    return found


def names(classes, flags):
    return [[classes[column] for column in np.flatnonzero(row)] for row in flags]


def counted(data, way="indicators", rows=slice(None)):
    matrices = ConfusionMatrices()
    for output, (classes, truth, predicted) in data.items():
        both = names(classes, truth[rows]), names(classes, predicted[rows])
        if way == "indicators":
            matrices.add_indicators(output, classes, truth[rows], predicted[rows].astype(int))
        elif way == "rows":
            matrices.add_rows(output, *both)
        else:
            for row in zip(*both, strict=True):
                matrices.add(output, *row)
    return matrices


def scikit_learns_averages(output, truth, predicted):
    expected = {}
    for mean in ("micro", "macro"):
        scores = metrics.precision_recall_fscore_support(
            truth, predicted, average=mean, zero_division=np.nan
        )
        accuracy = 1 - metrics.hamming_loss(truth, predicted)
        named = zip(("precision", "recall", "f1", "accuracy"), (*scores[:3], accuracy), strict=True)
        expected |= {f"{output}.{mean}_{name}": value for name, value in named}
    return expected


@pytest.mark.parametrize("way", ["indicators", "rows", "one by one"])
@pytest.mark.parametrize("seed", range(4))
def test_figures_equal_scikit_learns(seed, way):
    data = labels(seed)
    _, truths, predictions = zip(*data.values(), strict=True)
    expected = scikit_learns_averages("overall", np.hstack(truths), np.hstack(predictions))
    for output, (classes, truth, predicted) in data.items():
        expected |= scikit_learns_averages(output, truth, predicted)
        scores = metrics.precision_recall_fscore_support(truth, predicted, zero_division=np.nan)
        for n, matrix in enumerate(metrics.multilabel_confusion_matrix(truth, predicted)):
            own = dict(zip(("tn", "fp", "fn", "tp"), matrix.ravel(), strict=True))
            own |= {"precision": scores[0][n], "recall": scores[1][n], "f1": scores[2][n]}
            own["accuracy"] = metrics.accuracy_score(truth[:, n], predicted[:, n])
            expected |= {f"{output}.{classes[n]}.{name}": value for name, value in own.items()}
    expected = {name: None if np.isnan(value) else value for name, value in expected.items()}
    assert counted(data, way).figures() == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(6))
def test_any_split_merges_to_the_same_counts(seed):
    data, random = labels(seed), np.random.default_rng(seed)
    shares = random.integers(0, 60, len(data["moods"][1]))
    ways = ["indicators", "rows", "one by one"]
    parts = [counted(data, random.choice(ways), shares == n) for n in random.permutation(61)]
    assert reduce(add, parts) == counted(data)
    assert reduce(add, parts).figures() == counted(data).figures()


def test_mentions_are_counted_one_by_one_and_true_negatives_by_the_row():
    truths, predictions = [["a", "a", "b"], [], ["b"]], [["a", "a", "a"], [], ["b", "b"]]
    together, apart = ConfusionMatrices(), ConfusionMatrices()
    together.add_rows("x", truths, predictions)
    for row in zip(truths, predictions, strict=True):
        apart.add("x", *row)
    assert together == apart
    assert (apart.cells("x", "a"), apart.cells("x", "b")) == ((2, 1, 0, 2), (1, 1, 1, 1))


def test_a_column_of_ones_does_not_overflow():
    matrices, ones = ConfusionMatrices(), np.ones((70_001, 1), bool)
    matrices.add_indicators("x", ["a"], ones, ones)
    assert matrices.cells("x", "a") == (70_001, 0, 0, 0)


@pytest.mark.parametrize(
    ("method", "arguments", "message"),
    [
        ("add", ("refund", ["refund"]), "not a single string"),
        ("add_rows", (["a", "b"], ["a", "b"]), "not a single string"),
        ("add_rows", ([["a"]], []), "as many rows"),
        ("add_indicators", (["a"], [[1], [0]], [[1]]), "as many rows"),
        ("add_indicators", (["a"], [[1, 0]], [[1, 0]]), "shape"),
        ("add_indicators", (["a"], [[1]], [[0.3]]), "neither 0 nor 1"),
    ],
)
def test_misshapen_rows_are_refused(method, arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        getattr(ConfusionMatrices(), method)("x", *arguments)


def test_the_manuals_example_holds():
    result = doctest.testfile(str(ROOT / "docs/evaluation.md"), module_relative=False)
    assert result.attempted
    assert not result.failed
