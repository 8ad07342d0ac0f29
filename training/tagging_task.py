"""The bidirectional objectives: triplets, ties and meanings."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any, ClassVar, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity, embedding_bag, softplus

from earmark.pipeline.encoder import on_device, take
from earmark.pipeline.network import Network, Vectors
from earmark.pipeline.span_labels import ENTITY, NEAR_MISS, NOT_ENTITY, UNKNOWN
from earmark.pipeline.vocabulary import Vocabulary
from earmark.training.readings import AT_HOME, FOREIGN, PADDING, TaggingStep
from earmark.training.teacher import Teacher, meanings

_LEFT_OUT = -1e4
# F1 is best when a span is taken at odds somewhat below even.
_ENTITY_WEIGHT = 1.5
_ALIKE_DESCRIPTIONS = 0.35
_STEPS_PER_REFRESH = 8


class Loaded(NamedTuple):
    """A `readings.Group` on the device."""

    inputs: tuple[Any, ...]
    cells: Tensor
    columns: Tensor
    labels: Tensor


class Prepared(NamedTuple):
    """One step's input, which is made while the step before it runs."""

    step: TaggingStep
    groups: list[Loaded]
    described: Tensor  # what the step's descriptions mean to the teacher
    targets: Sequence[Tensor] = ()  # what the teacher says of the readings


def triplet_loss(spans: Tensor, threshold: Tensor, labels: Tensor) -> Tensor:
    """Soft-margin triplets with the type as anchor, from similarities: [..., spans, types].

    An entity must be nearer than `[CLS]` and nearer than any other span, and `[CLS]` nearer than
    those other spans. Log-sum-exp picks out the hardest of them. A near miss need only lose to
    its entity: pushing it past `[CLS]` too would drag down every entity whose edges are unclear.
    """
    hardest, nearest_miss = (
        spans.masked_fill(labels != label, _LEFT_OUT).logsumexp(-2, keepdim=True)
        for label in (NOT_ENTITY, NEAR_MISS)
    )
    rival = torch.logaddexp(hardest, nearest_miss)
    pulled = softplus(threshold - spans) + 0.5 * softplus(rival - spans)
    return (
        _ENTITY_WEIGHT * (pulled * (labels == ENTITY)).sum() + softplus(hardest - threshold).sum()
    )


def similarities(
    network: Network, groups: Sequence[Loaded], encoded: Sequence[Vectors], described: Tensor
) -> list[tuple[Tensor, Tensor]]:
    """For each group, how near each reading's spans and its `[CLS]` are to that reading's types."""
    found = []
    with torch.autocast(described.device.type, enabled=False):
        types = network.tagger.types(described)
        for group, vectors in zip(groups, encoded, strict=True):
            both = torch.cat([take(vectors.spans, group.cells), vectors.thresholds[:, None]], 1)
            near = network.tagger.nearness(both, take(types, group.columns))
            found.append((near[:, :-1], near[:, -1:]))
    return found


def cosine_distance(ones: Tensor, others: Tensor) -> Tensor:
    """The mean, or zero if there are no rows."""
    return (1 - cosine_similarity(ones, others)).sum() / max(len(ones), 1)


class TaggingTask:
    """`types` has the descriptions of the model's own types."""

    weights: ClassVar[Mapping[str, float]] = {"triplet": 1.0, "meaning": 6.0}

    def __init__(
        self, network: Network, vocabulary: Vocabulary, types: Mapping[str, str], teacher: Teacher
    ) -> None:
        self._network, self._vocabulary, self._types = network, vocabulary, types
        self._teacher = teacher
        self._own_meanings = torch.empty(0)

    @torch.no_grad()
    def prepare(self, step: TaggingStep) -> Prepared:
        device, described = self._network.device, self._teacher.meanings(step.descriptions)
        groups = []
        for inputs, *arrays in step.groups:
            cells, columns, roles, labels = (torch.from_numpy(each).to(device) for each in arrays)
            # A foreign type may be one that the lesson holds, by another name.
            own = take(described, columns)
            alike = (own @ own.mT > _ALIKE_DESCRIPTIONS) & (roles == AT_HOME)[:, None]
            doubtful = (alike.any(2) & (roles == FOREIGN))[:, None] & (labels != PADDING)
            labels = labels.masked_fill(doubtful, UNKNOWN)
            groups.append(Loaded(on_device(device, *inputs), cells, columns, labels))
        return self._with_targets(Prepared(step, groups, described))

    def _with_targets(self, prepared: Prepared) -> Prepared:
        """A clause should mean what its text does, and what the texts of its intent do."""
        meant, device = prepared.step.meanings.values(), self._network.device
        read = self._teacher.meanings([text for each in meant for text in (each.text, *each.kin)])
        edges = accumulate((1 + len(each.kin) for each in meant), initial=0)
        firsts = torch.tensor(list(edges), device=device)[:-1]
        means = embedding_bag(torch.arange(len(read), device=device), read, firsts)
        return prepared._replace(targets=[read[firsts] + means])

    def losses(self, prepared: Prepared, number: int) -> dict[str, Tensor]:
        """The mean triplet loss, and the mean cosine distances of ties and of meanings."""
        encoded = [self._network.vectors(*group.inputs) for group in prepared.groups]
        described = self._described(prepared, number)
        near = similarities(self._network, prepared.groups, encoded, described)
        meant = torch.cat([each.meanings for each in encoded])[list(prepared.step.meanings)]
        meaning = cosine_distance(meant, *prepared.targets)
        return self._span_losses(prepared, encoded, near) | {"meaning": meaning}

    def _described(self, prepared: Prepared, number: int) -> Tensor:
        """The network reads its own types. The teacher's reading of the others can be kept."""
        if number % _STEPS_PER_REFRESH == 0 or not len(self._own_meanings):
            descriptions = list(self._types.values())
            with torch.no_grad():
                self._own_meanings = meanings(self._network, self._vocabulary, descriptions)
        return torch.cat([self._own_meanings, prepared.described[len(self._types) :]])

    def _span_losses(
        self, prepared: Prepared, encoded: Sequence[Vectors], near: Sequence[tuple[Tensor, Tensor]]
    ) -> dict[str, Tensor]:
        step, groups = prepared[:2]
        triplets = [triplet_loss(*each, g.labels) for each, g in zip(near, groups, strict=True)]
        spans, thresholds, _ = map(torch.cat, zip(*encoded, strict=True))
        tied = torch.cat([thresholds[step.tied_readings,], spans[step.tied_spans,]], 1)
        triplet = torch.stack(triplets).sum() / len(thresholds)
        return {"triplet": triplet, "ties": cosine_distance(*tied)}
