"""The causal objectives: the next piece and, through heads that serve training only, intents
and slots."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from earmark.pipeline.digits import without_numbers
from earmark.pipeline.encoder import on_device
from earmark.pipeline.network import Network
from earmark.pipeline.packing import MAX_POSITIONS, batches
from earmark.pipeline.prefix_tree import PrefixTree, pack_trees
from earmark.pipeline.vocabulary import CLS, SEP, Vocabulary
from earmark.training.examples import Example
from earmark.training.teacher import TOKEN_BUDGET

_UNLABELLED = -100


class Sentence(NamedTuple):
    tree: PrefixTree
    intents: list[int]  # for each piece, though only the last has a label
    slots: list[int]


class LanguageTask(nn.Module):
    def __init__(
        self, width: int, vocabulary: Vocabulary, intents: Sequence[str], slots: Sequence[str]
    ) -> None:
        super().__init__()
        self._vocabulary = vocabulary
        self._intents: dict[str | None, int] = {name: i for i, name in enumerate(intents)}
        self._slots = {name: number for number, name in enumerate(slots, 1)}
        self.intent = nn.Linear(width, len(intents) + 1)
        self.slot = nn.Linear(width, len(slots) + 1)

    def sentence(self, example: Example) -> Sentence:
        said = example.transcript
        tree = PrefixTree(self._vocabulary.pieces(without_numbers(example.context)))
        tree.add((CLS, *self._vocabulary.pieces(said.words), SEP)[:MAX_POSITIONS])
        # Where a corpus leaves names unlabelled, a word outside its spans may still be one.
        labels = [_UNLABELLED if "person" in example.unknown else 0] * len(said.words)
        for kind, start, end, _, sure in said.spans:
            if kind in self._slots:
                labels[start:end] = [self._slots[kind] if sure else _UNLABELLED] * (end - start)
        pairs = zip(said.words, labels, strict=True)
        slots = [label for word, label in pairs for _ in self._vocabulary.word_pieces(word)]
        size = len(tree.pieces)
        intents = [*[_UNLABELLED] * (size - 1), self._intents.get(example.intent, _UNLABELLED)]
        return Sentence(tree, intents, [_UNLABELLED, *slots][:size])

    def losses(self, network: Network, sentences: Sequence[Sentence]) -> dict[str, Tensor]:
        """Mean negative log-probabilities: of a piece, of an intent and of a piece's slot."""
        scores, states, ordered = [], [], []
        for batch in batches([each.tree.tokens for each in sentences], 2 * TOKEN_BUDGET):
            group = [sentences[index] for index in batch]
            inputs, nodes, edges = on_device(network.device, *pack_trees(e.tree for e in group))
            states.append(network.causal_states(inputs))
            scores.append(network.language_model(states[-1], nodes, edges))
            ordered += group
        joined = torch.cat(states)
        return {
            "language": -torch.cat(scores).mean(),
            "intent": _mean_loss(self.intent, joined, [x for e in ordered for x in e.intents]),
            "slot": _mean_loss(self.slot, joined, [x for e in ordered for x in e.slots]),
        }


def _mean_loss(head: nn.Linear, states: Tensor, labels: list[int]) -> Tensor:
    targets = torch.tensor(labels, device=states.device)
    known = targets != _UNLABELLED
    total = cross_entropy(head(states[known]).float(), targets[known], reduction="sum")
    return total / known.sum().clamp(min=1)
