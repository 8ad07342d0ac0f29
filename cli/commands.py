"""The commands. Kafka's libraries load only in those that use them, to keep `enrich` quick."""

import logging
import sys
from collections.abc import Iterable
from importlib.metadata import version
from typing import Annotated
from uuid import uuid4

import typer
from rich.console import Console

from earmark.cli import adaptation, evaluation, operation, options
from earmark.cli.enricher_options import with_enricher
from earmark.cli.event_file import EventFile, single_call
from earmark.cli.security_options import with_security
from earmark.cli.terminal import inert, show
from earmark.pipeline import Enricher
from earmark.schemas import EarmarkError, Encoding, Output, encode
from earmark.schemas.recognisers import Envelope, Recogniser
from earmark.schemas.security import Security
from earmark.workers.settings import WorkerSettings

# A rich traceback would show local variables, which hold speech.
app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


def main() -> None:
    # The clients log every failed connection. Each command reports the outcome in one line.
    logging.getLogger("kafka").setLevel(logging.CRITICAL + 1)
    logging.getLogger("aiokafka").addHandler(logging.NullHandler())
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
@with_security
def demo(
    security: Security, broker: options.OptionalBroker = None, pause: options.Pause = 0.6
) -> None:
    """Play two calls through the worker's code, in this process or through Kafka."""
    from earmark.cli.demo import play

    play(broker, security, pause)


@app.command()
@with_enricher
def enrich(
    enricher: Enricher,
    file: options.Events,
    recogniser: options.From = Recogniser.EARMARK,
    agent_channel: options.AgentChannel = None,
    call_id: options.CallId = None,
    call_time: options.CallTime = None,
) -> None:
    """Answer a file of events on standard output. A bad line makes the exit status 1."""
    envelope = Envelope(recogniser=recogniser, agent_channel=agent_channel, time=call_time)
    call = single_call(file, envelope, call_id, unnamed="stdin")
    # Answers scrolling past are progress enough, and a bar would garble them.
    lines = EventFile(
        file, call, show_progress=not sys.stdout.isatty(), batch_size=enricher.batch_size
    )
    for events in lines.arrivals():
        _print_json(enricher.outputs(event for _, event in events))
    _print_json(enricher.close_calls())
    if enricher.dropped:
        print(f"repeats and late partials dropped: {enricher.dropped}", file=sys.stderr)
    raise typer.Exit(1 if lines.failures else 0)


app.command()(operation.worker)
app.command()(operation.redrive)


@app.command()
@with_security
def replay(
    security: Security,
    file: options.Events,
    broker: options.Broker,
    input_topic: options.Input = WorkerSettings.input,
    recogniser: options.From = Recogniser.EARMARK,
    agent_channel: options.AgentChannel = None,
    call_id: options.CallId = None,
    call_time: options.CallTime = None,
) -> None:
    """Send a file of events to the input topic, keyed by call id."""
    from earmark.cli.replay import send
    from earmark.client import Publisher

    envelope = Envelope(recogniser=recogniser, agent_channel=agent_channel, time=call_time)
    # Under one id, a second piped call would pass for a repeat of the first.
    call = single_call(file, envelope, call_id, unnamed=f"stdin-{uuid4().hex[:8]}")
    lines = EventFile(file, call, show_progress=True)
    with Publisher(broker, input_topic, security=security) as publisher:
        sent = send(lines, publisher)
        if call and sent:
            publisher.end_call(call.call_id)
    print(f"events sent to {input_topic}: {sent}", file=sys.stderr)
    raise typer.Exit(1 if lines.failures else 0)


@app.command()
@with_security
def tail(
    security: Security,
    broker: options.Broker,
    output_topic: options.Output = WorkerSettings.output,
    from_start: options.FromStart = False,
    calls: options.Calls = None,
    types: options.EntityTypes = None,
) -> None:
    """Follow the output topic: in colour on a terminal, and as JSON Lines on a pipe."""
    from earmark.client import Subscriber

    console = Console()
    with Subscriber(
        broker,
        output_topic,
        security=security,
        from_start=from_start,
        calls=calls or None,
        types=types or None,
        on_bad_record=lambda position, error: print(f"{position}: {error}", file=sys.stderr),
    ) as subscriber:
        for event in subscriber:
            if sys.stdout.isatty():
                show(console, event)
            else:
                _print_json([event])


app.command()(adaptation.align)
app.command()(adaptation.train)
app.command()(evaluation.evaluate)
