"""What the probes say. A stream is stalled when a partition has records and none is committed."""

import time
from collections.abc import Iterable

_READY_SHARE = 0.1


class Health:
    """It keeps only times, so a stuck event loop or an absent broker shows as a stall too."""

    def __init__(self, stall_timeout: float) -> None:
        self._stall_timeout = stall_timeout
        self._is_serving = False
        # When each partition last moved or had nothing to do. None stands for the whole worker.
        self._moved: dict[int | None, float] = {None: time.monotonic()}

    def serve(self, partitions: Iterable[int]) -> None:
        self._moved = dict.fromkeys([None, *partitions], time.monotonic())
        self._is_serving = True

    def pause(self) -> None:
        self._is_serving = False
        self._moved = {None: self._moved[None]}

    def note_progress(self, partitions: Iterable[int] = ()) -> None:
        moved = [None, *(each for each in partitions if each in self._moved)]
        # A new dict, since probes read it from other threads.
        self._moved = self._moved | dict.fromkeys(moved, time.monotonic())

    @property
    def ready_timeout(self) -> float:
        return self._stall_timeout * _READY_SHARE

    def stalled_seconds(self) -> float:
        return time.monotonic() - min(self._moved.values())

    def is_live(self) -> bool:
        return self.stalled_seconds() < self._stall_timeout

    def is_ready(self) -> bool:
        return self._is_serving and self.stalled_seconds() < self.ready_timeout
