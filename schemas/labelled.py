"""Labelled events: hypothesis events with what was really said."""

from collections.abc import Iterable

import msgspec

from earmark.schemas import limits
from earmark.schemas.hypotheses import HypothesisEvent
from earmark.schemas.words import count_words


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

    def __post_init__(self) -> None:
        if count_words(self.text or "") > limits.MAX_EVENT_WORDS:
            raise ValueError(f"more than {limits.MAX_EVENT_WORDS:,} words in `truth.text`")
        check_spans(self.text_entities or (), self.text or "", "text_entities", required=True)


class LabelledEvent(HypothesisEvent, frozen=True, omit_defaults=True):
    truth: Truth | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.truth and self.truth.entities:
            check_spans(self.truth.entities, self.first_text, "truth.entities", required=False)

    @property
    def first_text(self) -> str:
        return self.hypotheses[0].text if self.hypotheses else ""
