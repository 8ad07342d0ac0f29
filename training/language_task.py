"""The causal objectives: the next piece and, through heads that serve training only, intents
and slots."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from earmark.pipeline.encoder import on_device, take
from earmark.pipeline.network import Network
from earmark.pipeline.packing import MAX_POSITIONS, Ints, Packed, batches
from earmark.pipeline.prefix_tree import PrefixTree, pack_trees
from earmark.pipeline.vocabulary import CLS, SEP, Vocabulary
from earmark.training.examples import Example
from earmark.training.readings import context_pieces

_UNLABELLED = -1


class Sentence(NamedTuple):
    tree: PrefixTree
    intents: list[int]  # for each piece, though only the last has a label
    slots: list[int]


class LanguageStep(NamedTuple):
    groups: list[tuple[Packed, Ints, Ints]]
    intents: Ints  # two rows: a piece, counted through all the groups, and its label
    slots: Ints


def as_tree(vocabulary: Vocabulary, example: Example) -> PrefixTree:
    tree = PrefixTree(context_pieces(vocabulary, example.context))
    tree.add((CLS, *vocabulary.pieces(example.transcript.words), SEP)[:MAX_POSITIONS])
    return tree


def language_step(sentences: Sequence[Sentence], token_budget: int) -> LanguageStep:
    places = list(batches([each.tree.tokens for each in sentences], token_budget))
    ordered = [sentences[place] for group in places for place in group]
    return LanguageStep(
        [pack_trees(sentences[place].tree for place in group) for group in places],
        _labelled([label for each in ordered for label in each.intents]),
        _labelled([label for each in ordered for label in each.slots]),
    )


def _labelled(labels: list[int]) -> Ints:
    both = np.array([range(len(labels)), labels], np.int64)
    return np.compress(both[1] != _UNLABELLED, both, axis=1)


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
        said, tree = example.transcript, as_tree(self._vocabulary, example)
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

    def losses(self, network: Network, step: LanguageStep) -> dict[str, Tensor]:
        """Mean negative log-probabilities: of a piece, of an intent and of a piece's slot."""
        scores, states = [], []
        for group in step.groups:
            inputs, nodes, edges = on_device(network.device, *group)
            states.append(network.causal_states(inputs))
            scores.append(network.language_model(states[-1], nodes, edges))
        joined = torch.cat(states)
        return {
            "language": -torch.cat(scores).mean(),
            "intent": _mean_loss(self.intent, joined, step.intents),
            "slot": _mean_loss(self.slot, joined, step.slots),
        }


def _mean_loss(head: nn.Linear, states: Tensor, labelled: Ints) -> Tensor:
    pieces, labels = torch.from_numpy(labelled).to(states.device)
    total = cross_entropy(head(take(states, pieces)).float(), labels, reduction="sum")
    return total / max(len(labels), 1)
