"""The stages of training the bundled network: a large one first, then a small one from it."""

import logging
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import torch

from earmark.pipeline.entity_types import DESCRIPTIONS
from earmark.pipeline.network import Network
from earmark.pipeline.type_vectors import described
from earmark.pipeline.vocabulary import SEP, Vocabulary
from earmark.training.hardware import drawing_workers
from earmark.training.pretrained import pretrained_network
from earmark.training.pruning import narrower, shallower
from earmark.training.ranges import set_ranges
from earmark.training.trainer import Data, Plan, Trainer
from earmark.training.typical import typical

_HEADS, _NEURONS, _LAYERS = 8, 512, (0, 2, 4, 5)
# A narrowed network recovers a little before it loses layers as well.
_NARROW_SHARE = 0.04
_DISTILLING_TIES = 0.2  # of their usual weight, as the labels count for less
_SENTENCES_COUNTED = 100_000
_LESSONS_MEASURED = 2500
_STEPS_PER_LINE = 50
_TYPES = {name: described(name, text) for name, text in DESCRIPTIONS.items()}

log = logging.getLogger("earmark")


@dataclass(frozen=True)
class Recipe:
    """`large` is the first stage's plan, which the later ones take their seeds and parts from."""

    large: Plan
    distilling_steps: int

    def distilling(self, share: float, seed: int) -> Plan:
        return replace(
            self.large,
            steps=max(round(share * self.distilling_steps), 1),
            seed=self.large.seed + seed,
            language_tokens=1500,
            tagging_tokens=3000,
            matrix_rate=1.6e-3,
            encoder_rate=4e-4,
            tagger_rate=3e-4,
            language_rate=5e-4,
            tie_weight=self.large.tie_weight * _DISTILLING_TIES,
        )


def trained_network(
    recipe: Recipe, data: Data, vocabulary: Vocabulary, work: Path, device: str
) -> Network:
    """`work` keeps each stage's checkpoint, from which a second call goes on."""

    def train(stage: str, network: Network, plan: Plan, larger: Network | None = None) -> None:
        teacher = larger and larger.to(device)
        trainer = Trainer(network.to(device), vocabulary, _TYPES, data, plan, teacher)
        for step, losses in trainer.run(work / f"{stage}.pt", drawing_workers(network.device)):
            if step % _STEPS_PER_LINE == 0:
                rounded = {name: round(loss, 3) for name, loss in losses.items()}
                log.info("%s step %d: %s", stage, step, rounded)
        network.cpu()

    random = Random(recipe.large.seed)
    sentences = (data.sentence(random).transcript.words for _ in range(_SENTENCES_COUNTED))
    pieces = [piece for words in sentences for piece in (*vocabulary.pieces(words), SEP)]
    sample = typical(data, vocabulary, _LESSONS_MEASURED, random)
    large = pretrained_network(torch.tensor(pieces))
    train("large", large, recipe.large)
    network = narrower(large, _HEADS, _NEURONS, sample)
    train("narrow", network, recipe.distilling(_NARROW_SHARE, seed=1), large)
    network = shallower(network, _LAYERS, sample)
    train("small", network, recipe.distilling(1 - _NARROW_SHARE, seed=2), large)
    set_ranges(network, sample)
    return network
