"""Cuts a trained network down to fewer heads, neurons and layers, as the start of distillation.

Each layer keeps the parts that best predict what the whole layer gave, and its output matrices
are refitted by least squares. That also makes up for what the layers below have lost.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from msgspec.structs import replace
from torch import Tensor, nn

from earmark.pipeline.encoder import Batch, Layer, attention_mask
from earmark.pipeline.network import Network
from earmark.training.typical import Typical

# Keeps the fit from giving a large weight to a neuron that the sample hardly used.
_RIDGE = 2e-3
# GELU passes a little of what lies below zero, so a ReLU in its place may start earlier.
_SHIFTS = (0.0, 0.75)


@dataclass
class _Stream:
    """A batch's states in both networks."""

    batch: Batch
    large: Tensor
    small: Tensor


@torch.no_grad()
def narrower(large: Network, heads: int, neurons: int, typical: Typical) -> Network:
    """So many of each in every layer, with ReLU as the activation."""
    shape = replace(large.shape, heads=heads, inner_width=neurons)
    small = Network(replace(shape, activation="relu", ranged_classes=True))
    bidirectional, causal = ([batch for batch, *_ in each] for each in typical)
    kept = {name: value for name, value in large.state_dict().items() if ".layers." not in name}
    small.load_state_dict(kept, strict=False)
    encoder, language = large.encoder, large.language_model
    starts = list(map(large.with_cues, bidirectional))
    tagging = list(map(_Stream, bidirectional, starts, starts, strict=True))
    reading = [_Stream(batch, *[encoder.embed(batch)] * 2) for batch in causal]
    for depth, (whole, cut) in enumerate(zip(encoder.layers, small.encoder.layers, strict=True)):
        _prune(whole, cut, tagging + reading * (depth < shape.shared_layers))
    for each in reading:
        cues = language.cues(encoder.pieces, each.batch)
        each.large, each.small = each.large + cues, each.small + cues
    for whole, cut in zip(language.layers, small.language_model.layers, strict=True):
        _prune(whole, cut, reading)
    return small


def _prune(whole: nn.Module, cut: nn.Module, streams: Sequence[_Stream]) -> None:
    """Fills in `cut`, and takes the streams through both layers."""
    assert isinstance(whole, Layer)
    assert isinstance(cut, Layer)
    cut.attention_norm.load_state_dict(whole.attention_norm.state_dict())
    cut.norm.load_state_dict(whole.norm.state_dict())

    def attended(field: str) -> Tensor:
        projected = ((whole.query_key_value(getattr(s, field)), s.batch) for s in streams)
        return torch.cat([whole.attend(each, b, attention_mask(b)) for each, b in projected])

    large, small = torch.cat([s.large for s in streams]), torch.cat([s.small for s in streams])
    large, heads = large + whole.attention_out(attended("large")), attended("small")
    kept = _refit(cut.attention_out, heads, large - small, whole.attention_norm, cut.head_width)
    rows = torch.cat([kept + part * heads.shape[1] for part in range(3)])
    cut.query_key_value.weight[:] = whole.query_key_value.weight[rows]
    cut.query_key_value.bias[:] = whole.query_key_value.bias[rows]
    large = whole.attention_norm(large)
    small = cut.attention_norm(small + cut.attention_out(heads[:, kept]))

    shifts, sums = torch.tensor(_SHIFTS), whole.expand(small)
    large = large + whole.feed_forward(large)
    neurons = cut.activation(sums[:, None] + shifts[:, None]).flatten(1)
    kept = _refit(cut.contract, neurons, large - small, whole.norm, 1)
    shift, rows = shifts[kept // sums.shape[1]], kept % sums.shape[1]
    cut.expand.weight[:] = whole.expand.weight[rows]
    cut.expand.bias[:] = whole.expand.bias[rows] + shift
    large, small = whole.norm(large), cut.norm(small + cut.feed_forward(small))
    sizes = [len(each.large) for each in streams]
    for each, *states in zip(streams, large.split(sizes), small.split(sizes), strict=True):
        each.large, each.small = states


def _refit(
    layer: nn.Linear, inputs: Tensor, wanted: Tensor, norm: nn.LayerNorm, group: int
) -> Tensor:
    """Fits `layer` on the columns of `inputs` that it returns, which come in whole groups."""
    centred = inputs - inputs.mean(0)
    gram, cross = (centred.T @ centred).double(), (centred.T @ wanted).double()
    gram += _RIDGE * gram.diagonal().mean() * torch.eye(len(gram))
    kept = _most_telling(gram, cross * norm.weight, layer.in_features, group)
    layer.weight[:] = torch.linalg.solve(gram[kept][:, kept], cross[kept]).T
    layer.bias[:] = wanted.mean(0) - layer.weight @ inputs.mean(0)[kept]
    return kept


def _most_telling(gram: Tensor, cross: Tensor, count: int, group: int) -> Tensor:
    """Orthogonal least squares: each time, the group that explains most of what is left."""
    groups = torch.arange(len(gram)).view(-1, group)
    left = groups[:, :, None], groups[:, None]
    blocks, cross, free = gram[left], cross.clone(), torch.ones(len(groups), dtype=torch.bool)
    factors = gram.new_zeros(len(gram), 0)
    while factors.shape[1] < count:
        parts = cross[groups[free]]
        gains = (torch.linalg.inv(blocks[free]) * (parts @ parts.mT)).sum((1, 2))
        best = free.nonzero()[gains.argmax(), 0]
        own, free[best] = groups[best], False
        whiten = torch.linalg.inv(torch.linalg.cholesky(blocks[best]))
        factor = (gram[:, own] - factors @ factors[own].T) @ whiten.T
        cross -= factor @ (whiten @ cross[own])
        blocks -= factor[groups] @ factor[groups].mT
        factors = torch.cat([factors, factor], dim=1)
    return groups[~free].flatten()


@torch.no_grad()
def shallower(network: Network, kept: Sequence[int], typical: Typical) -> Network:
    """Only the `kept` layers, each scaled to give what the next one kept is used to reading."""
    small = Network(replace(network.shape, layers=len(kept)))
    small.load_state_dict(network.state_dict(), strict=False)
    batches = [batch for batch, *_ in typical.passages]
    encoder, masks = network.encoder, list(map(attention_mask, batches))
    states = wanted = list(map(network.with_cues, batches))
    ends = [*kept[1:], len(encoder.layers)]
    for layer, start, end in zip(small.encoder.layers, kept, ends, strict=True):
        assert isinstance(layer, Layer)
        layer.load_state_dict(encoder.layers[start].state_dict())
        for whole in list(encoder.layers)[start:end]:
            wanted = list(map(whole, wanted, batches, masks, strict=True))
        given = torch.cat(list(map(layer, states, batches, masks, strict=True)))
        target = torch.cat(wanted)
        scale = target.std(0) / given.std(0)
        layer.norm.weight.mul_(scale)
        layer.norm.bias[:] = (layer.norm.bias - given.mean(0)) * scale + target.mean(0)
        states = list(map(layer, states, batches, masks, strict=True))
    return small
