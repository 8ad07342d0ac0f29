"""The bidirectional objectives of a small network that learns to answer as a larger one does."""

from collections.abc import Mapping
from typing import ClassVar

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, mse_loss

from earmark.pipeline.network import Network, Vectors
from earmark.training.examples import Lesson
from earmark.training.tagging_task import Group, Step, TaggingTask, Taught, by_lesson
from earmark.training.teacher import meanings

# Softened, the larger network's margins also say which of the rejected spans came close.
_TEMPERATURE = 2.0
# Every reading is scored against this many of the step's other types, whatever lesson has them.
_OTHER_TYPES, _OTHER_TYPE_WEIGHT = 96, 0.3
# The small network will read users' descriptions itself, so it reads this many of those.
_READ_BY_STUDENT = 24


def _margins(network: Network, group: Group, vectors: Vectors, described: Tensor) -> Tensor:
    """[spans, types]: by how much each span is nearer than its `[CLS]`, softened."""
    with torch.autocast(described.device.type, enabled=False):
        types = network.tagger.types(described)
        spans, thresholds = (network.tagger.nearness(each, types) for each in vectors[:2])
        return (spans - thresholds[group.batch.rows[group.spans[0]]]) / _TEMPERATURE


class DistillingTask(TaggingTask):
    """The labels still count. The teacher adds a target wherever they are silent."""

    weights: ClassVar[Mapping[str, float]] = {
        "triplet": 0.5,
        "margins": 0.35,
        "states": 4.0,
        "meaning": 18.0,
    }

    def _texts(self, lesson: Lesson) -> list[str]:
        return [*lesson.others.values(), *lesson.foreign]

    def _described(self, lessons: Taught) -> list[str]:
        """The model's own types, and then some others."""
        others = dict.fromkeys(text for lesson, _ in lessons for text in self._texts(lesson))
        return [*self._types.values(), *list(others)[:_OTHER_TYPES]]

    @torch.no_grad()
    def prepare(self, lessons: Taught) -> Step:
        step, larger = super().prepare(lessons), self._teacher.network
        described = self._teacher.meanings(self._described(lessons))
        targets = []
        for group in step.groups:
            states = larger.states(group.batch)
            vectors = larger.tagger(states, *group[1:])
            odds = _margins(larger, group, vectors, described).sigmoid()
            targets.append((states.float(), vectors.meanings, odds))
        return step._replace(targets=targets)

    def losses(self, step: Step, number: int) -> dict[str, Tensor]:
        network, own = self._network, len(self._types)
        states = [network.states(group.batch) for group in step.groups]
        whole = [network.tagger(each, *g[1:]) for each, g in zip(states, step.groups, strict=True)]
        losses = self._span_losses(step, number, by_lesson(step, whole))
        others = self._described(step.lessons)[own:]
        taught = self._teacher.meanings(others) if others else self._own_meanings[:0]
        read = meanings(network, self._vocabulary, others[:_READ_BY_STUDENT])
        described = torch.cat([self._own_meanings, read, taught[len(read) :]])
        margins = [
            _margins(network, group, vectors, described)
            for group, vectors in zip(step.groups, whole, strict=True)
        ]
        wanted_states, wanted_meanings, odds = map(torch.cat, zip(*step.targets, strict=True))
        errors = binary_cross_entropy_with_logits(torch.cat(margins), odds, reduction="none")
        by_type, spread = errors.sum(0), wanted_states.var(0).mean()
        readings = sum(len(group.places) for group in step.groups)
        meant = torch.cat([*(each.meanings for each in whole), read])
        cosines = (meant * torch.cat([wanted_meanings, taught[: len(read)]])).sum(1)
        return losses | {
            "margins": (by_type[:own].sum() + _OTHER_TYPE_WEIGHT * by_type[own:].sum()) / readings,
            "states": mse_loss(torch.cat(states).float(), wanted_states) / spread,
            "meaning": 1 - cosines.mean(),
        }
