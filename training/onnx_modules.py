"""Stand-ins for the network's modules, which export as ONNX Runtime's fastest operators."""

from collections.abc import Callable, Mapping

import torch
from torch import Tensor, nn

from earmark.pipeline.encoder import Batch, Cues, Layer, RangedLinear, take
from earmark.pipeline.model_folder import Shape
from earmark.pipeline.network import Network
from earmark.pipeline.quantisation import from_nibbles

_ZERO_POINT = 128
# GELU goes no further below zero, which saves a pass over the widest rows.
_GELU_DEPTH = 0.17


class _Int8Linear(nn.Module):
    """Quantises each token on its own scale, so that no answer depends on its batch-mates."""

    weight: Tensor
    weight_scale: Tensor
    bias: Tensor

    def __init__(self, stored: Mapping[str, Tensor], name: str) -> None:
        super().__init__()
        for part in ("weight", "weight_scale", "bias"):
            self.register_buffer(part, stored[f"{name}.{part}"])
        self._reads_gelu = name.endswith(".contract")

    def forward(self, rows: Tensor) -> Tensor:
        depth = torch.tensor(_GELU_DEPTH) if self._reads_gelu else -rows.amin(1, keepdim=True)
        scale = torch.maximum(rows.amax(1, keepdim=True), depth) / 127 + 1e-12
        one, zero_point = torch.tensor(1.0), torch.tensor(_ZERO_POINT, dtype=torch.uint8)
        rounded = torch.onnx.ops.symbolic(
            "QuantizeLinear",
            (rows, scale[:, 0], zero_point.expand(rows.shape[0])),
            {"axis": 0},
            dtype=torch.uint8,
            shape=rows.shape,
        )
        return self._product(rounded, one, zero_point) * scale + self.bias

    def _product(self, rounded: Tensor, step: Tensor, *further_inputs: Tensor | None) -> Tensor:
        return torch.onnx.ops.symbolic(
            "com.microsoft::MatMulIntegerToFloat",
            (rounded, self.weight, step, self.weight_scale, *further_inputs),
            dtype=torch.float32,
            shape=(rounded.shape[0], self.weight.shape[1]),
            version=1,
        )


class _RangedInt8Linear(_Int8Linear):
    """With set scales, one operator multiplies, scales and adds the bias."""

    input_range: Tensor

    def __init__(self, stored: Mapping[str, Tensor], name: str) -> None:
        super().__init__(stored, name)
        self.register_buffer("input_range", stored[f"{name}.input_range"])
        self._fits_as_it_is = bool((self.input_range == 1).all())

    def forward(self, rows: Tensor) -> Tensor:
        rounded = _rounded(rows if self._fits_as_it_is else rows / self.input_range)
        return self._product(rounded, *_signed_steps(), None, self.bias)

    def through_relu(self, rows: Tensor, following: _RangedInt8Linear) -> Tensor:
        """Both layers. The first product is rounded into bytes that start at zero: that is ReLU."""
        step, zero_point = _signed_steps()
        unsigned_step = torch.tensor(1 / 255)
        active = torch.onnx.ops.symbolic(
            "com.microsoft::QGemm",
            (
                *(_rounded(rows / self.input_range), step, zero_point),
                self.weight,
                self.weight_scale / following.input_range,
                torch.zeros_like(self.weight_scale, dtype=torch.int8),
                (self.bias / (step * self.weight_scale)).round().int(),
                *(unsigned_step, torch.tensor(0, dtype=torch.uint8)),
            ),
            dtype=torch.uint8,
            shape=(rows.shape[0], self.weight.shape[1]),
            version=1,
        )
        return following._product(active, unsigned_step, None, None, following.bias)


def _signed_steps() -> tuple[Tensor, Tensor]:
    return torch.tensor(1 / 127), torch.tensor(_ZERO_POINT, dtype=torch.uint8)


def _rounded(rows: Tensor) -> Tensor:
    """Numbers between -1 and 1, as bytes."""
    return torch.onnx.ops.symbolic(
        "QuantizeLinear", (rows, *_signed_steps()), dtype=torch.uint8, shape=rows.shape
    )


class _Int4Embedding(nn.Module):
    weight: Tensor
    weight_scale: Tensor

    def __init__(self, stored: Mapping[str, Tensor], name: str) -> None:
        super().__init__()
        for part in ("weight", "weight_scale"):
            self.register_buffer(part, stored[f"{name}.{part}"])

    def forward(self, pieces: Tensor) -> Tensor:
        rows = self.weight.index_select(0, pieces)
        return from_nibbles(rows, self.weight_scale.index_select(0, pieces))


class _GatheringLayer(Layer):
    """Lays the heads out by gathering them, which ONNX Runtime does faster than it transposes."""

    def attend(self, projected: Tensor, batch: Batch, mask: Tensor) -> Tensor:
        size, columns = self.head_width, batch.grid.shape[1]
        heads = torch.arange(self.heads)
        places = batch.grid[:, None] * (3 * self.heads) + heads[:, None]
        # Only the keys, which are summed over, need to be padded to whole vectors.
        positions = batch.cells - batch.rows * columns
        longest = (positions.max() + 1).item()
        torch._check(longest >= 2)
        used, table = torch.arange(longest), projected.reshape(-1, size)
        query = take(table, places.index_select(2, used))
        key, value = (take(table, places + part * self.heads) for part in (1, 2))
        scores = query @ key.transpose(2, 3) * size**-0.5 + mask.index_select(2, used)
        firsts = positions + batch.rows * (self.heads * longest)
        attended = (scores.softmax(-1) @ value).reshape(-1, size)
        attended = take(attended, firsts[:, None] + heads * longest)
        return attended.reshape(-1, self.heads * size)

    def feed_forward(self, states: Tensor) -> Tensor:
        if isinstance(self.contract, _RangedInt8Linear):
            assert isinstance(self.expand, _RangedInt8Linear)
            return self.expand.through_relu(states, self.contract)
        return super().feed_forward(states)


class _DistinctCues(Cues):
    """Reads each distinct piece once. Most of a batch's contexts are padding."""

    def in_pieces(self, embeddings: nn.Module, pieces: Tensor) -> Tensor:
        distinct, places = pieces.unique(return_inverse=True)
        return take(super().in_pieces(embeddings, distinct), places)


_QUANTISED: dict[type, Callable[[Mapping[str, Tensor], str], nn.Module]] = {
    nn.Linear: _Int8Linear,
    RangedLinear: _RangedInt8Linear,
    nn.Embedding: _Int4Embedding,
}


def in_int8(graph: type[Network], shape: Shape, stored: Mapping[str, Tensor]) -> Network:
    network = graph(shape)
    network.tagger.cues, network.language_model.cues = _DistinctCues(shape), _DistinctCues(shape)
    for layers in (network.encoder.layers, network.language_model.layers):
        for index in range(len(layers)):
            layers[index] = _GatheringLayer(shape)
    for name, module in list(network.named_modules()):
        if f"{name}.weight_scale" in stored:
            network.set_submodule(name, _QUANTISED[type(module)](stored, name))
    network.load_state_dict(stored)
    return network.eval()
