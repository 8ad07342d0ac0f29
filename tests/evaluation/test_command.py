import json

import pytest
from helpers import fields, jsonl, run
from typer.testing import CliRunner

from earmark.cli.commands import app
from earmark.evaluation import EvaluationError
from earmark.evaluation.thresholds import Thresholds
from earmark.pipeline.model_folder import BUNDLED


def evaluate(*arguments, stdin=None):
    arguments = ["evaluate", "--threads", "1", "--device", "cpu", *map(str, arguments)]
    return CliRunner().invoke(app, arguments, stdin, catch_exceptions=False)


@pytest.fixture(scope="module")
def calls(labelled_calls, tmp_path_factory):
    path = tmp_path_factory.mktemp("calls") / "calls.jsonl"
    path.write_bytes(jsonl(labelled_calls))
    return path


@pytest.fixture(scope="module")
def one_pass(calls):
    saved = ["--save", calls.with_name("counts.json"), "--report", calls.with_name("report.html")]
    return json.loads(evaluate(calls, "--json", *saved).stdout)


def test_every_output_is_scored(one_pass):
    figures = one_pass["figures"]
    assert (one_pass["utterances"], figures["speech.secrets"], figures["speech.leaks"]) == (
        160,
        40,
        0,
    )
    assert figures["speech.wer"] == pytest.approx(1 / 6)
    assert figures["entities.person.f1"] > 0.8
    assert figures["speech.call_value_accuracy"] > 0.8
    assert (figures["intents.refund.fp"], figures["intents.claim.precision"]) == (10, None)
    low, high = one_pass["intervals"]["speech.top_intent"]
    assert low < figures["speech.top_intent"] == 0.75 < high


def test_jobs_give_what_one_pass_gives(calls, one_pass, tmp_path):
    report = tmp_path / "report.html"
    result = run("evaluate", calls, "--json", "--jobs", "2", "--device", "cpu", "--report", report)
    assert json.loads(result.stdout) == one_pass
    assert report.read_text() == calls.with_name("report.html").read_text()


def test_partitions_merge_to_what_one_pass_gives(calls, one_pass, tmp_path):
    for part in "12":
        result = evaluate(calls, "--partition", f"{part}/2", "--save", tmp_path / part)
        assert "only some partitions" in result.stderr
    assert (
        json.loads(evaluate("--merge", tmp_path / "2", tmp_path / "1", "--json").stdout) == one_pass
    )
    assert "lopez" not in (tmp_path / "1").read_text() + (tmp_path / "2").read_text()


def test_requirements_set_the_exit_status():
    stdin = jsonl([fields("a b", truth={"text": "a c"})])
    assert evaluate("-", "--require", "speech.wer<=0.5", stdin=stdin).exit_code == 0
    result = evaluate(
        "-", "--require", "speech.wer<0.5", "--require", "speech.leaks==0", stdin=stdin
    )
    assert result.exit_code == 1
    assert result.stderr.splitlines() == [
        "not met: speech.wer<0.5: it is 0.5",
        "not met: speech.leaks==0: the labels do not define it",
    ]


@pytest.mark.usefixtures("one_pass")
def test_a_baseline_shows_the_class_that_got_worse(calls, tmp_path):
    Thresholds(BUNDLED, None).write(tmp_path / "deaf", {"person": -100})
    options = [calls, "--model", tmp_path / "deaf", "--require", "baseline.worse==0", "--baseline"]
    result = evaluate(*options, "bundled")
    rows = {line.split()[0]: line for line in result.stdout.splitlines() if line.strip()}
    assert result.exit_code == 1
    assert "worse" in rows["entities.person.f1"]
    assert "within noise" in rows["intents.refund.f1"]
    assert evaluate(*options, calls.with_name("counts.json")).stdout == result.stdout


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--require", "entities.pearson.f1>0"], "`entities.pearson.f1` is no figure"),
        (["--partition", "3/2"], "I from 1 to N"),
        (["--report", "CALLS"], "would be overwritten"),
        (["--tune", "CALLS"], "already exists"),
        (["--merge"], "no file of counts"),
        (["--feedback", "labels"], "takes no FILE"),
    ],
)
def test_mistakes_are_named_before_any_work(calls, options, message):
    with pytest.raises(EvaluationError, match=message):
        evaluate(calls, *(calls if each == "CALLS" else each for each in options))


def test_an_escape_in_a_label_does_not_reach_the_terminal():
    result = run("evaluate", "-", stdin=jsonl([fields("a", truth={"intents": ["\x1b[2Jx"]})]))
    assert (result.returncode, result.stdout) == (1, b"")
    assert b"line 1: a label is no known intent" in result.stderr
    assert b"\x1b" not in result.stderr


def test_a_recognisers_messages_can_be_labelled(tmp_path):
    path, truth = tmp_path / "call.jsonl", {"truth": {"text": "no thank you all"}}
    path.write_bytes(
        jsonl([{"text": "hello"}, {"partial": "no"}, {"text": "no thank you"} | truth])
    )
    found = json.loads(evaluate(path, "--from", "vosk", "--json").stdout)
    assert (found["utterances"], found["figures"]["speech.wer"]) == (1, 0.25)

    path.write_bytes(jsonl([{"text": "no"} | truth, {"partial": "no"} | truth]))
    result = run("evaluate", path, "--from", "vosk")
    assert (result.returncode, result.stdout) == (1, b"")
    assert b"line 2: `truth` labels one final, and this message gives 0" in result.stderr
