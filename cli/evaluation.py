"""`earmark evaluate`. Jinja, Prometheus and Kafka load only if used, to keep `enrich` quick."""

import re
import sys
from functools import partial
from inspect import signature
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer

from earmark.cli import options
from earmark.cli.enricher_options import _enricher, with_enricher
from earmark.cli.evaluation_input import labelled_file
from earmark.cli.evaluation_tables import show_summary
from earmark.cli.options import _option
from earmark.cli.terminal import inert
from earmark.evaluation import EvaluationError
from earmark.evaluation.counts import GROUPS, Counts
from earmark.evaluation.faults import Fault
from earmark.evaluation.figures import figure_names, scored_classes
from earmark.evaluation.labelling import LabelledFile, Names
from earmark.evaluation.passes import Scored, score_file
from earmark.evaluation.requirements import WORSE, requirement
from earmark.evaluation.summary import Summary
from earmark.evaluation.thresholds import Thresholds
from earmark.evaluation.tuning import Tuned, Tuner
from earmark.pipeline import Enricher
from earmark.pipeline.model_folder import BUNDLED, ModelFolder
from earmark.schemas.recognisers import Envelope, Recogniser

Files = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="FILE",
        exists=True,
        dir_okay=False,
        allow_dash=True,
        help="Labelled events as JSON Lines; - for standard input.",
    ),
]
Json = Annotated[bool, _option("json", "Print the figures as JSON.")]
Report = Annotated[Path | None, _option("report", "Write an HTML report.", metavar="FILE")]
Require = Annotated[
    list[str] | None,
    _option("require", "Exit with 1 unless it holds; repeatable.", metavar="'FIGURE>=NUMBER'"),
]
Baseline = Annotated[
    Path | None,
    _option("baseline", "Compare with a model folder, `bundled`, or counts.", metavar="PATH"),
]
Tune = Annotated[
    Path | None, _option("tune", "Fit each type's threshold, into a new model.", metavar="DIR")
]
Jobs = Annotated[int, _option("jobs", "Processes that share the calls.", min=1, max=GROUPS)]
Partition = Annotated[
    str, _option("partition", "Score only this share of the calls, as in 2/8.", metavar="I/N")
]
Save = Annotated[Path | None, _option("save", "Write the counts, to merge.", metavar="FILE")]
Merge = Annotated[bool, _option("merge", "Each FILE holds counts from --save: add them up.")]
Topic = Annotated[
    str | None,
    _option("feedback", "Follow labelled events on Kafka, for Prometheus.", metavar="TOPIC"),
]
Window = Annotated[
    int, _option("window", "With --feedback: the utterances to keep.", min=1, max=100_000)
]
MetricsHost = Annotated[str, _option("feedback-host", "With --feedback: where to serve metrics.")]
MetricsPort = Annotated[
    int, _option("feedback-port", "With --feedback: the port; 0 for any.", min=0, max=65_535)
]


@with_enricher
def evaluate(
    enricher: Enricher,
    context: typer.Context,
    files: Files = None,
    as_json: Json = False,
    report: Report = None,
    require: Require = None,
    baseline: Baseline = None,
    tune: Tune = None,
    jobs: Jobs = 1,
    partition: Partition = "1/1",
    save: Save = None,
    merge: Merge = False,
    feedback: Topic = None,
    broker: options.OptionalBroker = None,
    window: Window = 2000,
    host: MetricsHost = "127.0.0.1",
    port: MetricsPort = 9477,
    recogniser: options.From = Recogniser.EARMARK,
    agent_channel: options.AgentChannel = None,
    call_time: options.CallTime = None,
) -> None:
    """Score a model on your own labelled calls."""
    model, groups = _Model(enricher, context.params, jobs), _groups(partition)
    envelope = Envelope(recogniser=recogniser, agent_channel=agent_channel, time=call_time)
    if feedback:
        from earmark.evaluation.feedback import Feedback

        for_a_file = (files, as_json, report, require, baseline, tune, save, merge)
        if not broker or any(for_a_file) or len(groups) < GROUPS or envelope != Envelope():
            raise EvaluationError("--feedback needs --broker, and takes no FILE or option for one")
        return Feedback(enricher, model.names, window).follow(broker, feedback, host, port)
    if not files or (len(files) > 1 and not merge):
        raise EvaluationError("give one FILE of labelled events, or --merge and files of counts")
    if (tune and merge) or (len(groups) < GROUPS and (tune or merge)):
        raise EvaluationError("--tune, --merge and --partition do not go together")
    _check_destinations(files, baseline, report, save, tune)
    counts, earlier = _merged(files) if merge else None, _baseline(baseline, merge=merge)
    names = figure_names(model.names.classes) + ([WORSE] if baseline else [])
    names += figure_names(scored_classes(counts.total())) if counts else []
    requirements = [requirement(text, names) for text in require or ()]

    faults: list[Fault] = []
    tuned = None
    if not counts:
        with labelled_file(files[0], model.names, envelope) as file:
            counts, faults = model.score(file, groups)
            if isinstance(earlier, Path):
                earlier = model.score(file, groups, earlier).counts
            tuned = model.tune(file, counts, tune) if tune else None
    if save:
        counts.save(save)
    summary = Summary(counts, requirements, earlier if isinstance(earlier, Counts) else None)
    if report:
        from earmark.evaluation.report import write_report

        write_report(report, summary, faults, ", ".join(file.name for file in files))
    _print(summary, tuned, as_json=as_json)
    raise typer.Exit(0 if summary.passed else 1)


