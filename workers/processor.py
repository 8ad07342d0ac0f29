"""A batch of Kafka records in; the records to send and the call state to store out."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from earmark.pipeline import Enricher
from earmark.pipeline.masking import DIGITS
from earmark.schemas import (
    BadRecordError,
    DeadLetter,
    HypothesisEvent,
    Position,
    decode_hypothesis_event,
    encode,
)
from earmark.schemas.limits import MAX_ID_CHARACTERS
from earmark.workers.settings import WorkerSettings
from earmark.workers.stored_calls import StoredCall, call_key, load_call

log = logging.getLogger(__name__)

# Under the 1 MiB that a broker takes by default, with room for key and headers.
MAX_ANSWER_BYTES = 1_000_000


class Record(NamedTuple):
    position: Position
    timestamp: float
    key: bytes | None
    value: bytes | None


class Outgoing(NamedTuple):
    topic: str
    key: bytes | None
    value: bytes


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
        accepted: list[tuple[Record, HypothesisEvent, StoredCall]] = []
        changed = set()
        for record in records:
            try:
                event = _event(record)
            except BadRecordError as error:
                outcome.outgoing.append(self._dead_letter(record, str(error), error.call_id))
                continue
            if not (event.final or self._settings.partials):
                continue
            key = call_key(record.position.partition, event.call_id)
            if key not in calls:
                calls[key] = load_call(stored.get(key))
            if calls[key].has_applied(record.position, record.timestamp):
                continue
            if self._may_have_missed_turns(calls[key], record):
                calls[key].state.subject, calls[key].state.quiet_turns = DIGITS, 0
            accepted.append((record, event, calls[key]))
            if event.final:
                calls[key].advance(record.position, record.timestamp)
                changed.add(key)
        answers = self._enricher.answer(
            [event for _, event, _ in accepted], [call.state for *_, call in accepted]
        )
        for (record, event, _), answer in zip(accepted, answers, strict=True):
            if answer:
                value = encode(answer, self._settings.encoding)
                outcome.outgoing.append(
                    Outgoing(self._settings.output, record.key, value)
                    if len(value) <= MAX_ANSWER_BYTES
                    else self._dead_letter(
                        record, "the answer is too large for Kafka", event.call_id
                    )
                )
        outcome.calls = {key: msgspec.msgpack.encode(calls[key]) for key in changed}
        return outcome

    def _dead_letter(self, record: Record, reason: str, call_id: str | None) -> Outgoing:
        log.warning("dead letter for %s: %s", record.position, reason)
        if not call_id and record.key and len(record.key) <= MAX_ID_CHARACTERS:
            call_id = record.key.decode(errors="replace")
        letter = DeadLetter(reason=reason, source=record.position, call_id=call_id)
        key = call_id.encode() if call_id else None
        return Outgoing(self._settings.dead_letter, key, encode(letter, self._settings.encoding))


def _event(record: Record) -> HypothesisEvent:
    event = decode_hypothesis_event(record.value or b"")
    if record.key != event.call_id.encode():
        raise BadRecordError("the record's key is not its call id", event.call_id)
    return event
