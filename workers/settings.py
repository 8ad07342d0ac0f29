"""Where a worker reads and writes, and how."""

from dataclasses import dataclass, field

from earmark.schemas import Encoding
from earmark.schemas.recognisers import Envelope
from earmark.schemas.security import Security
from earmark.schemas.topics import DEAD_LETTER_TOPIC, INPUT_TOPIC, OUTPUT_TOPIC


@dataclass(frozen=True)
class WorkerSettings:
    broker: str
    input: str = INPUT_TOPIC
    output: str = OUTPUT_TOPIC
    dead_letter: str = DEAD_LETTER_TOPIC
    group: str = "earmark"
    encoding: Encoding = Encoding.MSGPACK
    partials: bool = False
    batch_wait: float = 0
    call_idle: float = 30 * 60
    max_state_bytes: int = 200_000_000
    stall_timeout: float = 300
    security: Security = field(default_factory=Security)
    # What a record's headers say by default.
    envelope: Envelope = field(default_factory=Envelope)

    @property
    def changelog(self) -> str:
        return f"{self.group}-calls-changelog"

    @property
    def topics(self) -> list[str]:
        return [self.input, self.output, self.dead_letter, self.changelog]
