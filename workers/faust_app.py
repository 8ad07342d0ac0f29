"""Faust, with the defaults that lose events changed. docs/kafka.md gives the reasons."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Mapping
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple, cast

import faust
from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.errors import CommitFailedError
from faust.transport.drivers import aiokafka as driver
from faust.types import TP
from mode.threads import WorkerThread

from earmark.client.connection import servers
from earmark.workers.processor import Outgoing
from earmark.workers.settings import WorkerSettings

# A dead worker's calls wait this long for a new owner.
_SESSION_SECONDS = 10
# A rebalance waits for every member's next heartbeat.
_HEARTBEAT_SECONDS = 0.5
# A fetch that waits on quiet partitions holds up the next for the busy ones.
_FETCH_WAIT_MS = 100
# While records come thick and fast, the broker gathers them: a fetch costs as much as an event.
_GATHER_MS, _GATHER_BYTES = 6, 16 * 1024
_BUSY_SECONDS = 0.025
_FETCHED_RECORDS = 512
_THREAD_END_SECONDS = 1
_COMMIT_NOTE = "earmark changelog "


class Commit(NamedTuple):
    """The next input offset, and the changelog's last offset that goes with it."""

    offset: int
    changelog_offset: int


class _Producer(driver.Producer):
    def _settings_extra(self) -> Mapping[str, Any]:
        return {"acks": "all", "enable_idempotence": True}


class _DaemonThread(WorkerThread):
    """Lets the process exit when Faust cannot stop, as in an outage."""

    def start(self) -> None:
        self.daemon = True
        super().start()

    def stop(self) -> None:
        # This blocks the main loop and its timeouts, and a task there can outlive its cancelling.
        self.join(_THREAD_END_SECONDS)


class _ConsumerThread(driver.AIOKafkaConsumerThread):
    Worker = _DaemonThread
    _last_records_at = 0.0

    def _create_worker_consumer(self, transport: driver.Transport) -> AIOKafkaConsumer:
        consumer = super()._create_worker_consumer(transport)
        consumer._isolation_level = "read_committed"
        consumer._fetch_max_wait_ms = _FETCH_WAIT_MS
        return consumer

    async def _fetch_records(self, consumer: AIOKafkaConsumer, *more: Any, **named: Any) -> Any:
        rebalances = self.app.rebalancing_count
        fetched = await super()._fetch_records(consumer, *more, **named)
        self._pace(consumer, got_records=bool(fetched))
        if self.app.rebalancing_count == rebalances and self.consumer.flow_active:
            return fetched
        # Faust would drop these, and seek back only on partitions that have a commit.
        for tp, records in fetched.items():
            consumer.seek(tp, records[0].offset)
        return {}

    def _pace(self, consumer: AIOKafkaConsumer, *, got_records: bool) -> None:
        is_busy = got_records and monotonic() - self._last_records_at < _BUSY_SECONDS
        if got_records:
            self._last_records_at = monotonic()
        consumer._fetcher._fetch_min_bytes = _GATHER_BYTES if is_busy else 1
        consumer._fetcher._fetch_max_wait_ms = _GATHER_MS if is_busy else _FETCH_WAIT_MS


class _Consumer(driver.Consumer):
    has_room: asyncio.Event

    def _new_consumer_thread(self) -> driver.AIOKafkaConsumerThread:
        return _ConsumerThread(self, loop=self.loop, beacon=self.beacon)

    def on_buffer_full(self, tp: TP) -> None:
        """Faust would pause the partition, and then sleep for a second."""

    async def _getmany(self, active_partitions: set[TP] | None, timeout: float) -> Any:
        """None for no records, since on an empty result Faust may seek mid-rebalance."""
        await self.has_room.wait()
        # Recovery lets input flow before it seeks, then empties the stream's queue.
        rebalancing = self.app.rebalancing
        wanted = {tp for tp in active_partitions or () if self._is_changelog_tp(tp) == rebalancing}
        if not wanted:
            await asyncio.sleep(0.02)
            return None
        return await super()._getmany(wanted, _FETCH_WAIT_MS / 1000) or None


class _Transport(driver.Transport):
    Consumer = _Consumer
    Producer = _Producer


class _App(faust.App):
    on_recovered: Callable[[], None]
    is_assigned = False

    def on_rebalance_start(self) -> None:
        self.is_assigned = False
        super().on_rebalance_start()

    def on_rebalance_end(self) -> None:
        # A recovery can end after the next rebalance has begun, and Faust takes that for its end.
        if self.is_assigned:
            super().on_rebalance_end()
            self.on_recovered()

    def _new_transport(self) -> _Transport:
        return _Transport(self.conf.broker_consumer, self, loop=self.loop)

    _new_producer_transport = _new_transport


