"""The network: one encoder, with heads for spans, meanings and the next word.

This is the only definition. Training and CUDA run it as it is, and the CPU graphs are
exported from it.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from earmark.pipeline.encoder import Batch, Cues, Encoder, Layer, RangedLinear, attention_mask, take
from earmark.pipeline.model_folder import Shape
from earmark.pipeline.spans import MAX_SPAN_WORDS


class Vectors(NamedTuple):
    """Spans and thresholds lie in the space of the types. Only meanings have unit length."""

    spans: Tensor  # [spans, space]
    thresholds: Tensor  # [sequences, space]: each sequence's [CLS]
    meanings: Tensor  # [clauses, width]


class Sums(NamedTuple):
    """Each token's running sum, without and with itself."""

    before: Tensor
    through: Tensor

    @classmethod
    def of(cls, values: Tensor, batch: Batch) -> Sums:
        values = values.float()
        # They restart with each sequence, so rounding is the same in any batch.
        sums = take(take(values, batch.grid).cumsum(1).flatten(0, 1), batch.cells)
        return cls(sums - values, sums)

    def means(self, first: Tensor, last: Tensor) -> Tensor:
        return (take(self.through, last) - take(self.before, first)) / (last - first + 1)[:, None]


def added_up(parts: Sequence[Tensor], spans: Tensor) -> Tensor:
    """The linear share of each span's vector, from the tables of `Tagger.span_parts`."""
    (starts, ends, sizes, *sums), (first, last, lengths) = parts, spans
    edges = take(starts, first) + take(ends, last)
    return Sums(*sums).means(first, last) + edges + take(sizes, lengths)


def _unit(vectors: Tensor) -> Tensor:
    return functional.normalize(vectors.float(), dim=-1)


class Tagger(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.cues = Cues(shape)
        self.first = nn.Linear(shape.width, shape.space)
        self.last = nn.Linear(shape.width, shape.space)
        self.inside = nn.Linear(shape.width, shape.space)
        self.lengths = nn.Embedding(MAX_SPAN_WORDS, shape.space)
        self.mix_in = RangedLinear(shape.space, shape.space // 4)
        self.mix_out = RangedLinear(shape.space // 4, shape.space)
        self.threshold = nn.Linear(shape.width, shape.space)
        self.meaning = nn.Linear(shape.width, shape.width)
        self.type_in = nn.Linear(shape.width, shape.space)
        self.type_mix = nn.Linear(shape.space, shape.space)
        self.log_sharpness = nn.Parameter(torch.tensor([math.log(1 / 0.07)]))

    def forward(self, states: Tensor, batch: Batch, spans: Tensor, clauses: Tensor) -> Vectors:
        return Vectors(
            self.spans(self.span_parts(states, batch), spans),
            self.thresholds(states, batch),
            self.meanings(states, batch, clauses),
        )

    def span_parts(self, states: Tensor, batch: Batch) -> list[Tensor]:
        inside = Sums.of(self.inside(states), batch)
        return [self.first(states), self.last(states), self.lengths.weight, *inside]

    def spans(self, parts: Sequence[Tensor], spans: Tensor) -> Tensor:
        mixed = added_up(parts, spans)
        vectors: Tensor = mixed + self.mix_out(self.mix_in(mixed).relu())
        return vectors.float()

    def thresholds(self, states: Tensor, batch: Batch) -> Tensor:
        vectors: Tensor = self.threshold(take(states, batch.grid[:, 0]))
        return vectors.float()

    def meanings(self, states: Tensor, batch: Batch, clauses: Tensor) -> Tensor:
        return _unit(self.meaning(Sums.of(states, batch).means(clauses[0], clauses[1])))

    def types(self, meanings: Tensor) -> Tensor:
        """The type encoder: what each description means, as a vector among the spans."""
        vectors = self.type_in(meanings * math.sqrt(meanings.shape[1]))
        return _unit(vectors + self.type_mix(vectors.relu()))

    def nearness(self, vectors: Tensor, types: Tensor) -> Tensor:
        """Cosines scaled to logits."""
        products = vectors @ (types.mT * self.log_sharpness.exp())
        cosines: Tensor = products / torch.linalg.vector_norm(vectors, dim=-1, keepdim=True)
        return cosines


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
        self.cues = Cues(shape)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.language_layers))
        self.transform = nn.Linear(shape.width, shape.width)
        self.norm = nn.LayerNorm(shape.width)
        linear = RangedLinear if shape.ranged_classes else nn.Linear
        self.classes = linear(shape.width, shape.classes)
        self.register_buffer("piece_class", torch.zeros(shape.vocabulary, dtype=torch.int32))
        self.register_buffer("log_share", torch.zeros(shape.vocabulary))
        self.register_buffer("log_unigram", torch.zeros(shape.vocabulary))

    def forward(self, states: Tensor, nodes: Tensor, edges: Tensor) -> Tensor:
        """Log-probabilities of `edges`, two rows: an index into `nodes`, and the next piece."""
        source, piece = edges
        hidden = self.norm(functional.gelu(self.transform(take(states, nodes))))
        classes: Tensor = self.classes(hidden).float().log_softmax(-1)
        return classes[source, self.piece_class[piece].long()] + self.log_share[piece]


class Network(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.encoder = Encoder(shape)
        self.tagger = Tagger(shape)
        self.language_model = LanguageModel(shape)

    @property
    def device(self) -> torch.device:
        return self.tagger.log_sharpness.device

    def with_cues(self, batch: Batch) -> Tensor:
        """What the first layer reads when the encoder tags."""
        states: Tensor = self.encoder.embed(batch) + self.tagger.cues(self.encoder.pieces, batch)
        return states

    def states(self, batch: Batch) -> Tensor:
        states: Tensor = self.encoder(self.with_cues(batch), batch)
        return states

    def vectors(self, batch: Batch, spans: Tensor, clauses: Tensor) -> Vectors:
        vectors: Vectors = self.tagger(self.states(batch), batch, spans, clauses)
        return vectors

    def nearness(self, vectors: Vectors, types: Tensor) -> tuple[Tensor, ...]:
        """The fields of `backends.Nearness`."""
        return (
            self.tagger.nearness(vectors.spans, types),
            self.tagger.nearness(vectors.thresholds, types),
            vectors.meanings,
            self.tagger.types(vectors.meanings),
        )

    def causal_states(self, batch: Batch) -> Tensor:
        """The encoder's lower layers, then the language model's own."""
        head, mask = self.language_model, attention_mask(batch)
        shared = self.encoder(self.encoder.embed(batch), batch, self.shape.shared_layers)
        states: Tensor = shared + head.cues(self.encoder.pieces, batch)
        for layer in head.layers:
            states = layer(states, batch, mask)
        return states

    def log_probabilities(self, batch: Batch, nodes: Tensor, edges: Tensor) -> Tensor:
        scores: Tensor = self.language_model(self.causal_states(batch), nodes, edges)
        return scores
