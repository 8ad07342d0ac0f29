"""The output topic as a queue of wanted events, whose offsets follow what has been handled."""

import logging
from collections import OrderedDict, deque
from collections.abc import Callable, Collection
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from kafka import KafkaConsumer, OffsetAndMetadata, TopicPartition
from kafka.errors import CommitFailedError, KafkaError, KafkaTimeoutError, RebalanceInProgressError

from earmark.client import connection
from earmark.schemas import BadRecordError, EnrichedEvent, Output, Position, decode_enriched_event
from earmark.schemas.topics import OUTPUT_TOPIC

log = logging.getLogger(__name__)

Kind = Literal["utterance", "call"]

_POLL_MS, _COMMIT_MS = 200, 10_000
# Kafka takes a member's partitions if it spends five minutes on one poll's records.
_POLL_RECORDS = 32


def _log_bad_record(position: Position, error: BadRecordError) -> None:
    log.warning("skipped %s: %s", position, error)


@dataclass(eq=False)
class Subscription:
    """What to read.

    Members of a `group` share the topic and carry on from its commits. With no group, all of the
    topic is read and nothing is committed. `from_start` applies where there is no commit.
    An event passes `types` if it has an entity of one of them, and is handed over whole.
    `window` is how many handled events are remembered, to drop their repeats.
    `on_bad_record` hears of each record that is no valid event. If it raises, reading stops there.
    """

    broker: str
    topic: str = OUTPUT_TOPIC
    _: KW_ONLY
    group: str | None = None
    kinds: Collection[Kind] = ("utterance", "call")
    types: Collection[str] | None = None
    calls: Collection[str] | None = None
    partials: bool = True
    from_start: bool = True
    window: int = 100_000
    on_bad_record: Callable[[Position, BadRecordError], None] = _log_bad_record

    def __post_init__(self) -> None:
        if any(isinstance(each, str) for each in (self.kinds, self.types, self.calls)):
            raise TypeError("`kinds`, `types` and `calls` are lists or sets, not single strings")
        if not self.kinds or not set(self.kinds) <= {"utterance", "call"}:
            raise ValueError("the kinds are `utterance` and `call`")
        if self.window < 0:
            raise ValueError("`window` must not be negative")

    def wants(self, event: Output) -> bool:
        return (
            event.kind in self.kinds
            and (self.calls is None or event.call_id in self.calls)
            and (self.types is None or any(each.type in self.types for each in event.entities))
            and (self.partials or not isinstance(event, EnrichedEvent) or event.final)
        )


class Feed:
    """Only `open`, `fetch` and `close` block."""

    def __init__(self, subscription: Subscription) -> None:
        self._wanted = subscription
        self._consumer: KafkaConsumer | None = None
        self._records: deque[Any] = deque()
        self._handled: OrderedDict[str, None] = OrderedDict()
        self._uncommitted: dict[TopicPartition, OffsetAndMetadata] = {}

    def open(self) -> KafkaConsumer:
        wanted = self._wanted
        if self._consumer is None:
            self._consumer = consumer = connection.consumer(
                wanted.broker, wanted.topic, wanted.group, from_start=wanted.from_start
            )
            with connection.reporting(wanted.broker):
                if wanted.group:
                    consumer.subscribe([wanted.topic])
                # A group's leader that does not know the partitions yet hands out none.
                numbers = consumer.partitions_for_topic(wanted.topic)
                if not wanted.group:
                    partitions = [TopicPartition(wanted.topic, each) for each in numbers]
                    consumer.assign(partitions)
                    if not wanted.from_start:
                        # "From now" is fixed now, and not at the first poll.
                        for partition, end in consumer.end_offsets(partitions).items():
                            consumer.seek(partition, end)
        return self._consumer

    def fetch(self) -> None:
        """Commits what has been handled, and waits briefly for more."""
        consumer = self.open()
        with connection.reporting(self._wanted.broker):
            self._commit(consumer)
            # kafka-python 3.0 forgets a rejoin that new partitions caused if it outlasts a poll.
            if consumer._coordinator.rejoining:
                consumer._coordinator.request_rejoin()
            for records in consumer.poll(_POLL_MS, _POLL_RECORDS).values():
                self._records += records

    @property
    def is_busy(self) -> bool:
        """Records have come, or the broker has yet to say that there are none."""
        if self._records or not self._consumer:
            return True
        assigned = self._consumer.assignment()
        return not assigned or any(self._consumer.highwater(each) is None for each in assigned)

    def head(self) -> Output | None:
        """The next wanted event that has been fetched. It stays the next until it is `done`."""
        while self._records:
            record = self._records[0]
            try:
                event = decode_enriched_event(record.value or b"")
            except BadRecordError as error:
                position = Position(record.topic, record.partition, record.offset)
                self._wanted.on_bad_record(position, error)
            else:
                if event and event.event_id not in self._handled and self._wanted.wants(event):
                    return event
            self._advance()
        return None

    @property
    def headers(self) -> dict[str, str]:
        given = self._records[0].headers if self._records else ()
        return {name: (value or b"").decode(errors="replace") for name, value in given}

    def done(self, event: Output) -> None:
        self._handled[event.event_id] = None
        if len(self._handled) > self._wanted.window:
            self._handled.popitem(last=False)
        self._advance()

    def close(self) -> None:
        consumer, self._consumer = self._consumer, None
        self._records.clear()
        if consumer:
            with connection.reporting(self._wanted.broker):
                try:
                    self._commit(consumer)
                finally:
                    consumer.close(timeout_ms=_COMMIT_MS)

    def _advance(self) -> None:
        record = self._records.popleft()
        if self._wanted.group:
            partition = TopicPartition(record.topic, record.partition)
            self._uncommitted[partition] = OffsetAndMetadata(
                record.offset + 1, "", record.leader_epoch
            )

    def _commit(self, consumer: KafkaConsumer) -> None:
        if not self._uncommitted:
            return
        assigned = consumer.assignment()
        self._uncommitted = {p: at for p, at in self._uncommitted.items() if p in assigned}
        try:
            consumer.commit(self._uncommitted, _COMMIT_MS)
            self._uncommitted = {}
        except KafkaError as error:
            passing = (CommitFailedError, RebalanceInProgressError, KafkaTimeoutError)
            if not (error.retriable or isinstance(error, passing)):
                raise
            log.warning("a commit failed (%s), so events may come again", type(error).__name__)
