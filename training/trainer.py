"""The training loop. The language model learns words first, then intents and slots as well."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from random import Random
from time import monotonic
from typing import Protocol

import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader

from earmark.pipeline.network import Network
from earmark.pipeline.vocabulary import Vocabulary
from earmark.training.distilling import DistillingTask
from earmark.training.examples import Example, Lesson
from earmark.training.hardware import fastest_attention, fastest_precision, token_budget
from earmark.training.language_task import LanguageStep, LanguageTask, language_step
from earmark.training.muon import Muon
from earmark.training.readings import Readings, TaggingStep
from earmark.training.tagging_task import Prepared, TaggingTask
from earmark.training.task_weights import CHECKS, TaskWeights
from earmark.training.teacher import Teacher

_SECONDS_PER_CHECKPOINT = 30
_LANGUAGE_ONLY_SHARE = 0.2


class Data(Protocol):
    @property
    def intents(self) -> Sequence[str]: ...

    def sentence(self, random: Random) -> Example: ...

    def lesson(self, random: Random) -> Lesson: ...


@dataclass(frozen=True)
class Plan:
    """A task with no tokens is left out, and so is a part with no learning rate."""

    steps: int
    seed: int = 0
    language_tokens: int = 700
    tagging_tokens: int = 1200
    encoder_rate: float = 1.5e-4
    tagger_rate: float = 8e-4
    language_rate: float = 1e-3
    matrix_rate: float = 0.0  # above 0, the layers' matrices learn by Muon, at this rate
    tie_weight: float = 0.5
    multi_task: bool = True

    def rate_factor(self, step: int) -> float:
        """Warm up, hold, then fall to zero over the last two thirds."""
        return min((step + 1) / min(60, self.steps / 5), 1.0, 1.5 * (1 - step / self.steps))


def _fill[T](tokens: int, draw: Callable[[], T], size: Callable[[T], int]) -> list[T]:
    drawn = []
    while tokens > 0:
        if taken := size(item := draw()):
            drawn.append(item)
        tokens -= taken
    return drawn


class Trainer:
    """`types` has the descriptions of the model's own types.

    Given a `larger` network, the tagger is distilled from it.
    """

    def __init__(
        self,
        network: Network,
        vocabulary: Vocabulary,
        types: Mapping[str, str],
        data: Data,
        plan: Plan,
        larger: Network | None = None,
    ) -> None:
        torch.manual_seed(plan.seed)
        self._network, self._data, self._plan = network, data, plan
        self._device, self._readings = network.device, Readings(vocabulary, types)
        self._tagging = (DistillingTask if larger else TaggingTask)(
            network, vocabulary, types, Teacher(larger or network, vocabulary)
        )
        self._language = LanguageTask(network.shape.width, vocabulary, data.intents, list(types))
        self._modules = nn.ModuleList([network, self._language.to(network.device)])
        self.task_weights = TaskWeights()
        rates = {
            network.encoder: plan.encoder_rate,
            network.tagger: plan.tagger_rate,
            network.language_model: plan.language_rate,
            self._language: plan.language_rate,
        }
        for module, rate in rates.items():
            module.requires_grad_(rate > 0)
        # Frozen embeddings keep a word that training never shows beside its neighbours.
        network.encoder.pieces.requires_grad_(False)
        layers = nn.ModuleList([network.encoder.layers, network.language_model.layers])
        matrices = [each for each in layers.parameters() if each.ndim == 2 and plan.matrix_rate]
        taken = set(matrices)
        others = [
            {"params": [each for each in module.parameters() if each not in taken], "peak": rate}
            for module, rate in rates.items()
        ]
        self._optimizers = [
            torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.02, fused=True),
            Muon([{"params": matrices, "peak": plan.matrix_rate}]),
        ]

    def run(self, checkpoint: Path, workers: int = 0) -> Iterator[tuple[int, dict[str, float]]]:
        """Trains from the checkpoint, if there is one, giving the steps done and their losses.

        A GPU learns from a step sooner than one process can draw it, so `workers` can do that.
        """
        first = self._resume(checkpoint) if checkpoint.exists() else 0
        plan, saved = self._plan, monotonic()
        steps: DataLoader[int] = DataLoader(
            range(first, plan.steps),  # type: ignore[arg-type]
            batch_size=None,
            collate_fn=self._draw,  # type: ignore[arg-type]
            num_workers=workers,
            multiprocessing_context="fork" if workers else None,
        )
        drawn = map(self._prepare, steps)
        # Two tasks side by side use two cores better than one task spread over both.
        cores = (os.cpu_count() or 1) - workers
        torch.set_num_threads(max(cores // (2 if plan.tagging_tokens else 1), 1))
        beside = ThreadPoolExecutor(1, initializer=torch.set_flush_denormal, initargs=(True,))
        with beside, fastest_attention(self._device):
            upcoming = beside.submit(next, drawn)
            for step in range(first, plan.steps):
                sentences, lessons = upcoming.result()
                language = beside.submit(self._learn_language, sentences, step)
                upcoming = beside.submit(next, drawn)
                losses = self._learn_tagging(lessons, step) | language.result()
                self._update(step)
                if monotonic() - saved > _SECONDS_PER_CHECKPOINT or step + 1 == plan.steps:
                    self._save(checkpoint, step + 1)
                    saved = monotonic()
                yield step + 1, losses

    def _draw(self, step: int) -> tuple[LanguageStep, TaggingStep]:
        # A seed for each step lets a resumed run draw what an unbroken one would have.
        plan, random = self._plan, Random(f"{self._plan.seed}/{step}")
        sentences = _fill(
            plan.language_tokens,
            lambda: self._language.sentence(self._data.sentence(random)),
            lambda each: len(each.tree.pieces),
        )
        lessons = _fill(
            plan.tagging_tokens,
            lambda: self._readings.of(self._data.lesson(random), random),
            lambda readings: sum(len(each.passage.tokens.pieces) for each in readings),
        )
        budget = token_budget(self._device)
        return language_step(sentences, 2 * budget), self._readings.step(lessons, budget)

    def _prepare(
        self, drawn: tuple[LanguageStep, TaggingStep]
    ) -> tuple[LanguageStep, Prepared | None]:
        sentences, lessons = drawn
        with fastest_precision(self._device):
            return sentences, self._tagging.prepare(lessons) if lessons.groups else None

    def _update(self, step: int) -> None:
        torch.nn.utils.clip_grad_norm_(self._modules.parameters(), 4.0)
        for optimizer in self._optimizers:
            for group in optimizer.param_groups:
                group["lr"] = group["peak"] * self._plan.rate_factor(step)
            optimizer.step()
            optimizer.zero_grad()

    def _learn_language(self, sentences: LanguageStep, step: int) -> dict[str, float]:
        plan = self._plan
        if not sentences.groups:
            return {}
        with fastest_precision(self._device):
            losses = self._language.losses(self._network, sentences)
        first_joint = int(plan.steps * _LANGUAGE_ONLY_SHARE)
        if step < first_joint or not plan.multi_task:
            return _descend(losses, {"language": 1 / 3})
        found = _descend(losses, self.task_weights.weights)
        self.task_weights.record(found)
        if (step + 1 - first_joint) % max((plan.steps - first_joint) // CHECKS, 1) == 0:
            self.task_weights.check()
        return found

    def _learn_tagging(self, prepared: Prepared | None, step: int) -> dict[str, float]:
        if not prepared:
            return {}
        with fastest_precision(self._device):
            losses = self._tagging.losses(prepared, step)
        return _descend(losses, {**self._tagging.weights, "ties": self._plan.tie_weight})

    def _save(self, checkpoint: Path, step: int) -> None:
        state = {
            "step": step,
            "modules": self._modules.state_dict(),
            "optimizers": [each.state_dict() for each in self._optimizers],
            "task_weights": asdict(self.task_weights),
        }
        unfinished = checkpoint.with_suffix(".unfinished")
        torch.save(state, unfinished)
        unfinished.replace(checkpoint)

    def _resume(self, checkpoint: Path) -> int:
        state = torch.load(checkpoint, map_location="cpu", weights_only=True)
        self._modules.load_state_dict(state["modules"])
        for optimizer, stored in zip(self._optimizers, state["optimizers"], strict=True):
            optimizer.load_state_dict(stored)
        self.task_weights = replace(self.task_weights, **state["task_weights"])
        return int(state["step"])


def _descend(losses: Mapping[str, Tensor], weights: Mapping[str, float]) -> dict[str, float]:
    torch.autograd.backward(torch.stack([losses[n] * w for n, w in weights.items()]).sum())
    return {name: losses[name].item() for name in weights}
