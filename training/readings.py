"""Lessons as the arrays that the tagger learns from. No network is needed to make them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, count
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from earmark.pipeline.digits import without_numbers
from earmark.pipeline.packing import MAX_POSITIONS, Ints, Packed, batches
from earmark.pipeline.span_labels import ENTITY, NOT_ENTITY, UNKNOWN, label_span
from earmark.pipeline.spans import Passage, pack_passages, passage
from earmark.pipeline.vocabulary import Vocabulary
from earmark.training.examples import Lesson, Meaning, Transcript

PADDING = -1  # the label of a cell with no span or no type
# What a type is to a lesson, if anything: one that it may hold, or one from another domain.
AT_HOME, FOREIGN = 1, 2
# Long spans are many and nearly all easy, so a sample of them is scored.
_SHORT_SPAN, _LONG_SPAN_SHARE = 5, 0.12


class Reading(NamedTuple):
    """One transcript as the tagger sees it."""

    lesson: Lesson
    passage: Passage
    labels: NDArray[np.int8]  # [candidates, types]: the model's own, the others, the foreign
    places: dict[int, int]  # the candidate that each entity is, by its key


class Group(NamedTuple):
    """Readings that go through the network together."""

    inputs: tuple[Packed, Ints, Ints]
    cells: Ints  # [readings, candidates]: which of the group's spans
    columns: Ints  # [readings, types]: which of the step's descriptions
    roles: Ints  # [readings, types]
    labels: NDArray[np.int8]  # [readings, candidates, types]


class TaggingStep(NamedTuple):
    """Readings, spans and clauses are numbered through all the groups."""

    groups: list[Group]
    descriptions: list[str]  # the model's own types come first
    tied_readings: Ints  # two rows: the manual transcript's, and the recogniser's
    tied_spans: Ints
    meanings: dict[int, Meaning]  # by clause


def context_pieces(vocabulary: Vocabulary, context: Sequence[str]) -> Sequence[int]:
    """The other speaker's turn as call state keeps it, which is without its numbers."""
    return vocabulary.pieces(without_numbers(context))


class Readings:
    """`types` has the descriptions of the model's own types."""

    def __init__(self, vocabulary: Vocabulary, types: Mapping[str, str]) -> None:
        self._vocabulary, self._types = vocabulary, types

    def of(self, lesson: Lesson, random: Random) -> list[Reading]:
        found = [self._reading(lesson, each, random) for each in lesson.transcripts]
        return found if max(len(e.passage.tokens.pieces) for e in found) <= MAX_POSITIONS else []

    def _reading(self, lesson: Lesson, transcript: Transcript, random: Random) -> Reading:
        context = context_pieces(self._vocabulary, lesson.context)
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
            lesson,
            replace(text, candidates=text.candidates[kept], clauses=clauses),
            labels[kept].astype(np.int8),
            {key: int(renumbered[place]) for key, place in places.items()},
        )

    def step(self, lessons: Sequence[Sequence[Reading]], token_budget: int) -> TaggingStep:
        drawn = [each for readings in lessons for each in readings]
        texts = (text for each in drawn for text in _other_types(each.lesson))
        own = list(self._types.values())
        others = dict(zip(dict.fromkeys(texts), count(len(own))))
        places = list(batches([each.passage.tokens for each in drawn], token_budget))
        ordered = [drawn[place] for group in places for place in group]
        rows = dict(zip(map(id, ordered), count()))
        twins = [(rows[id(each[0])], rows[id(each[1])]) for each in lessons if len(each) == 2]
        firsts = list(accumulate((len(each.labels) for each in ordered), initial=0))
        spans = [
            (firsts[said] + place, firsts[heard] + ordered[heard].places[key])
            for said, heard in twins
            for key, place in ordered[said].places.items()
            if key in ordered[heard].places
        ]
        return TaggingStep(
            [self._group([drawn[place] for place in group], others) for group in places],
            [*own, *others],
            np.array(twins, np.int64).reshape(-1, 2).T,
            np.array(spans, np.int64).reshape(-1, 2).T,
            _by_clause(ordered),
        )

    def _group(self, readings: Sequence[Reading], others: Mapping[str, int]) -> Group:
        heights = [len(each.labels) for each in readings]
        candidates, types = max(heights), max(each.labels.shape[1] for each in readings)
        labels = np.full((len(readings), candidates, types), PADDING, np.int8)
        cells = np.zeros(labels.shape[:2], np.int64)
        cells[np.arange(candidates) < np.array(heights)[:, None]] = np.arange(sum(heights))
        columns, roles = np.zeros((2, len(readings), types), np.int64)
        for row, (lesson, _, its_labels, _) in enumerate(readings):
            height, width = its_labels.shape
            labels[row, :height, :width] = its_labels
            columns[row, :width] = [
                *range(len(self._types)),
                *map(others.get, _other_types(lesson)),
            ]
            at_home = lesson.unknown | {span.type for span in lesson.transcripts[0].spans}
            roles[row, :width] = [
                *(AT_HOME * (kind in at_home) for kind in self._types),
                *[AT_HOME] * len(lesson.others),
                *[FOREIGN] * len(lesson.foreign),
            ]
        inputs = pack_passages([each.passage for each in readings])
        return Group(inputs, cells, columns, roles, labels)


def _other_types(lesson: Lesson) -> list[str]:
    return [*lesson.others.values(), *lesson.foreign]


def _by_clause(readings: Sequence[Reading]) -> dict[int, Meaning]:
    clauses = count()
    found: dict[int, Meaning] = {}
    for reading in readings:
        whole = next(clauses)
        found |= {next(clauses) if each.words else whole: each for each in reading.lesson.meanings}
    return found
