"""The training objectives: next-piece prediction, triplets and ties."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import softplus

from earmark.pipeline.entity_types import DESCRIPTIONS
from earmark.pipeline.network import Network, on_device
from earmark.pipeline.packing import MAX_POSITIONS, batches
from earmark.pipeline.prefix_tree import PrefixTree, pack_trees
from earmark.pipeline.spans import Passage, pack_passages, passage
from earmark.pipeline.vocabulary import CLS, SEP, Vocabulary
from earmark.training.examples import Example, Transcript
from earmark.training.mixture import Lesson

TYPES = list(DESCRIPTIONS)
ENTITY, NEAR_MISS, NOT_ENTITY, UNKNOWN = range(4)
_TOKEN_BUDGET = 900
_LEFT_OUT = -1e4
# F1 is best when a span is taken at odds somewhat below even.
_ENTITY_WEIGHT = 2.0


class Reading(NamedTuple):
    """One transcript as the tagger sees it."""

    passage: Passage
    labels: Tensor  # [candidates, types]
    places: dict[int, int]  # the candidate that each entity is, by its key


def reading(
    vocabulary: Vocabulary, transcript: Transcript, context: Sequence[str], unknown: frozenset[str]
) -> Reading:
    text = passage(vocabulary, transcript.words, transcript.confidences, vocabulary.pieces(context))
    starts, ends = text.candidates.T
    labels = np.full((len(starts), len(TYPES)), NOT_ENTITY)
    labels[:, [TYPES.index(kind) for kind in unknown]] = UNKNOWN
    places = {}
    for span in transcript.spans:
        column = TYPES.index(span.type)
        exact = np.flatnonzero((starts == span.start) & (ends == span.end))
        if span.sure and len(exact):
            shared = np.minimum(ends, span.end) - np.maximum(starts, span.start)
            union = np.maximum(ends, span.end) - np.minimum(starts, span.start)
            labels[(2 * shared >= union) & (labels[:, column] == NOT_ENTITY), column] = NEAR_MISS
            labels[exact, column] = ENTITY
            places[span.key] = int(exact[0])
        else:
            inside = (starts >= span.start) & (ends <= span.end)
            labels[inside, column] = UNKNOWN
    return Reading(text, torch.from_numpy(labels), places)


def readings(vocabulary: Vocabulary, lesson: Lesson) -> list[Reading]:
    found = (
        reading(vocabulary, each, lesson.context, lesson.unknown) for each in lesson.transcripts
    )
    return [each for each in found if len(each.passage.tokens.pieces) <= MAX_POSITIONS]


def triplet_loss(spans: Tensor, threshold: Tensor, labels: Tensor) -> Tensor:
    """Soft-margin triplets with the type as anchor, from similarities to each type.

    An entity must be nearer than `[CLS]` and nearer than any other span, and `[CLS]` nearer than
    those other spans. Log-sum-exp picks out the hardest of them. A near miss need only lose to
    its entity: pushing it past `[CLS]` too would drag down every entity whose edges are unclear.
    """
    hardest = spans.masked_fill(labels != NOT_ENTITY, _LEFT_OUT).logsumexp(0)
    nearest_miss = spans.masked_fill(labels != NEAR_MISS, _LEFT_OUT).logsumexp(0)
    rival = torch.logaddexp(hardest, nearest_miss)
    pulled = softplus(threshold - spans) + 0.5 * softplus(rival - spans)
    return _ENTITY_WEIGHT * pulled[labels == ENTITY].sum() + softplus(hardest - threshold).sum()


def tagging_losses(
    network: Network, lessons: Sequence[Sequence[Reading]], types: Tensor
) -> tuple[Tensor, Tensor]:
    """The mean triplet loss, and the mean cosine distance between tied vectors."""
    flat = [each for lesson in lessons for each in lesson]
    vectors: dict[int, tuple[Tensor, Tensor]] = {}
    triplets: list[Tensor] = []
    for batch in batches([each.passage.tokens for each in flat], _TOKEN_BUDGET):
        group = [flat[index] for index in batch]
        inputs = on_device(types.device, *pack_passages([each.passage for each in group]))
        found = network.span_vectors(*inputs)
        near, thresholds = network.tagger.nearness(found, types)
        sizes = [len(each.labels) for each in group]
        for each, own, cls in zip(group, found.spans.split(sizes), found.thresholds, strict=True):
            vectors[id(each)] = own, cls
        labels = [each.labels.to(types.device) for each in group]
        triplets += map(triplet_loss, near.split(sizes), thresholds, labels)
    cosines = [types.new_ones(())]
    for said, heard in (lesson for lesson in lessons if len(lesson) == 2):
        (said_spans, said_cls), (heard_spans, heard_cls) = vectors[id(said)], vectors[id(heard)]
        cosines.append(said_cls @ heard_cls)
        cosines += [
            said_spans[place] @ heard_spans[heard.places[key]]
            for key, place in said.places.items()
            if key in heard.places
        ]
    return torch.stack(triplets).mean(), 1 - torch.stack(cosines).mean()


def sentence_tree(vocabulary: Vocabulary, sentence: Example) -> PrefixTree:
    tree = PrefixTree(vocabulary.pieces(sentence.context))
    tree.add((CLS, *vocabulary.pieces(sentence.transcript.words), SEP)[:MAX_POSITIONS])
    return tree


def language_loss(network: Network, trees: Sequence[PrefixTree]) -> Tensor:
    """Mean negative log-probability of a piece."""
    device = network.tagger.log_sharpness.device
    scores = [
        network.log_probabilities(*on_device(device, *pack_trees(trees[i] for i in batch)))
        for batch in batches([tree.tokens for tree in trees], _TOKEN_BUDGET)
    ]
    return -torch.cat(scores).mean()
