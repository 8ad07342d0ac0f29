"""Makes answered batches durable, in the one order that loses nothing."""

import asyncio
from collections.abc import Awaitable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from earmark.schemas import Position
from earmark.workers.call_table import CallTable, Write
from earmark.workers.faust_app import Commit, Kafka
from earmark.workers.stored_calls import partition_of


@dataclass
class Checkpoint:
    """All that has been answered since the last one."""

    deliveries: list[Awaitable[Any]] = field(default_factory=list)
    calls: dict[bytes, bytes | None] = field(default_factory=dict)
    offsets: dict[int, int] = field(default_factory=dict)
    records: int = 0
    done: asyncio.Event = field(default_factory=asyncio.Event)

    def __bool__(self) -> bool:
        return bool(self.deliveries)

    def add(
        self,
        delivery: Awaitable[Any],
        calls: Mapping[bytes, bytes | None],
        read: Sequence[Position],
    ) -> None:
        self.deliveries.append(delivery)
        self.calls |= calls
        self.offsets |= {each.partition: each.offset + 1 for each in read}
        self.records += len(read)

    async def complete(self, kafka: Kafka, table: CallTable) -> bool:
        """A crash between any two steps only repeats answers. False: a rebalance came first."""
        # 1. Have every answer, call record and dead letter acknowledged.
        await asyncio.gather(*self.deliveries)
        # 2. Have the calls' state acknowledged.
        await _store(kafka, table, table.writes(self.calls))
        # 3. Commit the offsets.
        commits = {
            partition: Commit(offset, kafka.changelog_offset(partition))
            for partition, offset in self.offsets.items()
        }
        if not commits or not await kafka.commit(commits):
            return False
        # 4. The commit shows that the partitions are still ours, so older copies of state can go.
        await _store(kafka, table, table.tidying(self.calls))
        return True


async def _store(kafka: Kafka, table: CallTable, writes: Sequence[Write]) -> None:
    await kafka.write_changelog([(partition_of(key), key, value) for key, value in writes])
    table.note_written(writes)
