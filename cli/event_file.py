"""Reads a JSON Lines file or pipe in flat memory, as fast as its lines arrive."""

import os
import sys
from codecs import BOM_UTF8
from collections.abc import Iterator
from typing import BinaryIO

from rich.console import Console
from rich.progress import Progress

from earmark.schemas import BadRecordError, HypothesisEvent, decode_hypothesis_event
from earmark.schemas.limits import MAX_RECORD_BYTES

_READ_BYTES = 64 * 1024


class EventFile:
    """Bad lines are reported on standard error and counted in `failures`."""

    def __init__(self, file: BinaryIO, *, show_progress: bool) -> None:
        self._descriptor = file.fileno()
        self._show_progress = show_progress and sys.stderr.isatty()
        self.failures = 0

    def report(self, line: int, reason: str) -> None:
        self.failures += 1
        print(f"line {line}: {reason}", file=sys.stderr)

    def arrivals(self) -> Iterator[dict[int, HypothesisEvent]]:
        """The events that each read completes, by line number. No read waits for more to come."""
        number = 0
        for lines in self._lines():
            events = {}
            for line in lines:
                number += 1
                if len(line) > MAX_RECORD_BYTES or line.removeprefix(BOM_UTF8).strip():
                    try:
                        events[number] = decode_hypothesis_event(line.rstrip(b"\r"))
                    except BadRecordError as error:
                        self.report(number, str(error))
            yield events

    def _lines(self) -> Iterator[list[bytes]]:
        unfinished = bytearray()
        for chunk in self._chunks():
            first, *rest = chunk.split(b"\n")
            # Past the limit, a line is kept only as far as shows that it is too long.
            if len(unfinished) <= MAX_RECORD_BYTES + 1:
                unfinished += first
            if rest:
                yield [bytes(unfinished), *rest[:-1]]
                unfinished = bytearray(rest[-1])
        yield [bytes(unfinished)]

    def _chunks(self) -> Iterator[bytes]:
        size = os.fstat(self._descriptor).st_size
        with Progress(
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            disable=not self._show_progress or size <= _READ_BYTES,
        ) as progress:
            task = progress.add_task("Reading", total=size)
            while chunk := os.read(self._descriptor, _READ_BYTES):
                yield chunk
                progress.advance(task, len(chunk))
