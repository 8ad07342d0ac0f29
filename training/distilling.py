"""The bidirectional objectives of a small network that learns to answer as a larger one does."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, mse_loss, pad

from earmark.pipeline.network import Network, Vectors
from earmark.pipeline.span_labels import UNKNOWN
from earmark.training.readings import PADDING
from earmark.training.tagging_task import (
    Loaded,
    Prepared,
    TaggingTask,
    cosine_distance,
    similarities,
)
from earmark.training.teacher import meanings

# Softened, the larger network's margins also say which of the rejected spans came close.
_TEMPERATURE = 2.0
# Every reading is also scored against this many of the step's other types, whoever has them.
_STRANGERS, _OTHER_TYPE_WEIGHT = 64, 0.3
# The small network will read users' descriptions itself, so it reads this share of the step's.
_READ_BY_STUDENT = 0.1


def _with_strangers(group: Loaded, strangers: Tensor) -> Loaded:
    labels = pad(group.labels, (0, len(strangers)), value=UNKNOWN)
    return group._replace(
        columns=torch.cat([group.columns, strangers.expand(len(labels), -1)], 1),
        labels=labels.masked_fill(labels[..., :1] == PADDING, PADDING),
    )


def _encoded(network: Network, groups: Sequence[Loaded]) -> tuple[Tensor, list[Vectors]]:
    """Every token's final state, and each group's vectors."""
    states = [network.states(group.inputs[0]) for group in groups]
    vectors = [network.tagger(each, *g.inputs) for each, g in zip(states, groups, strict=True)]
    return torch.cat(states).float(), vectors


def _margins(near: Sequence[tuple[Tensor, Tensor]]) -> Tensor:
    return torch.cat([(spans - cls).flatten() for spans, cls in near]) / _TEMPERATURE


class DistillingTask(TaggingTask):
    """The labels still count. The teacher adds a target wherever they are silent."""

    weights: ClassVar[Mapping[str, float]] = {
        "triplet": 0.5,
        "margins": 0.35,
        "states": 4.0,
        "meaning": 18.0,
    }

    def _with_targets(self, prepared: Prepared) -> Prepared:
        larger, own = self._teacher.network, len(self._types)
        others = torch.arange(own, len(prepared.described), device=larger.device)
        groups = [_with_strangers(group, others[:_STRANGERS]) for group in prepared.groups]
        states, encoded = _encoded(larger, groups)
        odds = _margins(similarities(larger, groups, encoded, prepared.described)).sigmoid()
        weights = [
            (group.labels != PADDING)
            * torch.where(group.columns < own, 1, _OTHER_TYPE_WEIGHT)[:, None]
            for group in groups
        ]
        meant = torch.cat([each.meanings for each in encoded])
        targets = [states, meant, odds, torch.cat([each.flatten() for each in weights])]
        return prepared._replace(groups=groups, targets=targets)

    def losses(self, prepared: Prepared, number: int) -> dict[str, Tensor]:
        network, own = self._network, len(self._types)
        wanted_states, wanted_meanings, odds, weights = prepared.targets
        states, encoded = _encoded(network, prepared.groups)
        described = self._described(prepared, number)
        end = own + round(_READ_BY_STUDENT * (len(described) - own))
        read = meanings(network, self._vocabulary, prepared.step.descriptions[own:end])
        described = torch.cat([described[:own], read, described[end:]])
        near = similarities(network, prepared.groups, encoded, described)
        errors = binary_cross_entropy_with_logits(_margins(near), odds, weights, reduction="sum")
        meant = torch.cat([*(each.meanings for each in encoded), read])
        wanted_meanings = torch.cat([wanted_meanings, prepared.described[own:end]])
        return self._span_losses(prepared, encoded, near) | {
            "margins": errors / sum(len(group.labels) for group in prepared.groups),
            "states": mse_loss(states, wanted_states) / wanted_states.var(0).mean(),
            "meaning": cosine_distance(meant, wanted_meanings),
        }
