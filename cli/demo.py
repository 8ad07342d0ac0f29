"""Plays the bundled calls through the worker's own code."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from uuid import uuid4

from rich.console import Console

from earmark.cli.terminal import show
from earmark.client import Publisher, Subscriber
from earmark.client.connection import admin
from earmark.pipeline import Enricher
from earmark.schemas import (
    EarmarkError,
    HypothesisEvent,
    Output,
    Position,
    decode_enriched_event,
    decode_hypothesis_event,
    encode,
)
from earmark.workers.cluster import prepare_topics
from earmark.workers.inputs import Record
from earmark.workers.processor import Processor
from earmark.workers.settings import WorkerSettings

_ANSWER_SECONDS = 60

Exchange = Callable[[HypothesisEvent], list[Output]]


def play(broker: str | None, pause: float) -> None:
    console = Console()
    lines = files(__package__).joinpath("demo_calls.jsonl").read_bytes().splitlines()
    route = f"through Kafka at {broker}" if broker else "in this process"
    with _through_kafka(broker) if broker else _in_process() as exchange:
        console.print(f"Invented calls, answered by the bundled model {route}.", highlight=False)
        call_id = None
        for event in map(decode_hypothesis_event, lines):
            if event.call_id != call_id:
                call_id = event.call_id
                console.print()
            time.sleep(pause)
            for answer in exchange(event):
                show(console, answer, event.hypotheses[0].text)


@contextmanager
def _in_process() -> Iterator[Exchange]:
    processor = Processor(Enricher(device="cpu"), WorkerSettings(broker=""))
    calls: dict[bytes, bytes] = {}
    offsets = iter(range(sys.maxsize))

    def exchange(event: HypothesisEvent) -> list[Output]:
        position = Position("demo", 0, next(offsets))
        record = Record(position, time.time(), event.call_id.encode(), encode(event))
        outcome = processor.process([record], calls)
        calls.update(outcome.calls)
        return [
            answer for sent in outcome.outgoing if (answer := decode_enriched_event(sent.value))
        ]

    yield exchange


@contextmanager
def temporary_worker(broker: str) -> Iterator[tuple[WorkerSettings, subprocess.Popen[bytes]]]:
    """A worker with topics of its own, so that invented calls never reach real consumers."""
    name = f"earmark-demo-{uuid4().hex[:8]}"
    settings = WorkerSettings(broker, f"{name}-in", f"{name}-out", f"{name}-dead", group=name)
    prepare_topics(settings, create=True)
    command = [sys.executable, "-m", "earmark.cli", "worker", "--broker", broker, "--group", name]
    command += ["--input", settings.input, "--output", settings.output]
    command += ["--dead-letter", settings.dead_letter, "--device", "cpu", "--threads", "1"]
    worker = subprocess.Popen(command, stderr=subprocess.DEVNULL)
    try:
        yield settings, worker
    finally:
        worker.terminate()
        worker.wait()
        with admin(broker) as client:
            client.delete_topics(settings.topics)


def collect(subscriber: Subscriber, worker: subprocess.Popen[bytes], count: int) -> list[Output]:
    """The worker's next outputs."""
    outputs: list[Output] = []
    deadline = time.monotonic() + _ANSWER_SECONDS
    while len(outputs) < count:
        if worker.poll() is not None or time.monotonic() > deadline:
            raise EarmarkError("the demo's worker gave no answer; `earmark worker` will say why")
        for output in subscriber.events(quiet=1):
            outputs.append(output)
            deadline = time.monotonic() + _ANSWER_SECONDS
            if len(outputs) == count:
                subscriber.stop()
    return outputs


@contextmanager
def _through_kafka(broker: str) -> Iterator[Exchange]:
    with (
        temporary_worker(broker) as (settings, worker),
        Publisher(broker, settings.input) as publisher,
        Subscriber(broker, settings.output) as subscriber,
    ):

        def exchange(event: HypothesisEvent) -> list[Output]:
            publisher.publish(event).result()
            return collect(subscriber, worker, 1 + event.end_of_call)

        yield exchange
