"""The events that Earmark reads and writes. Importing this loads no model and no Kafka client."""

from earmark.schemas.codecs import Encoding, decode_enriched_event, decode_hypothesis_event, encode
from earmark.schemas.enriched import (
    Alternative,
    CallEntity,
    CallRecord,
    ClosingReason,
    DeadLetter,
    EnrichedEvent,
    Entity,
    Intent,
    NonEntity,
    Output,
    Position,
)
from earmark.schemas.errors import BadRecordError, EarmarkError
from earmark.schemas.hypotheses import Hypothesis, HypothesisEvent, Word

__all__ = [
    "Alternative",
    "BadRecordError",
    "CallEntity",
    "CallRecord",
    "ClosingReason",
    "DeadLetter",
    "EarmarkError",
    "Encoding",
    "EnrichedEvent",
    "Entity",
    "Hypothesis",
    "HypothesisEvent",
    "Intent",
    "NonEntity",
    "Output",
    "Position",
    "Word",
    "decode_enriched_event",
    "decode_hypothesis_event",
    "encode",
]
