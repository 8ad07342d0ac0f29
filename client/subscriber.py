"""Hands enriched events to a service, and commits each only once the service is done with it."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from inspect import isawaitable
from typing import Self

from earmark.client.feed import Feed, Subscription
from earmark.client.own_thread import OwnThread
from earmark.schemas import Output


class _Subscriber(Subscription):
    def __post_init__(self) -> None:
        super().__post_init__()
        self._feed, self._stopping = Feed(self), False

    @property
    def headers(self) -> dict[str, str]:
        """Those of the event in hand, such as `traceparent` and `source-offset`."""
        return self._feed.headers

    def stop(self) -> None:
        """Ends the loop after the event in hand. Call it from any thread, or on a signal."""
        self._stopping = True

    def _steps(self, quiet: float | None) -> Iterator[Output | None]:
        """Events, and None wherever the feed must fetch."""
        heard = time.monotonic()
        while not self._stopping:
            if event := self._feed.head():
                yield event
                self._feed.done(event)
                heard = time.monotonic()
            elif quiet is not None and time.monotonic() - heard > quiet:
                return
            else:
                yield None
                if self._feed.is_busy:
                    heard = time.monotonic()
        self._stopping = False


class Subscriber(_Subscriber):
    """Use it in a `with` block, from one thread. `Subscription` lists its arguments."""

    def run(self, handler: Callable[[Output], object], *, quiet: float | None = None) -> None:
        """Calls the handler until `stop`. If the handler raises, its event will come again."""
        for event in self.events(quiet=quiet):
            if isawaitable(handler(event)):
                raise TypeError("an async handler needs an AsyncSubscriber")

    def events(self, *, quiet: float | None = None) -> Iterator[Output]:
        """An event is done when the next is asked for, so one left by `break` will come again.

        With `quiet`, the events end when the topic has been silent for that many seconds.
        """
        for step in self._steps(quiet):
            if step:
                yield step
            else:
                self._feed.fetch()

    def __iter__(self) -> Iterator[Output]:
        return self.events()

    def close(self) -> None:
        """Commits what has been handled, and leaves the group."""
        self._feed.close()

    def __enter__(self) -> Self:
        self._feed.open()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncSubscriber(_Subscriber):
    """`Subscriber` for asyncio. Use it in an `async with` block."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._thread = OwnThread()

    async def run(
        self, handler: Callable[[Output], Awaitable[object]], *, quiet: float | None = None
    ) -> None:
        async for event in self.events(quiet=quiet):
            await handler(event)

    async def events(self, *, quiet: float | None = None) -> AsyncIterator[Output]:
        # A fetch whose loop was cancelled may still be running.
        await self._thread.run(self._feed.open)
        for step in self._steps(quiet):
            if step:
                yield step
            else:
                await self._thread.run(self._feed.fetch)

    def __aiter__(self) -> AsyncIterator[Output]:
        return self.events()

    async def close(self) -> None:
        await self._thread.finish_with(self._feed.close)

    async def __aenter__(self) -> Self:
        await self._thread.run(self._feed.open)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
