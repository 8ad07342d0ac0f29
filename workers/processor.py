"""A batch of Kafka records in; the records to send and the call state to store out."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from earmark.pipeline import Enricher
from earmark.pipeline.enricher import Arrival
from earmark.pipeline.entity_types import DIGITS
from earmark.schemas import (
    BadRecordError,
    DeadLetter,
    HypothesisEvent,
    Output,
    encode,
)
from earmark.schemas.limits import MAX_ID_CHARACTERS
from earmark.schemas.topics import Header, output_headers
from earmark.workers import inputs
from earmark.workers.inputs import Record
from earmark.workers.settings import WorkerSettings
from earmark.workers.stored_calls import StoredCall, call_id_of, call_key, load_call

log = logging.getLogger(__name__)

# Under the 1 MiB that a broker takes by default, with room for key and headers.
MAX_ANSWER_BYTES = 1_000_000


class Outgoing(NamedTuple):
    topic: str
    key: bytes | None
    value: bytes
    headers: list[Header]


@dataclass
class Outcome:
    outgoing: list[Outgoing] = field(default_factory=list)
    calls: dict[bytes, bytes] = field(default_factory=dict)


class Processor:
    def __init__(self, enricher: Enricher, settings: WorkerSettings) -> None:
        self._enricher, self._settings = enricher, settings
        self._after_gap: dict[int, Record] = {}

    def note_gap(self, first_after: Record) -> None:
        """Records before this one were never read. One may have asked for a card number."""
        log.warning("records before %s left the topic unread", first_after.position)
        self._after_gap[first_after.position.partition] = first_after

    def _may_have_missed_turns(self, call: StoredCall, record: Record) -> bool:
        gap = self._after_gap.get(record.position.partition)
        return (
            gap is not None
            and call.position.offset < gap.position.offset
            and record.timestamp - gap.timestamp < self._settings.call_idle
        )

    def process(self, records: Sequence[Record], stored: Mapping[bytes, bytes]) -> Outcome:
        """Leaves `stored` as it is: state may change only once the output is acknowledged."""
        outcome = Outcome()
        calls: dict[bytes, StoredCall] = {}
        accepted: list[tuple[Record, HypothesisEvent, StoredCall, Arrival]] = []
        changed = set()
        for record in records:
            try:
                given = inputs.read(record, self._settings.envelope)
            except BadRecordError as error:
                outcome.outgoing.append(self._dead_letter(record, str(error), error.call_id))
                continue
            if not (given.final or self._settings.partials):
                continue
            key = call_key(record.position.partition, given.call_id)
            if key not in calls:
                calls[key] = load_call(stored.get(key))
            if calls[key].has_applied(record.position, record.timestamp):
                continue
            if self._may_have_missed_turns(calls[key], record):
                calls[key].state.subject, calls[key].state.quiet_turns = DIGITS, 0
            after_pause = given.final and calls[key].is_idle(
                record.timestamp, self._settings.call_idle
            )
            reasons: dict[str, None] = {}
            for event in given.events(calls[key].numbering):
                if isinstance(event, BadRecordError):
                    reasons[str(event)] = None
                elif event.final or self._settings.partials:
                    arrival = Arrival(record.timestamp, after_pause and event.final)
                    accepted.append((record, event, calls[key], arrival))
                    after_pause &= not event.final
            outcome.outgoing += [self._dead_letter(record, why, given.call_id) for why in reasons]
            if given.final:
                calls[key].advance(record.position, record.timestamp)
                changed.add(key)
        responses = self._enricher.respond(
            [event for _, event, _, _ in accepted],
            [call.state for _, _, call, _ in accepted],
            [arrival for *_, arrival in accepted],
        )
        for (record, *_), response in zip(accepted, responses, strict=True):
            outcome.outgoing += [self._outgoing(record, each) for each in response if each]
        outcome.calls = {key: msgspec.msgpack.encode(calls[key]) for key in changed}
        return outcome

    def close_idle(self, keys: Iterable[bytes], stored: Mapping[bytes, bytes]) -> list[Outgoing]:
        """The records of those of the calls that are still open."""
        outgoing = []
        for key in keys:
            call, call_id = load_call(stored[key]), call_id_of(key)
            if closing := self._enricher.close(call_id, call.state, "idle"):
                last = Record(call.position, call.timestamp, call_id.encode(), None)
                outgoing.append(self._outgoing(last, closing))
        return outgoing

    def _outgoing(self, source: Record, output: Output) -> Outgoing:
        value = encode(output, self._settings.encoding)
        if len(value) > MAX_ANSWER_BYTES:
            return self._dead_letter(source, "the answer is too large for Kafka", output.call_id)
        return Outgoing(self._settings.output, source.key, value, self._headers(source))

    def _headers(self, source: Record) -> list[Header]:
        return output_headers(self._settings.encoding, source.position, source.headers)

    def _dead_letter(self, record: Record, reason: str, call_id: str | None) -> Outgoing:
        log.warning("dead letter for %s: %s", record.position, reason)
        if not call_id and record.key and len(record.key) <= MAX_ID_CHARACTERS:
            call_id = record.key.decode(errors="replace")
        letter = DeadLetter(reason=reason, source=record.position, call_id=call_id)
        key = call_id.encode() if call_id else None
        value = encode(letter, self._settings.encoding)
        return Outgoing(self._settings.dead_letter, key, value, self._headers(record))
