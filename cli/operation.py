"""`earmark worker` and `earmark redrive`. Kafka's libraries load only when they run."""

import logging
import sys

import typer

from earmark.cli import options
from earmark.cli.enricher_options import with_enricher
from earmark.cli.security_options import with_security
from earmark.cli.terminal import inert
from earmark.pipeline import Enricher
from earmark.schemas import EarmarkError
from earmark.schemas.recognisers import Envelope, Recogniser
from earmark.schemas.security import Security
from earmark.workers.settings import WorkerSettings

log = logging.getLogger(__name__)


@with_security
@with_enricher
def worker(
    enricher: Enricher,
    security: Security,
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
    max_state: options.MaxState = WorkerSettings.max_state_bytes / 1e6,
    stall_timeout: options.StallTimeout = WorkerSettings.stall_timeout,
    metrics_host: options.MetricsHost = options.LOOPBACK,
    metrics_port: options.MetricsPort = 0,
    recogniser: options.From = Recogniser.EARMARK,
    agent_channel: options.AgentChannel = None,
) -> None:
    """Answer the input topic on the output topic. Start more workers to share the load."""
    from earmark.cli.logs import log_to_stderr
    from earmark.cli.metrics_port import serve_metrics
    from earmark.workers.cluster import prepare_topics
    from earmark.workers.worker import Worker, run_worker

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
        max_state_bytes=int(max_state * 1e6),
        stall_timeout=stall_timeout,
        security=security,
        envelope=Envelope(recogniser=recogniser, agent_channel=agent_channel),
    )

    def open_port(worker: Worker) -> None:
        probes = {"/livez": worker.health.is_live, "/readyz": worker.health.is_ready}
        url = serve_metrics(worker.metrics.registry, metrics_host, metrics_port, probes)
        log.info("metrics at %s", url)

    prepare_topics(settings, create=create_topics)
    log_to_stderr()
    try:
        run_worker(enricher, settings, open_port)
    except EarmarkError as error:
        log.critical("%s", error)
        raise typer.Exit(1) from None


@with_security
def redrive(
    security: Security,
    broker: options.Broker,
    input_topic: options.Input = WorkerSettings.input,
    dead_letter: options.DeadLetter = WorkerSettings.dead_letter,
    group: options.Group = WorkerSettings.group,
    from_start: options.AllLetters = False,
    dry_run: options.DryRun = False,
) -> None:
    """Send dead-lettered records to the input again. One that cannot be makes the status 1."""
    from earmark.workers.redrive import redrive

    settings = WorkerSettings(
        broker, input_topic, dead_letter=dead_letter, group=group, security=security
    )
    sent = failed = 0
    for position, failure in redrive(settings, from_start=from_start, dry_run=dry_run):
        if failure:
            print(inert(f"{position}: {failure}"), file=sys.stderr)
            failed += 1
        else:
            print(position)
            sent += 1
    verb = "to send" if dry_run else "sent"
    print(f"records {verb} again to {input_topic}: {sent}", file=sys.stderr)
    raise typer.Exit(1 if failed else 0)
