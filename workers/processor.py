"""A batch of Kafka records in; the records to send and the call state to store out."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from earmark.pipeline import Enricher
from earmark.pipeline.enricher import Arrival
from earmark.schemas import (
    BadRecordError,
    CallRecord,
    ClosingReason,
    DeadLetter,
    HypothesisEvent,
    Output,
    encode,
)
from earmark.schemas.limits import MAX_ID_CHARACTERS
from earmark.schemas.topics import Header, output_headers
from earmark.workers import inputs
from earmark.workers.inputs import Record
from earmark.workers.metrics import Count
from earmark.workers.settings import WorkerSettings
from earmark.workers.stored_calls import StoredCall, call_id_of, call_key, gap_key, load_call

# Under the 1 MiB that a broker takes by default, with room for key and headers.
MAX_ANSWER_BYTES = 1_000_000

Stored = Mapping[bytes, bytes | None]


class Outgoing(NamedTuple):
    topic: str
    key: bytes | None
    value: bytes
    headers: list[Header]


@dataclass
class Outcome:
    outgoing: list[Outgoing] = field(default_factory=list)
    calls: dict[bytes, bytes | None] = field(default_factory=dict)  # None deletes
    letters: list[DeadLetter] = field(default_factory=list)
    counts: Counter[tuple[Count, str]] = field(default_factory=Counter)
    # The timestamps of the records that were answered.
    answered: list[float] = field(default_factory=list)

    def extend(self, later: Outcome) -> None:
        self.outgoing += later.outgoing
        self.calls |= later.calls
        self.letters += later.letters
        self.counts += later.counts
        self.answered += later.answered


class _Accepted(NamedTuple):
    record: Record
    event: HypothesisEvent
    call: StoredCall
    arrival: Arrival


class Processor:
    """No method changes `stored`, so a batch that fails can be tried again in parts."""

    def __init__(self, enricher: Enricher, settings: WorkerSettings) -> None:
        self._enricher, self._settings = enricher, settings

    def process(
        self, records: Sequence[Record], stored: Stored, *, behind: bool = False
    ) -> Outcome:
        """When `behind`, a partial is skipped if the batch has a later word on its utterance."""
        outcome = Outcome()
        calls: dict[bytes, StoredCall] = {}
        changed: set[bytes] = set()
        accepted: list[_Accepted] = []
        for record in records:
            try:
                given = inputs.read(record, self._settings.envelope)
            except BadRecordError as error:
                self._dead_letter(outcome, record, "bad_record", str(error), error.call_id)
                continue
            if not (given.final or self._settings.partials):
                outcome.counts[Count.SKIPPED, "partials_off"] += 1
                continue
            key = call_key(record.position.partition, given.call_id)
            if key not in calls:
                calls[key] = load_call(stored.get(key))
            if calls[key].has_applied(record.position, record.timestamp):
                outcome.counts[Count.SKIPPED, "replay"] += 1
                continue
            if record.is_redriven or self._may_have_missed_turns(calls[key], record, stored):
                calls[key].guard()
            accepted += self._accept(outcome, record, given, calls[key])
            if given.final:
                calls[key].advance(record.position, record.timestamp)
                changed.add(key)
        if behind:
            latest = _without_superseded(accepted)
            outcome.counts[Count.SKIPPED, "superseded"] += len(accepted) - len(latest)
            accepted = latest
        self._answer(outcome, accepted)
        outcome.calls = {key: msgspec.msgpack.encode(calls[key]) for key in changed}
        return outcome

    def process_late(self, record: Record, stored: Stored) -> Outcome:
        """A redriven record is out of its turn, so it must not change what its call is about."""
        outcome = self.process([record], stored)
        for key, value in outcome.calls.items():
            call, earlier = load_call(value), load_call(stored.get(key))
            if self._may_have_missed_turns(earlier, record, stored):
                earlier.guard()
            call.state.keep_place_of(earlier.state)
            outcome.calls[key] = msgspec.msgpack.encode(call)
        return outcome

    def set_aside(self, record: Record, reason: str, stored: Stored) -> Outcome:
        """Dead-letters a record that the model fails on. It may have asked for a card number."""
        outcome = Outcome()
        self._dead_letter(outcome, record, "model_failure", reason, None)
        with suppress(BadRecordError):
            key = call_key(record.position.partition, inputs.call_id_in(record.key))
            call = load_call(stored.get(key))
            call.guard()
            call.advance(record.position, record.timestamp)
            outcome.calls[key] = msgspec.msgpack.encode(call)
        return outcome

    def close(self, keys: Iterable[bytes], stored: Stored, reason: ClosingReason) -> Outcome:
        """Deletes the calls, and gives the records of those that are still open."""
        outcome = Outcome()
        for key in keys:
            call, call_id = load_call(stored[key]), call_id_of(key)
            last = Record(call.position, call.timestamp, call_id.encode(), None)
            if closing := self._enricher.close(call_id, call.state, reason):
                self._send(outcome, last, closing)
            outcome.calls[key] = None
        return outcome

    def _may_have_missed_turns(self, call: StoredCall, record: Record, stored: Stored) -> bool:
        if not (noted := stored.get(gap_key(record.position.partition))):
            return False
        gap = load_call(noted)
        is_new = call.position.offset < gap.position.offset
        return is_new and not gap.is_idle(record.timestamp, self._settings.call_idle)

    def _accept(
        self, outcome: Outcome, record: Record, given: inputs.Input, call: StoredCall
    ) -> list[_Accepted]:
        accepted = []
        after_pause = given.final and call.is_idle(record.timestamp, self._settings.call_idle)
        reasons: dict[str, None] = {}
        for event in given.events(call.numbering):
            if isinstance(event, BadRecordError):
                reasons[str(event)] = None
            elif event.final or self._settings.partials:
                arrival = Arrival(record.timestamp, after_pause and event.final)
                accepted.append(_Accepted(record, event, call, arrival))
                after_pause &= not event.final
        for reason in reasons:
            self._dead_letter(outcome, record, "bad_record", reason, given.call_id)
        return accepted

    def _answer(self, outcome: Outcome, accepted: Sequence[_Accepted]) -> None:
        if not accepted:
            return
        responses = self._enricher.respond(
            [each.event for each in accepted],
            [each.call.state for each in accepted],
            [each.arrival for each in accepted],
        )
        for (record, *_), response in zip(accepted, responses, strict=True):
            for output in (response.after_pause, response.answer, response.at_end):
                if output:
                    self._send(outcome, record, output)
            if not response.answer:
                outcome.counts[Count.SKIPPED, "repeat"] += 1
            elif not record.is_redriven:
                outcome.answered.append(record.timestamp)

    def _send(self, outcome: Outcome, source: Record, output: Output) -> None:
        value = encode(output, self._settings.encoding)
        if len(value) > MAX_ANSWER_BYTES:
            reason = "the answer is too large for Kafka"
            self._dead_letter(outcome, source, "too_large", reason, output.call_id)
            return
        headers = self._headers(source)
        outcome.outgoing.append(Outgoing(self._settings.output, source.key, value, headers))
        outcome.counts.update(_counted(output))

    def _headers(self, source: Record) -> list[Header]:
        return output_headers(self._settings.encoding, source.position, source.headers)

    def _dead_letter(
        self, outcome: Outcome, record: Record, cause: str, reason: str, call_id: str | None
    ) -> None:
        if not call_id and record.key and len(record.key) <= MAX_ID_CHARACTERS:
            call_id = record.key.decode(errors="replace")
        letter = DeadLetter(reason=reason, source=record.position, call_id=call_id)
        key = call_id.encode() if call_id else None
        value, headers = encode(letter, self._settings.encoding), self._headers(record)
        outcome.outgoing.append(Outgoing(self._settings.dead_letter, key, value, headers))
        outcome.letters.append(letter)
        outcome.counts[Count.DEAD_LETTERS, cause] += 1


def _counted(output: Output) -> list[tuple[Count, str]]:
    if isinstance(output, CallRecord):
        return [(Count.OUTPUTS, "call")]
    if not output.final:
        return [(Count.OUTPUTS, "partial")]
    found = [(Count.ENTITIES, each.type) for each in output.entities]
    masks = [(Count.MASKS, each.type) for each in output.entities if each.text == f"[{each.type}]"]
    return [(Count.OUTPUTS, "final"), *found, *masks]


def _without_superseded(accepted: Sequence[_Accepted]) -> list[_Accepted]:
    def utterance(event: HypothesisEvent) -> tuple[object, ...]:
        return event.call_id, event.speaker, event.stream_id, event.utterance_id

    last = {utterance(each.event): each for each in accepted}
    return [each for each in accepted if each.event.final or last[utterance(each.event)] is each]