class _Model:
    """The model that the options describe, and others with the same options."""

    def __init__(self, enricher: Enricher, given: dict[str, Any], jobs: int) -> None:
        shared = {name: given[name] for name in signature(_enricher).parameters}
        if jobs > 1:
            shared["threads"] = shared["threads"] or 1
        self._enricher, self._make, self._jobs = enricher, partial(_enricher, **shared), jobs
        model, self._types, intents = (
            Path(given[name]) if given[name] else None for name in ("model", "types", "intents")
        )
        self._folder = model or BUNDLED
        self.names = Names.of(self._folder, self._types, intents)

    def score(self, file: LabelledFile, groups: range, other: Path | None = None) -> Scored:
        if not other and self._jobs == 1:
            return score_file(file, lambda: self._enricher, groups)
        return score_file(
            file, partial(self._make, model=other or self._folder), groups, self._jobs
        )

    def tune(self, file: LabelledFile, counts: Counts, out: Path) -> dict[str, Tuned]:
        tuner = Tuner(file, self._make, Thresholds(self._folder, self._types), counts, self._jobs)
        return tuner.tune(out, partial(print, file=sys.stderr))


def _groups(partition: str) -> range:
    form = re.fullmatch(r"([0-9]{1,3})/([0-9]{1,3})", partition)
    if not form or not 1 <= int(form[1]) <= int(form[2]) <= GROUPS:
        raise EvaluationError(f"--partition is I/N, with I from 1 to N and N at most {GROUPS}")
    return range(int(form[1]) - 1, GROUPS, int(form[2]))


def _check_destinations(
    files: list[Path],
    baseline: Path | None,
    report: Path | None,
    save: Path | None,
    tune: Path | None,
) -> None:
    """Before the long work, not after it."""
    if tune and tune.exists():
        raise EvaluationError(f"{tune} already exists: name a new folder")
    taken = [path.resolve() for path in filter(None, (*files, baseline))]
    for path in filter(None, (report, save, tune)):
        if path.is_dir() or not path.parent.is_dir():
            raise EvaluationError(f"cannot write {path}: it is a folder, or lies in none")
        if path.resolve() in taken:
            raise EvaluationError(f"{path} is named twice, and would be overwritten")
        taken.append(path.resolve())


def _merged(files: list[Path]) -> Counts:
    total = Counts.load(files[0])
    for file in files[1:]:
        part = Counts.load(file)
        try:
            total += part
        except EvaluationError as error:
            raise EvaluationError(f"{file}: {error}") from None
    if not total.labelled_groups.size:
        raise EvaluationError("the counts have no labels")
    return total


def _baseline(path: Path | None, *, merge: bool) -> Counts | Path | None:
    if not path or path.is_file():
        return path and Counts.load(path)
    if merge:
        raise EvaluationError("with --merge, --baseline is a file of counts")
    return ModelFolder(BUNDLED if str(path) == "bundled" else path).path


def _print(summary: Summary, tuned: dict[str, Tuned] | None, *, as_json: bool) -> None:
    if as_json:
        thresholds = {name: each._asdict() for name, each in tuned.items()} if tuned else None
        text = msgspec.json.encode(summary.as_json() | {"tuned": thresholds})
        sys.stdout.buffer.write(msgspec.json.format(text) + b"\n")
    else:
        show_summary(summary, tuned)
    if not summary.is_whole:
        print("these are only some partitions of the calls", file=sys.stderr)
    for required, value, met in summary.verdicts:
        if not met:
            reason = "the labels do not define it" if value is None else f"it is {value:.6g}"
            print(inert(f"not met: {required}: {reason}"), file=sys.stderr)
