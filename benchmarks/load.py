"""Workers under load: memory over a long run, and two workers against one.

    python benchmarks/load.py memory --broker HOST:PORT [--events 1000000]
    python benchmarks/load.py scale --broker HOST:PORT [--events 30000]

The events are short turns and their partials, from invented calls that keep opening and closing.
Each worker has one thread. The exit status is 1 if the goal is missed.
"""

import argparse
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import count, islice
from random import Random
from statistics import median
from urllib.request import urlopen
from uuid import uuid4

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
    def __init__(self, settings: WorkerSettings, *options: str) -> None:
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        command = [sys.executable, "-m", "earmark.cli", "worker", "--broker", settings.broker]
        command += ["--group", settings.group, "--input", settings.input]
        command += ["--output", settings.output, "--dead-letter", settings.dead_letter]
        command += ["--device=cpu", "--threads=1", f"--metrics-port={self._port}", *options]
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

    def cpu_seconds(self) -> float:
        return float(sum(self.process.cpu_times()[:2]))

    def close(self) -> None:
        self._child.terminate()
        self._child.wait()


class Site:
    def __init__(self, settings: WorkerSettings, workers: list[Worker], events: int) -> None:
        self.workers, self.sent, self._topic = workers, 0, settings.input
        self._producer = connection.producer(settings.broker, settings.input)
        self._traffic, self._start_ms = traffic(), int(time.time() * 1000) - events * _EVENT_MS

    def send(self, events: int) -> None:
        for event in islice(self._traffic, events):
            key, stamp = event.call_id.encode(), self._start_ms + self.sent * _EVENT_MS
            self._producer.send(self._topic, encode(event), key, timestamp_ms=stamp)
            self.sent += 1
            if not self.sent % _CHUNK:
                self._producer.flush()

    def wait_for(self, events: int) -> None:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while sum(worker.metric("records_total") for worker in self.workers) < events:
            if time.monotonic() > deadline:
                sys.exit("the workers have stalled")
            time.sleep(0.25)

    def close(self) -> None:
        self._producer.close()


@contextmanager
def running(broker: str, workers: int, events: int, *options: str) -> Iterator[Site]:
    name = f"earmark-load-{uuid4().hex[:8]}"
    settings = WorkerSettings(broker, f"{name}-in", f"{name}-out", f"{name}-dead", name)
    prepare_topics(settings, create=True)
    with connection.admin(broker) as admin, ExitStack() as stack:
        stack.callback(admin.delete_topics, settings.topics)
        fleet = [stack.enter_context(closing(Worker(settings, *options))) for _ in range(workers)]
        while any(len(each.series("lag_records")) != PARTITIONS // workers for each in fleet):
            time.sleep(0.25)
        yield stack.enter_context(closing(Site(settings, fleet, events)))


def memory(broker: str, events: int) -> bool:
    """The worker keeps up with four fifths of the events. The last fifth comes all at once."""
    megabytes = []
    with running(broker, 1, events, "--partials") as site:
        (worker,) = site.workers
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
    rates, costs = [], []
    for workers in (1, 2):
        with running(broker, workers, events, "--partials") as site:
            before, start = sum(each.cpu_seconds() for each in site.workers), time.monotonic()
            while site.sent < events:
                site.send(_CHUNK)
                # Any further ahead, and partials would be skipped.
                site.wait_for(site.sent - 3 * _CHUNK)
            site.wait_for(site.sent)
            rates.append(site.sent / (time.monotonic() - start))
            costs.append((sum(each.cpu_seconds() for each in site.workers) - before) / site.sent)
            shares = [each.metric("records_total") / site.sent for each in site.workers]
        print(
            f"{workers} worker(s): {rates[-1]:.0f} events/s, {1000 * costs[-1]:.2f} CPU ms each, "
            f"shares {' '.join(f'{share:.1%}' for share in shares)}"
        )
    faster, dearer = rates[1] / rates[0], costs[1] / costs[0]
    print(f"two workers: {faster:.2f} times the throughput, {dearer:.2f} times the CPU an event")
    return faster >= 1.6 or (abs(dearer - 1) <= 0.1 and min(shares) >= 0.45)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["memory", "scale"])
    parser.add_argument("--broker", required=True)
    parser.add_argument("--events", type=int)
    given = parser.parse_args()
    measure, events = (memory, 1_000_000) if given.what == "memory" else (scale, 30_000)
    sys.exit(0 if measure(given.broker, given.events or events) else 1)


if __name__ == "__main__":
    main()
