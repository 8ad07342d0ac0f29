from copy import deepcopy
from random import Random

import pytest
import torch

from earmark.pipeline.model_folder import BUNDLED, VOCABULARY, Shape
from earmark.pipeline.network import Network
from earmark.pipeline.vocabulary import Vocabulary
from earmark.training.examples import Example, Lesson, Transcript
from earmark.training.muon import Muon
from earmark.training.pruning import narrower, shallower
from earmark.training.ranges import set_ranges
from earmark.training.trainer import Plan, Trainer
from earmark.training.typical import typical

WORDS = Vocabulary(BUNDLED / VOCABULARY)
SHAPE = Shape(30522, 32, 24, heads=3, layers=3, space=16, classes=8, activation="relu")


class Babble:
    intents = ()

    def sentence(self, random):
        return Example(self.lesson(random).transcripts[0])

    def lesson(self, random):
        return Lesson([Transcript([str(random.randrange(300)) for _ in range(6)])])


def error(small, large):
    ((batch, *_),) = typical(Babble(), WORDS, 40, Random(1)).passages
    return (small.states(batch) - large.states(batch)).square().mean().item()


@pytest.fixture
def large():
    torch.manual_seed(0)
    return Network(SHAPE).requires_grad_(False)


def test_narrowing_finds_the_heads_and_neurons_that_matter(large):
    for layer in large.encoder.layers:
        layer.attention_out.weight[:, 32:64] = 0
        layer.contract.weight[:, ::2] = 0
    sample = typical(Babble(), WORDS, 300, Random(0))
    enough, too_few = (narrower(large, *sizes, sample) for sizes in ((2, 12), (1, 6)))
    assert error(enough, large) < error(too_few, large) / 20


def test_a_layer_that_only_rescales_is_dropped_at_no_loss(large):
    idle = large.encoder.layers[1]
    for each in (*idle.attention_out.parameters(), *idle.contract.parameters()):
        each.zero_()
    idle.norm.weight.uniform_(0.5, 2)
    small = shallower(large, (0, 2), typical(Babble(), WORDS, 100, Random(0)))
    assert len(small.encoder.layers) == 2
    assert error(small, large) < 1e-6


def test_a_small_network_comes_nearer_to_the_large_one(large, tmp_path):
    small = shallower(large, (0,), typical(Babble(), WORDS, 100, Random(0)))
    before = error(small, large)
    plan = Plan(40, language_tokens=0, tagging_tokens=200, matrix_rate=2e-2)
    list(Trainer(small, WORDS, {"person": "a name"}, Babble(), plan, large).run(tmp_path / "state"))
    assert error(small, large) < 0.8 * before


def test_setting_ranges_fits_attention_into_its_own_and_changes_no_state(large):
    sample, ranged = typical(Babble(), WORDS, 100, Random(0)), deepcopy(large)
    set_ranges(ranged, sample)
    assert error(ranged, large) < 1e-10
    seen, out = [], ranged.encoder.layers[0].attention_out
    out.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0].abs().max()))
    for batch, *_ in sample.passages:
        ranged.states(batch)
    assert (out.input_range == 1).all()
    assert 0.5 < max(seen) < 1


def test_muon_steps_as_far_in_weak_directions_as_in_strong_ones():
    matrix = torch.nn.Parameter(torch.zeros(3, 2))
    matrix.grad = torch.tensor([[20.0, 0], [0, -1], [0, 0]])
    Muon([{"params": [matrix], "lr": 1.0}]).step()
    assert 0.5 < matrix[1, 1] / -matrix[0, 0] < 2
