"""A worker at half of its full load: how long an answer takes, and how many calls that is."""

import time
from collections.abc import Iterator

import numpy as np
from inputs import WARM_UP, calls
from interfaces import records, running_worker, warm_up
from measuring import Run, Target, cpu_seconds, table

_SECONDS_BETWEEN_FINALS = 5  # in one call, counting both speakers
_SETTLING_EVENTS = 1000  # until the broker, which runs on Java, has compiled its busy paths


def latency(run: Run) -> Iterator[Target]:
    name, events = next(iter(run.sets().items()))
    load = records(events)
    with running_worker(run.broker()) as worker:
        worker.answer(warm_up())
        sent, answered = np.transpose(worker.answer(load))
        full = len(load) / float(answered.max() - sent.min())
    # A second worker, which has seen none of these words.
    with running_worker(run.broker()) as worker:
        worker.answer(warm_up(), full / 2)
        worker.answer(records(calls(run.size(_SETTLING_EVENTS), WARM_UP + 30)), full / 2)
        start, spent = time.time(), cpu_seconds(worker.pid)
        sent, answered = np.transpose(worker.answer(load, full / 2))
        busy = (cpu_seconds(worker.pid) - spent) / (answered.max() - start)
    p50, p99 = np.percentile(1000 * (answered - sent), [50, 99]).tolist()
    table(
        f"Latency at half load: {name}, {len(load):,} events",
        ["events a second at full load", "p50 ms", "p99 ms", "cores busy"],
        [(full, p50, p99, busy)],
    )
    yield Target("p50 ms at half load", p50)
    yield Target("p99 ms at half load", p99, most=50)
    yield Target(
        "calls at once on one core, at half load", round(full / 2 * _SECONDS_BETWEEN_FINALS)
    )
