from random import Random

import pytest
import torch
from helpers import event

from earmark.pipeline.candidates import candidates_of
from earmark.pipeline.model_folder import BUNDLED, VOCABULARY, ModelFolder, Shape
from earmark.pipeline.network import Network
from earmark.pipeline.reading import Reader
from earmark.pipeline.span_labels import ENTITY, NOT_ENTITY, UNKNOWN
from earmark.pipeline.vocabulary import Vocabulary
from earmark.schemas import Hypothesis, HypothesisEvent
from earmark.training import bundled, recipe
from earmark.training.distilling import DistillingTask
from earmark.training.examples import Example, Lesson, Meaning, from_chunks
from earmark.training.readings import Readings
from earmark.training.tagging_task import TaggingTask, triplet_loss
from earmark.training.task_weights import TaskWeights
from earmark.training.teacher import Teacher
from earmark.training.trainer import Plan, Trainer


class Greetings:
    intents = ("greeting",)

    def sentence(self, random):
        return Example(self.lesson(random).transcripts[0], intent="greeting")

    def lesson(self, random):
        name = random.choice([("ann", "person"), ("there", None)])
        return Lesson([from_chunks([("hello", None), name])] * 2)


def tiny_network(seed):
    torch.manual_seed(seed)
    return Network(Shape(30522, 32, 32, heads=2, layers=2, space=16, classes=8))


def trainer():
    plan = Plan(40, language_tokens=9, tagging_tokens=30, tagger_rate=5e-3, language_rate=5e-3)
    vocabulary = Vocabulary(BUNDLED / VOCABULARY)
    return Trainer(tiny_network(0), vocabulary, {"person": "a name"}, Greetings(), plan)


def test_words_are_learnt_first_and_every_loss_falls(tmp_path):
    losses = dict(trainer().run(tmp_path / "checkpoint"))
    assert "intent" not in losses[8]
    for name in ("triplet", "language", "intent", "slot"):
        assert losses[40][name] < losses[9][name]


def test_a_stopped_run_goes_on_as_an_unbroken_one_would(tmp_path, monkeypatch):
    unbroken = dict(trainer().run(tmp_path / "unbroken"))
    with monkeypatch.context() as patch:
        patch.setattr("earmark.training.trainer._SECONDS_PER_CHECKPOINT", 0)
        for step, _ in trainer().run(tmp_path / "stopped"):
            if step == 24:  # where the types' vectors are made afresh in any case
                break
    resumed = dict(trainer().run(tmp_path / "stopped"))
    assert min(resumed) == 25
    assert resumed[40] == pytest.approx(unbroken[40], rel=1e-3, abs=1e-4)


def test_other_processes_draw_the_same_steps(tmp_path):
    alone, helped = (dict(trainer().run(tmp_path / f"{n}", workers=n)) for n in (0, 2))
    assert helped[40] == pytest.approx(alone[40], rel=1e-3, abs=1e-4)


@pytest.mark.parametrize("task", [TaggingTask, DistillingTask])
def test_losses_do_not_depend_on_how_readings_are_grouped(task):
    said = from_chunks([("ask", None), ("ann lee", "person"), ("for", None), ("soup", "dish")])
    heard = from_chunks([("ask", None), ("an lea", "person"), ("for the", None), ("suit", "dish")])
    lessons = [
        Lesson([said, heard], others={"dish": "a food"}, foreign=["a car", "a food"]),
        Lesson([from_chunks([("yes", None)])], meanings=[Meaning(None, "yes", ["sure"])]),
        Lesson([said], meanings=[Meaning((0, 3), "ask ann"), Meaning((3, 5), "soup")]),
    ]
    vocabulary, types = Vocabulary(BUNDLED / VOCABULARY), {"person": "a name"}
    readings, teacher = Readings(vocabulary, types), Teacher(tiny_network(1), vocabulary)
    drawn = [readings.of(each, Random(0)) for each in lessons]
    learner = task(tiny_network(0), vocabulary, types, teacher)
    apart, together = (readings.step(drawn, budget) for budget in (1, 1000))
    assert (len(apart.groups), len(together.groups)) == (4, 1)
    one, other = (
        {name: loss.item() for name, loss in learner.losses(learner.prepare(step), 0).items()}
        for step in (apart, together)
    )
    assert one == pytest.approx(other, rel=1e-4)
    assert all(one.values())


def test_triplets_pull_entities_in_push_others_out_and_leave_the_unknown_alone():
    spans = torch.zeros(3, 1, requires_grad=True)
    labels = torch.tensor([[ENTITY], [NOT_ENTITY], [UNKNOWN]])
    triplet_loss(spans, torch.zeros(1, 1), labels).backward()
    assert spans.grad.sign().flatten().tolist() == [-1, 1, 0]


def test_a_task_that_runs_against_the_language_model_gains_weight_within_bounds():
    weights, history = TaskWeights(), []
    for check in range(50):
        weights.record({"language": 9 - check / 10, "intent": 1 + check, "slot": 60 - check})
        weights.check()
        history.append(dict(weights.weights))
    assert history[8] == pytest.approx(dict.fromkeys(history[8], 1 / 3))
    assert history[9]["intent"] > 0.5
    assert history[-1] == pytest.approx({"language": 0.2, "intent": 0.6, "slot": 0.2}, abs=0.01)


def test_the_documented_command_builds_a_model_from_the_pretrained_encoder(
    corpora, tmp_path, monkeypatch
):
    monkeypatch.setattr(recipe, "_SENTENCES_COUNTED", 100)
    monkeypatch.setattr(recipe, "_LESSONS_MEASURED", 60)
    bundled.main(corpora, tmp_path / "model", steps=2, distilling_steps=2)
    # Each corpus's invented lists are alike, so fitted weights must choose their second entry.
    scored = [Hypothesis("HE WENT COMB", -1.5), Hypothesis("HE WENT HOME", -2.5)]
    events = [
        HypothesisEvent(call_id="scored", utterance_id="1", hypotheses=scored),
        event(*(f"{'AND SO ' * 3}{each.text}" for each in scored), call="ranked"),
        event("pardon", "my name is anne smyth", call="brief"),
    ]
    # Before masking, which keeps the first if a tagger of two steps takes it for a secret.
    reader = Reader(ModelFolder(tmp_path / "model"), "cpu", threads=1)
    readings = reader.read(events, list(map(candidates_of, events)))
    assert [each.rank for each in readings] == [1, 1, 1]
    assert b"site-packages" not in (tmp_path / "model/tagger.onnx").read_bytes()
