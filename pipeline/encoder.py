"""The transformer encoder, over sequences that are packed end to end."""

from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from earmark.pipeline.model_folder import Shape
from earmark.pipeline.packing import CONTEXT_PIECES, EVIDENCE_CODES, MAX_POSITIONS, Ints, Packed

# Any lower, and softmax gives subnormal numbers, which halve the speed of attention on a CPU.
_HIDDEN_KEY = -60.0
_NORM_EPSILON = 1e-12
_UNMEASURED_RANGE = 8.0


class Batch(NamedTuple):
    """`packing.Packed`, as tensors."""

    pieces: Tensor
    positions: Tensor
    evidence: Tensor
    rows: Tensor
    cells: Tensor
    grid: Tensor
    seen_from: Tensor
    seen_until: Tensor
    context: Tensor


def on_device(device: torch.device, packed: Packed, *more: Ints) -> tuple[Any, ...]:
    """A `Batch`, then each further array as a tensor."""
    tensors = [torch.from_numpy(array).to(device) for array in (*packed, *more)]
    return Batch(*tensors[: len(packed)]), *tensors[len(packed) :]


def take(table: Tensor, rows: Tensor) -> Tensor:
    return functional.embedding(rows, table)


def attention_mask(batch: Batch) -> Tensor:
    query = torch.arange(batch.grid.shape[1], device=batch.grid.device)[:, None]
    visible = (batch.seen_from[:, None] <= query) & (query < batch.seen_until[:, None])
    return torch.where(visible, 0.0, _HIDDEN_KEY)[:, None]


class RangedLinear(nn.Linear):
    """Knows how large each of its inputs gets, so that int8 needs no scale for each token."""

    input_range: Tensor

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(inputs, outputs)
        self.register_buffer("input_range", torch.full((inputs,), _UNMEASURED_RANGE))


# In int8, ReLU is free: it is the rounding of one product into the bytes that the next reads.
_FEED_FORWARD: dict[str, tuple[Callable[[Tensor], Tensor], type[nn.Linear]]] = {
    "gelu": (functional.gelu, nn.Linear),
    "relu": (functional.relu, RangedLinear),
}


class Layer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.heads, self.head_width = shape.heads, shape.head_width
        self.query_key_value = RangedLinear(shape.width, 3 * shape.heads * shape.head_width)
        self.attention_out = RangedLinear(shape.heads * shape.head_width, shape.width)
        self.attention_norm = nn.LayerNorm(shape.width, _NORM_EPSILON)
        self.expand = RangedLinear(shape.width, shape.inner_width)
        self.activation, contraction = _FEED_FORWARD[shape.activation]
        self.contract = contraction(shape.inner_width, shape.width)
        self.norm = nn.LayerNorm(shape.width, _NORM_EPSILON)

    def forward(self, states: Tensor, batch: Batch, mask: Tensor) -> Tensor:
        attended = self.attend(self.query_key_value(states), batch, mask)
        states = self.attention_norm(states + self.attention_out(attended))
        output: Tensor = self.norm(states + self.feed_forward(states))
        return output

    def attend(self, projected: Tensor, batch: Batch, mask: Tensor) -> Tensor:
        grid = take(projected, batch.grid).unflatten(-1, (3, self.heads, -1))
        query, key, value = grid.permute(2, 0, 3, 1, 4)
        attended = functional.scaled_dot_product_attention(query, key, value, mask)
        return take(attended.transpose(1, 2).flatten(2).flatten(0, 1), batch.cells)

    def feed_forward(self, states: Tensor) -> Tensor:
        output: Tensor = self.contract(self.activation(self.expand(states)))
        return output


class Cues(nn.Module):
    """The other speaker's turn as one vector, which is added to each token.

    It is pooled from piece embeddings, not encoder states, so that a turn need not wait for the
    turn before it and a whole call fits in one batch.
    """

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(shape.width)
        self.find = nn.Linear(shape.width, shape.cues)
        self.positions = nn.Parameter(torch.zeros(CONTEXT_PIECES, shape.cues))
        self.out = nn.Linear(shape.cues, shape.width)

    def forward(self, embeddings: nn.Module, batch: Batch) -> Tensor:
        found = self.in_pieces(embeddings, batch.context.flatten())
        found = found.unflatten(0, (-1, CONTEXT_PIECES)) + self.positions
        return take(self.out(found.amax(1).relu()), batch.rows)

    def in_pieces(self, embeddings: nn.Module, pieces: Tensor) -> Tensor:
        found: Tensor = self.find(self.norm(embeddings(pieces)))
        return found


class Encoder(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.pieces = nn.Embedding(shape.vocabulary, shape.width)
        self.positions = nn.Embedding(MAX_POSITIONS, shape.width)
        self.evidence = nn.Embedding(EVIDENCE_CODES, shape.width)
        self.norm = nn.LayerNorm(shape.width, _NORM_EPSILON)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.layers))

    def embed(self, batch: Batch) -> Tensor:
        states = self.pieces(batch.pieces) + self.positions(batch.positions)
        output: Tensor = self.norm(states + self.evidence(batch.evidence))
        return output

    def forward(self, states: Tensor, batch: Batch, depth: int | None = None) -> Tensor:
        mask = attention_mask(batch)
        for layer in list(self.layers)[:depth]:
            states = layer(states, batch, mask)
        return states
