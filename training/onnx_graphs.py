"""What the CPU's two graphs compute."""

import torch
from torch import Tensor

from earmark.pipeline.encoder import Batch, take
from earmark.pipeline.network import Network, added_up

# Spans' vectors are longer than this: usually about 14, and 2.7 at the least.
_SHORTEST_VECTOR = 2.0
# Trained types' thresholds are 8 or more. Near zero, the share that is left out can decide.
_LOWEST_THRESHOLD = 6.0


class TaggerGraph(Network):
    """Gives the fields of `backends.Nearness`, without the vectors of spans that have no chance.

    The linear share of a span's product with a type costs a few additions. If even the shortest
    vector with that product would miss every threshold, that estimate is the span's nearness.
    """

    def forward(
        self, batch: Batch, spans: Tensor, clauses: Tensor, types: Tensor, leniency: Tensor
    ) -> tuple[Tensor, ...]:
        tagger, states = self.tagger, self.states(batch)
        parts = tagger.span_parts(states, batch)
        thresholds = tagger.nearness(tagger.thresholds(states, batch), types)
        scaled = types.T * (tagger.log_sharpness.exp() / _SHORTEST_VECTOR)
        at_best = added_up([part @ scaled for part in parts], spans)
        eased = thresholds - leniency
        eased = eased.where(eased > _LOWEST_THRESHOLD, -torch.inf)
        wanted = take(eased, batch.rows.index_select(0, spans[0]))
        # The first always goes on, since ONNX Runtime's kernels refuse an empty matrix.
        has_chance = ((at_best - wanted).amax(1) > 0) | (torch.arange(spans.shape[1]) == 0)
        hopeful = has_chance.nonzero()[:, 0]
        exact = tagger.nearness(tagger.spans(parts, spans.index_select(1, hopeful)), types)
        meanings = tagger.meanings(states, batch, clauses)
        return at_best.index_put((hopeful,), exact), thresholds, meanings, tagger.types(meanings)


class LanguageGraph(Network):
    def forward(self, batch: Batch, nodes: Tensor, edges: Tensor) -> Tensor:
        return self.log_probabilities(batch, nodes, edges)
