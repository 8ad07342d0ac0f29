"""CPU time and memory through Python, the command and Kafka, beside the usual stack.

    python benchmarks/speed.py EVENTS.jsonl [--broker HOST:PORT]

Everything runs on one thread, and start-up is not counted. Events whose hypotheses came before
are left out. Needs Linux and the [torch] extra; the Kafka row needs a broker.
"""

import argparse
import subprocess
import sys
from collections.abc import Sequence
from multiprocessing import get_context
from pathlib import Path
from random import Random
from threading import Thread
from typing import NamedTuple

from msgspec.structs import replace
from psutil import Process

from earmark.cli.demo import collect, temporary_worker
from earmark.client import Publisher, Subscriber
from earmark.pipeline import Enricher
from earmark.schemas import Encoding, Hypothesis, HypothesisEvent, decode_hypothesis_event, encode

_PEER_SAMPLE = 300
_WARM_UP = HypothesisEvent("warm-up", "0", [Hypothesis("hello")])


class Cost(NamedTuple):
    milliseconds: float
    megabytes: float


class Meter:
    def __init__(self, pid: int | None = None) -> None:
        self._process = Process(pid)
        self._start = self._seconds()

    def _seconds(self) -> float:
        times = self._process.cpu_times()
        return float(times.user + times.system)

    def cost(self, events: int) -> Cost:
        spent = self._seconds() - self._start
        return Cost(1000 * spent / events, self._process.memory_info().rss / 1e6)


def through_python(events: Sequence[HypothesisEvent]) -> Cost:
    enricher = Enricher(device="cpu", threads=1)
    meter = Meter()
    enricher.enrich(events)
    return meter.cost(len(events))


def through_command(events: Sequence[HypothesisEvent]) -> Cost:
    command = [sys.executable, "-m", "earmark.cli", "enrich", "-", "--device=cpu", "--threads=1"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def write(batch: Sequence[HypothesisEvent]) -> None:
            assert process.stdin
            process.stdin.writelines(encode(event, Encoding.JSON) + b"\n" for event in batch)
            process.stdin.flush()

        assert process.stdout
        write([_WARM_UP])
        process.stdout.readline()
        meter = Meter(process.pid)
        Thread(target=write, args=[events]).start()
        for _ in events:
            process.stdout.readline()
        return meter.cost(len(events))


def through_kafka(events: Sequence[HypothesisEvent], broker: str) -> Cost:
    with (
        temporary_worker(broker) as (settings, worker),
        Publisher(broker, settings.input) as publisher,
        Subscriber(broker, settings.output, kinds=["utterance"]) as subscriber,
    ):

        def exchange(batch: Sequence[HypothesisEvent]) -> None:
            for event in batch:
                publisher.publish(event)
            collect(subscriber, worker, len(batch))

        exchange([_WARM_UP])
        meter = Meter(worker.pid)
        exchange(events)
        return meter.cost(len(events))


def usual_stack(events: Sequence[HypothesisEvent]) -> Cost:
    """BERT's NER on each first hypothesis, and distilgpt2 on each list of several."""
    import torch
    from transformers import GPT2LMHeadModel, GPT2Tokenizer, pipeline

    torch.set_num_threads(1)
    ner = pipeline("token-classification", "dslim/bert-base-NER", device="cpu")
    tokenizer = GPT2Tokenizer.from_pretrained("distilbert/distilgpt2", pad_token="<|endoftext|>")
    gpt2 = GPT2LMHeadModel.from_pretrained("distilbert/distilgpt2")
    sample = Random(0).sample(events, min(_PEER_SAMPLE, len(events)))
    lists = [[each.text for each in event.hypotheses] for event in sample]
    ner("hello")
    meter = Meter()
    ner(sorted(filter(None, (texts[0] for texts in lists)), key=len), batch_size=16)
    with torch.inference_mode():
        for texts in lists:
            if len(texts) > 1:
                starts = [f"<|endoftext|>{text}" for text in texts]
                gpt2(**tokenizer(starts, padding=True, return_tensors="pt")).logits.log_softmax(-1)
    return meter.cost(len(sample))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("events", type=Path)
    parser.add_argument("--broker")
    arguments = parser.parse_args()
    distinct = {
        tuple(each.text for each in event.hypotheses): event
        for event in map(decode_hypothesis_event, arguments.events.read_bytes().splitlines())
        if event.final and event.hypotheses
    }
    events = [replace(each, utterance_id=str(n)) for n, each in enumerate(distinct.values())]
    costs = {"Python": through_python(events), "enrich": through_command(events)}
    if arguments.broker:
        costs["worker"] = through_kafka(events, arguments.broker)
    # In a process of its own, so that none of Earmark's memory counts against it.
    with get_context("spawn").Pool(1) as pool:
        peer = costs["usual stack"] = pool.apply(usual_stack, [events])
    print(f"{len(events)} events    CPU ms  times faster    MB  times smaller")
    for name, (milliseconds, megabytes) in costs.items():
        faster, smaller = peer.milliseconds / milliseconds, peer.megabytes / megabytes
        print(f"{name:<12}{milliseconds:>9.2f}{faster:>14.1f}{megabytes:>6.0f}{smaller:>15.1f}")


if __name__ == "__main__":
    main()
