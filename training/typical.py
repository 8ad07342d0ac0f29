"""A sample of the training data, packed as the network reads it, for measuring the network."""

from random import Random
from typing import Any, NamedTuple

import torch

from earmark.pipeline.encoder import on_device
from earmark.pipeline.packing import MAX_POSITIONS, batches
from earmark.pipeline.prefix_tree import pack_trees
from earmark.pipeline.spans import pack_passages, passage
from earmark.pipeline.vocabulary import Vocabulary
from earmark.training.hardware import token_budget
from earmark.training.language_task import as_tree
from earmark.training.readings import context_pieces
from earmark.training.trainer import Data


class Typical(NamedTuple):
    passages: list[tuple[Any, ...]]  # arguments for `Network.vectors`
    trees: list[tuple[Any, ...]]  # and for `Network.log_probabilities`


def typical(data: Data, vocabulary: Vocabulary, lessons: int, random: Random) -> Typical:
    passages = [
        passage(
            vocabulary, each.words, each.confidences, context_pieces(vocabulary, lesson.context)
        )
        for lesson in (data.lesson(random) for _ in range(lessons))
        for each in lesson.transcripts
        if len(vocabulary.pieces(each.words)) <= MAX_POSITIONS - 2
    ]
    trees = [as_tree(vocabulary, data.sentence(random)) for _ in range(lessons // 2)]
    cpu = torch.device("cpu")
    return Typical(
        [
            on_device(cpu, *pack_passages([passages[index] for index in batch]))
            for batch in batches([each.tokens for each in passages], token_budget(cpu))
        ],
        [
            on_device(cpu, *pack_trees(trees[index] for index in batch))
            for batch in batches([each.tokens for each in trees], token_budget(cpu))
        ],
    )
