"""Labelled events: hypothesis events with what was really said."""

import re
from collections.abc import Container, Iterable

import msgspec

from earmark.schemas import limits
from earmark.schemas.codecs import decode_fields, decode_hypothesis_event
from earmark.schemas.errors import BadRecordError
from earmark.schemas.hypotheses import HypothesisEvent
from earmark.schemas.words import count_words

MAX_LABELS = 2_000
# What stands in a name's place by mistake may be a secret: one word with no digits is safe to show.
_SHOWN_NAME = re.compile(r"[A-Za-z_.]{1,64}")


class Label(msgspec.Struct, frozen=True, omit_defaults=True):
    """An entity, given by its value, by its place in code points, or by both."""

    type: str
    start: int | None = None
    end: int | None = None
    value: str | None = None
    unit: str | None = None

    def __post_init__(self) -> None:
        if (self.start is None) != (self.end is None):
            raise ValueError("an entity has both `start` and `end`, or neither")

    @property
    def span(self) -> tuple[int, int] | None:
        return None if self.start is None or self.end is None else (self.start, self.end)


def check_spans(labels: Iterable[Label], text: str, name: str, *, required: bool) -> None:
    for number, label in enumerate(labels):
        if not label.span:
            if required:
                raise ValueError(f"`{name}[{number}]` has no `start` and `end`")
        elif not 0 <= label.span[0] < label.span[1] <= len(text):
            raise ValueError(
                f"`{name}[{number}]` runs from {label.start} to {label.end}, "
                f"which is no span of a text of {len(text)} characters"
            )


class Truth(msgspec.Struct, frozen=True, omit_defaults=True):
    """A field that is absent was not labelled. An empty list says that there are none."""

    text: str | None = None
    entities: list[Label] | None = None  # spans lie in the first hypothesis
    text_entities: list[Label] | None = None  # spans lie in `text`
    intents: list[str] | None = None
    secret: str | None = None  # short for an entity of `secret_type` with this value
    secret_type: str | None = None

    def __post_init__(self) -> None:
        if count_words(self.text or "") > limits.MAX_EVENT_WORDS:
            raise ValueError(f"more than {limits.MAX_EVENT_WORDS:,} words in `truth.text`")
        if len(self.labels) + len(self.intents or ()) > MAX_LABELS:
            raise ValueError(f"more than {MAX_LABELS:,} labels")
        check_spans(self.text_entities or (), self.text or "", "text_entities", required=True)

    @property
    def labels(self) -> list[Label]:
        return [*(self.entities or ()), *(self.text_entities or ())]


class LabelledEvent(HypothesisEvent, frozen=True, omit_defaults=True):
    truth: Truth | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.truth and self.truth.entities:
            check_spans(self.truth.entities, self.first_text, "truth.entities", required=False)

    @property
    def first_text(self) -> str:
        return self.hypotheses[0].text if self.hypotheses else ""

    @property
    def is_labelled(self) -> bool:
        return self.final and self.truth not in (None, Truth())


class _Truthful(msgspec.Struct):
    truth: Truth | None = None


def decode_labelled_event(record: bytes, types: Container[str] | None = None) -> LabelledEvent:
    """Reads either encoding, or raises `BadRecordError`, as for a label of none of `types`."""
    event = decode_hypothesis_event(record)
    try:
        truth = msgspec.convert({"truth": decode_fields(record).get("truth")}, _Truthful).truth
        if truth and types is not None:
            check_names((label.type for label in truth.labels), types, "type")
        return LabelledEvent(**msgspec.structs.asdict(event), truth=truth)
    except ValueError as error:
        raise BadRecordError(str(error), event.call_id) from None


def check_names(names: Iterable[str], known: Container[str], kind: str) -> None:
    for name in names:
        if name not in known:
            shown = f"`{name}`" if _SHOWN_NAME.fullmatch(name) else "a label"
            raise BadRecordError(f"{shown} is no known {kind}: describe it in --{kind}s")
