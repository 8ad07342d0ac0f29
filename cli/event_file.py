"""Reads a file or pipe of events, or of one call's messages from a recogniser, as they arrive."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from rich.console import Console
from rich.progress import Progress

from earmark.cli.json_texts import JsonTexts
from earmark.schemas import (
    BadRecordError,
    EarmarkError,
    HypothesisEvent,
    decode_hypothesis_event,
    limits,
)
from earmark.schemas.codecs import decode_messages
from earmark.schemas.recognisers import Envelope, Recogniser, SingleCall, Translated, is_sign_off

_READ_BYTES = 64 * 1024
_EVENT_BYTES = 4096  # more than most with word times, so that one read can fill a batch
_WIDEST_PIPE = 1024 * 1024  # that Linux lets any user have

Numbered = list[tuple[int, HypothesisEvent]]


def single_call(
    file: BinaryIO, envelope: Envelope, call_id: str | None, *, unnamed: str
) -> SingleCall | None:
    """The reader of a file in a recogniser's format, or None for one of hypothesis events."""
    if envelope.recogniser == Recogniser.EARMARK:
        if call_id or envelope != Envelope():
            raise EarmarkError("--call-id, --call-time and --agent-channel need --from")
        return None
    if not call_id and file.fileno() != 0:
        call_id = Path(os.fsencode(file.name).decode(errors="replace")).stem
    return SingleCall(call_id or unnamed, envelope)


def _widen_pipe(descriptor: int, size: int) -> None:
    """A pipe holds 64 KiB, which is a small part of a batch. Anything else refuses the call."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_SETPIPE_SZ, min(size, _WIDEST_PIPE))


class EventFile:
    """Bad lines are reported on standard error and counted in `failures`."""

    def __init__(
        self,
        file: BinaryIO,
        call: SingleCall | None = None,
        *,
        show_progress: bool,
        batch_size: int = 1,
    ) -> None:
        self._descriptor, self._call = file.fileno(), call
        self._show_progress = show_progress and sys.stderr.isatty()
        self._read_bytes = max(_READ_BYTES, batch_size * _EVENT_BYTES)
        _widen_pipe(self._descriptor, self._read_bytes)
        self._line = 0
        self.failures = 0

    def report(self, line: int, reason: str) -> None:
        self.failures += 1
        print(f"line {line}: {reason}", file=sys.stderr)

    def arrivals(self) -> Iterator[Numbered]:
        """The events that each read completes, with their lines. No read waits for more to come."""
        texts = JsonTexts(limits.MAX_TRANSCRIPT_BYTES if self._call else limits.MAX_RECORD_BYTES)
        for chunk in self._chunks():
            yield self._events(texts.add(chunk))
        yield self._events(texts.finish()) + self._sifted(self._call.finish() if self._call else [])

    def _events(self, texts: Iterator[tuple[int, bytes]]) -> Numbered:
        events: Numbered = []
        for self._line, text in texts:
            try:
                events += self._sifted(self._read(text))
            except BadRecordError as error:
                self.report(self._line, str(error))
        return events

    def _read(self, text: bytes) -> Translated:
        if not self._call:
            return [decode_hypothesis_event(text)]
        if is_sign_off(text, self._call.recogniser):
            return []
        messages = decode_messages(text, limits.MAX_TRANSCRIPT_BYTES)
        found: Translated = []
        for number, message in enumerate(messages, 1):
            try:
                found += self._call.read(message)
            except BadRecordError as error:
                place = f"message {number}: " if len(messages) > 1 else ""
                found.append(BadRecordError(f"{place}{error}"))
        return found

    def _sifted(self, found: Translated) -> Numbered:
        for reason in dict.fromkeys(str(each) for each in found if isinstance(each, Exception)):
            self.report(self._line, reason)
        return [(self._line, each) for each in found if isinstance(each, HypothesisEvent)]

    def _chunks(self) -> Iterator[bytes]:
        size = os.fstat(self._descriptor).st_size
        with Progress(
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            disable=not self._show_progress or size <= _READ_BYTES,
        ) as progress:
            task = progress.add_task("Reading", total=size)
            while chunk := os.read(self._descriptor, self._read_bytes):
                yield chunk
                progress.advance(task, len(chunk))
