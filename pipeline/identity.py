"""Event ids, and the digests that tell a repeat from a new utterance under an old id."""

from hashlib import blake2b
from secrets import token_bytes

import msgspec

from earmark.pipeline.call_state import REMEMBERED_FINALS, CallState, Settled
from earmark.pipeline.digits import without_numbers
from earmark.schemas import HypothesisEvent
from earmark.schemas.words import split_words

_KEY, _KEY_ID = token_bytes(32), token_bytes(4)


def digest(*parts: object, size: int = 16) -> bytes:
    return blake2b(msgspec.msgpack.encode(parts), digest_size=size).digest()


class Identity:
    def __init__(self, event: HypothesisEvent, call: CallState) -> None:
        self._event, self._call = event, call
        self._ids = (event.call_id, event.speaker, event.stream_id, event.utterance_id)
        self._times = (
            event.time,
            *(t if t is None else float(t) for t in (event.start, event.end)),
        )
        self._utterance = digest(self._ids, size=8)
        self._earlier = [each for each in call.settled if each.utterance == self._utterance]

    def settled(self, *, masked: bool) -> Settled:
        """A digest of a short secret could be guessed, so a masked turn's leaves out numbers."""
        event = self._event
        words = split_words(event.hypotheses[0].text) if event.hypotheses else []
        kept = without_numbers(words) if masked else words
        content = digest(masked, kept, self._times, event.end_of_call, size=8)
        seal = _KEY_ID + digest(_KEY, self._ids, words, size=8) if masked else b""
        return Settled(self._utterance, content, seal, event.end)

    def is_stale(self) -> bool:
        """True for a repeated final, and for a partial that comes after its final."""
        start = self._event.start
        if not self._earlier:
            return False
        if not self._event.final:
            return any(start is None or e.end is None or start < e.end for e in self._earlier)
        masked = self.settled(masked=True)
        return self.settled(masked=False) in self._earlier or any(
            # Another process's seal cannot be checked, and the rest must do.
            each == masked or (each.content == masked.content and not each.seal.startswith(_KEY_ID))
            for each in self._earlier
        )

    def event_id(self, published_text: str) -> str:
        if not self._event.final:
            # Partials share their ids and leave no trace in the call: only text tells them apart.
            return digest(self._ids, self._times, published_text).hex()
        # Without times, an id that the call has forgotten may be a reused one too.
        forgetful = self._call.finals > REMEMBERED_FINALS and self._times == (None, None, None)
        maybe_reused = self._earlier or forgetful
        return digest(self._ids, self._times, self._call.finals if maybe_reused else 0).hex()
