"""The record of a call: each distinct value once, and what the caller wanted."""

from earmark.pipeline.call_state import CallState, Fact
from earmark.pipeline.confidence import published_value
from earmark.pipeline.identity import digest
from earmark.schemas import CallEntity, CallRecord, ClosingReason, Intent
from earmark.schemas.enriched import EVENT_VERSION


def call_record(call_id: str, call: CallState, reason: ClosingReason, config: str) -> CallRecord:
    return CallRecord(
        version=EVENT_VERSION,
        kind="call",
        event_id=digest(call_id, "call", call.last_event_id).hex(),
        config=config,
        call_id=call_id,
        reason=reason,
        turns=call.turns,
        entities=[_entity(fact) for fact in call.facts],
        intents=[Intent(*each) for each in sorted(call.intents.items(), key=lambda each: -each[1])],
    )


def _entity(fact: Fact) -> CallEntity:
    return CallEntity(
        type=fact.type,
        **published_value(fact.type_confidence, fact.verdict),
        utterances=list(dict.fromkeys(mention.utterance_id for mention in fact.mentions)),
        speakers=list(dict.fromkeys(mention.speaker for mention in fact.mentions)),
    )
