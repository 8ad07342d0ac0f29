import re
from random import Random

import msgspec
import pytest
from helpers import event, fields, jsonl, run

from earmark.pipeline import Enricher
from earmark.pipeline.entity_types import SECRET_TYPES
from earmark.pipeline.model_folder import BUNDLED, ModelFolder
from earmark.schemas.labelled import LabelledEvent
from earmark.training.adaptation import Job, adapt
from earmark.training.own_calls import plain_events, turns

FRAMES = ["i want the {} tariff", "put me on {} please", "how much is {}", "is {} any cheaper"]
PIN = "my pin is 4821"
TARIFFS = {"zorblax": "sore backs", "quillet": "kill it", "fennix": "phoenix"}


def request(number, random):
    frame, name = random.choice(FRAMES), random.choice(list(TARIFFS))
    text, start = frame.format(name), frame.index("{")
    truth = {
        "text": text,
        "text_entities": [{"type": "tariff", "start": start, "end": start + len(name)}],
        "intents": ["ask_price" if "{} p" not in frame and "want" not in frame else "switch"],
    }
    return fields(frame.format(TARIFFS[name]), text, call=f"c{number // 2}", utterance=number) | {
        "truth": truth
    }


def test_a_killed_run_resumes_and_learns_words_types_and_intents(tmp_path, monkeypatch):
    random, out = Random(0), tmp_path / "model"
    (tmp_path / "events").write_bytes(jsonl(request(number, random) for number in range(120)))
    (tmp_path / "types").write_text("tariff: {description: the name of a tariff}")
    job = Job(out, BUNDLED, events=tmp_path / "events", types=tmp_path / "types", steps=14)
    steps = []

    def progress(stage, done=0, total=1):
        steps.append(done)
        if done == 2:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr("earmark.training.trainer._SECONDS_PER_CHECKPOINT", 0)
        adapt(job, progress)
    assert not out.exists()
    figures = adapt(job, progress)
    assert [step for step in steps if step] == list(range(1, 15))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["events", "model", "types"]
    assert figures["word error rate"][0] > 10 > figures["word error rate"][1]
    assert figures["entity F1"][1] > figures["entity F1"][0]

    # Every list was brief and unscored, so the other kinds keep their weights.
    before, after = (ModelFolder(each).settings.own for each in (BUNDLED, out))
    assert (after.scored, after.ranked) == (before.scored, before.ranked)
    assert after.brief.recogniser < before.brief.recogniser

    asked, paid = Enricher(out).enrich(
        [event(*(FRAMES[0].format(name) for name in ("phoenix", "fennix"))), event(PIN, call="d")]
    )
    # The labels say nothing of the built-in types, which may overlap this one.
    assert [each.text for each in asked.entities if each.type == "tariff"] == ["fennix"]
    assert {each.text for each in asked.entities} == {"fennix"}
    assert asked.intents[0].name == "switch"
    assert paid.text == "my pin is [pin]"


def test_the_command_learns_from_plain_text(tmp_path):
    lines = [frame.format(name) for frame in FRAMES for name in TARIFFS] * 5
    (tmp_path / "text").write_bytes("\r\n\r\n".join(lines).encode("utf-8-sig"))
    result = run("train", "--text", tmp_path / "text", "--out", tmp_path / "model", "--steps", 15)
    assert b"Training: step 15 of 15" in result.stderr
    before, after = re.search(rb"perplexity +(\S+) +(\S+)", result.stdout).groups()
    assert float(after) < float(before) / 3
    assert Enricher(tmp_path / "model").config != Enricher().config


def labelled(heard, **truth):
    return fields(heard) | {"truth": truth}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (jsonl([labelled("hi", text="hi")]) + b"{", "line 2: the JSON is cut off"),
        (jsonl([labelled("hi", entities=[{"type": "toy", "value": "x"}])]), "line 1: `toy` is no"),
        (jsonl([labelled("hi", entities=[{"type": "pin", "start": 1, "end": 5}])]), "no span"),
        (jsonl([labelled("hi", intents="greet")]), "line 1: .*truth.intents"),
        (jsonl([fields("hi")]), "no final event with a `truth`"),
        (b"\n", "is empty"),
    ],
)
def test_a_faulty_file_stops_the_work_before_it_starts(tmp_path, content, cause):
    (tmp_path / "events").write_bytes(content)
    with pytest.raises(Exception, match=cause):
        adapt(Job(tmp_path / "model", BUNDLED, events=tmp_path / "events"), pytest.fail)
    assert [path.name for path in tmp_path.iterdir()] == ["events"]


def test_no_secret_reaches_the_trainer(enricher):
    password = [{"type": "password", "start": 11, "end": 20}]
    calls = [
        fields("and the code on the back", speaker="agent"),
        fields("its 7391", "it's 7391", utterance=1) | {"truth": {"text": "seven three nine one"}},
        labelled("the word is", text="my word is swordfish", text_entities=password)
        | {"call_id": "d"},
        fields("thanks a lot", "tanks a lot", call="e") | {"truth": {"text": "thanks a lot"}},
    ]
    events = plain_events(["card number please", "4929 8812", "5561 0374"])
    events += msgspec.convert(calls, list[LabelledEvent])
    found = turns(events, enricher, {*SECRET_TYPES, "password"}, Random(0))
    assert not re.search(r"4929|8812|5561|0374|7391|swordfish|seven', 'three', 'nine", repr(found))
    assert found[-2].said.words[:3] == ["my", "word", "is"]
    assert found[-1].candidates.words[1] == ("tanks", "a", "lot")
