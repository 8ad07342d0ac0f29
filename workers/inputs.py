"""An input record, read as far as it can be without its call's state."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from earmark.schemas import BadRecordError, HypothesisEvent, Position, decode_hypothesis_event
from earmark.schemas.codecs import decode_fields
from earmark.schemas.limits import MAX_ID_CHARACTERS
from earmark.schemas.recognisers import (
    Envelope,
    Numbering,
    Recogniser,
    Translated,
    is_sign_off,
    speech_in,
    translate,
)
from earmark.schemas.recognisers.speech import Speech

REDRIVEN_HEADER = "redriven-from"


class Record(NamedTuple):
    position: Position
    timestamp: float
    key: bytes | None
    value: bytes | None
    headers: Sequence[tuple[str, bytes | None]] = ()

    @property
    def size(self) -> int:
        headers = sum(len(name) + len(value or b"") for name, value in self.headers)
        return len(self.key or b"") + len(self.value or b"") + headers

    @property
    def is_redriven(self) -> bool:
        return any(name == REDRIVEN_HEADER for name, _ in self.headers)


@dataclass(frozen=True)
class _Event:
    event: HypothesisEvent

    @property
    def call_id(self) -> str:
        return self.event.call_id

    @property
    def final(self) -> bool:
        return self.event.final

    def events(self, _: Numbering) -> Translated:
        return [self.event]


@dataclass(frozen=True)
class _Message:
    call_id: str
    envelope: Envelope
    utterances: list[Speech]

    @property
    def final(self) -> bool:
        """False if it is sure to leave the call as it is."""
        said = self.envelope.final
        finals = (each.final is not False if said is None else said for each in self.utterances)
        return self.envelope.end_of_call or any(finals)

    def events(self, numbering: Numbering) -> Translated:
        return translate(self.utterances, self.call_id, self.envelope, numbering)


Input = _Event | _Message


def read(record: Record, defaults: Envelope) -> Input:
    """Raises `BadRecordError`."""
    envelope = defaults.with_headers(record.headers)
    is_bare_end = envelope.end_of_call and not record.value
    if is_bare_end or is_sign_off(record.value or b"", envelope.recogniser):
        return _Message(call_id_in(record.key), envelope, [])
    if envelope.recogniser == Recogniser.EARMARK:
        return _Event(_event(record, envelope))
    utterances = speech_in(decode_fields(record.value or b""), envelope.recogniser)
    return _Message(call_id_in(record.key), envelope, utterances)


def call_id_in(key: bytes | None) -> str:
    call_id = (key or b"").decode(errors="replace")
    if not 0 < len(call_id) <= MAX_ID_CHARACTERS or call_id.encode() != key:
        raise BadRecordError(
            f"the record's key is not a call id of 1 to {MAX_ID_CHARACTERS} characters in UTF-8"
        )
    return call_id


def _event(record: Record, envelope: Envelope) -> HypothesisEvent:
    event = decode_hypothesis_event(record.value or b"")
    if record.key != event.call_id.encode():
        raise BadRecordError("the record's key is not its call id", event.call_id)
    if envelope.sensitive:
        event = replace(event, sensitive=True)
    return replace(event, end_of_call=True) if envelope.end_of_call else event
