"""The bidirectional objectives: triplets, ties and meanings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import ClassVar, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity, normalize, softplus

from earmark.pipeline.digits import without_numbers
from earmark.pipeline.encoder import Batch, on_device
from earmark.pipeline.network import Network, Vectors
from earmark.pipeline.packing import MAX_POSITIONS, batches
from earmark.pipeline.span_labels import ENTITY, NEAR_MISS, NOT_ENTITY, UNKNOWN, label_span
from earmark.pipeline.spans import Passage, pack_passages, passage
from earmark.pipeline.vocabulary import Vocabulary
from earmark.training.examples import Lesson, Transcript
from earmark.training.teacher import TOKEN_BUDGET, Teacher, meanings

_LEFT_OUT = -1e4
# F1 is best when a span is taken at odds somewhat below even.
_ENTITY_WEIGHT = 1.5
# Long spans are many and nearly all easy, so a sample of them is scored.
_SHORT_SPAN, _LONG_SPAN_SHARE = 5, 0.12
_ALIKE_DESCRIPTIONS = 0.35
_STEPS_PER_REFRESH = 8


class Reading(NamedTuple):
    """One transcript as the tagger sees it."""

    passage: Passage
    labels: Tensor  # [candidates, types]: the model's own, the lesson's others, the foreign
    places: dict[int, int]  # the candidate that each entity is, by its key


Taught = Sequence[tuple[Lesson, Sequence[Reading]]]


class Group(NamedTuple):
    """Readings that go through the network together."""

    places: list[int]  # among all the readings of the step
    batch: Batch
    spans: Tensor
    clauses: Tensor


class Step(NamedTuple):
    """One step's input, which is made while the step before it runs."""

    lessons: Taught
    groups: list[Group]
    targets: Sequence[tuple[Tensor, ...]] = ()  # for each group, what a larger network gave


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


