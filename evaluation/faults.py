"""The worst answers, kept for the report. They never hold a secret."""

import heapq
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from itertools import product
from typing import Literal, NamedTuple

from earmark.evaluation.leaks import DIGITS_IN_A_TURN, labelled_secrets
from earmark.schemas import EnrichedEvent
from earmark.schemas.labelled import LabelledEvent

SHOWN = 25
_LEAK_SEVERITY = 1000.0
_MISS_SEVERITY = 0.5
_MOST_REMARKS = 3  # that count, or the longest turns would always be the worst


class Remark(NamedTuple):
    """One error. `start` and `end` lie in the published text, and are equal if it has no place."""

    output: str
    kind: Literal["missed", "spurious", "leaked"]
    name: str
    start: int = 0
    end: int = 0
    value: str = ""
    confidence: float | None = None

    @property
    def severity(self) -> float:
        """A wrong answer is as bad as it was sure."""
        if self.kind == "leaked":
            return _LEAK_SEVERITY
        return _MISS_SEVERITY if self.confidence is None else self.confidence


class Fault(NamedTuple):
    call_id: str
    utterance_id: str  # empty for the call record
    speaker: str
    text: str | None  # None where the labels have a secret, of which a part may be left
    remarks: list[Remark]

    @property
    def rank(self) -> tuple[float, str, str, str]:
        """The lowest is the worst."""
        worst = heapq.nlargest(_MOST_REMARKS, (each.severity for each in self.remarks))
        return -sum(worst), self.call_id, self.utterance_id, self.speaker

    def withheld(self) -> Fault:
        remarks = [each._replace(start=0, end=0, value="") for each in self.remarks]
        return self._replace(text=None, remarks=remarks)


def fault(answer: EnrichedEvent, remarks: Sequence[Remark], *, has_secret: bool) -> Fault | None:
    if not remarks:
        return None
    found = Fault(answer.call_id, answer.utterance_id, answer.speaker, answer.text, list(remarks))
    return found.withheld() if has_secret else found


def without_secrets(
    faults: Sequence[Fault], events: Iterable[LabelledEvent], secret_types: Container[str]
) -> list[Fault]:
    """A secret may be labelled in one turn only, and yet be read back in another."""
    found, calls = list(faults), {each.call_id for each in faults}
    for event in (each for each in events if each.call_id in calls):
        for secret, (place, each) in product(
            labelled_secrets(event, secret_types), enumerate(found)
        ):
            shown = [each.text or "", *(remark.value for remark in each.remarks)]
            if each.call_id == event.call_id and secret.shows_in(shown, DIGITS_IN_A_TURN):
                found[place] = each.withheld()
    return found


def worst(faults: Iterable[Fault], classes: Mapping[str, Collection[str]]) -> list[Fault]:
    """Only the errors in these classes of each output count."""
    scored = (
        each._replace(remarks=[r for r in each.remarks if r.name in classes.get(r.output, ())])
        for each in faults
    )
    return heapq.nsmallest(SHOWN, (e for e in scored if e.remarks), key=lambda each: each.rank)
