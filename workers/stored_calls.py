"""Call state as the changelog holds it, and when an idle call's may go."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from statistics import median

import msgspec

from earmark.pipeline.call_state import STATE_VERSION, CallState
from earmark.schemas import EarmarkError

_CLOCK_RECORDS = 9
_SWEEPS_PER_IDLE_TIME = 10


class StoredCall(msgspec.Struct):
    """A call's state, with the offset and the latest timestamp of the records applied to it."""

    state: CallState = msgspec.field(default_factory=CallState)
    offset: int = -1
    timestamp: float = float("-inf")

    def has_applied(self, offset: int, timestamp: float) -> bool:
        """State is stored before offsets are committed, so a replay can be behind it.

        The timestamp tells a replay from a topic that was made anew and counts from zero.
        """
        return offset <= self.offset and timestamp <= self.timestamp

    def advance(self, offset: int, timestamp: float) -> None:
        self.offset, self.timestamp = offset, max(self.timestamp, timestamp)


def load_call(stored: bytes | None) -> StoredCall:
    if stored is None:
        return StoredCall()
    call = msgspec.msgpack.decode(stored, type=StoredCall)
    if call.state.version != STATE_VERSION:
        raise EarmarkError(
            f"the changelog has call state of version {call.state.version}, "
            f"and this release reads {STATE_VERSION}"
        )
    return call


def call_key(partition: int, call_id: str) -> bytes:
    """Producers hash keys differently, so state follows the partition that a record came on."""
    return f"{partition}/{call_id}".encode()


def partition_of(key: bytes) -> int:
    return int(key.partition(b"/")[0])


class IdleCalls:
    """Tells the time by a median of each partition's records, which one wild one cannot move."""

    def __init__(self, idle_seconds: float) -> None:
        self._idle_seconds = idle_seconds
        self._recent: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=_CLOCK_RECORDS))
        self._swept: dict[int, float] = {}

    def see(self, partition: int, timestamp: float) -> None:
        self._recent[partition].append(timestamp)

    def expired(
        self, partition: int, committed: int, calls: Mapping[bytes, bytes]
    ) -> Iterator[bytes]:
        """Keys of idle calls that no replay from the committed offset can need."""
        recent = self._recent[partition]
        if len(recent) < _CLOCK_RECORDS:
            return
        now = median(recent)
        if abs(now - self._swept.get(partition, 0)) < self._idle_seconds / _SWEEPS_PER_IDLE_TIME:
            return
        self._swept[partition] = now
        for key, stored in calls.items():
            if partition_of(key) == partition:
                call = load_call(stored)
                if call.offset < committed and now - call.timestamp > self._idle_seconds:
                    yield key
