"""The same records through Python, `earmark enrich` and a worker, each on one thread."""

import os
import subprocess
import sys
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Thread
from typing import NamedTuple
from unittest.mock import patch

import inputs
from inputs import Events
from kafka.admin import ConfigResource
from kafka.structs import TopicPartition
from measuring import apart, cpu_seconds, peak_megabytes

from earmark.cli.demo import temporary_worker
from earmark.client import connection
from earmark.pipeline import Enricher
from earmark.schemas import (
    Encoding,
    EnrichedEvent,
    decode_enriched_event,
    decode_hypothesis_event,
    encode,
)
from earmark.schemas.codecs import decode_fields
from earmark.schemas.recognisers import Envelope, Recogniser, SingleCall
from earmark.workers.settings import WorkerSettings

EARMARK = [sys.executable, "-m", "earmark.cli"]
ONE_THREAD = ["--device=cpu", "--threads=1"]
_PATIENCE_SECONDS = 300

Records = list[tuple[str, bytes]]  # call ids, and lines of JSON


class Options(NamedTuple):
    names: Path | None = None
    types: Path | None = None
    recogniser: Recogniser = Recogniser.EARMARK

    def environment(self) -> dict[str, str]:
        given = {"CATALOG": self.names and f"person={self.names}", "TYPES": self.types}
        return {"EARMARK_FROM": self.recogniser.value} | {
            f"EARMARK_{name}": str(value) for name, value in given.items() if value
        }


class Cost(NamedTuple):
    milliseconds: float  # of CPU, for each event
    megabytes: float  # the peak so far


_DEFAULTS = Options()


def records(events: Events) -> Records:
    return [(event.call_id, encode(event, Encoding.JSON)) for event in events]


def warm_up() -> Records:
    return records(inputs.warm_up())


def _costs(pid: int, answer: Callable[[Records], object], loads: Sequence[Records]) -> list[Cost]:
    """Of each load but the first, which warms the process up."""
    costs = []
    for load in loads:
        start = cpu_seconds(pid)
        answer(load)
        costs.append(Cost(1000 * (cpu_seconds(pid) - start) / len(load), peak_megabytes(pid)))
    return costs[1:]


def open_enricher(options: Options = _DEFAULTS) -> Enricher:
    catalogs = {"person": options.names} if options.names else None
    return Enricher(device="cpu", threads=1, types=options.types, catalogs=catalogs)


def costs_in_python(enricher: Enricher, loads: Sequence[Records], options: Options) -> list[Cost]:
    call = SingleCall("call", Envelope(recogniser=options.recogniser))

    def answer(load: Records) -> None:
        if options.recogniser == Recogniser.EARMARK:
            events = [decode_hypothesis_event(line) for _, line in load]
        else:
            read = (each for _, line in load for each in call.read(decode_fields(line)))
            events = [each for each in read if not isinstance(each, Exception)]
        if len(enricher.enrich(events)) != len(load):
            raise RuntimeError("an event had no answer")

    return _costs(os.getpid(), answer, loads)


def _in_python(loads: Sequence[Records], options: Options) -> list[Cost]:
    return costs_in_python(open_enricher(options), loads, options)


def through_python(loads: Sequence[Records], options: Options = _DEFAULTS) -> list[Cost]:
    return apart(_in_python, loads, options)


@contextmanager
def _enrich(options: Options) -> Iterator[tuple[int, Callable[[Records], None]]]:
    """The command's process id, and a function that returns once a load is answered."""
    command, pipe = [*EARMARK, "enrich", "-", *ONE_THREAD], subprocess.PIPE
    environment = os.environ | options.environment()
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment) as process:

        def write(load: Records) -> None:
            assert process.stdin
            process.stdin.write(b"".join(line + b"\n" for _, line in load))
            process.stdin.flush()

        def answer(load: Records) -> None:
            assert process.stdout
            Thread(target=write, args=[load]).start()
            answers = (line for line in process.stdout if b'"kind":"utterance"' in line)
            if not all(next(answers, None) for _ in load):
                raise RuntimeError("enrich stopped")

        try:
            yield process.pid, answer
        finally:
            process.terminate()


def through_enrich(loads: Sequence[Records], options: Options = _DEFAULTS) -> list[Cost]:
    with _enrich(options) as (pid, answer):
        return _costs(pid, answer, loads)


def seconds_to_first_answer(load: Records) -> float:
    start = time.perf_counter()
    with _enrich(_DEFAULTS) as (_, answer):
        answer(load)
        return time.perf_counter() - start


class Worker:
    def __init__(self, settings: WorkerSettings, process: subprocess.Popen[bytes]) -> None:
        self.pid, self._process, self._topic = process.pid, process, settings.input
        with connection.admin(settings.broker) as admin:
            stamped = {"message.timestamp.type": "LogAppendTime"}
            admin.alter_configs([ConfigResource("topic", settings.output, stamped)])
        self._producer = connection.producer(settings.broker, settings.input)
        self._consumer = connection.consumer(
            settings.broker, settings.output, None, from_start=True
        )
        numbers = self._consumer.partitions_for_topic(settings.output)
        self._consumer.assign([TopicPartition(settings.output, each) for each in numbers])

    def answer(self, load: Records, rate: float = float("inf")) -> list[tuple[float, float]]:
        """When each record was due to be sent, and when the broker appended its answer."""
        start, due = time.time(), defaultdict[str, deque[float]](deque)
        for number, (call_id, line) in enumerate(load):
            due[call_id].append(start + number / rate)
            time.sleep(max(0, due[call_id][-1] - time.time()))
            self._producer.send(self._topic, line, call_id.encode())
        times: list[tuple[float, float]] = []
        while len(times) < len(load):
            if self._process.poll() is not None or time.time() > start + _PATIENCE_SECONDS:
                raise RuntimeError("the worker left events unanswered")
            # The broker has the times, so reading seldom loses nothing and leaves the cores free.
            time.sleep(0.1)
            for fetched in self._consumer.poll(100, len(load)).values():
                for record in fetched:
                    if isinstance(output := decode_enriched_event(record.value), EnrichedEvent):
                        times.append((due[output.call_id].popleft(), record.timestamp / 1000))
        return times

    def close(self) -> None:
        self._producer.close()
        self._consumer.close()


@contextmanager
def running_worker(broker: str, options: Options = _DEFAULTS) -> Iterator[Worker]:
    with (
        patch.dict(os.environ, options.environment()),
        temporary_worker(broker) as started,
        closing(Worker(*started)) as worker,
    ):
        yield worker


def through_all(
    broker: str, loads: Sequence[Records], options: Options = _DEFAULTS
) -> dict[str, list[Cost]]:
    costs = {"Python": through_python(loads, options), "enrich": through_enrich(loads, options)}
    with running_worker(broker, options) as worker:
        return costs | {"worker": _costs(worker.pid, worker.answer, loads)}
