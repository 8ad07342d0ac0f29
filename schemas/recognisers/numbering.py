"""Utterance ids. Few recognisers give one that links a partial to its final, so we count."""

from hashlib import blake2b

import msgspec

from earmark.schemas.recognisers.speech import Speech

_REMEMBERED_FINALS, _REMEMBERED_STREAMS = 64, 16


def _digest(*parts: object) -> bytes:
    return blake2b(msgspec.msgpack.encode(parts), digest_size=6).digest()


def _mark(speech: Speech) -> bytes:
    """What the recogniser itself knows an utterance by. Empty if that is nothing."""
    end = speech.end if speech.start is None else None
    if speech.key is None and speech.start is None and (end is None or not speech.final):
        return b""
    return _digest(speech.key, speech.channel or 0, speech.start, end)


class _Stream(msgspec.Struct, array_like=True):
    finals: int = 0
    marks: list[bytes] = []
    drafts: list[bytes] = []


class Numbering(msgspec.Struct, array_like=True):
    """One call's counts. It is bounded, holds no speech, and only finals change it."""

    streams: dict[bytes, _Stream] = {}

    @property
    def finals(self) -> int:
        return sum(each.finals for each in self.streams.values())

    def number(self, speech: Speech, *stream_name: str | None) -> int | None:
        """A repeat gets its first number. A formatted copy of a draft gets none."""
        name, mark = _digest(stream_name), _mark(speech)
        stream = self.streams.get(name) or _Stream()
        if speech.draft is False and _digest(speech.key) in stream.drafts:
            return None
        if mark and mark in stream.marks:
            return stream.finals - len(stream.marks) + stream.marks.index(mark)
        if speech.final:
            drafts = [*stream.drafts, _digest(speech.key)] if speech.draft else stream.drafts
            marks = [*stream.marks, mark][-_REMEMBERED_FINALS:]
            self.streams.pop(name, None)
            self.streams[name] = _Stream(stream.finals + 1, marks, drafts[-_REMEMBERED_FINALS:])
            if len(self.streams) > _REMEMBERED_STREAMS:
                del self.streams[next(iter(self.streams))]
        return stream.finals
