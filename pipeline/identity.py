"""Event ids, and the digests that tell a repeat from a new utterance under an old id."""

from hashlib import blake2b

import msgspec

from earmark.pipeline.call_state import REMEMBERED_FINALS, CallState, Settled
from earmark.pipeline.digits import without_numbers
from earmark.schemas import HypothesisEvent
from earmark.schemas.words import split_words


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
        content = (masked, without_numbers(words) if masked else words, self._times)
        return Settled(self._utterance, digest(content, event.end_of_call, size=8))

    def is_stale(self) -> bool:
        """True for a repeated final, and for a partial that comes after its final."""
        if not (self._earlier and self._event.final):
            return bool(self._earlier)
        return any(self.settled(masked=masked) in self._earlier for masked in (False, True))

    def event_id(self, published_text: str) -> str:
        if not self._event.final:
            # Partials share their ids and leave no trace in the call: only text tells them apart.
            return digest(self._ids, self._times, published_text).hex()
        maybe_reused = self._earlier or self._call.finals > REMEMBERED_FINALS
        return digest(self._ids, self._times, self._call.finals if maybe_reused else 0).hex()
