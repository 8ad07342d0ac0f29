"""Records that have been fetched and not yet answered. Fetching stops while it is full."""

import asyncio
from collections import deque
from contextlib import suppress

from earmark.workers.inputs import Record

_LEAST_RECORDS, _MOST_BYTES = 256, 4 * 1024 * 1024
# Large records make small batches, so that no batch holds up a rebalance for long.
_BATCH_BYTES = 256 * 1024


class Backlog:
    def __init__(self, batch_size: int) -> None:
        self._batch_size, self._most_records = batch_size, max(_LEAST_RECORDS, 2 * batch_size)
        self._records: deque[Record] = deque()
        self._bytes = 0
        self._has_any, self._has_batch = asyncio.Event(), asyncio.Event()
        self.has_room = asyncio.Event()
        self._signal()

    def __len__(self) -> int:
        return len(self._records)

    def add(self, record: Record) -> None:
        self._records.append(record)
        self._bytes += record.size
        self._signal()

    def clear(self) -> None:
        self._records.clear()
        self._bytes = 0
        self._signal()

    async def wait_for_batch(self, seconds_to_fill: float) -> None:
        # Records that came during the last batch have waited long enough.
        if not self._records:
            await self._has_any.wait()
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds_to_fill):
                    await self._has_batch.wait()

    def take(self) -> list[Record]:
        batch: list[Record] = []
        floor = self._bytes - _BATCH_BYTES
        while self._records and len(batch) < self._batch_size and self._bytes > floor:
            batch.append(self._records.popleft())
            self._bytes -= batch[-1].size
        self._signal()
        return batch

    def _signal(self) -> None:
        count = len(self._records)
        for event, holds in (
            (self._has_any, count > 0),
            (self._has_batch, count >= self._batch_size),
            (self.has_room, count < self._most_records and self._bytes < _MOST_BYTES),
        ):
            (event.set if holds else event.clear)()
