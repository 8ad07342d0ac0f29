"""The network: one encoder, with a span tagger and a causal language model on top.

This is the only definition. Training and CUDA run it as it is, and the CPU graphs are
exported from it.
"""

import math
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from earmark.pipeline.model_folder import Shape
from earmark.pipeline.packing import CONTEXT_PIECES, EVIDENCE_CODES, MAX_POSITIONS, Ints, Packed
from earmark.pipeline.spans import MAX_SPAN_WORDS

_HIDDEN_KEY = -1e4
_NORM_EPSILON = 1e-12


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


def _take(table: Tensor, rows: Tensor) -> Tensor:
    return functional.embedding(rows, table)


class Layer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.heads, self.width = shape.heads, shape.width
        self.query_key_value = nn.Linear(shape.width, 3 * shape.width)
        self.attention_out = nn.Linear(shape.width, shape.width)
        self.attention_norm = nn.LayerNorm(shape.width, _NORM_EPSILON)
        self.expand = nn.Linear(shape.width, shape.inner_width)
        self.contract = nn.Linear(shape.inner_width, shape.width)
        self.norm = nn.LayerNorm(shape.width, _NORM_EPSILON)

    def forward(self, states: Tensor, batch: Batch, mask: Tensor) -> Tensor:
        attended = self.attend(self.query_key_value(states), batch, mask)
        states = self.attention_norm(states + self.attention_out(attended))
        output: Tensor = self.norm(states + self.contract(functional.gelu(self.expand(states))))
        return output

    def attend(self, projected: Tensor, batch: Batch, mask: Tensor) -> Tensor:
        grid = _take(projected, batch.grid).unflatten(-1, (3, self.heads, -1))
        query, key, value = grid.permute(2, 0, 3, 1, 4)
        attended = functional.scaled_dot_product_attention(query, key, value, mask)
        return _take(attended.transpose(1, 2).reshape(-1, self.width), batch.cells)


class Encoder(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.pieces = nn.Embedding(shape.vocabulary, shape.width)
        self.positions = nn.Embedding(MAX_POSITIONS, shape.width)
        self.evidence = nn.Embedding(EVIDENCE_CODES, shape.width)
        self.norm = nn.LayerNorm(shape.width, _NORM_EPSILON)
        self.cue_in = nn.Linear(shape.width, shape.cues)
        self.cue_positions = nn.Parameter(torch.zeros(CONTEXT_PIECES, shape.cues))
        self.cue_out = nn.Linear(shape.cues, shape.width)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.layers))

    def forward(self, batch: Batch) -> Tensor:
        states = self.pieces(batch.pieces) + self.positions(batch.positions)
        states = self.norm(states + self.evidence(batch.evidence))
        states = states + _take(self.cues(batch.context), batch.rows)
        query = torch.arange(batch.grid.shape[1], device=states.device)[:, None]
        visible = (batch.seen_from[:, None] <= query) & (query < batch.seen_until[:, None])
        mask = torch.where(visible, 0.0, _HIDDEN_KEY)[:, None]
        for layer in self.layers:
            states = layer(states, batch, mask)
        output: Tensor = states
        return output

    def cues(self, context: Tensor) -> Tensor:
        """The other speaker's turn as one vector.

        It is pooled from piece embeddings, not encoder states, so that a turn need not wait
        for the turn before it and a whole call fits in one batch.
        """
        found = self.cue_in(self.norm(self.pieces(context.flatten())))
        found = found.unflatten(0, (-1, CONTEXT_PIECES)) + self.cue_positions
        vector: Tensor = self.cue_out(found.amax(1).relu())
        return vector


class SpanVectors(NamedTuple):
    """Unit vectors in the space that spans and types share."""

    spans: Tensor  # [spans, space]
    thresholds: Tensor  # [sequences, space]: each sequence's [CLS]
    types: Tensor  # [sequences, space]: each sequence read as a type's description


class Tagger(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.first = nn.Linear(shape.width, shape.space)
        self.last = nn.Linear(shape.width, shape.space)
        self.inside = nn.Linear(shape.width, shape.space)
        self.lengths = nn.Embedding(MAX_SPAN_WORDS, shape.space)
        self.mix = nn.Linear(shape.space, shape.space)
        self.threshold = nn.Linear(shape.width, shape.space)
        self.description = nn.Linear(shape.width, shape.space)
        self.log_sharpness = nn.Parameter(torch.tensor([math.log(1 / 0.07)]))

    def forward(self, states: Tensor, batch: Batch, spans: Tensor) -> SpanVectors:
        first, last, lengths = spans
        inside = self.inside(states).float()
        # Running sums restart with each sequence, so rounding is the same in any batch.
        sums = _take(_take(inside, batch.grid).cumsum(1).flatten(0, 1), batch.cells)
        mean = (_take(sums, last) - _take(sums, first - 1)) / (last - first + 1)[:, None]
        edges = _take(self.first(states), first) + _take(self.last(states), last)
        mixed = mean + edges + self.lengths(lengths)
        vectors = (
            mixed + self.mix(mixed.relu()),
            self.threshold(_take(states, batch.grid[:, 0])),
            self.description(self.pooled(states, batch)),
        )
        return SpanVectors(*(functional.normalize(each.float(), dim=-1) for each in vectors))

    def nearness(self, vectors: SpanVectors, types: Tensor) -> tuple[Tensor, Tensor]:
        """How near each span, and each `[CLS]`, is to each type: cosines scaled to logits."""
        anchors = types.T * self.log_sharpness.exp()
        return vectors.spans @ anchors, vectors.thresholds @ anchors

    @staticmethod
    def pooled(states: Tensor, batch: Batch) -> Tensor:
        filled = (batch.seen_until > 0)[..., None].to(states.dtype)
        return (_take(states, batch.grid) * filled).sum(1) / filled.sum(1)


class LanguageModel(nn.Module):
    """P(piece) = P(its class | history) * P(piece | class).

    A common piece is a class of its own and rare ones are clustered, which keeps the softmax
    exact at a sixth of the cost of one over the vocabulary.
    """

    piece_class: Tensor
    log_share: Tensor
    log_unigram: Tensor

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.transform = nn.Linear(shape.width, shape.width)
        self.norm = nn.LayerNorm(shape.width)
        self.classes = nn.Linear(shape.width, shape.classes)
        self.register_buffer("piece_class", torch.zeros(shape.vocabulary, dtype=torch.int32))
        self.register_buffer("log_share", torch.zeros(shape.vocabulary))
        self.register_buffer("log_unigram", torch.zeros(shape.vocabulary))

    def forward(self, states: Tensor, nodes: Tensor, edges: Tensor) -> Tensor:
        """Log-probabilities of `edges`, two rows: an index into `nodes`, and the next piece."""
        source, piece = edges
        hidden = self.norm(functional.gelu(self.transform(_take(states, nodes))))
        classes: Tensor = self.classes(hidden).float().log_softmax(-1)
        return classes[source, self.piece_class[piece].long()] + self.log_share[piece]


class Network(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.encoder = Encoder(shape)
        self.tagger = Tagger(shape)
        self.language_model = LanguageModel(shape)

    def span_vectors(self, batch: Batch, spans: Tensor) -> SpanVectors:
        vectors: SpanVectors = self.tagger(self.encoder(batch), batch, spans)
        return vectors

    def log_probabilities(self, batch: Batch, nodes: Tensor, edges: Tensor) -> Tensor:
        scores: Tensor = self.language_model(self.encoder(batch), nodes, edges)
        return scores
