"""Runs labelled calls through the model as a worker would, and judges what comes out."""

from collections import OrderedDict
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from earmark.evaluation.faults import Fault, Remark
from earmark.evaluation.judging import Judge, Judgement
from earmark.evaluation.leaks import DIGITS_IN_A_RECORD, Secret, published_texts
from earmark.evaluation.matching import canonical, values_found
from earmark.evaluation.matrices import Tally
from earmark.pipeline.call_state import CallState
from earmark.pipeline.enricher import MAX_OPEN_CALLS, Enricher
from earmark.schemas import CallRecord, ClosingReason, EnrichedEvent
from earmark.schemas.labelled import Label, LabelledEvent

_MOST_REMEMBERED = 500  # of a call's values, and of its secrets


@dataclass
class _Call:
    """The model's memory of a call, and the labels that its record must answer to."""

    state: CallState = field(default_factory=CallState)
    values: dict[object, Label] = field(default_factory=dict)
    secrets: list[Secret] = field(default_factory=list)

    def remember(self, judge: Judge) -> None:
        for label in judge.values[: _MOST_REMEMBERED - len(self.values)]:
            self.values[label.type, canonical(label.type, label.value or "")] = label
        self.secrets += judge.kept[: _MOST_REMEMBERED - len(self.secrets)]

    def judged(self, record: CallRecord | None) -> Iterator[Judgement]:
        values, secrets = list(self.values.values()), self.secrets
        self.values, self.secrets = {}, []
        if record and (values or secrets):
            shown, innocent = list(published_texts(record)), [e.value or "" for e in values]
            leaks = [
                Remark("masks", "leaked", secret.type)
                for secret in secrets
                if secret.shows_in(shown, DIGITS_IN_A_RECORD, innocent)
            ]
            counts = {
                "call_values": len(values),
                "call_values_right": values_found(values, record.entities),
                "leaks": len(leaks),
            }
            tally = Tally({("speech", name): count for name, count in counts.items()})
            fault = Fault(record.call_id, "", "", None, leaks) if leaks else None
            yield Judgement(record.call_id, tally, fault)


class Scorer:
    """Unlabelled events are context. Partials change nothing, and a repeat is judged once."""

    def __init__(self, enricher: Enricher, secret_types: Container[str]) -> None:
        self._enricher, self._secret_types = enricher, secret_types
        self._calls: OrderedDict[str, _Call] = OrderedDict()

    def judgements(self, events: Iterable[LabelledEvent]) -> Iterator[Judgement]:
        finals = (event for event in events if event.final)
        while batch := list(islice(finals, self._enricher.batch_size)):
            calls = [self._call(event.call_id) for event in batch]
            responses = self._enricher.respond(batch, [call.state for call in calls])
            for event, call, response in zip(batch, calls, responses, strict=True):
                if response.answer and event.is_labelled:
                    yield self._judged(event, response.answer, call)
                if response.at_end:
                    yield from call.judged(response.at_end)
            yield from self._close(MAX_OPEN_CALLS, "too_many_calls")

    def close_calls(self) -> Iterator[Judgement]:
        return self._close(0, "end_of_input")

    def _call(self, call_id: str) -> _Call:
        call = self._calls.setdefault(call_id, _Call())
        self._calls.move_to_end(call_id)
        return call

    def _judged(self, event: LabelledEvent, answer: EnrichedEvent, call: _Call) -> Judgement:
        judge = Judge(event, answer, self._secret_types)
        judgement = judge.judgement()
        call.remember(judge)
        return judgement

    def _close(self, left_open: int, reason: ClosingReason) -> Iterator[Judgement]:
        while len(self._calls) > left_open:
            call_id, call = self._calls.popitem(last=False)
            yield from call.judged(self._enricher.close(call_id, call.state, reason))
