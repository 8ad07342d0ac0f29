"""Turns a file, a pipe or a recogniser's labelled messages into a file that can be read again."""

import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, BinaryIO

import msgspec

from earmark.cli.event_file import EventFile, single_call
from earmark.evaluation import EvaluationError
from earmark.evaluation.labelling import LabelledFile, Names
from earmark.schemas import BadRecordError, HypothesisEvent
from earmark.schemas.recognisers import Envelope, SingleCall, Translated


@contextmanager
def labelled_file(path: Path, names: Names, envelope: Envelope) -> Iterator[LabelledFile]:
    is_stdin, has_events = str(path) == "-", envelope == Envelope()
    if has_events and not is_stdin and path.is_file():
        yield LabelledFile(path, names)
        return
    # Only this user can read the copy.
    with sys.stdin.buffer if is_stdin else path.open("rb") as file, NamedTemporaryFile() as copy:
        if not has_events and (call := single_call(file, envelope, None, unnamed="stdin")):
            copy.writelines(_translated(file, _LabelledCall(call.call_id, envelope, names)))
        else:
            shutil.copyfileobj(file, copy)
        copy.flush()
        yield LabelledFile(Path(copy.name), names, "the input")


class _LabelledCall(SingleCall):
    """A message's `truth` labels the final that it gives."""

    def __init__(self, call_id: str, envelope: Envelope, names: Names) -> None:
        super().__init__(call_id, envelope)
        self._names = names

    def read(self, message: Mapping[str, Any]) -> Translated:
        found = super().read(message)
        if (truth := message.get("truth")) is None:
            return found
        finals = [each for each in found if isinstance(each, HypothesisEvent) and each.final]
        if len(finals) != 1:
            raise BadRecordError(f"`truth` labels one final, and this message gives {len(finals)}")
        labelled = msgspec.json.encode(msgspec.to_builtins(finals[0]) | {"truth": truth})
        return [self._names.decode(labelled) if each is finals[0] else each for each in found]


def _translated(file: BinaryIO, call: SingleCall) -> Iterator[bytes]:
    messages = EventFile(file, call, show_progress=False)
    for events in messages.arrivals():
        yield from (msgspec.json.encode(event) + b"\n" for _, event in events)
    if messages.failures:
        raise EvaluationError("nothing was scored, since the input has faulty messages")
