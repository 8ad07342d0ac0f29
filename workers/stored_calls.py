"""Call state as the changelog holds it, and when an idle call's may go."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from statistics import median_low

import msgspec

from earmark.pipeline.call_state import STATE_VERSION, CallState
from earmark.pipeline.entity_types import DIGITS
from earmark.schemas import EarmarkError, Position
from earmark.schemas.recognisers import Numbering
from earmark.workers.inputs import Record

_FEWEST_CLOCKS, _MOST_CLOCKS = 2, 9
_SWEEPS_PER_IDLE_TIME = 10


class StoredCall(msgspec.Struct):
    """A call's state, with the last position and latest timestamp of the records applied."""

    state: CallState = msgspec.field(default_factory=CallState)
    position: Position = Position("", 0, -1)
    timestamp: float = float("-inf")
    numbering: Numbering = msgspec.field(default_factory=Numbering)

    def has_applied(self, position: Position, timestamp: float) -> bool:
        """State is stored before offsets are committed, so a replay can be behind it.

        The timestamp tells a replay from a topic that was made anew and counts from zero.
        """
        behind = position.offset <= self.position.offset and timestamp <= self.timestamp
        return behind and position.topic == self.position.topic

    def is_idle(self, now: float, idle_seconds: float) -> bool:
        return now - self.timestamp > idle_seconds

    def advance(self, position: Position, timestamp: float) -> None:
        self.position, self.timestamp = position, max(self.timestamp, timestamp)

    def guard(self) -> None:
        """Masks as if a payment were under way, until the call shows otherwise."""
        if not self.state.is_about_a_secret:
            self.state.subject = DIGITS
        self.state.quiet_turns = 0


class LastRecord(msgspec.Struct):
    """The part of a `StoredCall` that tells its age."""

    position: Position
    timestamp: float

    @property
    def progress(self) -> tuple[float, int]:
        return self.timestamp, self.position.offset


def last_record(stored: bytes) -> LastRecord:
    return msgspec.msgpack.decode(stored, type=LastRecord)


def load_call(stored: bytes | None) -> StoredCall:
    if stored is None:
        return StoredCall()
    try:
        call = msgspec.msgpack.decode(stored, type=StoredCall)
    except msgspec.DecodeError:
        raise EarmarkError("the changelog has call state that this release cannot read") from None
    if call.state.version != STATE_VERSION:
        raise EarmarkError(
            f"the changelog has call state of version {call.state.version}, "
            f"and this release reads {STATE_VERSION}"
        )
    return call


def call_key(partition: int, call_id: str) -> bytes:
    """Producers hash keys differently, so state follows the partition that a record came on."""
    return f"{partition}/{call_id}".encode()


def gap_key(partition: int) -> bytes:
    return call_key(partition, "")


def gap_at(record: Record) -> dict[bytes, bytes | None]:
    """Notes that calls before this record may lack turns. It moves and expires like a call."""
    note = StoredCall(position=record.position, timestamp=record.timestamp)
    return {gap_key(record.position.partition): msgspec.msgpack.encode(note)}


def call_id_of(key: bytes) -> str:
    return key.partition(b"/")[2].decode()


def partition_of(key: bytes) -> int:
    return int(key.partition(b"/")[0])


class IdleCalls:
    """Tells how long a call has been silent by the calls that have spoken since.

    It takes their median timestamp, and at least two of them, so no one call can close another.
    """

    def __init__(self, idle_seconds: float) -> None:
        self._idle_seconds = idle_seconds
        # For each partition's latest calls, the last record's offset and timestamp.
        self._clocks: dict[int, dict[bytes | None, tuple[int, float]]] = defaultdict(dict)
        self._swept: dict[int, list[float]] = {}
        # For each partition: when its calls that are stamped in the future were first found so.
        self._ahead: dict[int, dict[tuple[bytes, int], float]] = defaultdict(dict)

    def see(self, position: Position, call: bytes | None, timestamp: float) -> None:
        clocks = self._clocks[position.partition]
        clocks.pop(call, None)
        clocks[call] = position.offset, timestamp
        if len(clocks) > _MOST_CLOCKS:
            del clocks[next(iter(clocks))]

    def expired(
        self, partition: int, committed: int, calls: Mapping[bytes, bytes]
    ) -> Iterator[bytes]:
        """Keys of idle calls that no replay from the committed offset can need."""
        clocks = self._clocks[partition].values()
        ahead, self._ahead[partition] = self._ahead[partition], {}
        for key, stored in calls.items():
            if partition_of(key) != partition:
                continue
            call = last_record(stored)
            last, silent_from = call.position.offset, call.timestamp
            since = [timestamp for offset, timestamp in clocks if offset > last]
            if last >= committed or len(since) < _FEWEST_CLOCKS:
                continue
            now = median_low(since)
            if silent_from - now > self._idle_seconds:
                silent_from = self._ahead[partition][key, last] = ahead.get((key, last), now)
            if now - silent_from > self._idle_seconds:
                yield key

    def is_sweep_due(self, partition: int) -> bool:
        """True once for each tenth of the idle time."""
        stamps = [timestamp for _, timestamp in self._clocks[partition].values()]
        if len(stamps) < _FEWEST_CLOCKS:
            return False
        times = [median_low(stamps), median_low(stamps[-_FEWEST_CLOCKS:])]
        before = self._swept.get(partition, [0, 0])
        moved = max(abs(now - then) for now, then in zip(times, before, strict=True))
        if is_due := moved >= self._idle_seconds / _SWEEPS_PER_IDLE_TIME:
            self._swept[partition] = times
        return is_due
