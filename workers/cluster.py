"""Checks or creates the worker's topics."""

import re
from contextlib import suppress

from kafka import KafkaAdminClient
from kafka.errors import TopicAlreadyExistsError

from earmark.client.connection import ClusterError, admin, require
from earmark.workers.settings import WorkerSettings

PARTITIONS = 12
_RAW_SPEECH_RETENTION_MS = 72 * 60 * 60 * 1000
# A new owner reads the whole changelog, and Kafka compacts only closed segments.
_CHANGELOG_CONFIG = {
    "cleanup.policy": "compact",
    "segment.bytes": str(16 * 1024 * 1024),
    "segment.ms": str(60 * 60 * 1000),
}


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
    require(counts, names)
    if counts[settings.changelog] != counts[settings.input]:
        raise ClusterError(
            f"topic {settings.changelog} has {counts[settings.changelog]} partitions, "
            f"and needs {counts[settings.input]} like {settings.input}"
        )


def _partition_counts(client: KafkaAdminClient) -> dict[str, int]:
    return {topic["name"]: len(topic["partitions"]) for topic in client.describe_topics()}
