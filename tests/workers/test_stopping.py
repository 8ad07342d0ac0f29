import asyncio
import threading
from contextlib import suppress

import pytest
from mode.threads import ServiceThread

from earmark.workers.faust_app import _ConsumerThread


@pytest.mark.timeout(30)
async def test_a_task_that_outlives_its_cancelling_does_not_hold_up_the_stop():
    released = threading.Event()

    async def stubborn():
        while not released.is_set():
            with suppress(asyncio.CancelledError):
                await asyncio.sleep(0.05)

    class Consumer(ServiceThread):
        Worker = _ConsumerThread.Worker

        async def on_thread_started(self):
            self.task = asyncio.create_task(stubborn())

    consumer = Consumer()
    await consumer.start()
    try:
        await consumer.stop()
        assert not consumer.task.done()
    finally:
        released.set()
