"""When a prediction counts as the label that it was meant to find."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from typing import Protocol

from earmark.evaluation.matrices import Outcome
from earmark.schemas import CallEntity, Entity, Intent
from earmark.schemas.labelled import Label

_DECIMAL_TYPES = frozenset({"money", "percent", "number"})
_UNSPOKEN = re.compile(r"[\s'\u2019-]")


class _Typed(Protocol):
    @property
    def type(self) -> str: ...


class _Placed(Protocol):
    @property
    def start(self) -> int: ...

    @property
    def end(self) -> int: ...


@dataclass(frozen=True)
class Matching[Wanted: _Typed, Found: _Typed]:
    hits: list[Found]
    spurious: list[Found]
    missed: list[Wanted]
    unsure: Collection[str]

    @property
    def outcome(self) -> Outcome:
        tp, fp = ([each.type for each in found] for found in (self.hits, self.spurious))
        return Outcome(tp, fp, [each.type for each in self.missed], self.unsure)


def match[Wanted: _Typed, Found: _Typed](
    labels: Iterable[Wanted],
    predictions: Iterable[Found],
    agree: Callable[[Wanted, Found], bool],
    unsure: Collection[str] = (),
) -> Matching[Wanted, Found]:
    """One to one within each type, in the predictions' order. `unsure` types are left out."""
    waiting: dict[str, list[Wanted]] = defaultdict(list)
    for label in labels:
        if label.type not in unsure:
            waiting[label.type].append(label)
    hits: list[Found] = []
    spurious: list[Found] = []
    for found in predictions:
        if found.type in unsure:
            continue
        if hit := next((label for label in waiting[found.type] if agree(label, found)), None):
            waiting[found.type].remove(hit)
        (hits if hit else spurious).append(found)
    return Matching(hits, spurious, [each for left in waiting.values() for each in left], unsure)


def same_place(label: _Placed, found: _Placed) -> bool:
    """Recognition errors blur the edges, so a third of the union is enough."""
    shared = min(label.end, found.end) - max(label.start, found.start)
    return 3 * shared >= max(label.end, found.end) - min(label.start, found.start)


def canonical(kind: str, value: str) -> str | Decimal:
    """The same for two ways to write one value."""
    try:
        if kind in _DECIMAL_TYPES and (number := Decimal(value)).is_finite():
            return number
    except InvalidOperation:
        pass
    return _UNSPOKEN.sub("", value).casefold()


def same_value(label: Label, found: Entity | CallEntity) -> bool:
    """A label with no unit accepts any."""
    value, wanted = (canonical(label.type, each.value or "") for each in (found, label))
    return value == wanted and (not label.unit or label.unit.upper() == found.unit)


def likeliest_first[Valued: (Entity, CallEntity)](entities: Iterable[Valued]) -> list[Valued]:
    return sorted((each for each in entities if each.value), key=lambda each: -each.confidence)


def values_found[Valued: (Entity, CallEntity)](
    labels: Sequence[Label], entities: Iterable[Valued]
) -> int:
    """How many labels are met, when each type has only as many guesses as it has labels."""
    guesses, room = [], [label.type for label in labels]
    for each in likeliest_first(entities):
        if each.type in room:
            room.remove(each.type)
            guesses.append(each)
    return sum(
        any(each.type == label.type and same_value(label, each) for each in guesses)
        for label in labels
    )


def top_intent_is_right(labels: Collection[str], intents: Sequence[Intent]) -> bool:
    """The surest intent is one of the labels, or there is neither."""
    return intents[0].name in labels if intents else not labels
