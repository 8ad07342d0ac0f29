"""`stored/model-1` is a tiny model in format 1, as the release that had that format wrote it."""

import pytest
from helpers import ROOT, event, reweighted_model

from earmark.pipeline import Enricher, reading
from earmark.pipeline.backends.pytorch import TorchBackend
from earmark.pipeline.model_folder import BUNDLED, FORMAT_VERSION, ModelFolder
from earmark.training.adaptation import Job, adapt

FORMAT_1 = ROOT / "tests/stored/model-1"


def assert_it_answers_as_it_did(folder):
    events = [event("hello ann"), event("he went comb", "he went home", call="d")]
    greeting, rescored = Enricher(folder).enrich(events)
    (name,) = greeting.entities
    assert (name.type, name.value) == ("person", "Ann")
    assert name.confidence == pytest.approx(0.837, abs=0.01)
    assert greeting.intents[0].name == "greeting"
    assert (rescored.rank, rescored.entities) == (1, [])


def test_format_1_runs_on_the_cpu():
    assert ModelFolder(FORMAT_1).settings.version == 1
    assert_it_answers_as_it_did(FORMAT_1)


def test_format_1_runs_in_torch(monkeypatch):
    monkeypatch.setattr(reading, "open_backend", lambda folder, *_: TorchBackend(folder, "cpu", 1))
    assert_it_answers_as_it_did(FORMAT_1)


def test_format_2_needs_no_weights_for_dissent_or_for_brief_lists(tmp_path):
    only_the_rank = {"ranked": {"recogniser": 1.0, "learnt": 0.0}}
    folder = reweighted_model(tmp_path, only_the_rank)
    events = [event("i want to pay my bell", "i want to pay my bill")]
    assert [Enricher(each).enrich(events)[0].rank for each in (folder, BUNDLED)] == [0, 1]


def test_training_from_format_1_writes_the_current_format(tmp_path):
    (tmp_path / "text").write_text("he went home\n" * 20)
    adapt(Job(tmp_path / "model", FORMAT_1, text=tmp_path / "text", steps=1), lambda *_: None)
    assert ModelFolder(tmp_path / "model").settings.version == FORMAT_VERSION
    assert_it_answers_as_it_did(tmp_path / "model")
