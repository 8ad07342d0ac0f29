"""Measures how large each input of the layers gets, so that the CPU can round it on a set scale."""

import torch
from torch import Tensor, nn

from earmark.pipeline.encoder import Layer, RangedLinear
from earmark.pipeline.network import Network
from earmark.training.typical import Typical

_HEADROOM = 1.1
# Ordinary inputs share one range. Only the few outliers, up to ten times as large, keep their own.
_SHARED_RANGE = 1.5
_LEAST_RANGE = 1e-3


@torch.no_grad()
def set_ranges(network: Network, typical: Typical) -> None:
    largest: dict[nn.Module, Tensor] = {}

    def observe(module: nn.Module, inputs: tuple[Tensor]) -> None:
        seen = inputs[0].abs().amax(0)
        largest[module] = torch.maximum(seen, largest.get(module, seen))

    ranged = [each for each in network.modules() if isinstance(each, RangedLinear)]
    hooks = [each.register_forward_pre_hook(observe) for each in ranged]
    for passages in typical.passages:
        network.vectors(*passages)
    for trees in typical.trees:
        network.log_probabilities(*trees)
    for module, hook in zip(ranged, hooks, strict=True):
        hook.remove()
        shared = _SHARED_RANGE * largest[module].median().clamp(min=_LEAST_RANGE)
        module.input_range = _HEADROOM * torch.maximum(largest[module], shared)
    for layer in network.modules():
        if isinstance(layer, Layer):
            _shrink_values(layer)


def _shrink_values(layer: Layer) -> None:
    """Attention only averages its values. Once they fit a range of 1, no division is needed."""
    ranges, projection = layer.attention_out.input_range, layer.query_key_value
    projection.weight[-len(ranges) :] /= ranges[:, None]
    projection.bias[-len(ranges) :] /= ranges
    layer.attention_out.weight *= ranges
    ranges.fill_(1)