class TaggingTask:
    """`types` has the descriptions of the model's own types."""

    weights: ClassVar[Mapping[str, float]] = {"triplet": 1.0, "meaning": 6.0}

    def __init__(
        self, network: Network, vocabulary: Vocabulary, types: Mapping[str, str], teacher: Teacher
    ) -> None:
        self._network, self._vocabulary, self._types = network, vocabulary, types
        self._teacher = teacher
        self._own_meanings = torch.empty(0)

    def readings(self, lesson: Lesson, random: Random) -> list[Reading]:
        found = [self._reading(lesson, each, random) for each in lesson.transcripts]
        return found if max(len(e.passage.tokens.pieces) for e in found) <= MAX_POSITIONS else []

    def _reading(self, lesson: Lesson, transcript: Transcript, random: Random) -> Reading:
        context = self._vocabulary.pieces(without_numbers(lesson.context))
        text = passage(self._vocabulary, transcript.words, transcript.confidences, context)
        columns = {kind: column for column, kind in enumerate([*self._types, *lesson.others])}
        labels = np.full((len(text.candidates), len(columns) + len(lesson.foreign)), NOT_ENTITY)
        labels[:, [columns[kind] for kind in lesson.unknown]] = UNKNOWN
        spans = [span for span in transcript.spans if span.type in columns]
        starts, ends = text.candidates.T
        draws = np.random.default_rng(random.getrandbits(32)).random(len(starts))
        kept = (ends - starts <= _SHORT_SPAN) | (draws < _LONG_SPAN_SHARE)
        places = {}
        for span in sorted(spans, key=lambda each: each.sure):
            column = labels[:, columns[span.type]]
            kept |= (abs(starts - span.start) <= 2) & (abs(ends - span.end) <= 2)
            place = label_span(column, text.candidates, span.start, span.end) if span.sure else None
            if place is None:
                column[(starts >= span.start) & (ends <= span.end) & (column != ENTITY)] = UNKNOWN
            else:
                places[span.key] = place
        clauses = [each.words for each in lesson.meanings if each.words]
        renumbered = kept.cumsum() - 1
        return Reading(
            replace(text, candidates=text.candidates[kept], clauses=clauses),
            torch.from_numpy(labels[kept]),
            {key: int(renumbered[place]) for key, place in places.items()},
        )

    def prepare(self, lessons: Taught) -> Step:
        self._teacher.read(text for lesson, _ in lessons for text in self._texts(lesson))
        passages = [each.passage for _, readings in lessons for each in readings]
        groups = []
        for places in batches([each.tokens for each in passages], TOKEN_BUDGET):
            packed = pack_passages([passages[place] for place in places])
            groups.append(Group(places, *on_device(self._network.device, *packed)))
        return Step(lessons, groups)

    def _texts(self, lesson: Lesson) -> list[str]:
        """What the teacher will be asked the meaning of."""
        meant = [text for each in lesson.meanings for text in (each.text, *each.kin)]
        return [*lesson.others.values(), *lesson.foreign, *meant]

    def losses(self, step: Step, number: int) -> dict[str, Tensor]:
        """The mean triplet loss, and the mean cosine distances of ties and of meanings."""
        whole = [self._network.vectors(*group[1:]) for group in step.groups]
        encoded = by_lesson(step, whole)
        kept = [
            cosine
            for (lesson, _), readings in zip(step.lessons, encoded, strict=True)
            for each in readings
            for cosine in self._meaning_cosines(lesson, each)
        ]
        return self._span_losses(step, number, encoded) | {"meaning": self._distance(kept)}

    def _span_losses(
        self, step: Step, number: int, encoded: Sequence[Sequence[Vectors]]
    ) -> dict[str, Tensor]:
        if number % _STEPS_PER_REFRESH == 0 or not len(self._own_meanings):
            descriptions = list(self._types.values())
            with torch.no_grad():
                self._own_meanings = meanings(self._network, self._vocabulary, descriptions)
        device, triplets, ties = self._network.device, [], []
        with torch.autocast(device.type, enabled=False):
            anchors = self._anchors(step.lessons)
            for (lesson, readings), own, types in zip(step.lessons, encoded, anchors, strict=True):
                for reading, each in zip(readings, own, strict=True):
                    near = self._network.tagger.nearness(torch.cat(each[:2]), types)
                    labels = self._without_lookalikes(lesson, reading).to(device)
                    triplets.append(triplet_loss(near[:-1], near[-1], labels))
                if len(readings) == 2:
                    ties += _tie_cosines(readings, own)
        return {"triplet": torch.stack(triplets).mean(), "ties": self._distance(ties)}

    def _distance(self, cosines: Sequence[Tensor]) -> Tensor:
        return 1 - torch.stack([torch.ones((), device=self._network.device), *cosines]).mean()

    def _anchors(self, lessons: Sequence[tuple[Lesson, object]]) -> list[Tensor]:
        """Each lesson's type vectors. The teacher's reading of a description can be kept."""
        texts = [[*lesson.others.values(), *lesson.foreign] for lesson, _ in lessons]
        read = [self._teacher.meanings(each) for each in texts if each]
        vectors = self._network.tagger.types(torch.cat([self._own_meanings, *read]))
        own, *others = vectors.split([len(self._types), *map(len, texts)])
        return [torch.cat([own, each]) for each in others]

    def _without_lookalikes(self, lesson: Lesson, reading: Reading) -> Tensor:
        """The labels, less the foreign types that may be a labelled one by another name."""
        if lesson.foreign:
            present = [span.type for span in lesson.transcripts[0].spans]
            own = [self._types[kind] for kind in (*present, *lesson.unknown) if kind in self._types]
            if labelled := [*lesson.others.values(), *own]:
                cosines = (
                    self._teacher.meanings(lesson.foreign) @ self._teacher.meanings(labelled).T
                )
                alike = cosines.amax(1).cpu() > _ALIKE_DESCRIPTIONS
                reading.labels[:, -len(lesson.foreign) :][:, alike] = UNKNOWN
        return reading.labels

    def _meaning_cosines(self, lesson: Lesson, vectors: Vectors) -> list[Tensor]:
        clauses, cosines = iter(vectors.meanings[1:]), []
        for each in lesson.meanings:
            read = self._teacher.meanings([each.text, *each.kin])
            target = normalize(read[0] + read.mean(0), dim=0)
            meant = next(clauses) if each.words else vectors.meanings[0]
            cosines.append((meant * target).sum())
        return cosines


def by_lesson(step: Step, whole: Sequence[Vectors]) -> list[list[Vectors]]:
    """The vectors of each lesson's readings, from those of the groups."""
    passages = [each.passage for _, readings in step.lessons for each in readings]
    found: dict[int, Vectors] = {}
    for group, vectors in zip(step.groups, whole, strict=True):
        parts = map(
            Vectors,
            vectors.spans.split([len(passages[place].candidates) for place in group.places]),
            vectors.thresholds.split(1),
            vectors.meanings.split([1 + len(passages[place].clauses) for place in group.places]),
        )
        found.update(zip(group.places, parts, strict=True))
    ordered = (found[place] for place in range(len(passages)))
    return [[next(ordered) for _ in readings] for _, readings in step.lessons]


def _tie_cosines(readings: Sequence[Reading], encoded: Sequence[Vectors]) -> list[Tensor]:
    (said, heard), (said_vectors, heard_vectors) = readings, encoded
    return [
        cosine_similarity(said_vectors.thresholds[0], heard_vectors.thresholds[0], dim=0),
        *(
            cosine_similarity(said_vectors.spans[place], heard_vectors.spans[heard.places[key]], 0)
            for key, place in said.places.items()
            if key in heard.places
        ),
    ]
