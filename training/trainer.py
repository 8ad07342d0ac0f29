"""The training loop. The language model learns words first, then intents and slots as well."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from random import Random
from time import monotonic
from typing import Protocol, TypeVar

import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel

from earmark.pipeline.network import Network
from earmark.pipeline.vocabulary import Vocabulary
from earmark.training.examples import Example, Lesson
from earmark.training.language_task import LanguageTask
from earmark.training.precision import fastest_precision
from earmark.training.tagging_task import Reading, TaggingTask
from earmark.training.task_weights import CHECKS, TaskWeights

T = TypeVar("T")

_SECONDS_PER_CHECKPOINT = 30
_LANGUAGE_ONLY_SHARE = 0.2
_MEANING_WEIGHT = 6.0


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
    tie_weight: float = 0.5
    multi_task: bool = True

    def rate_factor(self, step: int) -> float:
        """Warm up, hold, then fall to zero over the last two thirds."""
        return min((step + 1) / min(60, self.steps / 5), 1.0, 1.5 * (1 - step / self.steps))


def _fill(tokens: int, draw: Callable[[], T], size: Callable[[T], int]) -> list[T]:
    drawn = []
    while tokens > 0:
        if taken := size(item := draw()):
            drawn.append(item)
        tokens -= taken
    return drawn


class Trainer:
    """`types` has the descriptions of the model's own types."""

    def __init__(
        self,
        network: Network,
        vocabulary: Vocabulary,
        types: Mapping[str, str],
        data: Data,
        plan: Plan,
    ) -> None:
        torch.manual_seed(plan.seed)
        self._network, self._data, self._plan = network, data, plan
        self._tagging = TaggingTask(network, vocabulary, types)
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
        self._optimizer = torch.optim.AdamW(
            [{"params": module.parameters(), "peak": rate} for module, rate in rates.items()],
            betas=(0.9, 0.98),
            weight_decay=0.02,
            fused=True,
        )

    def run(self, checkpoint: Path) -> Iterator[tuple[int, dict[str, float]]]:
        """Trains from the checkpoint, if there is one, giving the steps done and their losses."""
        first = self._resume(checkpoint) if checkpoint.exists() else 0
        plan, saved = self._plan, monotonic()
        # Two tasks side by side use two cores better than one task spread over both. On short
        # turns, a CPU's fused attention takes longer than all the matrices do.
        torch.set_num_threads(max((os.cpu_count() or 1) // (2 if plan.tagging_tokens else 1), 1))
        beside = ThreadPoolExecutor(1, initializer=torch.set_flush_denormal, initargs=(True,))
        with beside, sdpa_kernel(SDPBackend.MATH):
            upcoming = beside.submit(self._lessons, first)
            for step in range(first, plan.steps):
                lessons = upcoming.result()
                language = beside.submit(self._learn_language, step)
                upcoming = beside.submit(self._lessons, step + 1)
                losses = self._learn_tagging(lessons, step) | language.result()
                self._update(step)
                if monotonic() - saved > _SECONDS_PER_CHECKPOINT or step + 1 == plan.steps:
                    self._save(checkpoint, step + 1)
                    saved = monotonic()
                yield step + 1, losses

    def _random(self, step: int, task: str) -> Random:
        """A seed for each step lets a resumed run draw what an unbroken one would have."""
        return Random(f"{self._plan.seed}/{step}/{task}")

    def _update(self, step: int) -> None:
        torch.nn.utils.clip_grad_norm_(self._modules.parameters(), 4.0)
        for group in self._optimizer.param_groups:
            group["lr"] = group["peak"] * self._plan.rate_factor(step)
        self._optimizer.step()
        self._optimizer.zero_grad()

    def _learn_language(self, step: int) -> dict[str, float]:
        plan, random = self._plan, self._random(step, "language")
        if not plan.language_tokens:
            return {}
        sentences = _fill(
            plan.language_tokens,
            lambda: self._language.sentence(self._data.sentence(random)),
            lambda each: len(each.tree.pieces),
        )
        with fastest_precision(self._network.device):
            losses = self._language.losses(self._network, sentences)
        first_joint = int(plan.steps * _LANGUAGE_ONLY_SHARE)
        if step < first_joint or not plan.multi_task:
            return _descend(losses, {"language": 1 / 3})
        found = _descend(losses, self.task_weights.weights)
        self.task_weights.record(found)
        if (step + 1 - first_joint) % max((plan.steps - first_joint) // CHECKS, 1) == 0:
            self.task_weights.check()
        return found

    def _lessons(self, step: int) -> list[tuple[Lesson, list[Reading]]]:
        random = self._random(step, "tagging")

        def draw() -> tuple[Lesson, list[Reading]]:
            lesson = self._data.lesson(random)
            return lesson, self._tagging.readings(lesson, random)

        lessons = _fill(
            self._plan.tagging_tokens,
            draw,
            lambda lesson: sum(len(each.passage.tokens.pieces) for each in lesson[1]),
        )
        with fastest_precision(self._network.device):
            self._tagging.prepare([lesson for lesson, _ in lessons])
        return lessons

    def _learn_tagging(
        self, lessons: list[tuple[Lesson, list[Reading]]], step: int
    ) -> dict[str, float]:
        if not lessons:
            return {}
        with fastest_precision(self._network.device):
            losses = self._tagging.losses(lessons, step)
        weights = {"triplet": 1.0, "ties": self._plan.tie_weight, "meaning": _MEANING_WEIGHT}
        return _descend(losses, weights)

    def _save(self, checkpoint: Path, step: int) -> None:
        state = {
            "step": step,
            "modules": self._modules.state_dict(),
            "optimizer": self._optimizer.state_dict(),
            "task_weights": asdict(self.task_weights),
        }
        unfinished = checkpoint.with_suffix(".unfinished")
        torch.save(state, unfinished)
        unfinished.replace(checkpoint)

    def _resume(self, checkpoint: Path) -> int:
        state = torch.load(checkpoint, map_location="cpu", weights_only=True)
        self._modules.load_state_dict(state["modules"])
        self._optimizer.load_state_dict(state["optimizer"])
        self.task_weights = replace(self.task_weights, **state["task_weights"])
        return int(state["step"])


def _descend(losses: Mapping[str, Tensor], weights: Mapping[str, float]) -> dict[str, float]:
    torch.autograd.backward(torch.stack([losses[n] * w for n, w in weights.items()]).sum())
    return {name: losses[name].item() for name in weights}
