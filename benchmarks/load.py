"""Workers under load: memory over a long run, and two workers against one.

    python benchmarks/load.py memory --broker HOST:PORT [--events 1000000]
    python benchmarks/load.py scale --broker HOST:PORT [--events 40000]

The events are short turns and their partials, from invented calls that keep opening and closing.
Each worker has one thread. The exit status is 1 if the goal is missed.
"""

import argparse
import re
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from itertools import count, islice
from random import Random
from statistics import median
from urllib.request import urlopen
from uuid import uuid4

import numpy as np
from psutil import Process

from earmark.client import connection
from earmark.schemas import Hypothesis, HypothesisEvent, encode
from earmark.workers.cluster import PARTITIONS, prepare_topics
from earmark.workers.settings import WorkerSettings

_CALLS_AT_ONCE = 500
# Record time for each event. It makes half an hour pass every 36,000 events, so calls go idle.
_EVENT_MS = 50
_CHUNK = 500
_DIGITS = "one two three four five six seven eight nine".split()
_PATIENCE_SECONDS = 300


def call(call_id: str, random: Random) -> Iterator[HypothesisEvent]:
    """Six finals and two partials. One call in two is left to go idle."""
    turns = ["hello", f"{random.choice(_DIGITS)} dollars", "card number"]
    turns += [" ".join(random.choices(_DIGITS, k=4)), random.choice(["yes", "no"]), "thanks"]
    for number, text in enumerate(turns):
        if number in (1, 3):
            yield HypothesisEvent(call_id, str(number), [Hypothesis(text.split()[0])], final=False)
        yield HypothesisEvent(
            call_id,
            str(number),
            [Hypothesis(text)],
            speaker="agent" if text == "card number" else "caller",
            end_of_call=text == "thanks" and random.random() < 0.5,
        )


def traffic() -> Iterator[HypothesisEvent]:
    random = Random(0)
    new_calls = (call(f"call-{number}", random) for number in count())
    calls = list(islice(new_calls, _CALLS_AT_ONCE))
    while True:
        line = random.randrange(len(calls))
        if event := next(calls[line], None):
            yield event
        else:
            calls[line] = next(new_calls)


class Worker:
    def __init__(self, settings: WorkerSettings) -> None:
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        command = [sys.executable, "-m", "earmark.cli", "worker", "--broker", settings.broker]
        command += ["--group", settings.group, "--input", settings.input]
        command += ["--output", settings.output, "--dead-letter", settings.dead_letter]
        command += ["--device=cpu", "--threads=1", f"--metrics-port={self._port}", "--partials"]
        self._child = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        self.process = Process(self._child.pid)

    def series(self, name: str) -> list[float]:
        if self._child.poll() is not None:
            sys.exit("a worker has stopped")
        try:
            with urlopen(f"http://127.0.0.1:{self._port}/metrics") as response:
                text = response.read().decode()
        except OSError:
            return []
        return [float(each) for each in re.findall(rf"^earmark_{name}\S* (\S+)$", text, re.M)]

    def metric(self, name: str) -> int:
        return int(sum(self.series(name)))

    def spent(self) -> tuple[int, float]:
        """The records that it has read, and its CPU seconds."""
        return self.metric("records_total"), sum(self.process.cpu_times()[:2])

    def close(self) -> None:
        self._child.terminate()
        self._child.wait()


class Site(ExitStack):
    """Topics of its own, and their workers. Both go when it closes."""

    def __init__(self, broker: str, source: Iterator[HypothesisEvent], events: int) -> None:
        super().__init__()
        name = f"earmark-load-{uuid4().hex[:8]}"
        self._settings = WorkerSettings(broker, f"{name}-in", f"{name}-out", f"{name}-dead", name)
        prepare_topics(self._settings, create=True)
        admin = self.enter_context(connection.admin(broker))
        self.callback(admin.delete_topics, self._settings.topics)
        self._producer = connection.producer(broker, self._settings.input)
        self.callback(self._producer.close)
        self._source, self._start_ms = source, int(time.time() * 1000) - events * _EVENT_MS
        self._workers: list[Worker] = []
        self.sent = 0

    def start(self, workers: int) -> list[Worker]:
        self._workers = [
            self.enter_context(closing(Worker(self._settings))) for _ in range(workers)
        ]
        share = PARTITIONS // workers
        wait_until(lambda: all(len(each.series("lag_records")) == share for each in self._workers))
        return self._workers

    def send(self, events: int) -> None:
        for event in islice(self._source, events):
            key, stamp = event.call_id.encode(), self._start_ms + self.sent * _EVENT_MS
            self._producer.send(self._settings.input, encode(event), key, timestamp_ms=stamp)
            self.sent += 1
            if not self.sent % _CHUNK:
                self._producer.flush()

    def wait_for(self, events: int) -> None:
        wait_until(lambda: sum(each.metric("records_total") for each in self._workers) >= events)


def wait_until(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            sys.exit("the workers have stalled")
        time.sleep(0.25)


def memory(broker: str, events: int) -> bool:
    """The worker keeps up with four fifths of the events. The last fifth comes all at once."""
    megabytes = []
    with Site(broker, traffic(), events) as site:
        (worker,) = site.start(1)
        for step in range(1, 101):
            read = events * step // 100
            while site.sent < read:
                site.send(min(_CHUNK, events - site.sent) if step <= 80 else events - site.sent)
                site.wait_for(min(read, site.sent - 2 * _CHUNK))
            site.wait_for(read if step > 80 else 0)
            megabytes.append(worker.process.memory_info().rss / 1e6)
            if not step % 10:
                print(
                    f"{read:>9,} events {median(megabytes[-10:]):6.1f} MB "
                    f"{worker.metric('calls'):>6} calls {worker.metric('lag_records'):>7} lag",
                    flush=True,
                )
        print(f"outputs: {worker.metric('outputs_total')}, skipped: {worker.metric('skipped')}")
    growth = median(megabytes[70:80]) / median(megabytes[10:20])
    print(f"eighth tenth over second: {growth:.3f}; peak {max(megabytes):.0f} MB")
    return growth < 1.05 and max(megabytes) < 500


def scale(broker: str, events: int) -> bool:
    """Finals are sent first. The clock runs from an even assignment until a tenth is left."""
    rates, costs = [], []
    for workers in (1, 2):
        with Site(broker, (each for each in traffic() if each.final), events) as site:
            site.send(events)
            fleet = site.start(workers)
            before, start = [each.spent() for each in fleet], time.monotonic()
            site.wait_for(events * 9 // 10)
            records, seconds = (np.array([each.spent() for each in fleet]) - before).T
            rates.append(records.sum() / (time.monotonic() - start))
            costs.append(seconds.sum() / records.sum())
            shares = records / records.sum()
        print(
            f"{workers} worker(s): {rates[-1]:.0f} events/s, {1000 * costs[-1]:.2f} CPU ms each, "
            f"shares {' '.join(f'{share:.1%}' for share in shares)}"
        )
    faster, dearer = rates[1] / rates[0], costs[1] / costs[0]
    print(f"two workers: {faster:.2f} times the throughput, {dearer:.2f} times the CPU an event")
    return bool(faster >= 1.6 or (abs(dearer - 1) <= 0.1 and min(shares) >= 0.45))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["memory", "scale"])
    parser.add_argument("--broker", required=True)
    parser.add_argument("--events", type=int)
    given = parser.parse_args()
    measure, events = (memory, 1_000_000) if given.what == "memory" else (scale, 40_000)
    sys.exit(0 if measure(given.broker, given.events or events) else 1)


if __name__ == "__main__":
    main()
