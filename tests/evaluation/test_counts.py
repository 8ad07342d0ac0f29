from functools import reduce
from operator import add
from random import Random

import numpy as np
import pytest
from scipy.stats import bootstrap

from earmark.evaluation import ConfusionMatrices, EvaluationError
from earmark.evaluation.counts import GROUPS, Counts, group_of
from earmark.evaluation.figures import figure_names
from earmark.evaluation.noise import changes, estimates
from earmark.evaluation.requirements import requirement

CLASSES = list("abcdef")


def counts_of(rows, groups=range(GROUPS)):
    """Each row has a call, its class and whether that was found."""
    counts = Counts("config", {"file": frozenset(groups)})
    for call, name, found in rows:
        if group_of(call) in groups:
            matrices = ConfusionMatrices()
            matrices.add("intents", [name], [name] if found else [])
            counts.add(call, {**matrices.counts, ("speech", "utterances"): 1})
    return counts


def rows_of(seed, calls=600, recalls=None):
    random, chances = Random(seed), dict.fromkeys(CLASSES, 0.7) | (recalls or {})
    named = ((f"call-{n}", CLASSES[n % len(CLASSES)]) for n in range(calls))
    return [(call, name, random.random() < chances[name]) for call, name in named]


@pytest.mark.parametrize("seed", range(3))
def test_saved_partitions_merge_in_any_order_to_the_same_file(seed, tmp_path):
    random, rows, parts = Random(seed), rows_of(seed), []
    shares = random.choices(range(5), k=GROUPS)
    for share in random.sample(range(5), 5):
        counts_of(rows, [g for g in range(GROUPS) if shares[g] == share]).save(tmp_path / "part")
        parts.append(Counts.load(tmp_path / "part"))
    merged, whole = reduce(add, parts), counts_of(rows)
    merged.save(tmp_path / "merged")
    whole.save(tmp_path / "whole")
    assert (tmp_path / "merged").read_bytes() == (tmp_path / "whole").read_bytes()
    assert estimates(merged) == estimates(whole)
    assert merged.is_whole
    assert not parts[0].is_whole


def test_counts_do_not_grow_with_the_calls():
    few, many = (counts_of(rows_of(0, calls)).table for calls in (300, 3000))
    assert sum(map(len, few.values())) == sum(map(len, many.values()))


def test_counts_that_do_not_belong_together_are_refused():
    counts = counts_of(rows_of(0))
    with pytest.raises(EvaluationError, match="counted twice"):
        counts + counts_of(rows_of(0), range(3))
    with pytest.raises(EvaluationError, match="different models"):
        counts + Counts("other")
    with pytest.raises(EvaluationError, match="other calls"):
        changes(counts, counts_of(rows_of(0, 500)))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b'"version":1', b'"version":2', "counts format 2"),
        (b'["rows","intents"]', b'["cell"]', "unknown name"),
        (b"]]]}", b",0]]]}", "length"),
        (b"]]]}", b"", "truncated"),
    ],
)
def test_a_damaged_file_is_refused(old, new, message, tmp_path):
    counts_of(rows_of(0)).save(path := tmp_path / "counts")
    path.write_bytes(path.read_bytes().replace(old, new))
    with pytest.raises(EvaluationError, match=message):
        Counts.load(path)


def test_intervals_are_those_of_calls_however_many_turns_each_has():
    rows = rows_of(1)
    figure = estimates(counts_of(rows * 10))["intents.micro_recall"]
    found = [[float(found) for *_, found in rows]]
    low, high = bootstrap(found, np.mean, method="percentile", rng=0).confidence_interval
    assert (figure.low, figure.high) == pytest.approx((low, high), abs=0.01)


def test_a_few_calls_get_no_interval():
    assert estimates(counts_of(rows_of(0, 3) * 50))["intents.micro_recall"].low is None


def test_only_the_class_that_changed_is_beyond_noise():
    before, after = counts_of(rows_of(0)), counts_of(rows_of(1, recalls={"c": 0.2}))
    found = changes(before, after)
    verdicts = {name: found[f"intents.{name}.f1"].verdict for name in CLASSES}
    assert verdicts == dict.fromkeys(CLASSES, "within noise") | {"c": "worse"}
    assert changes(after, before)["intents.c.f1"].verdict == "better"


def test_equally_good_models_seldom_differ_in_any_figure():
    pairs = ([counts_of(rows_of(2 * n + side, 120)) for side in (0, 1)] for n in range(40))
    alarms = sum(any(e.verdict != "within noise" for e in changes(*p).values()) for p in pairs)
    assert alarms <= 5


NAMES = figure_names({"entities": ["person", "sim card"]})


@pytest.mark.parametrize(
    ("text", "value", "met"),
    [
        ("entities.macro_f1>=0.8", 0.8, True),
        ("entities.macro_f1>=0.8", 0.1 + 0.7, True),
        ("entities.macro_f1>0.8", 0.8, False),
        (" entities.sim card.recall >= 80 % ", 0.79, False),
        ("speech.wer<=.2", None, False),
        ("speech.leaks==0", 0, True),
        ("entities.person.fp<5", 4, True),
    ],
)
def test_requirements(text, value, met):
    assert requirement(text, NAMES).is_met(value) is met


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("entities.marco_f1>=0.8", "`entities.marco_f1` is no figure.*`entities.macro_f1`"),
        ("entities.macro_f1", "with the quotes"),
        ("speech.wer<nan", "no requirement"),
        ("speech.wer<=20", "write 0.2 or 20%"),
        ("baseline.worse==0", "needs --baseline"),
    ],
)
def test_faulty_requirements(text, message):
    with pytest.raises(EvaluationError, match=message):
        requirement(text, NAMES)
