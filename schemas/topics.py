"""The default topics, and the headers of the records on them."""

import re
from collections.abc import Iterable

from earmark.schemas.codecs import Encoding
from earmark.schemas.enriched import Position

INPUT_TOPIC, OUTPUT_TOPIC, DEAD_LETTER_TOPIC = "asr.hypotheses", "asr.entities", "asr.dead-letter"

Header = tuple[str, bytes]

# W3C Trace Context. Nothing but these shapes is copied from the input.
_TRACEPARENT = re.compile(rb"[0-9a-f]{2}-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}(-[ -~]{0,200})?")
_TRACESTATE = re.compile(rb"[\t -~]{1,512}")


def output_headers(
    encoding: Encoding, source: Position, given: Iterable[tuple[str, bytes | None]]
) -> list[Header]:
    """For the answer to the record at `source`, which came with the given headers."""
    headers = [
        ("content-type", encoding.content_type.encode()),
        ("source-topic", source.topic.encode()),
        ("source-partition", b"%d" % source.partition),
        ("source-offset", b"%d" % source.offset),
    ]
    trace = {name.lower(): value or b"" for name, value in given}
    if _TRACEPARENT.fullmatch(parent := trace.get("traceparent", b"")):
        headers.append(("traceparent", parent))
        if _TRACESTATE.fullmatch(state := trace.get("tracestate", b"")):
            headers.append(("tracestate", state))
    return headers
