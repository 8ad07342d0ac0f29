"""Finds the JSON texts in a file, be each on one line or laid out over many."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator

_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?')


def _depth(line: bytes) -> int:
    bare = _STRING.sub(b"", line)
    return bare.count(b"{") + bare.count(b"[") - bare.count(b"}") - bare.count(b"]")


class JsonTexts:
    """Takes a file's bytes piece by piece, and gives each text with the number of its first line.

    A text past the limit is kept only as far as shows that it is too long.
    """

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._line, self._number = bytearray(), 0
        self._text, self._first_number, self._depth = bytearray(), 0, 0

    def add(self, chunk: bytes) -> Iterator[tuple[int, bytes]]:
        first, *rest = chunk.split(b"\n")
        if len(self._line) <= self._limit + 1:
            self._line += first
        if rest:
            lines, self._line = [bytes(self._line), *rest[:-1]], bytearray(rest[-1])
            for line in lines:
                yield from self._add_line(line)

    def finish(self) -> Iterator[tuple[int, bytes]]:
        yield from self.add(b"\n")
        if self._text:
            yield self._take()

    def _add_line(self, whole: bytes) -> Iterator[tuple[int, bytes]]:
        self._number += 1
        too_long = len(whole) > self._limit + 1
        line = whole if too_long else whole.removeprefix(BOM_UTF8).rstrip()
        if not line:
            return
        if self._text and line.startswith(b"{") and not self._may_go_on_at_the_margin():
            yield self._take()  # it was cut off, and must not take its neighbours with it
        if not self._text:
            if too_long or not (line.endswith((b"{", b"[", b",")) and _depth(line) > 0):
                yield self._number, line
                return
            self._first_number, self._depth = self._number, 0
        if len(self._text) <= self._limit + 1:
            self._text += line + b"\n"
        self._depth += _depth(line)
        if self._depth <= 0:
            yield self._take()

    def _may_go_on_at_the_margin(self) -> bool:
        """True in a list of messages, and in an object that is laid out with no indentation."""
        in_list = self._text.startswith((b"[\n", b"[{"))
        return in_list or (self._text.startswith(b'{\n"') and self._text.endswith((b"[\n", b",\n")))

    def _take(self) -> tuple[int, bytes]:
        text, self._text = bytes(self._text), bytearray()
        return self._first_number, text
