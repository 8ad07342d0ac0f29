"""The commands. Kafka's libraries load only in those that use them, to keep `enrich` quick."""

import logging
import sys
from collections.abc import Iterable
from importlib.metadata import version
from typing import Annotated

import typer
from rich.console import Console

from earmark.cli import adaptation, options
from earmark.cli.enricher_options import with_enricher
from earmark.cli.event_file import EventFile
from earmark.cli.logs import log_to_stderr
from earmark.cli.terminal import inert, show
from earmark.pipeline import Enricher
from earmark.schemas import EarmarkError, Encoding, Output, encode
from earmark.workers.settings import WorkerSettings

# A rich traceback would show local variables, which hold speech.
app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


def main() -> None:
    # The clients log every failed connection. Each command reports the outcome in one line.
    logging.getLogger("kafka").setLevel(logging.CRITICAL + 1)
    try:
        app(prog_name="earmark")
    except (EarmarkError, OSError) as error:
        sys.exit(f"earmark: {inert(str(error))}")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(version("earmark"))
        raise typer.Exit


@app.callback()
def _overview(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """Rescores a speech recogniser's hypotheses, tags their entities and masks payment secrets."""


def _print_json(events: Iterable[Output]) -> None:
    sys.stdout.buffer.writelines(encode(event, Encoding.JSON) + b"\n" for event in events)
    sys.stdout.buffer.flush()


@app.command()
def demo(broker: options.OptionalBroker = None, pause: options.Pause = 0.6) -> None:
    """Play two calls through the worker's code, in this process or through Kafka."""
    from earmark.cli.demo import play

    play(broker, pause)


@app.command()
@with_enricher
def enrich(enricher: Enricher, file: options.Events) -> None:
    """Answer a file of events on standard output. A bad line makes the exit status 1."""
    # Answers scrolling past are progress enough, and a bar would garble them.
    lines = EventFile(file, show_progress=not sys.stdout.isatty())
    for events in lines.arrivals():
        _print_json(enricher.outputs(events.values()))
    _print_json(enricher.close_calls())
    if enricher.dropped:
        print(f"repeats and late partials dropped: {enricher.dropped}", file=sys.stderr)
    raise typer.Exit(1 if lines.failures else 0)


@app.command()
@with_enricher
def worker(
    enricher: Enricher,
    broker: options.Broker,
    input_topic: options.Input = WorkerSettings.input,
    output_topic: options.Output = WorkerSettings.output,
    dead_letter: options.DeadLetter = WorkerSettings.dead_letter,
    group: options.Group = WorkerSettings.group,
    encoding: options.OutputEncoding = WorkerSettings.encoding,
    partials: options.Partials = False,
    create_topics: options.CreateTopics = False,
    batch_wait: options.BatchWait = WorkerSettings.batch_wait * 1000,
    call_idle: options.CallIdle = WorkerSettings.call_idle / 60,
) -> None:
    """Answer the input topic on the output topic. Start more workers to share the load."""
    from earmark.workers.cluster import prepare_topics
    from earmark.workers.worker import run_worker

    settings = WorkerSettings(
        broker=broker,
        input=input_topic,
        output=output_topic,
        dead_letter=dead_letter,
        group=group,
        encoding=encoding,
        partials=partials,
        batch_wait=batch_wait / 1000,
        call_idle=call_idle * 60,
    )
    prepare_topics(settings, create=create_topics)
    log_to_stderr()
    run_worker(enricher, settings)


@app.command()
def replay(
    file: options.Events, broker: options.Broker, input_topic: options.Input = WorkerSettings.input
) -> None:
    """Send a file of events to the input topic, keyed by call id."""
    from earmark.cli import topics

    lines = EventFile(file, show_progress=True)
    sent = topics.replay(lines, broker, input_topic)
    print(f"events sent to {input_topic}: {sent}", file=sys.stderr)
    raise typer.Exit(1 if lines.failures else 0)


@app.command()
def tail(
    broker: options.Broker,
    output_topic: options.Output = WorkerSettings.output,
    from_start: options.FromStart = False,
) -> None:
    """Follow the output topic: in colour on a terminal, and as JSON Lines on a pipe."""
    from earmark.cli import topics

    console = Console()
    with topics.consumer(broker, output_topic, from_start=from_start) as consumer:
        while True:
            events = list(topics.poll(consumer))
            if sys.stdout.isatty():
                for event in events:
                    show(console, event)
            else:
                _print_json(events)


app.command()(adaptation.align)
app.command()(adaptation.train)
