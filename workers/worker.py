"""The worker: answers batches from a Faust stream, and checkpoints them beside the model."""

import asyncio
import gc
import logging
import signal
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

import faust

from earmark.pipeline import Enricher
from earmark.schemas import EarmarkError, Position
from earmark.schemas.topics import Header
from earmark.workers.backlog import Backlog
from earmark.workers.call_table import CallTable
from earmark.workers.checkpoint import Checkpoint
from earmark.workers.failures import WorkerError, described
from earmark.workers.faust_app import Kafka
from earmark.workers.health import Health
from earmark.workers.inputs import Record
from earmark.workers.isolation import Isolator
from earmark.workers.metrics import Metrics
from earmark.workers.processor import Outcome, Processor
from earmark.workers.settings import WorkerSettings
from earmark.workers.stored_calls import IdleCalls, gap_at

log = logging.getLogger(__name__)

# With more than this unfetched, superseded partials are skipped.
BEHIND_RECORDS = 2000
_STOP_SECONDS = 10
_DELIVERY_SECONDS = 300
# Answers go out at once. This spaces only the writes of state and the commits.
_CHECKPOINT_SECONDS = 0.1
_MOST_UNCOMMITTED = 2048
_LAG_SECONDS = 2
_STATE_KEPT_WHEN_FULL = 0.9


