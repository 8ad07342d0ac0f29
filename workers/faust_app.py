"""Faust, with the defaults that lose events changed. docs/kafka.md gives the reasons."""

import asyncio
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import faust
from aiokafka import AIOKafkaConsumer
from faust.transport.drivers import aiokafka as driver
from faust.types import TP
from mode.threads import WorkerThread

from earmark.client.connection import servers
from earmark.workers.settings import WorkerSettings

# A dead worker's calls wait this long for a new owner.
_SESSION_SECONDS = 10
_BUFFERED_RECORDS = 1024


class _Producer(driver.Producer):
    def _settings_extra(self) -> Mapping[str, Any]:
        return {"acks": "all", "enable_idempotence": True}


class _DaemonThread(WorkerThread):
    """Lets the process exit when Faust cannot stop, as in an outage."""

    def start(self) -> None:
        self.daemon = True
        super().start()


class _ConsumerThread(driver.AIOKafkaConsumerThread):
    Worker = _DaemonThread

    def _create_worker_consumer(self, transport: driver.Transport) -> AIOKafkaConsumer:
        consumer = super()._create_worker_consumer(transport)
        consumer._isolation_level = "read_committed"
        return consumer


class Consumer(driver.Consumer):
    def _new_consumer_thread(self) -> driver.AIOKafkaConsumerThread:
        return _ConsumerThread(self, loop=self.loop, beacon=self.beacon)

    async def _getmany(self, active_partitions: set[TP] | None, timeout: float) -> Any:
        # Recovery lets input flow before it seeks, then empties the stream's queue.
        if self.app.rebalancing:
            active_partitions = {tp for tp in active_partitions or () if self._is_changelog_tp(tp)}
            if not active_partitions:
                await asyncio.sleep(0.05)
                return {}
        return await super()._getmany(active_partitions, timeout)

    async def commit_offsets(self, offsets: Mapping[TP, int]) -> bool:
        """Commits exactly these. False means that a rebalance came first."""
        self._committed_offset.update(offsets)
        return await self._commit(offsets)

    async def lost_records_before(self, tp: TP, offset: int) -> bool:
        """Whether records between the last commit and this offset have left the log."""
        committed = self._committed_offset[tp] or 0
        # Transactions and compaction leave gaps too, but not at the start of the log.
        return offset > committed and (await self.earliest_offsets(tp))[tp] > committed


class _Transport(driver.Transport):
    Consumer = Consumer
    Producer = _Producer


class _App(faust.App):
    def _new_transport(self) -> _Transport:
        return _Transport(self.conf.broker_consumer, self, loop=self.loop)

    _new_producer_transport = _new_transport


def new_app(settings: WorkerSettings, scratch: Path) -> faust.App:
    return _App(
        settings.group,
        broker=[f"kafka://{server}" for server in servers(settings.broker)],
        loop=asyncio.get_running_loop(),
        datadir=scratch,
        store="memory://",
        key_serializer="raw",
        value_serializer="raw",
        web_enabled=False,
        topic_allow_declare=False,
        topic_disable_leader=True,
        table_standby_replicas=0,
        consumer_auto_offset_reset="earliest",
        broker_client_id="earmark",
        broker_session_timeout=_SESSION_SECONDS,
        broker_heartbeat_interval=1,
        broker_max_poll_records=_BUFFERED_RECORDS // 2,
        stream_buffer_maxsize=_BUFFERED_RECORDS,
        producer_max_request_size=2**20,
    )
