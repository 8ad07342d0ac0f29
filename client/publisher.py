"""Sends hypotheses to the input topic, keyed by call id so that a call stays in order."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from functools import cached_property, partial
from threading import BoundedSemaphore
from typing import Any, Self, TypedDict, Unpack
from uuid import uuid4

import msgspec
from kafka import KafkaProducer
from kafka.errors import KafkaError, MessageSizeTooLargeError

from earmark.client import connection
from earmark.client.own_thread import OwnThread
from earmark.schemas import (
    BadRecordError,
    EarmarkError,
    Encoding,
    HypothesisEvent,
    Position,
    encode,
)
from earmark.schemas.hypotheses import Speaker
from earmark.schemas.limits import MAX_ID_CHARACTERS
from earmark.schemas.recognisers import Envelope, Recogniser
from earmark.schemas.topics import INPUT_TOPIC, Header

# kafka-python's own buffer has no bound.
_MAX_UNACKNOWLEDGED = 1000

VendorMessage = bytes | str | Mapping[str, Any]


class Fields(TypedDict, total=False):
    """What a recogniser's message lacks. Each is sent as a header."""

    speaker: Speaker
    agent_channel: int
    stream_id: str
    utterance_id: str
    final: bool
    time: str
    locale: str
    start: float
    end: float
    sensitive: bool
    end_of_call: bool


class Publisher:
    """Each method queues a record, and returns its position as a future.

    No failure passes unseen. One that no future has handed to you is raised by the next `flush`
    or `close`, and if it is the broker's, by the next send. Sending blocks while 1,000 records
    await the broker.
    """

    def __init__(self, broker: str, topic: str = INPUT_TOPIC) -> None:
        self._broker, self._topic = broker, topic
        self._producer: KafkaProducer = connection.producer(broker, topic)
        self._room = BoundedSemaphore(_MAX_UNACKNOWLEDGED)
        self._unseen: list[EarmarkError] = []

    def publish(
        self, event: HypothesisEvent, *, traceparent: str | None = None
    ) -> Future[Position]:
        headers = [("content-type", Encoding.MSGPACK.content_type.encode())]
        headers += Envelope().as_headers()
        return self._send(event.call_id, encode(event), headers, traceparent)

    def forward(
        self,
        call_id: str,
        message: VendorMessage,
        recogniser: Recogniser | str,
        *,
        traceparent: str | None = None,
        **fields: Unpack[Fields],
    ) -> Future[Position]:
        """Sends a recogniser's own JSON, or its decoded form, for the worker to read."""
        if not 0 < len(call_id) <= MAX_ID_CHARACTERS:
            raise BadRecordError(f"a call id has 1 to {MAX_ID_CHARACTERS} characters")
        headers = Envelope(recogniser=Recogniser(recogniser), **fields).as_headers()
        Envelope().with_headers(headers)  # raises now what the worker would dead-letter
        if isinstance(message, str):
            message = message.encode()
        value = message if isinstance(message, bytes) else msgspec.json.encode(message)
        return self._send(call_id, value, headers, traceparent)

    def end_call(self, call_id: str, *, traceparent: str | None = None) -> Future[Position]:
        """Has the worker publish the call's record now, rather than when it goes idle."""
        event = HypothesisEvent(call_id, f"end-{uuid4().hex[:8]}", [], end_of_call=True)
        return self.publish(event, traceparent=traceparent)

    def flush(self) -> None:
        """Waits until the broker has every record so far."""
        self._producer.flush()
        self._raise_unseen()

    def close(self) -> None:
        self._producer.close()
        self._raise_unseen()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _raise_unseen(self) -> None:
        unseen, self._unseen[:] = self._unseen[:1], []
        if unseen:
            raise unseen[0]

    def _send(
        self, call_id: str, value: bytes, headers: list[Header], traceparent: str | None
    ) -> Future[Position]:
        if any(isinstance(each, connection.ClusterError) for each in self._unseen):
            self._raise_unseen()
        if traceparent:
            headers = [*headers, ("traceparent", traceparent.encode())]
        key, delivery = call_id.encode(), _Delivery(self._unseen)
        self._room.acquire()
        delivery.add_done_callback(lambda _: self._room.release())

        def fail(error: BaseException) -> None:
            too_large = isinstance(error, MessageSizeTooLargeError)
            delivery.fail(
                BadRecordError("larger than Kafka accepts", call_id)
                if too_large
                else connection.refusal(self._broker, error)
            )

        try:
            sent = self._producer.send(self._topic, value, key, headers)
        except KafkaError as error:
            fail(error)
        else:
            sent.add_callback(
                lambda at: delivery.set_result(Position(at.topic, at.partition, at.offset))
            )
            sent.add_errback(fail)
        return delivery


class _Delivery(Future[Position]):
    """Its failure stays in a list until someone asks for its outcome."""

    def __init__(self, unseen: list[EarmarkError]) -> None:
        super().__init__()
        self._unseen = unseen
        self.set_running_or_notify_cancel()  # a queued record cannot be called back

    def fail(self, error: EarmarkError) -> None:
        self._unseen.append(error)
        self.set_exception(error)

    def exception(self, timeout: float | None = None) -> BaseException | None:
        error = super().exception(timeout)
        if isinstance(error, EarmarkError) and error in self._unseen:
            self._unseen.remove(error)
        return error

    def result(self, timeout: float | None = None) -> Position:
        self.exception(timeout)
        return super().result()


class AsyncPublisher:
    """`Publisher` for asyncio. Each method returns once the broker has the record.

    Records go in the order in which the coroutines start, so `asyncio.gather` keeps a call's.
    """

    def __init__(self, broker: str, topic: str = INPUT_TOPIC) -> None:
        self._connect, self._thread = partial(Publisher, broker, topic), OwnThread()

    @cached_property
    def _publisher(self) -> Publisher:
        return self._connect()

    async def publish(self, event: HypothesisEvent, *, traceparent: str | None = None) -> Position:
        return await self._send(lambda: self._publisher.publish(event, traceparent=traceparent))

    async def forward(
        self,
        call_id: str,
        message: VendorMessage,
        recogniser: Recogniser | str,
        *,
        traceparent: str | None = None,
        **fields: Unpack[Fields],
    ) -> Position:
        return await self._send(
            lambda: self._publisher.forward(
                call_id, message, recogniser, traceparent=traceparent, **fields
            )
        )

    async def end_call(self, call_id: str, *, traceparent: str | None = None) -> Position:
        return await self._send(lambda: self._publisher.end_call(call_id, traceparent=traceparent))

    async def close(self) -> None:
        await self._thread.finish_with(self._close)

    async def __aenter__(self) -> Self:
        await self._thread.run(lambda: self._publisher)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def _close(self) -> None:
        if "_publisher" in vars(self):
            self._publisher.close()

    async def _send(self, queue: Callable[[], Future[Position]]) -> Position:
        return await asyncio.wrap_future(await self._thread.run(queue))
