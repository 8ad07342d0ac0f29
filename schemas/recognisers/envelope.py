"""What a recogniser's message lacks, as Kafka headers or a command's options give it."""

from collections.abc import Iterable, Mapping
from typing import Annotated

import msgspec

from earmark.schemas.errors import BadRecordError
from earmark.schemas.hypotheses import Speaker
from earmark.schemas.recognisers.formats import Recogniser
from earmark.schemas.recognisers.speech import fold

Headers = Iterable[tuple[str, bytes | None]]


class Envelope(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Each field that is set overrides what the message says. As a header, each is UTF-8 text."""

    recogniser: Recogniser = Recogniser.EARMARK
    speaker: Speaker | None = None
    agent_channel: Annotated[int, msgspec.Meta(ge=0)] | None = None
    stream_id: str | None = None
    utterance_id: str | None = None
    final: bool | None = None
    time: str | None = None
    locale: str | None = None
    start: float | None = None
    end: float | None = None
    sensitive: bool = False
    end_of_call: bool = False

    def with_headers(self, headers: Headers) -> Envelope:
        """Of headers with one name the last counts, as in Kafka's own client."""
        given = {fold(name): value for name, value in headers if value and len(name) < 64}
        found = _values(given, ["recogniser", "sensitive", "endofcall"])
        # A hypothesis event has its own fields, and its producer may use these names otherwise.
        if found.get("recogniser", self.recogniser) != Recogniser.EARMARK:
            found = _values(given, _FIELDS)
        return msgspec.structs.replace(self, **found) if found else self

    def as_headers(self) -> list[tuple[str, bytes]]:
        fields = {"recogniser": self.recogniser.value} | msgspec.to_builtins(self)
        return [
            (name, value.encode() if isinstance(value, str) else msgspec.json.encode(value))
            for name, value in fields.items()
        ]


_WANTED = {
    "recogniser": f"one of {', '.join(Recogniser)}",
    "speaker": "`caller` or `agent`",
    "agent_channel": "a whole number from 0",
    **dict.fromkeys(["start", "end"], "a number"),
    **dict.fromkeys(["final", "sensitive", "end_of_call"], "`true` or `false`"),
}
_FIELDS = {
    fold(field.name): (field, _WANTED.get(field.name, "UTF-8 text"))
    for field in msgspec.structs.fields(Envelope)
}


def _values(given: Mapping[str, bytes], names: Iterable[str]) -> dict[str, object]:
    found = {}
    for name in filter(given.__contains__, names):
        field, wanted = _FIELDS[name]
        try:
            text = given[name].decode().strip()
            if field.type != (str | None):
                text = text.lower()
            found[field.name] = msgspec.convert(text, field.type, strict=False)
        except UnicodeDecodeError, msgspec.ValidationError:
            raise BadRecordError(f"the `{field.name}` header is not {wanted}") from None
    return found
