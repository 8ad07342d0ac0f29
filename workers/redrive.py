"""Sends dead-lettered records again, from their positions in the input."""

import time
from collections.abc import Iterator
from contextlib import closing
from typing import Any, NamedTuple

import msgspec
from kafka import KafkaConsumer, OffsetAndMetadata, TopicPartition
from kafka.errors import MessageSizeTooLargeError

from earmark.client import connection
from earmark.schemas import BadRecordError, DeadLetter, Position
from earmark.schemas.codecs import decode_fields
from earmark.workers.inputs import REDRIVEN_HEADER
from earmark.workers.settings import WorkerSettings

_POLL_MS = 200
_SILENCE_SECONDS = 60


class Redriven(NamedTuple):
    position: Position
    failure: str | None = None


def redrive(settings: WorkerSettings, *, from_start: bool, dry_run: bool) -> Iterator[Redriven]:
    """Handles the letters since the last redrive, up to those that were there when it began."""
    broker, security, group = settings.broker, settings.security, f"{settings.group}-redrive"

    def reader(topic: str, group: str | None) -> closing[KafkaConsumer]:
        return closing(
            connection.consumer(broker, topic, group, from_start=True, security=security)
        )

    with (
        reader(settings.dead_letter, group) as letters,
        reader(settings.input, None) as sources,
        closing(connection.producer(broker, settings.input, security)) as producer,
        connection.reporting(broker),
    ):
        numbers = letters.partitions_for_topic(settings.dead_letter)
        partitions = [TopicPartition(settings.dead_letter, each) for each in numbers]
        letters.assign(partitions)
        if from_start:
            letters.seek_to_beginning()
        ends = letters.end_offsets(partitions)
        # A record may have several letters.
        wanted: set[Position] = set()
        for letter in _records_before(letters, ends):
            try:
                wanted.add(msgspec.convert(decode_fields(letter.value or b""), DeadLetter).source)
            except BadRecordError, msgspec.ValidationError:
                position = Position(letter.topic, letter.partition, letter.offset)
                yield Redriven(position, "not a dead letter")
        for position in sorted(wanted, key=msgspec.structs.astuple):
            if position.topic != settings.input:
                yield Redriven(position, "not from the input topic")
            elif not (record := _record_at(sources, position)):
                yield Redriven(position, "no longer in the input topic")
            else:
                yield Redriven(position, None if dry_run else _send_again(producer, record))
        if not dry_run:
            letters.commit({tp: OffsetAndMetadata(end, "", -1) for tp, end in ends.items()})


def _records_before(consumer: KafkaConsumer, ends: dict[TopicPartition, int]) -> Iterator[Any]:
    heard = time.monotonic()
    while any(consumer.position(tp) < end for tp, end in ends.items()):
        for tp, records in consumer.poll(_POLL_MS).items():
            heard = time.monotonic()
            yield from (record for record in records if record.offset < ends[tp])
        if time.monotonic() - heard > _SILENCE_SECONDS:
            raise connection.ClusterError("Kafka has stopped answering")


def _record_at(consumer: KafkaConsumer, position: Position) -> Any:
    tp = TopicPartition(position.topic, position.partition)
    if tp.partition not in consumer.partitions_for_topic(tp.topic):
        return None
    if not consumer.beginning_offsets([tp])[tp] <= position.offset < consumer.end_offsets([tp])[tp]:
        return None
    consumer.assign([tp])
    consumer.seek(tp, position.offset)
    return next(_records_before(consumer, {tp: position.offset + 1}), None)


def _send_again(producer: Any, record: Any) -> str | None:
    """To the partition where its call is, with the timestamp that its dates resolve against."""
    headers = [(name, value or b"") for name, value in record.headers if name != REDRIVEN_HEADER]
    headers.append((REDRIVEN_HEADER, b"%d" % record.offset))
    place = {"partition": record.partition, "timestamp_ms": record.timestamp}
    try:
        producer.send(record.topic, record.value, record.key, headers, **place).get()
    except MessageSizeTooLargeError:
        return "larger than Kafka accepts"
    return None
