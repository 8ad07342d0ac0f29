"""Events to and from JSON and MessagePack."""

import re
from codecs import BOM_UTF8
from enum import StrEnum
from typing import Any

import msgspec

from earmark.schemas import limits
from earmark.schemas.enriched import EVENT_VERSION, CallRecord, EnrichedEvent, Output
from earmark.schemas.errors import BadRecordError
from earmark.schemas.hypotheses import HypothesisEvent
from earmark.schemas.recognisers.formats import vendor_mismatch

_MSGPACK_MAPS = {bytes([first]) for first in (*range(0x80, 0x90), 0xDE, 0xDF)}
_CONTAINERS = (dict, list)
_NO_OBJECT = "not a JSON object (in a file, each starts on a line of its own)"
_NOT_UTF8 = "not valid UTF-8"
_TOO_DEEP = f"nested more than {limits.MAX_NESTING} levels deep"


class Encoding(StrEnum):
    MSGPACK = "msgpack"
    JSON = "json"

    @property
    def content_type(self) -> str:
        return f"application/{self.value}"


def encode(event: msgspec.Struct, encoding: Encoding = Encoding.MSGPACK) -> bytes:
    return (
        msgspec.json.encode(event) if encoding == Encoding.JSON else msgspec.msgpack.encode(event)
    )


def decode_hypothesis_event(record: bytes) -> HypothesisEvent:
    """Reads either encoding, or raises `BadRecordError`."""
    # Many serialisers write an absent field as null.
    fields = {
        k: v for k, v in decode_fields(record).items() if v is not None and isinstance(k, str)
    }
    try:
        return msgspec.convert(fields, HypothesisEvent)
    except msgspec.ValidationError as error:
        invalid = BadRecordError(_without_values(error), _call_id(fields))
        raise vendor_mismatch(fields) or invalid from None


def decode_enriched_event(record: bytes) -> Output | None:
    """Reads either encoding. An event of another kind, which consumers ignore, gives None."""
    fields = decode_fields(record)
    if fields.get("kind") not in ("utterance", "call"):
        return None
    if fields.get("version") != EVENT_VERSION:
        raise BadRecordError(f"not a version {EVENT_VERSION} event", _call_id(fields))
    try:
        if fields["kind"] == "call":
            return msgspec.convert(fields, CallRecord)
        return msgspec.convert(fields, EnrichedEvent)
    except msgspec.ValidationError as error:
        raise BadRecordError(_without_values(error), _call_id(fields)) from None


def decode_fields(record: bytes) -> dict[str, Any]:
    """Any object in either encoding, within the limits."""
    return _object(_decoded(record, limits.MAX_RECORD_BYTES))


def decode_messages(text: bytes, limit: int) -> list[dict[str, Any]]:
    """A saved message, or a list of them."""
    decoded = _decoded(text, limit)
    return [_object(each) for each in (decoded if isinstance(decoded, list) else [decoded])]


def _decoded(record: bytes, limit: int) -> Any:
    if len(record) > limit:
        raise BadRecordError(f"larger than {limit:,} bytes")
    if not record:
        raise BadRecordError("the record is empty")
    packed = record[:1] in _MSGPACK_MAPS
    record = record.removeprefix(BOM_UTF8)
    try:
        return msgspec.msgpack.decode(record) if packed else msgspec.json.decode(record.decode())
    except UnicodeDecodeError:
        raise BadRecordError(_NOT_UTF8) from None
    except RecursionError:
        raise BadRecordError(_TOO_DEEP) from None
    except (msgspec.DecodeError, TypeError, ValueError, OverflowError) as error:
        raise BadRecordError(_malformed(record, error, packed=packed)) from None


def _object(fields: Any) -> dict[str, Any]:
    if not isinstance(fields, dict):
        raise BadRecordError(_NO_OBJECT)
    if _too_deep(fields):
        raise BadRecordError(_TOO_DEEP, _call_id(fields))
    return fields


def _malformed(record: bytes, error: Exception, *, packed: bool) -> str:
    name = "MessagePack" if packed else "JSON"
    if "UTF-8" in str(error):
        return _NOT_UTF8
    if not packed and not record.lstrip().startswith(b"{"):
        return _NO_OBJECT
    if "trailing characters" in str(error):
        return f"more follows the {name} object (in a file, end each line with LF or CRLF)"
    if "truncated" in str(error):
        return f"the {name} is cut off"
    if "out of range" in str(error):
        return f"the {name} holds a number that is out of range"
    place = re.search(r"\(byte (\d+)\)", str(error))
    if place and record.startswith((b"NaN", b"Infinity"), int(place[1])):
        return f"NaN or Infinity, which is not a finite number, at byte {place[1]}"
    return f"not valid {name}" + (f" at byte {place[1]}" if place else "")


def _too_deep(fields: dict[str, Any]) -> bool:
    level: list[Any] = [fields]
    for _ in range(limits.MAX_NESTING):
        children = (each.values() if isinstance(each, dict) else each for each in level)
        level = [item for items in children for item in items if isinstance(item, _CONTAINERS)]
        if not level:
            return False
    return True


def _without_values(error: msgspec.ValidationError) -> str:
    """msgspec quotes the value only for a wrong choice, and the only choice is the speaker."""
    if str(error).startswith("Invalid enum value"):
        return "`speaker` is neither `caller` nor `agent`"
    return str(error)


def _call_id(fields: dict[str, Any]) -> str | None:
    call_id = fields.get("call_id")
    return (
        call_id if isinstance(call_id, str) and len(call_id) <= limits.MAX_ID_CHARACTERS else None
    )
