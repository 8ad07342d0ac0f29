"""Lets asyncio use a blocking client."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor


class OwnThread:
    """Runs jobs one at a time, in the order given, which keeps a call's records in order."""

    def __init__(self) -> None:
        self._executor = ThreadPoolExecutor(1, thread_name_prefix="earmark")

    def run[Result](self, job: Callable[[], Result]) -> asyncio.Future[Result]:
        return asyncio.wrap_future(self._executor.submit(job))

    async def finish_with(self, job: Callable[[], None]) -> None:
        last = self.run(job)
        self._executor.shutdown(wait=False)
        await asyncio.shield(last)
