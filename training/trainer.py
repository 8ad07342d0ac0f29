"""The training loop: the language model alone at first, then together with the tagger."""

import logging
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Protocol, TypeVar

import torch
from torch import Tensor
from torch.nn.functional import dropout, normalize

from earmark.pipeline.entity_types import DESCRIPTIONS
from earmark.pipeline.network import Network, on_device
from earmark.pipeline.spans import pack_passages, passage
from earmark.pipeline.vocabulary import Vocabulary
from earmark.schemas.words import split_words
from earmark.training import losses
from earmark.training.examples import Example
from earmark.training.mixture import Lesson

log = logging.getLogger(__name__)
T = TypeVar("T")

_TAGGING_WEIGHT = 0.6
_TYING_WEIGHT = 0.5
_STEPS_PER_DESCRIPTION_REFRESH = 8
_STEPS_PER_CHECKPOINT = 100


class Data(Protocol):
    def sentence(self, random: Random) -> Example: ...

    def lesson(self, random: Random) -> Lesson: ...


@dataclass(frozen=True)
class Plan:
    steps: int
    seed: int = 0
    language_only_steps: int = 150
    language_tokens: int = 560
    tagging_tokens: int = 800
    encoder_rate: float = 2e-4
    head_rate: float = 1e-3

    def rate_factor(self, step: int) -> float:
        """Warm up, hold, then fall to zero over the second half."""
        return min((step + 1) / 60, 1.0, 2 * (1 - step / self.steps))


def _fill(tokens: int, draw: Callable[[], T], size: Callable[[T], int]) -> list[T]:
    drawn = []
    while tokens > 0:
        drawn.append(draw())
        tokens -= size(drawn[-1])
    return drawn


class Trainer:
    def __init__(self, network: Network, vocabulary: Vocabulary, data: Data, plan: Plan) -> None:
        self._network, self._vocabulary, self._data, self._plan = network, vocabulary, data, plan
        # Frozen embeddings keep a word that training never shows beside its neighbours.
        network.encoder.pieces.requires_grad_(False)
        groups: dict[float, list[Tensor]] = {plan.encoder_rate: [], plan.head_rate: []}
        for name, parameter in network.named_parameters():
            pretrained = (
                name.startswith(("encoder", "language_model.classes")) and "cue" not in name
            )
            if parameter.requires_grad:
                groups[plan.encoder_rate if pretrained else plan.head_rate].append(parameter)
        self._optimizer = torch.optim.AdamW(
            [{"params": group, "peak": rate} for rate, group in groups.items()],
            betas=(0.9, 0.98),
            weight_decay=0.02,
            fused=True,
        )
        self._descriptions = torch.empty(0)

    def run(self, checkpoint: Path) -> None:
        """Trains to the end of the plan, from the checkpoint if there is one."""
        first = self._resume(checkpoint) if checkpoint.exists() else 0
        recent: dict[str, list[float]] = defaultdict(list)
        started = time.monotonic()
        for step in range(first, self._plan.steps):
            for name, loss in self._step(step).items():
                recent[name].append(loss)
            if (step + 1) % _STEPS_PER_CHECKPOINT == 0 or step + 1 == self._plan.steps:
                self._save(checkpoint, step + 1)
                means = ", ".join(f"{name} {fmean(each):.3f}" for name, each in recent.items())
                elapsed = time.monotonic() - started
                log.info("step %d of %d, %.0f s: %s", step + 1, self._plan.steps, elapsed, means)
                recent.clear()

    def _step(self, step: int) -> dict[str, float]:
        plan, vocabulary = self._plan, self._vocabulary
        # A seed for each step lets a resumed run draw what an unbroken one would have.
        random = Random(f"{plan.seed}/{step}")
        torch.manual_seed(random.getrandbits(32))
        trees = _fill(
            plan.language_tokens,
            lambda: losses.sentence_tree(vocabulary, self._data.sentence(random)),
            lambda tree: len(tree.pieces),
        )
        found = {"language": losses.language_loss(self._network, trees)}
        total = found["language"]
        if step >= plan.language_only_steps:
            lessons = _fill(
                plan.tagging_tokens,
                lambda: losses.readings(vocabulary, self._data.lesson(random)),
                lambda lesson: sum(len(each.passage.tokens.pieces) for each in lesson),
            )
            triplet, tying = losses.tagging_losses(self._network, lessons, self._types(step))
            found |= {"triplet": triplet, "tying": tying}
            total = total + _TAGGING_WEIGHT * (triplet + _TYING_WEIGHT * tying)
        torch.autograd.backward(total)
        torch.nn.utils.clip_grad_norm_(self._network.parameters(), 2.0)
        for group in self._optimizer.param_groups:
            group["lr"] = group["peak"] * plan.rate_factor(step)
        self._optimizer.step()
        self._optimizer.zero_grad()
        return {name: loss.item() for name, loss in found.items()}

    def _types(self, step: int) -> Tensor:
        """Type vectors. Encoding the descriptions at every step would cost a fifth more."""
        network = self._network
        if step % _STEPS_PER_DESCRIPTION_REFRESH == 0 or not len(self._descriptions):
            texts = [passage(self._vocabulary, split_words(text)) for text in DESCRIPTIONS.values()]
            batch, _ = on_device(network.tagger.log_sharpness.device, *pack_passages(texts))
            with torch.no_grad():
                self._descriptions = network.tagger.pooled(network.encoder(batch), batch)
        return normalize(network.tagger.description(dropout(self._descriptions, 0.02)))

    def _save(self, checkpoint: Path, step: int) -> None:
        state = {
            "step": step,
            "network": self._network.state_dict(),
            "optimizer": self._optimizer.state_dict(),
        }
        unfinished = checkpoint.with_suffix(".unfinished")
        torch.save(state, unfinished)
        unfinished.replace(checkpoint)

    def _resume(self, checkpoint: Path) -> int:
        state = torch.load(checkpoint, map_location="cpu", weights_only=True)
        self._network.load_state_dict(state["network"])
        self._optimizer.load_state_dict(state["optimizer"])
        return int(state["step"])