def _new_app(settings: WorkerSettings, scratch: Path) -> _App:
    options = settings.security.client_options()
    credentials = None
    if mechanism := options.get("sasl_mechanism"):
        credentials = faust.SASLCredentials(
            mechanism=mechanism,
            username=options["sasl_plain_username"],
            password=options["sasl_plain_password"],
            ssl_context=options["ssl_context"],
        )
    return _App(
        settings.group,
        broker=[f"kafka://{server}" for server in servers(settings.broker)],
        broker_credentials=credentials,
        ssl_context=options["ssl_context"],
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
        broker_heartbeat_interval=_HEARTBEAT_SECONDS,
        broker_max_poll_records=_FETCHED_RECORDS,
        stream_buffer_maxsize=2 * _FETCHED_RECORDS,
        producer_max_request_size=2**20,
    )


class Kafka:
    """The Faust app, and what the worker asks of its driver."""

    def __init__(self, settings: WorkerSettings, scratch: Path) -> None:
        self.app, self._settings = _new_app(settings, scratch), settings
        self.app.on_partitions_assigned.connect(self._on_assigned)
        self._written: dict[int, int] = {}

    async def _on_assigned(self, *_: Any, **__: Any) -> None:
        self.app.is_assigned = True

    async def start(self, has_room: asyncio.Event, on_recovered: Callable[[], None]) -> None:
        """Input is fetched only while `has_room` is set, and once the table has been recovered."""
        cast("_Consumer", self.app.consumer).has_room = has_room
        self.app.on_recovered = on_recovered
        await self.app.start()

    def partitions(self) -> set[int]:
        assigned = self.app.consumer.assignment()
        return {tp.partition for tp in assigned if tp.topic == self._settings.input}

    async def publish(self, outgoing: Iterable[Outgoing]) -> asyncio.Future[Any]:
        """Queues the records. The result is done once the broker has them all."""
        send = self.app.producer.send
        queued = [
            await send(topic, key, value, None, None, headers)
            for topic, key, value, headers in outgoing
        ]
        return asyncio.gather(*queued)

    async def write_changelog(self, records: Iterable[tuple[int, bytes, bytes | None]]) -> None:
        send, topic = self.app.producer.send, self._settings.changelog
        queued = [await send(topic, k, value, part, None, []) for part, k, value in records]
        for written in await asyncio.gather(*queued):
            self._written[written.partition] = written.offset

    def changelog_offset(self, partition: int) -> int:
        """The last that this worker has restored or written."""
        return max(self._restored(partition), self._written.get(partition, -1))

    def _restored(self, partition: int) -> int:
        return self._restored_offsets[TP(self._settings.changelog, partition)]

    def restored_records(self) -> int:
        """A number that changes for as long as recovery is moving."""
        return sum(filter(None, self._restored_offsets.values()))

    @property
    def _restored_offsets(self) -> Mapping[TP, int]:
        return cast("Mapping[TP, int]", cast("Any", self.app.tables).recovery.active_offsets)

    async def commit(self, commits: Mapping[int, Commit]) -> bool:
        """False means that a rebalance came first."""
        offsets = {
            self._input(partition): (offset, f"{_COMMIT_NOTE}{changelog_offset}")
            for partition, (offset, changelog_offset) in commits.items()
        }
        try:
            await self._ask(lambda consumer: consumer.commit(offsets))
        except CommitFailedError:
            return False
        return True

    async def may_lack_state(self, partition: int) -> bool:
        """Whether the last commit was someone else's, or needs more changelog than there was."""
        tp = self._input(partition)
        commits = await self._ask(lambda c: c._coordinator.fetch_committed_offsets([tp]))
        if tp not in commits or commits[tp].offset <= 0:
            return False
        needed = commits[tp].metadata.partition(_COMMIT_NOTE)[2]
        return not needed or int(needed) > self._restored(partition)

    async def committed(self, partition: int) -> int:
        return await self._ask(lambda c: c.committed(self._input(partition))) or 0

    async def earliest(self, partition: int) -> int:
        tp = self._input(partition)
        return int((await self._ask(lambda c: c.beginning_offsets([tp])))[tp])

    async def unfetched(self) -> dict[int, int]:
        """For each input partition, how far the fetcher is from its end, as the broker says."""

        async def distances(consumer: AIOKafkaConsumer) -> dict[int, int]:
            ends = await consumer.end_offsets([self._input(each) for each in partitions])
            return {tp.partition: max(0, ends[tp] - await consumer.position(tp)) for tp in ends}

        partitions = self.partitions()
        return await self._ask(distances)

    def _input(self, partition: int) -> TopicPartition:
        return TopicPartition(self._settings.input, partition)

    def _ask[Result](
        self, request: Callable[[AIOKafkaConsumer], Coroutine[Any, Any, Result]]
    ) -> Awaitable[Result]:
        """Runs it in the consumer's thread, past Faust's queue, where it would wait for a fetch."""
        thread = cast("_Consumer", self.app.consumer)._thread
        job = request(thread._ensure_consumer())
        return asyncio.wrap_future(asyncio.run_coroutine_threadsafe(job, thread.thread_loop))
