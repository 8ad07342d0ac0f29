#!/usr/bin/env python3
"""Writes the JSON Schemas and the AsyncAPI document in docs/schemas/ from the event types."""

import json
from pathlib import Path
from typing import Any

import msgspec

from earmark.schemas import CallRecord, DeadLetter, EnrichedEvent, HypothesisEvent
from earmark.schemas.enriched import EVENT_VERSION
from earmark.schemas.recognisers import Envelope
from earmark.schemas.topics import DEAD_LETTER_TOPIC, INPUT_TOPIC, OUTPUT_TOPIC

FOLDER = Path(__file__).parent.parent / "docs" / "schemas"

_FILES: dict[str, type[msgspec.Struct]] = {
    "hypothesis-event": HypothesisEvent,
    "enriched-event": EnrichedEvent,
    "call-record": CallRecord,
    "dead-letter": DeadLetter,
}
_TEXT = {"type": "string"}
_TRACE = {"traceparent": _TEXT, "tracestate": _TEXT}
_NUMBER = _TEXT | {"pattern": "^[0-9]+$"}
_CONTENT_TYPES = ["application/msgpack", "application/json"]


def _json_schema(kind: type[msgspec.Struct]) -> dict[str, Any]:
    """Draft 7, which is AsyncAPI's own and has the most validators."""
    _, parts = msgspec.json.schema_components([kind], ref_template="#/definitions/{name}")
    root = parts.pop(kind.__name__)
    return {"$schema": "http://json-schema.org/draft-07/schema#", **root, "definitions": parts}


def _input_headers() -> dict[str, Any]:
    """Kafka's headers are bytes, so each field of the envelope is text."""
    headers: dict[str, Any] = {}
    for field in msgspec.inspect.type_info(Envelope).fields:  # type: ignore[attr-defined]
        kind = field.type.types[0] if hasattr(field.type, "types") else field.type
        if isinstance(kind, msgspec.inspect.BoolType):
            headers[field.name] = _TEXT | {"enum": ["true", "false"]}
        elif isinstance(kind, msgspec.inspect.EnumType):
            headers[field.name] = _TEXT | {"enum": [each.value for each in kind.cls]}
        elif isinstance(kind, msgspec.inspect.LiteralType):
            headers[field.name] = _TEXT | {"enum": list(kind.values)}
        else:
            headers[field.name] = _TEXT
    return {"type": "object", "properties": headers | _TRACE}


def _output_headers() -> dict[str, Any]:
    always = {
        "content-type": _TEXT | {"enum": _CONTENT_TYPES},
        "source-topic": _TEXT,
        "source-partition": _NUMBER,
        "source-offset": _NUMBER,
    }
    return {"type": "object", "properties": always | _TRACE, "required": list(always)}


def _message(payload: dict[str, Any], headers: str) -> dict[str, Any]:
    return {
        "payload": payload,
        "headers": {"$ref": f"#/components/schemas/{headers}"},
        "bindings": {"kafka": {"key": _TEXT | {"description": "The call's id, in UTF-8."}}},
    }


def _asyncapi() -> dict[str, Any]:
    _, schemas = msgspec.json.schema_components(
        list(_FILES.values()), ref_template="#/components/schemas/{name}"
    )
    schemas |= {
        "RecogniserMessage": {
            "type": "object",
            "description": "A recogniser's own message, named by the `recogniser` header.",
        },
        "InputHeaders": _input_headers(),
        "OutputHeaders": _output_headers(),
    }
    topics = {
        "hypotheses": (INPUT_TOPIC, "receive", ["HypothesisEvent", "RecogniserMessage"]),
        "entities": (OUTPUT_TOPIC, "send", ["EnrichedEvent", "CallRecord"]),
        "deadLetters": (DEAD_LETTER_TOPIC, "send", ["DeadLetter"]),
    }
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Earmark worker",
            "version": str(EVENT_VERSION),
            "description": "Records are MessagePack or JSON, with the same fields. Delivery is at "
            "least once. Consumers ignore fields, kinds and entity types that they do not know.",
        },
        "defaultContentType": _CONTENT_TYPES[0],
        "servers": {"local": {"host": "127.0.0.1:9092", "protocol": "kafka"}},
        "channels": {
            name: {
                "address": address,
                "messages": {
                    kind: _message(
                        {"$ref": f"#/components/schemas/{kind}"},
                        "InputHeaders" if action == "receive" else "OutputHeaders",
                    )
                    for kind in kinds
                },
            }
            for name, (address, action, kinds) in topics.items()
        },
        "operations": {
            name: {"action": action, "channel": {"$ref": f"#/channels/{name}"}}
            for name, (_, action, _) in topics.items()
        },
        "components": {"schemas": schemas},
    }


def documents() -> dict[str, str]:
    """The text of each file, by name."""
    found = {f"{name}.schema.json": _json_schema(kind) for name, kind in _FILES.items()}
    found["asyncapi.json"] = _asyncapi()
    return {name: json.dumps(each, indent=2) + "\n" for name, each in found.items()}


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for file, text in documents().items():
        (FOLDER / file).write_text(text)
