"""Measures how large each input of the layers gets, so that the CPU can round it on a set scale."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from earmark.pipeline.encoder import RangedLinear, on_device
from earmark.pipeline.network import Network
from earmark.pipeline.packing import MAX_POSITIONS, batches
from earmark.pipeline.prefix_tree import PrefixTree, pack_trees
from earmark.pipeline.spans import pack_passages, passage
from earmark.pipeline.vocabulary import Vocabulary
from earmark.training.examples import Lesson
from earmark.training.teacher import TOKEN_BUDGET

_HEADROOM = 1.1
# Ordinary inputs share one range. Only the few outliers, up to ten times as large, keep their own.
_SHARED_RANGE = 1.5


@torch.no_grad()
def set_ranges(network: Network, vocabulary: Vocabulary, lessons: Sequence[Lesson]) -> None:
    largest: dict[nn.Module, Tensor] = {}

    def observe(module: nn.Module, inputs: tuple[Tensor]) -> None:
        seen = inputs[0].abs().amax(0)
        largest[module] = torch.maximum(seen, largest.get(module, seen))

    ranged = [each for each in network.modules() if isinstance(each, RangedLinear)]
    hooks = [each.register_forward_pre_hook(observe) for each in ranged]
    passages = [
        passage(vocabulary, each.words, each.confidences, vocabulary.pieces(lesson.context))
        for lesson in lessons
        for each in lesson.transcripts
        if len(vocabulary.pieces(each.words)) <= MAX_POSITIONS - 2
    ]
    for batch in batches([each.tokens for each in passages], TOKEN_BUDGET):
        group = [passages[index] for index in batch]
        network.vectors(*on_device(network.device, *pack_passages(group)))
        trees = [PrefixTree(each.tokens.context) for each in group]
        for tree, each in zip(trees, group, strict=True):
            tree.add(each.tokens.pieces)
        network.log_probabilities(*on_device(network.device, *pack_trees(trees)))
    for module, hook in zip(ranged, hooks, strict=True):
        hook.remove()
        shared = _SHARED_RANGE * largest[module].median()
        module.input_range = _HEADROOM * torch.maximum(largest[module], shared)
