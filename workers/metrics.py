"""A worker's Prometheus metrics. Labels hold type names and reasons, never a call's data."""

import time
from collections.abc import Iterable, Mapping
from enum import StrEnum

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    disable_created_metrics,
)

from earmark.workers.health import Health

_SECONDS = (0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60, 300)
_SHARES = (0.05, 0.1, 0.25, 0.5, 0.75, 0.99, 1)


class Count(StrEnum):
    """What a batch counts, each under one label."""

    OUTPUTS = "outputs"
    ENTITIES = "entities"
    MASKS = "masks"
    DEAD_LETTERS = "dead_letters"
    SKIPPED = "skipped"


# Each count's help, its label, and the values that alerts need to see at zero.
_COUNTS = {
    Count.OUTPUTS: ("Events sent to the output.", "kind", ["final", "partial", "call"]),
    Count.ENTITIES: ("Entities in finals.", "type", []),
    Count.MASKS: ("Secrets masked in finals.", "type", ["card_number", "digits"]),
    Count.DEAD_LETTERS: ("Dead letters.", "cause", ["bad_record", "model_failure", "too_large"]),
    Count.SKIPPED: (
        "Input that got no answer.",
        "reason",
        ["superseded", "partials_off", "repeat", "replay"],
    ),
}


class Metrics:
    def __init__(self, health: Health, config: str, runtime: str) -> None:
        disable_created_metrics()  # type: ignore[no-untyped-call]
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def gauge(name: str, text: str, *labels: str) -> Gauge:
            return Gauge(f"earmark_{name}", text, labels, registry=registry)

        def counter(name: str, text: str, *labels: str) -> Counter:
            return Counter(f"earmark_{name}", text, labels, registry=registry)

        def histogram(name: str, text: str, buckets: tuple[float, ...]) -> Histogram:
            return Histogram(f"earmark_{name}", text, buckets=buckets, registry=registry)

        info = gauge("worker_info", "The model at start-up.", "config", "runtime")
        info.labels(config, runtime).set(1)
        gauge("ready", "What /readyz says.").set_function(health.is_ready)
        stalled = gauge(
            "stalled_seconds", "Since the slowest partition moved or had nothing to do."
        )
        stalled.set_function(health.stalled_seconds)
        self._lag = gauge("lag_records", "Input that has not been fetched.", "partition")
        self.backlog = gauge("backlog_records", "Input that is fetched and awaits the model.")
        self.calls = gauge("calls", "Calls whose state is held.")
        self.state_bytes = gauge("state_bytes", "Memory for the calls' state.")
        self.state_limit = gauge("state_limit_bytes", "Beyond this, the stalest calls are closed.")
        self.records = counter("records", "Input records read.")
        self.rebalances = counter("rebalances", "Rebalances completed.")
        self.gaps = counter("state_gaps", "Times that a partition's call state may have been lost.")
        self.batch_fill = histogram("batch_fill", "Each batch's share of --batch-size.", _SHARES)
        self.batch_seconds = histogram("batch_seconds", "Time in the model for a batch.", _SECONDS)
        self._latency = histogram(
            "latency_seconds", "From a record's timestamp to its answer's delivery.", _SECONDS
        )
        self._counts = {}
        for name, (text, label, known) in _COUNTS.items():
            self._counts[name] = counter(name, text, label)
            for value in known:
                self._counts[name].labels(value)

    def add(self, counts: Mapping[tuple[Count, str], int]) -> None:
        for (name, label), count in counts.items():
            self._counts[name].labels(label).inc(count)

    def note_delivery(self, timestamps: Iterable[float]) -> None:
        now = time.time()
        for timestamp in timestamps:
            self._latency.observe(max(0, now - timestamp))

    def set_lag(self, lags: Mapping[int, int]) -> None:
        if not lags:
            self._lag.clear()
        for partition, lag in lags.items():
            self._lag.labels(partition).set(lag)
