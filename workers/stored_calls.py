"""Call state as the changelog holds it, and when an idle call's may go."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from statistics import median

import msgspec

from earmark.pipeline.call_state import STATE_VERSION, CallState
from earmark.schemas import EarmarkError, Position

_FEWEST_CLOCKS, _MOST_CLOCKS = 3, 9
_SWEEPS_PER_IDLE_TIME = 10


class StoredCall(msgspec.Struct):
    """A call's state, with the last position and latest timestamp of the records applied."""

    state: CallState = msgspec.field(default_factory=CallState)
    position: Position = Position("", 0, -1)
    timestamp: float = float("-inf")

    def has_applied(self, position: Position, timestamp: float) -> bool:
        """State is stored before offsets are committed, so a replay can be behind it.

        The timestamp tells a replay from a topic that was made anew and counts from zero.
        """
        behind = position.offset <= self.position.offset and timestamp <= self.timestamp
        return behind and position.topic == self.position.topic

    def advance(self, position: Position, timestamp: float) -> None:
        self.position, self.timestamp = position, max(self.timestamp, timestamp)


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
    """Tells the time by the median of a partition's latest calls, which no one call can move."""

    def __init__(self, idle_seconds: float) -> None:
        self._idle_seconds = idle_seconds
        self._clocks: dict[int, dict[bytes | None, float]] = defaultdict(dict)
        self._swept: dict[int, float] = {}

    def see(self, partition: int, call: bytes | None, timestamp: float) -> None:
        clocks = self._clocks[partition]
        clocks.pop(call, None)
        clocks[call] = timestamp
        if len(clocks) > _MOST_CLOCKS:
            del clocks[next(iter(clocks))]

    def expired(
        self, partition: int, committed: int, calls: Mapping[bytes, bytes]
    ) -> Iterator[bytes]:
        """Keys of idle calls that no replay from the committed offset can need."""
        clocks = self._clocks[partition]
        if len(clocks) < _FEWEST_CLOCKS:
            return
        now = median(clocks.values())
        if abs(now - self._swept.get(partition, 0)) < self._idle_seconds / _SWEEPS_PER_IDLE_TIME:
            return
        self._swept[partition] = now
        for key, stored in calls.items():
            if partition_of(key) == partition:
                call = load_call(stored)
                if call.position.offset < committed and now - call.timestamp > self._idle_seconds:
                    yield key
