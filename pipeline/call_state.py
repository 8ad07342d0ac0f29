"""What is remembered of a call between its events. It is bounded, and holds no secret."""

from math import prod
from typing import Literal

import msgspec

from earmark.pipeline.hearing import Guess
from earmark.pipeline.subjects import HARMLESS
from earmark.schemas.hypotheses import Speaker

STATE_VERSION = 1
REMEMBERED_FINALS = 256

# A secret is owed from when the agent asks for it, or it is begun, until it is complete.
type Stage = Literal["mentioned", "owed", "given"]


class Settled(msgspec.Struct, frozen=True, array_like=True):
    """A final that has been answered, as digests of its ids and of its content."""

    utterance: bytes
    content: bytes
    seal: bytes  # of a masked final's whole text, under a key that is never stored
    end: float | None


class Mention(msgspec.Struct, frozen=True, array_like=True):
    """An entity that was published. A secret has no guesses, nor has one that was corrected."""

    entity_id: str
    utterance_id: str
    speaker: Speaker
    turn: int
    type_confidence: float
    guesses: list[Guess]
    value: str | None  # as published, until a later entity replaces it


class Fact(msgspec.Struct, frozen=True, array_like=True):
    """One value of the call, and the verdict of all its mentions."""

    type: str
    mentions: list[Mention]
    verdict: list[Guess]
    is_denied: bool = False  # it was read back, and the answer was no

    @property
    def last(self) -> Mention:
        return self.mentions[-1]

    def is_said_by(self, speaker: str) -> bool:
        return any(mention.speaker == speaker for mention in self.mentions)

    def is_read_back_to(self, speaker: str, turn: int) -> bool:
        """Whether the turn before that one gave the speaker's own value back to them."""
        is_reply = self.last.turn == turn - 1 and self.last.speaker != speaker
        return is_reply and self.is_said_by(speaker)

    @property
    def type_confidence(self) -> float:
        """The tagger errs alike on like words, so a further mention removes only some doubt."""
        least, *doubts = sorted(1 - mention.type_confidence for mention in self.mentions)
        return 1 - least * prod(max(doubt, 0.5) for doubt in doubts[:2])


class Unfinished(msgspec.Struct, frozen=True, array_like=True):
    """A published value that ended its turn, so that the speaker may yet go on with it."""

    entity_id: str | None  # None for a bare amount, which was no entity
    type: str
    words: list[str]
    guess: Guess | None


class RecentSecret(msgspec.Struct, frozen=True, array_like=True):
    """The kind of secret that last came up, whatever the subject has been since."""

    type: str
    stage: Stage
    turns: int = 0  # since it came up


class CallState(msgspec.Struct):
    version: int = STATE_VERSION
    finals: int = 0
    settled: list[Settled] = []
    # Since the call's last record: its finals, the latest's id, its values and its intents.
    turns: int = 0
    last_event_id: str = ""
    facts: list[Fact] = []
    intents: dict[str, float] = {}
    unfinished: dict[str, Unfinished] = {}  # by speaker
    is_answered: bool = False  # the caller has given a value since the agent last spoke
    # For each speaker: their last turn's closing words, less numbers and secrets.
    last_words: dict[str, list[str]] = {}
    # What the call's numbers are about now, and the turns since it last came up.
    subject: str | None = None
    quiet_turns: int = 0
    # The type that was asked for by name, and the caller's digits since, up to a whole answer's.
    asked: str | None = None
    given_digits: int = 0
    recent_secret: RecentSecret | None = None
    # For each speaker: how many digits their last turns held, with nothing to explain them.
    loose_digits: dict[str, int] = {}

    @property
    def is_about_a_secret(self) -> bool:
        return self.subject not in (None, HARMLESS)

    def settle(self, final: Settled) -> None:
        self.finals += 1
        self.settled = [*self.settled[1 - REMEMBERED_FINALS :], final]

    def start_record(self) -> None:
        self.turns, self.facts, self.intents, self.unfinished = 0, [], {}, {}

    def for_masking(self) -> CallState:
        """A copy that is deep enough for masking to update."""
        return msgspec.structs.replace(self, loose_digits=dict(self.loose_digits))

    def keep_place_of(self, earlier: CallState) -> None:
        """Puts back where the conversation stood."""
        self.last_words = earlier.last_words
        self.keep_subject_of(earlier)

    def keep_subject_of(self, other: CallState) -> None:
        """Takes all that masking remembers."""
        self.subject, self.quiet_turns = other.subject, other.quiet_turns
        self.asked, self.given_digits = other.asked, other.given_digits
        self.recent_secret, self.loose_digits = other.recent_secret, other.loose_digits

    def end(self) -> None:
        """Forgets the conversation, but not what was answered, since a repeat may yet come."""
        self.last_words, self.loose_digits, self.subject = {}, {}, None
        self.asked, self.given_digits, self.recent_secret = None, 0, None
