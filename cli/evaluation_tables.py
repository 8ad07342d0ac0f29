"""An evaluation's figures as tables for a terminal."""

from collections.abc import Iterator, Mapping

from rich.console import Console
from rich.table import Table
from rich.text import Text

from earmark.cli.terminal import inert
from earmark.evaluation.figures import SPEECH
from earmark.evaluation.matrices import OVERALL, RATIOS, Cells
from earmark.evaluation.summary import Summary, written
from earmark.evaluation.tuning import Tuned

_STYLES = {"better": "green", "met": "green", "worse": "bold red", "FAILED": "bold red"}
_HEADINGS = ("TP", "FP", "FN", "TN", "prec.", "recall", "F1", "acc.", "F1 95%")
_LEAST_WIDTH = 100


def _table(*headings: str, left: int = 1) -> Table:
    table = Table(box=None, pad_edge=False, padding=(0, 1, 0, 0))
    for number, heading in enumerate(headings):
        table.add_column(heading and Text(heading), justify="left" if number < left else "right")
    return table


def _add(table: Table, *cells: str, style: str | None = None) -> None:
    table.add_row(*(Text(inert(cell), _STYLES.get(cell, "")) for cell in cells), style=style)


def _matrices(summary: Summary) -> Table:
    table = _table("", *_HEADINGS)
    for output, names in {**summary.classes, OVERALL: []}.items():
        _add(table, output, style="bold")
        for name in names:
            numbers = (summary.value(f"{output}.{name}.{m}") for m in (*Cells._fields, *RATIOS))
            _add(table, f"  {name}", *numbers, summary.interval(f"{output}.{name}.f1"))
        for mean in ("micro", "macro"):
            numbers = (summary.value(f"{output}.{mean}_{measure}") for measure in RATIOS)
            interval = summary.interval(f"{output}.{mean}_f1")
            _add(table, f"  {mean} average", *[""] * 4, *numbers, interval, style="bold")
    return table


def _tables(summary: Summary) -> Iterator[Table | Text]:
    if summary.classes:
        yield _matrices(summary)
        for output, unscored in summary.unscored.items():
            yield Text(inert(f"Never labelled, so not scored as {output}: {', '.join(unscored)}"))
        table = _table("micro F1", *summary.classes)
        for part in summary.slices:
            names = (f"{part}.{output}.micro_f1" for output in summary.classes)
            _add(table, part, *(f"{summary.value(n)} {summary.interval(n)}".strip() for n in names))
        yield table
    table = _table("speech", "", "", "95%", left=2)
    for short, each in SPEECH.items():
        if summary.figures[name := f"speech.{short}"]:
            _add(table, f"  {short}", each.meaning, summary.value(name), summary.interval(name))
    yield table
    if summary.changes:
        table = _table("against the baseline", "before", "after", "p", "")
        for name, (before, after, p, verdict) in summary.changes.items():
            _add(table, name, written(name, before), written(name, after), f"{p:.3f}", verdict)
        yield table
    if summary.verdicts:
        table = _table("required", "", "")
        for requirement, value, met in summary.verdicts:
            verdict = "met" if met else "FAILED"
            _add(table, str(requirement), written(requirement.name, value), verdict)
        yield table


def _thresholds(tuned: Mapping[str, Tuned]) -> Table:
    table = _table("tuned; F1 on held-out calls", "shift", "before", "after", "")
    for name, (shift, before, after, note) in tuned.items():
        _add(table, name, f"{shift:+.2f}", written("f1", before), written("f1", after), note)
    return table


def show_summary(summary: Summary, tuned: Mapping[str, Tuned] | None) -> None:
    # A narrow terminal had better wrap a line than cut a number short.
    console = Console(width=max(Console().width, _LEAST_WIDTH), highlight=False)
    console.print(f"{summary.utterances:,} labelled utterances")
    for table in (*_tables(summary), *([_thresholds(tuned)] if tuned else [])):
        console.print()
        console.print(table)
