"""Reaching the broker, and checking or creating topics, with one clear error for each failure."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress

from kafka import KafkaAdminClient
from kafka.errors import KafkaError, TopicAlreadyExistsError

from earmark.schemas import EarmarkError
from earmark.workers.settings import WorkerSettings

PARTITIONS = 12
_CONNECT_MS = 8_000
_RAW_SPEECH_RETENTION_MS = 72 * 60 * 60 * 1000
# A new owner reads the whole changelog, and Kafka compacts only closed segments.
_CHANGELOG_CONFIG = {
    "cleanup.policy": "compact",
    "segment.bytes": str(16 * 1024 * 1024),
    "segment.ms": str(60 * 60 * 1000),
}


class ClusterError(EarmarkError):
    """Kafka cannot be reached, or is not set up as Earmark needs."""


def servers(broker: str) -> list[str]:
    found = [server.strip() for server in broker.split(",")]
    for server in found:
        address = re.fullmatch(r"(?:[\w.-]+|\[[0-9a-fA-F:]+\]):([0-9]{1,5})", server)
        if not address or not 0 < int(address[1]) < 2**16:
            raise ClusterError("the broker must be HOST:PORT, or several with commas between")
    return found


@contextmanager
def admin(broker: str) -> Iterator[KafkaAdminClient]:
    try:
        client = KafkaAdminClient(
            bootstrap_servers=servers(broker), bootstrap_timeout_ms=_CONNECT_MS
        )
    except KafkaError:
        raise ClusterError(f"cannot reach a Kafka broker at {broker}") from None
    with closing(client):
        try:
            yield client
        except KafkaError as error:
            raise ClusterError(f"Kafka at {broker} refused: {type(error).__name__}") from None


def require_topics(broker: str, topics: Iterable[str]) -> None:
    with admin(broker) as client:
        _require(_partition_counts(client), topics)


def prepare_topics(settings: WorkerSettings, *, create: bool) -> None:
    names = settings.topics
    if len(set(names)) < len(names):
        raise ClusterError("the input, output, dead-letter and changelog topics must all differ")
    if not all(re.fullmatch(r"[A-Za-z0-9._-]{1,249}", name) for name in names):
        raise ClusterError("topic and group names may hold only letters, digits, '.', '_' and '-'")
    with admin(settings.broker) as client:
        counts = _partition_counts(client)
        if create:
            raw_speech = {"retention.ms": str(_RAW_SPEECH_RETENTION_MS)}
            for name, partitions, config in (
                (settings.input, PARTITIONS, raw_speech),
                (settings.output, PARTITIONS, {}),
                (settings.dead_letter, PARTITIONS, {}),
                (settings.changelog, counts.get(settings.input, PARTITIONS), _CHANGELOG_CONFIG),
            ):
                if name not in counts:
                    # Workers that start together race to create the same topics.
                    with suppress(TopicAlreadyExistsError):
                        client.create_topics(
                            {name: {"num_partitions": partitions, "configs": config}}
                        )
            client.wait_for_topics(names)
            counts = _partition_counts(client)
    _require(counts, names)
    if counts[settings.changelog] != counts[settings.input]:
        raise ClusterError(
            f"topic {settings.changelog} has {counts[settings.changelog]} partitions, "
            f"and needs {counts[settings.input]} like {settings.input}"
        )


def _partition_counts(client: KafkaAdminClient) -> dict[str, int]:
    return {topic["name"]: len(topic["partitions"]) for topic in client.describe_topics()}


def _require(counts: Mapping[str, int], topics: Iterable[str]) -> None:
    if missing := [topic for topic in topics if topic not in counts]:
        raise ClusterError(
            f"no such topic: {', '.join(missing)} (`earmark worker --create-topics` creates topics)"
        )
