"""Sends events to the input topic and follows the output topic."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

from kafka import KafkaConsumer, KafkaProducer, TopicPartition
from kafka.errors import KafkaError, MessageSizeTooLargeError
from kafka.producer.future import FutureRecordMetadata

from earmark.cli.event_file import EventFile
from earmark.schemas import (
    BadRecordError,
    HypothesisEvent,
    Output,
    Position,
    decode_enriched_event,
    encode,
)
from earmark.workers.cluster import ClusterError, require_topics, servers

_DELIVERY_MS = 30_000


@contextmanager
def _reaching(broker: str, topic: str) -> Iterator[None]:
    require_topics(broker, [topic])
    try:
        yield
    except KafkaError as error:
        raise ClusterError(f"Kafka at {broker} failed: {type(error).__name__}") from None


@contextmanager
def producer(broker: str, topic: str) -> Iterator[KafkaProducer]:
    with _reaching(broker, topic):
        client = KafkaProducer(
            bootstrap_servers=servers(broker),
            max_block_ms=_DELIVERY_MS,
            request_timeout_ms=_DELIVERY_MS // 2,
            delivery_timeout_ms=_DELIVERY_MS,
        )
        with closing(client):
            yield client


def send(client: KafkaProducer, topic: str, event: HypothesisEvent) -> FutureRecordMetadata:
    return client.send(topic, encode(event), event.call_id.encode())


def replay(file: EventFile, broker: str, topic: str) -> int:
    """Returns how many events the broker acknowledged."""
    sent = 0
    with producer(broker, topic) as client:
        for events in file.arrivals():
            deliveries = {}
            for line, event in events.items():
                try:
                    deliveries[line] = send(client, topic, event)
                except MessageSizeTooLargeError:
                    file.report(line, "larger than Kafka accepts")
            for line, delivery in deliveries.items():
                try:
                    delivery.get()
                    sent += 1
                except MessageSizeTooLargeError:
                    file.report(line, "larger than Kafka accepts")
    return sent


@contextmanager
def consumer(broker: str, topic: str, *, from_start: bool) -> Iterator[KafkaConsumer]:
    """Reads every partition and joins no group, so it takes nothing from other consumers."""
    with _reaching(broker, topic):
        client = KafkaConsumer(
            bootstrap_servers=servers(broker),
            enable_auto_commit=False,
            auto_offset_reset="earliest" if from_start else "latest",
        )
        with closing(client):
            client.assign(
                [TopicPartition(topic, each) for each in client.partitions_for_topic(topic)]
            )
            yield client


def poll(client: KafkaConsumer) -> Iterator[Output]:
    """What has arrived, after a short wait if nothing has."""
    for records in client.poll(timeout_ms=500).values():
        for record in records:
            try:
                if event := decode_enriched_event(record.value or b""):
                    yield event
            except BadRecordError as error:
                position = Position(record.topic, record.partition, record.offset)
                print(f"{position}: {error}", file=sys.stderr)
