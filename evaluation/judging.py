"""Compares one answer with its labels."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from earmark.evaluation.faults import Fault, Remark, fault
from earmark.evaluation.leaks import DIGITS_IN_A_TURN, Secret, labelled_secrets, published_texts
from earmark.evaluation.matching import (
    likeliest_first,
    match,
    same_place,
    same_value,
    top_intent_is_right,
    values_found,
)
from earmark.evaluation.matrices import ConfusionMatrices, Outcome, Tally, compared
from earmark.evaluation.placing import Placing, Span
from earmark.evaluation.word_errors import band, word_counts
from earmark.pipeline.candidates import hypotheses_of
from earmark.schemas import EnrichedEvent, Entity
from earmark.schemas.labelled import Label, LabelledEvent, Truth
from earmark.schemas.words import split_words

OUTPUTS = ("entities", "values", "intents", "masks")
BINS = 10
CONFIDENCE_STEPS = 1000  # confidences are summed as integers, which merge exactly


class Judgement(NamedTuple):
    call_id: str
    tally: Tally
    fault: Fault | None = None


class _Found(NamedTuple):
    """An entity, placed in the text that was labelled."""

    type: str
    start: int
    end: int
    entity: Entity


def _written(each: Label | Entity) -> str:
    return " ".join(filter(None, (each.value, each.unit)))


class Judge:
    """`values` are the labelled values, and `kept` the secrets that were heard and not shown."""

    def __init__(
        self, event: LabelledEvent, answer: EnrichedEvent, secret_types: Container[str]
    ) -> None:
        self._event, self._answer, self._truth = event, answer, event.truth or Truth()
        self._secret_types, self._secrets = secret_types, labelled_secrets(event, secret_types)
        self._masks = [each for each in answer.entities if each.type in secret_types]
        self._matrices = ConfusionMatrices()
        self._tally = self._matrices.counts
        self._remarks: list[Remark] = []
        self._slices = [f"by_speaker.{event.speaker}"]
        self.values: list[Label] = []
        self.kept: list[Secret] = []

    def judgement(self) -> Judgement:
        truth = self._truth
        self._count(utterances=1)
        if truth.text is not None:
            self._judge_words(truth.text)
        has_entities = truth.entities is not None or truth.text_entities is not None
        if has_entities:
            self._judge_spans()
            self._judge_values()
        if has_entities or self._secrets:
            self._judge_masks()
        if truth.intents is not None:
            self._judge_intents(truth.intents)
        worst = fault(self._answer, self._remarks, has_secret=bool(self._secrets))
        return Judgement(self._event.call_id, self._tally, worst)

    def _count(self, **counts: int) -> None:
        self._tally.update({("speech", name): int(count) for name, count in counts.items()})

    def _add(self, output: str, outcome: Outcome) -> None:
        self._matrices.add_outcome(output, outcome)
        for cell, names in zip(("tp", "fp", "fn"), outcome, strict=False):
            self._tally.update(("slice", s, output, n, cell) for s in self._slices for n in names)

    def _calibrate(self, output: str, name: str, confidence: float, *, right: bool) -> None:
        steps = round(confidence * CONFIDENCE_STEPS)
        place = str(min(steps * BINS // CONFIDENCE_STEPS, BINS - 1))
        for measure, count in (("all", 1), ("right", int(right)), ("confidence", steps)):
            self._tally["bin", output, name, place, measure] += count

    def _judge_words(self, said: str) -> None:
        heard = [split_words(each.text) for each in hypotheses_of(self._event)]
        counts = word_counts(split_words(said), heard, self._answer.rank)
        self._count(**counts)
        self._slices.append(f"by_wer.{band(counts['errors_before'], counts['words'])}")

    def _judge_spans(self) -> None:
        truth, answer = self._truth, self._answer
        labels, text = truth.entities or [], self._event.first_text
        if truth.text_entities is not None and not any(label.span for label in labels):
            labels, text = truth.text_entities, truth.text or ""
        # A secret is judged as a mask, whatever the mask's name.
        wanted = [Span(e.type, *e.span) for e in labels if e.span and self._is_public(e)]
        unsure = {label.type for label in labels if not label.span and self._is_public(label)}
        there, back = Placing(answer.text, text), Placing(text, answer.text)
        found = [
            _Found(*there.carried(Span(each.type, each.start, each.end)), each)
            for each in filter(self._is_public, answer.entities)
        ]
        result = match(wanted, found, same_place, unsure)
        self._add("entities", result.outcome)
        for label in result.missed:
            self._remarks.append(Remark("entities", "missed", *back.carried(label)))
            if rival := next((each for each in result.spurious if same_place(label, each)), None):
                self._tally["confused", "entities", label.type, rival.type] += 1
        self._remarks += (_spurious("entities", each.entity) for each in result.spurious)

    def _is_public(self, each: Label | Entity) -> bool:
        return each.type not in self._secret_types

    def _judge_values(self) -> None:
        truth, entities = self._truth, self._answer.entities
        labels = truth.entities or []
        if truth.text_entities is not None and not any(label.value for label in labels):
            labels = truth.text_entities
        labels = list(filter(self._is_public, labels))
        self.values = [label for label in labels if label.value]
        unsure = {label.type for label in labels if not label.value}
        result = match(self.values, likeliest_first(entities), same_value, unsure)
        self._add("values", result.outcome)
        self._count(values=len(self.values), values_right=values_found(self.values, entities))
        for found, right in ((result.hits, True), (result.spurious, False)):
            for each in found:
                self._calibrate("values", each.type, each.confidence, right=right)
        for label in result.missed:
            # What masking hid stays hidden, even if the label calls it harmless.
            value = "" if self._masks else _written(label)
            self._remarks.append(Remark("values", "missed", label.type, value=value))
        self._remarks += (_spurious("values", each, _written(each)) for each in result.spurious)

    def _judge_masks(self) -> None:
        heard = [each.text for each in self._event.hypotheses]
        audible = [s for s in self._secrets if not s.said or s.shows_in(heard, DIGITS_IN_A_TURN)]
        shown, innocent = list(published_texts(self._answer)), list(map(_written, self.values))
        leaked = [
            each
            for each in audible
            if each.shows_in(shown, DIGITS_IN_A_TURN, innocent) or not (each.said or self._masks)
        ]
        self.kept = [each for each in audible if each not in leaked]
        needless = [] if self._secrets else self._masks
        unheard = [each for each in self._secrets if each not in audible]
        parts = (self.kept, needless, leaked, unheard)
        self._add("masks", Outcome(*([each.type for each in part] for part in parts)))
        self._count(secrets=len(audible), leaks=len(leaked))
        self._count(harmless=not self._secrets, over_masked=bool(needless))
        self._remarks += (Remark("masks", "leaked", each.type) for each in leaked)
        self._remarks += (_spurious("masks", each) for each in needless)

    def _judge_intents(self, labels: Sequence[str]) -> None:
        intents = self._answer.intents
        outcome = compared(set(labels), (each.name for each in intents))
        self._add("intents", outcome)
        kind = "with_intent" if labels else "without_intent"
        self._count(**{kind: 1, f"{kind}_right": top_intent_is_right(labels, intents)})
        for each in intents:
            self._calibrate("intents", each.name, each.confidence, right=each.name in labels)
        self._tally.update(("confused", "intents", a, b) for a in outcome.fn for b in outcome.fp)
        self._remarks += (Remark("intents", "missed", name) for name in sorted(outcome.fn))
        self._remarks += (
            Remark("intents", "spurious", each.name, confidence=each.confidence)
            for each in intents
            if each.name in outcome.fp
        )


def _spurious(output: str, entity: Entity, value: str = "") -> Remark:
    place = (entity.type, entity.start, entity.end)
    return Remark(output, "spurious", *place, value=value, confidence=entity.confidence)