class Worker:
    """Create it inside a running event loop."""

    def __init__(self, enricher: Enricher, settings: WorkerSettings, scratch: Path) -> None:
        self._settings, self._batch_size = settings, enricher.batch_size
        self._processor = Processor(enricher, settings)
        self._isolator = Isolator(self._processor)
        self._backlog = Backlog(enricher.batch_size)
        self._kafka = Kafka(settings, scratch)
        self.health = Health(settings.stall_timeout)
        self.metrics = Metrics(self.health, enricher.config, enricher.runtime)
        # Held from the model's start until its output is queued, which keeps each call in order.
        self._turn = asyncio.Lock()
        self._open, self._completing = Checkpoint(), Checkpoint()
        self._has_work, self._has_committed = asyncio.Event(), asyncio.Event()
        self._is_serving = False
        self._start_tenure({}, set())

        app = self._kafka.app
        self._faust_table = app.Table("calls", key_type=bytes, value_type=bytes)
        topic = app.topic(settings.input, acks=False, allow_empty=True)
        app.agent(topic, name="hypotheses")(self._receive)
        app.on_partitions_revoked.connect(self._on_revoked)
        self.metrics.backlog.set_function(lambda: len(self._backlog))
        self.metrics.calls.set_function(lambda: len(self._table.calls))
        self.metrics.state_bytes.set_function(lambda: self._table.size)
        self.metrics.state_limit.set(settings.max_state_bytes)

    def _start_tenure(self, logged: MutableMapping[bytes, bytes], partitions: set[int]) -> None:
        self._partitions, self._table = partitions, CallTable(logged, partitions)
        self._idle_calls = IdleCalls(self._settings.call_idle)
        self._last_read: dict[int, Record] = {}
        self._committed: dict[int, int] = {}
        self._lags: dict[int, int] = {}

    async def run(self, stop: asyncio.Event) -> None:
        """Works until `stop` is set, or raises `WorkerError`."""
        jobs = (self._serve(), self._work(), self._checkpoint(), self._close_calls(), self._watch())
        tasks = [asyncio.create_task(job) for job in (*jobs, stop.wait())]
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        if stop.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._on_revoked(), _STOP_SECONDS)
        self.health.pause()
        for task in tasks:
            task.cancel()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._kafka.app.stop(), _STOP_SECONDS)
        for task in done:
            if isinstance(error := task.exception(), EarmarkError):
                raise error
            if error:
                raise WorkerError(f"{described(error)}; the work in hand was not committed")
        log.info("stopped")

    async def _serve(self) -> None:
        app = self._kafka.app
        await self._kafka.start(self._backlog.has_room, self._on_recovered)
        await app.wait_for_stopped()
        raise WorkerError(f"Faust stopped: {type(app.crash_reason).__name__}")

    async def _receive(self, stream: faust.StreamT[Any]) -> None:
        async for event in stream.events():
            if self._is_serving:
                got = event.message
                position = Position(got.topic, got.partition, got.offset)
                headers = cast("Sequence[Header]", got.headers or ())
                self._backlog.add(Record(position, got.timestamp or 0, got.key, got.value, headers))

    async def _on_revoked(self, *_: Any, **__: Any) -> None:
        """The next owner must find each record either stored and committed, or not begun."""
        self._is_serving = False
        self.health.pause()
        self._backlog.clear()
        async with self._turn:
            await self._settle()
        self.metrics.set_lag({})

    def _on_recovered(self) -> None:
        logged = cast("MutableMapping[bytes, bytes]", self._faust_table.data)
        self._start_tenure(logged, self._kafka.partitions())
        self._is_serving = True
        self.health.serve(self._partitions)
        self.metrics.rebalances.inc()
        partitions, calls = len(self._partitions), len(self._table.calls)
        log.info(
            "reading %d partitions of %s, with %d calls", partitions, self._settings.input, calls
        )

    async def _work(self) -> None:
        while True:
            await self._backlog.wait_for_batch(self._settings.batch_wait)
            async with self._turn:
                if records := self._backlog.take():
                    await self._answer(records)
                if self._open.records >= _MOST_UNCOMMITTED:
                    await self._settle()

    async def _answer(self, records: Sequence[Record]) -> None:
        for record in records:
            if await self._may_follow_gap(record):
                log.warning(
                    "call state may be missing at %s, so numbers are masked", record.position
                )
                self.metrics.gaps.inc()
                await self._apply(Outcome(calls=gap_at(record)))
            self._last_read[record.position.partition] = record._replace(value=None, headers=())
            if not record.is_redriven:
                self._idle_calls.see(record.position, record.key, record.timestamp)
        behind = sum(self._lags.values()) > BEHIND_RECORDS
        with self.metrics.batch_seconds.time():
            outcome = await asyncio.to_thread(
                self._isolator.process, records, self._table.calls, behind=behind
            )
        await self._apply(outcome, records)
        self.metrics.records.inc(len(records))
        self.metrics.batch_fill.observe(len(records) / self._batch_size)

    async def _may_follow_gap(self, record: Record) -> bool:
        """Whether turns before it went unread, or their state is gone. One may have been a cue."""
        partition, offset = record.position.partition, record.position.offset
        if last := self._last_read.get(partition):
            expected = last.position.offset + 1
        else:
            expected = self._committed[partition] = await self._kafka.committed(partition)
            if await self._kafka.may_lack_state(partition):
                return True
        # Transactions and compaction leave gaps too, but not at the start of the log.
        return offset > expected and await self._kafka.earliest(partition) > expected

    async def _apply(self, outcome: Outcome, records: Sequence[Record] = ()) -> None:
        """State in memory runs ahead of delivery, so a failed delivery must stop the worker."""
        self._table.update(outcome.calls)
        async with asyncio.timeout(_DELIVERY_SECONDS):
            delivery = await self._kafka.publish(outcome.outgoing)
        delivery.add_done_callback(lambda _: self.metrics.note_delivery(outcome.answered))
        self._open.add(delivery, outcome.calls, [record.position for record in records])
        self._has_work.set()
        self.metrics.add(outcome.counts)
        for letter in outcome.letters:
            log.warning("dead letter for %s: %s", letter.source, letter.reason)

    async def _settle(self) -> None:
        if last := self._open or self._completing:
            await last.done.wait()

    async def _checkpoint(self) -> None:
        """The only place that commits, so that nothing is committed past a failure."""
        while await self._has_work.wait():
            self._has_work.clear()
            self._completing, self._open = self._open, Checkpoint()
            async with asyncio.timeout(_DELIVERY_SECONDS):
                committed = await self._completing.complete(self._kafka, self._table)
            if committed:
                self._note_commit(self._completing.offsets)
            self._completing.done.set()
            self._completing = Checkpoint()
            await asyncio.sleep(_CHECKPOINT_SECONDS)

    def _note_commit(self, offsets: Mapping[int, int]) -> None:
        self._committed |= offsets
        self._has_committed.set()
        # A partition is not stalled if it is quiet, or awaits its turn in a busy worker.
        waiting = [each for each, lag in self._lags.items() if self._backlog or not lag]
        self.health.note_progress([*offsets, *waiting])

    async def _close_calls(self) -> None:
        while await self._has_committed.wait():
            self._has_committed.clear()
            due = [each for each in self._committed if self._idle_calls.is_sweep_due(each)]
            if due or self._table.size > self._settings.max_state_bytes:
                async with self._turn:
                    if self._is_serving:
                        await self._apply(await asyncio.to_thread(self._sweep, due))

    def _sweep(self, partitions: Sequence[int]) -> Outcome:
        """Only calls whose last offset is committed may go: no replay can need them."""
        calls, committed, limit = self._table.calls, self._committed, self._settings.max_state_bytes
        idle = [
            key
            for partition in partitions
            for key in self._idle_calls.expired(partition, committed.get(partition, 0), calls)
        ]
        if idle or self._table.size <= limit:
            return self._processor.close(idle, calls, "idle")
        stalest = self._table.stalest(self._table.size - _STATE_KEPT_WHEN_FULL * limit, committed)
        log.warning("call state is over --max-state, so %d calls are closed", len(stalest))
        outcome = self._processor.close(stalest, calls, "too_many_calls")
        if outcome.outgoing:
            # Some were open, and may speak again.
            self.metrics.gaps.inc()
            for last in self._last_read.values():
                outcome.calls |= gap_at(last)
        return outcome

    async def _watch(self) -> None:
        """Asks the broker how far behind we are: a stalled fetcher would not know."""
        restored = 0
        while True:
            await asyncio.sleep(min(_LAG_SECONDS, self.health.ready_timeout / 4))
            if not self._is_serving:
                if restored != (restored := self._kafka.restored_records()):
                    self.health.note_progress()
                continue
            table = self._table
            try:
                lags = await asyncio.wait_for(self._kafka.unfetched(), self.health.ready_timeout)
            except Exception:
                continue  # an outage or a rebalance; if it lasts, it shows as a stall
            if self._is_serving and table is self._table:
                self.metrics.set_lag(lags)
                self._lags = lags
                if not (self._backlog or self._turn.locked() or self._open or self._completing):
                    self.health.note_progress(each for each, lag in lags.items() if not lag)


def run_worker(
    enricher: Enricher, settings: WorkerSettings, on_start: Callable[[Worker], None]
) -> None:
    """Runs a worker until SIGINT or SIGTERM, as the last thing that its process does."""
    loop, stop = asyncio.new_event_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(number, stop.set)

    async def run() -> None:
        with TemporaryDirectory(prefix="earmark-") as scratch:
            worker = Worker(enricher, settings, Path(scratch))
            on_start(worker)
            gc.freeze()  # a full collection over Faust's modules would stall every call
            log.info("starting with model %s on %s", enricher.config, enricher.runtime)
            await worker.run(stop)

    # Where Faust could not stop in time, its tasks are abandoned without a log of each.
    # asyncio.run would wait for ever on them, since Faust restarts a cancelled agent.
    try:
        loop.run_until_complete(run())
    finally:
        logging.disable(logging.ERROR)
