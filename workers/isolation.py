"""Finds the record that makes a batch fail, and tells it from a fault that fails them all."""

from collections import ChainMap
from collections.abc import Sequence
from itertools import groupby
from typing import cast

from earmark.schemas import EarmarkError, Hypothesis, HypothesisEvent, Position, encode
from earmark.schemas.recognisers import Envelope
from earmark.workers.failures import WorkerError, described
from earmark.workers.inputs import Record
from earmark.workers.processor import Outcome, Processor, Stored

# So many calls failing with no answer between them is no longer the events' fault.
MOST_FAILING_CALLS = 10

_SOUND_EVENT = HypothesisEvent(
    "check", "0", [Hypothesis("i paid ten dollars today"), Hypothesis("i paid ten dollars to day")]
)
_SOUND_RECORD = Record(
    Position("", -1, 0), 0, b"check", encode(_SOUND_EVENT), Envelope().as_headers()
)


class Isolator:
    def __init__(self, processor: Processor) -> None:
        self._processor = processor
        self._failing_calls: set[bytes | None] = set()

    def process(
        self, records: Sequence[Record], stored: Stored, *, behind: bool = False
    ) -> Outcome:
        """`Processor.process`, with a dead letter for each record that it fails on."""
        outcome = Outcome()
        latest = ChainMap(outcome.calls, cast("dict[bytes, bytes | None]", stored))
        parts: list[list[Record]] = []
        for is_late, run in groupby(records, lambda record: record.is_redriven):
            together = list(run)
            parts += [[record] for record in together] if is_late else [together]
        while parts:
            part = parts.pop(0)
            try:
                outcome.extend(self._attempt(part, latest, behind))
            except EarmarkError:
                raise
            except Exception as error:
                if half := len(part) // 2:
                    parts[:0] = part[:half], part[half:]
                else:
                    outcome.extend(self._set_aside(part[0], described(error), latest))
        return outcome

    def _attempt(self, part: Sequence[Record], stored: Stored, behind: bool) -> Outcome:
        if part[0].is_redriven:
            return self._processor.process_late(part[0], stored)
        outcome = self._processor.process(part, stored, behind=behind)
        if outcome.answered:
            self._failing_calls.clear()
        return outcome

    def _set_aside(self, record: Record, failure: str, stored: Stored) -> Outcome:
        # A redrive is made of failures, and would otherwise stop every worker.
        if not record.is_redriven:
            self._failing_calls.add(record.key)
        if len(self._failing_calls) >= MOST_FAILING_CALLS or not self._model_works():
            raise WorkerError(
                f"the model fails on every event: {failure}, on {record.position}, "
                "which was not committed"
            ) from None
        return self._processor.set_aside(record, f"the model failed on it: {failure}", stored)

    def _model_works(self) -> bool:
        try:
            return bool(self._processor.process([_SOUND_RECORD], {}).answered)
        except Exception:
            return False
