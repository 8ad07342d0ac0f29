"""Where a worker reads and writes, and how."""

from dataclasses import dataclass

from earmark.schemas import Encoding


@dataclass(frozen=True)
class WorkerSettings:
    broker: str
    input: str = "asr.hypotheses"
    output: str = "asr.entities"
    dead_letter: str = "asr.dead-letter"
    group: str = "earmark"
    encoding: Encoding = Encoding.MSGPACK
    partials: bool = False
    batch_wait: float = 0.005
    call_idle: float = 30 * 60

    @property
    def changelog(self) -> str:
        return f"{self.group}-calls-changelog"

    @property
    def topics(self) -> list[str]:
        return [self.input, self.output, self.dead_letter, self.changelog]
