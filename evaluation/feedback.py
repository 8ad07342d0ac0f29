"""Follows a topic of labelled events, and serves their moving figures to Prometheus."""

import sys
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from prometheus_client import CollectorRegistry, Counter, Gauge, start_http_server

from earmark.client import connection
from earmark.evaluation.errors import EvaluationError
from earmark.evaluation.labelling import Names
from earmark.evaluation.scoring import Scorer
from earmark.evaluation.window import Window
from earmark.pipeline import Enricher
from earmark.schemas import BadRecordError, Position
from earmark.schemas.labelled import LabelledEvent

_POLL_MS = 500


class Feedback:
    """It commits nothing: a restart reads the topic again, and so refills the window."""

    def __init__(self, enricher: Enricher, names: Names, window: int) -> None:
        self._scorer, self._names = Scorer(enricher, names.secret_types), names
        self._window, self._registry = Window(window), CollectorRegistry()
        self._registry.register(self._window)
        self._bad_records = Counter(
            "earmark_feedback_bad_records", "Records that were skipped.", registry=self._registry
        )
        self._latest = Gauge(
            "earmark_feedback_last_label_timestamp_seconds",
            "Kafka's timestamp of the newest labelled event.",
            registry=self._registry,
        )
        self._newest_ms = 0

    def follow(self, broker: str, topic: str, host: str, port: int) -> None:
        """Runs until it is interrupted."""
        with closing(connection.consumer(broker, topic, None, from_start=True)) as consumer:
            try:
                server, _ = start_http_server(port, host, self._registry)
            except OSError as error:
                raise EvaluationError(f"cannot serve metrics at {host}:{port}: {error}") from None
            print(f"metrics at http://{host}:{server.server_port}/metrics", file=sys.stderr)
            with connection.reporting(broker):
                consumer.subscribe([topic])
                while True:
                    records = [r for batch in consumer.poll(_POLL_MS).values() for r in batch]
                    for judgement in self._scorer.judgements(self._events(records)):
                        self._window.add(judgement.tally)

    def _events(self, records: list[Any]) -> Iterator[LabelledEvent]:
        for record in records:
            try:
                event = self._names.decode(record.value or b"")
            except BadRecordError as error:
                self._bad_records.inc()
                position = Position(record.topic, record.partition, record.offset)
                print(f"skipped {position}: {ascii(str(error))[1:-1]}", file=sys.stderr)
                continue
            if event.is_labelled:
                self._newest_ms = max(self._newest_ms, record.timestamp)
                self._latest.set(self._newest_ms / 1000)
            yield event
