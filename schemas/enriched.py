"""What goes out: enriched utterances, call records, and dead letters for bad records."""

from typing import Literal

import msgspec

from earmark.schemas.hypotheses import Speaker

EVENT_VERSION = 1

ClosingReason = Literal["end_of_call", "idle", "too_many_calls", "end_of_input"]


class Alternative(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    value: str
    unit: str | None = None
    confidence: float
    id: str | None = None


class Entity(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A span of the event's text. `start` and `end` count Unicode code points."""

    entity_id: str
    type: str
    start: int
    end: int
    text: str
    value: str | None
    unit: str | None = None
    confidence: float
    start_time: float | None = None
    end_time: float | None = None
    alternatives: list[Alternative] = []
    match: str | None = None
    id: str | None = None
    replaces: list[str] = []


class NonEntity(msgspec.Struct, frozen=True):
    """A span that was rejected, since its cosine distance from the type passed the threshold."""

    type: str
    start: int
    end: int
    text: str
    distance: float
    threshold: float


class Intent(msgspec.Struct, frozen=True):
    name: str
    confidence: float


class EnrichedEvent(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The answer to one event. `text` is hypothesis number `rank`, with secrets masked."""

    version: int
    kind: Literal["utterance"]
    event_id: str
    config: str
    call_id: str
    utterance_id: str
    speaker: Speaker
    stream_id: str | None = None
    final: bool
    time: str | None = None
    locale: str
    start: float | None = None
    end: float | None = None
    end_of_call: bool = False
    rank: int
    text: str
    display: str
    entities: list[Entity]
    intents: list[Intent]
    non_entities: list[NonEntity] | None = None


class CallEntity(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One value of a call, with its repeats, spellings and read-backs weighed together."""

    type: str
    value: str | None
    unit: str | None = None
    confidence: float
    alternatives: list[Alternative] = []
    match: str | None = None
    id: str | None = None
    utterances: list[str]
    speakers: list[Speaker]


class CallRecord(msgspec.Struct, frozen=True, kw_only=True):
    """What a call came to, once it has ended. `turns` counts the finals that it covers."""

    version: int
    kind: Literal["call"]
    event_id: str
    config: str
    call_id: str
    reason: ClosingReason
    turns: int
    entities: list[CallEntity]
    intents: list[Intent]


Output = EnrichedEvent | CallRecord


class Position(msgspec.Struct, frozen=True):
    topic: str
    partition: int
    offset: int

    def __str__(self) -> str:
        return f"{self.topic}[{self.partition}]@{self.offset}"


class DeadLetter(msgspec.Struct, frozen=True, kw_only=True):
    """Why a record was refused and where it is. It holds none of the record's speech."""

    version: int = EVENT_VERSION
    kind: Literal["dead_letter"] = "dead_letter"
    reason: str
    source: Position
    call_id: str | None
