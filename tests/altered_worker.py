"""`altered_worker.py HOW ARGUMENTS...` runs earmark with one fault put in."""

import asyncio
import os
import signal
import sys
import time

from earmark.cli.commands import main
from earmark.pipeline import Enricher
from earmark.workers.faust_app import Kafka


def before_the_model(action, word=""):
    respond = Enricher.respond

    def altered(self, events, *more):
        for text in (each.text for event in events for each in event.hypotheses):
            if word in text:
                action(text)
        return respond(self, events, *more)

    Enricher.respond = altered


def fail(text):
    raise RuntimeError(text)


def freeze(_):
    print("freezing", file=sys.stderr, flush=True)
    os.kill(os.getpid(), signal.SIGSTOP)


def acknowledge_before_delivery():
    publish, sending = Kafka.publish, set()

    async def later(kafka, outgoing):
        await asyncio.sleep(0.5)
        await publish(kafka, outgoing)

    async def altered(kafka, outgoing):
        sending.add(asyncio.create_task(later(kafka, outgoing)))
        return asyncio.gather()

    Kafka.publish = altered


FAULTS = {
    "fails": lambda: before_the_model(fail),
    "fails_on_sesame": lambda: before_the_model(fail, "sesame"),
    "freezes": lambda: before_the_model(freeze, "freeze"),
    "hangs": lambda: before_the_model(lambda _: time.sleep(600), "hang"),
    "acknowledges_early": acknowledge_before_delivery,
}

FAULTS[sys.argv.pop(1)]()
main()
