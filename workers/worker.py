"""The worker: fills batches from a Faust stream, and commits each only once it is safe."""

import asyncio
import logging
import signal
from collections.abc import Iterable, Mapping, MutableMapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

import faust
from faust.types import TP

from earmark.pipeline import Enricher
from earmark.schemas import EarmarkError, Position
from earmark.schemas.topics import Header
from earmark.workers.faust_app import Consumer, new_app
from earmark.workers.inputs import Record
from earmark.workers.processor import Outgoing, Processor
from earmark.workers.settings import WorkerSettings
from earmark.workers.stored_calls import IdleCalls, partition_of

log = logging.getLogger(__name__)

_STOP_SECONDS = 10
_DELIVERY_SECONDS = 300
# Large records make small batches, so that no batch holds up a rebalance for long.
_BATCH_BYTES = 256 * 1024


class WorkerError(EarmarkError):
    """The worker stopped rather than lose an event. A restart resumes from its last commit."""


class Worker:
    """Create it inside a running event loop."""

    def __init__(self, enricher: Enricher, settings: WorkerSettings, scratch: Path) -> None:
        self._enricher, self._settings = enricher, settings
        self._processor = Processor(enricher, settings)
        self._idle_calls = IdleCalls(settings.call_idle)
        self._app = app = new_app(settings, scratch)
        self._table = app.Table("calls", key_type=bytes, value_type=bytes)
        self._waiting: asyncio.Queue[tuple[int, Record]] = asyncio.Queue(2 * enricher.batch_size)
        self._in_batch = asyncio.Lock()
        # Counts rebalances. A record from before the last one will be fetched again.
        self._epoch = 0
        topic = app.topic(settings.input, acks=False, allow_empty=True)
        app.agent(topic, name="hypotheses")(self._receive)
        app.on_partitions_revoked.connect(self._on_revoked)
        app.on_partitions_assigned.connect(self._on_assigned)

    @property
    def _calls(self) -> MutableMapping[bytes, bytes]:
        """The table's store. Faust fills it from the changelog, and `_store` writes to both."""
        return cast("MutableMapping[bytes, bytes]", self._table.data)

    async def run(self, stop: asyncio.Event) -> None:
        """Works until `stop` is set, or raises `WorkerError`."""
        tasks = [asyncio.create_task(job) for job in (self._work(), self._serve(), stop.wait())]
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._in_batch.acquire(), _STOP_SECONDS)
            self._in_batch.release()
        for task in tasks:
            task.cancel()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._app.stop(), _STOP_SECONDS)
        log.info("stopped; %d repeats and late partials were dropped", self._enricher.dropped)
        for task in done:
            task.result()

    async def _serve(self) -> None:
        try:
            await self._app.start()
            await self._app.wait_for_stopped()
        except Exception as error:
            raise WorkerError(f"Faust failed: {type(error).__name__}") from None
        raise WorkerError(f"Faust stopped: {type(self._app.crash_reason).__name__}")

    async def _receive(self, stream: faust.StreamT[Any]) -> None:
        async for event in stream.events():
            message = event.message
            position = Position(message.topic, message.partition, message.offset)
            headers = cast("Sequence[Header]", message.headers or ())
            record = Record(position, message.timestamp or 0.0, message.key, message.value, headers)
            await self._waiting.put((self._epoch, record))

    async def _on_revoked(self, *_: Any, **__: Any) -> None:
        self._epoch += 1
        # The next owner must find the batch in hand either stored and committed or not begun.
        async with self._in_batch:
            pass

    async def _on_assigned(self, *_: Any, **__: Any) -> None:
        assigned = self._app.consumer.assignment()
        partitions = {tp.partition for tp in assigned if tp.topic == self._settings.input}
        for key in [key for key in self._calls if partition_of(key) not in partitions]:
            del self._calls[key]
        log.info("reading %d partitions of %s", len(partitions), self._settings.input)

    async def _work(self) -> None:
        size = self._enricher.batch_size
        while True:
            batch = [await self._waiting.get()]
            with suppress(TimeoutError):
                async with asyncio.timeout(self._settings.batch_wait):
                    room = _BATCH_BYTES
                    while len(batch) < size and (room := room - len(batch[-1][1].value or b"")) > 0:
                        batch.append(await self._waiting.get())
            async with self._in_batch:
                if records := [record for epoch, record in batch if epoch == self._epoch]:
                    await self._answer_or_stop(records)

    async def _answer_or_stop(self, records: Sequence[Record]) -> None:
        try:
            await self._answer(records)
        except EarmarkError:
            raise
        except Exception as error:
            # An exception's own message might quote speech.
            raise WorkerError(
                f"{type(error).__name__} in the batch from {records[0].position}, "
                "which was not committed"
            ) from None

    async def _answer(self, records: Sequence[Record]) -> None:
        """The order is the guarantee: a crash between any two steps only repeats an answer."""
        consumer = cast("Consumer", self._app.consumer)
        offsets: dict[TP, int] = {}
        for record in records:
            position = record.position
            tp = TP(position.topic, position.partition)
            if tp not in offsets and await consumer.lost_records_before(tp, position.offset):
                self._processor.note_gap(record)
            offsets[tp] = position.offset + 1
            self._idle_calls.see(position, record.key, record.timestamp)
        # 1. Run the model, off the event loop.
        outcome = await asyncio.to_thread(self._processor.process, records, self._calls)
        async with asyncio.timeout(_DELIVERY_SECONDS):
            # 2. Have every answer and dead letter acknowledged.
            await self._publish(outcome.outgoing)
            # 3. Store the calls' state.
            await self._store(outcome.calls)
            # 4. Commit.
            if await consumer.commit_offsets(offsets):
                # 5. Publish idle calls' records, then forget them: no replay can need them now.
                for tp, offset in offsets.items():
                    idle = list(self._idle_calls.expired(tp.partition, offset, self._calls))
                    await self._publish(self._processor.close_idle(idle, self._calls))
                    await self._store(dict.fromkeys(idle))

    async def _publish(self, outgoing: Iterable[Outgoing]) -> None:
        send = self._app.producer.send
        await asyncio.gather(
            *[
                await send(topic, key, value, None, None, headers)
                for topic, key, value, headers in outgoing
            ]
        )

    async def _store(self, calls: Mapping[bytes, bytes | None]) -> None:
        send, changelog = self._app.producer.send, self._settings.changelog
        await asyncio.gather(
            *[
                await send(changelog, k, value, partition_of(k), None, [])
                for k, value in calls.items()
            ]
        )
        for key, value in calls.items():
            if value is None:
                del self._calls[key]
            else:
                self._calls[key] = value


def run_worker(enricher: Enricher, settings: WorkerSettings) -> None:
    """Runs a worker until SIGINT or SIGTERM, as the last thing that its process does."""
    loop, stop = asyncio.new_event_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(number, stop.set)

    async def run() -> None:
        with TemporaryDirectory(prefix="earmark-") as scratch:
            await Worker(enricher, settings, Path(scratch)).run(stop)

    log.info("starting with model %s on %s", enricher.config, enricher.runtime)
    # Where Faust could not stop in time, its tasks are abandoned without a log of each.
    # asyncio.run would wait for ever on them, since Faust restarts a cancelled agent.
    try:
        loop.run_until_complete(run())
    finally:
        logging.disable(logging.ERROR)
