"""What is remembered of a call between its events. It is bounded, and holds no number."""

import msgspec

STATE_VERSION = 1
REMEMBERED_FINALS = 256


class Settled(msgspec.Struct, frozen=True, array_like=True):
    """A final that has been answered, as digests of its ids and of its content."""

    utterance: bytes
    content: bytes
    seal: bytes  # of a masked final's whole text, under a key that is never stored
    end: float | None


class CallState(msgspec.Struct):
    version: int = STATE_VERSION
    finals: int = 0
    settled: list[Settled] = []
    # For each speaker: their last turn's closing words, less numbers and secrets.
    last_words: dict[str, list[str]] = {}
    # What the call's numbers are about now, and the turns since it last came up.
    subject: str | None = None
    quiet_turns: int = 0
    # For each speaker: how many digits their last turns held, with nothing to explain them.
    loose_digits: dict[str, int] = {}

    def settle(self, final: Settled) -> None:
        self.finals += 1
        self.settled = [*self.settled[1 - REMEMBERED_FINALS :], final]

    def end(self) -> None:
        """Forgets the conversation, but not what was answered, since a repeat may yet come."""
        self.last_words, self.loose_digits, self.subject = {}, {}, None
