import pytest
import torch
from helpers import event

from earmark.pipeline import Enricher
from earmark.pipeline.model_folder import BUNDLED, VOCABULARY, Shape
from earmark.pipeline.network import Network
from earmark.pipeline.vocabulary import Vocabulary
from earmark.training import bundled
from earmark.training.examples import Example, from_chunks
from earmark.training.losses import ENTITY, NOT_ENTITY, UNKNOWN, triplet_loss
from earmark.training.mixture import Lesson
from earmark.training.trainer import Plan, Trainer


class Greetings:
    """Two sentences to learn. Drawing fails once `draws` run out, as a kill would."""

    def __init__(self, draws=float("inf")):
        self.draws = draws

    def sentence(self, random):
        if (draws := self.draws - 1) < 0:
            raise KeyboardInterrupt
        self.draws = draws
        return Example(self.lesson(random).transcripts[0])

    def lesson(self, random):
        name = random.choice([("ann", "person"), ("there", None)])
        return Lesson([from_chunks([("hello", None), name])] * 2, (), frozenset())


def train(data, checkpoint):
    torch.manual_seed(0)
    shape = Shape(vocabulary=30522, width=32, inner_width=32, heads=2, layers=1, classes=8)
    network, vocabulary = Network(shape), Vocabulary(BUNDLED / VOCABULARY)
    plan = Plan(150, language_only_steps=0, language_tokens=3, tagging_tokens=30, head_rate=3e-3)
    Trainer(network, vocabulary, data, plan).run(checkpoint)
    return network, vocabulary


def test_what_training_learns_reaches_the_exported_model(corpora, tmp_path):
    network, vocabulary = train(Greetings(), tmp_path / "checkpoint")
    lists = list(bundled.Mixture(corpora).held_out_lists)
    bundled.save_model(tmp_path / "model", network, vocabulary, lists)
    named, unnamed = Enricher(tmp_path / "model").enrich(
        [event("hello ann"), event("hello there", utterance=1)]
    )
    assert [(each.type, each.text) for each in named.entities] == [("person", "ann")]
    assert unnamed.entities == []
    assert b"site-packages" not in (tmp_path / "model/tagger.onnx").read_bytes()


def test_a_killed_run_resumes_from_its_checkpoint(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        train(Greetings(draws=120), tmp_path / "checkpoint")
    rest = Greetings(draws=50)
    train(rest, tmp_path / "checkpoint")
    assert rest.draws == 0


def test_triplets_pull_entities_in_push_others_out_and_leave_the_unknown_alone():
    spans = torch.zeros(3, 1, requires_grad=True)
    triplet_loss(
        spans, torch.zeros(1), torch.tensor([[ENTITY], [NOT_ENTITY], [UNKNOWN]])
    ).backward()
    assert spans.grad.sign().flatten().tolist() == [-1, 1, 0]


def test_the_documented_command_builds_a_model_from_the_pretrained_encoder(
    corpora, tmp_path, monkeypatch
):
    monkeypatch.setattr(bundled, "_SENTENCES_COUNTED", 100)
    bundled.main(corpora, tmp_path / "model", steps=2)
    # The invented lists are all alike, so fitted weights must choose their second entry.
    (answer,) = Enricher(tmp_path / "model").enrich([event("HE WENT COMB", "HE WENT HOME")])
    assert answer.rank == 1
