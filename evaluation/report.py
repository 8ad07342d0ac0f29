"""The report: one HTML page that needs no script, no network and no other file."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined

from earmark.evaluation.faults import Fault
from earmark.evaluation.figures import CALIBRATED, SPEECH, reliability
from earmark.evaluation.matrices import RATIOS, Cells
from earmark.evaluation.summary import Summary, written

_TEMPLATE = Path(__file__).with_name("report.html")
_MOST_CONFUSIONS = 8
_MOST_REMARKS = 8
_CONTEXT = 120  # characters on each side of an error


class Piece(NamedTuple):
    text: str
    kinds: list[str]  # of the errors that cover it


def _pieces(fault: Fault) -> Iterator[Piece]:
    text = fault.text or ""
    placed = [each for each in fault.remarks[:_MOST_REMARKS] if each.start < each.end]
    edges = {0, len(text), *(edge for each in placed for edge in (each.start, each.end))}
    for start, end in pairwise(sorted(edges)):
        part = text[start:end]
        if len(part) > 3 * _CONTEXT:
            part = f"{part[:_CONTEXT]} … {part[-_CONTEXT:]}"
        yield Piece(part, sorted({each.kind for each in placed if each.start <= start < each.end}))


def _confusions(summary: Summary, output: str) -> list[tuple[int, str, str]]:
    pairs = summary.total.items()
    found = [(n, key[2], key[3]) for key, n in pairs if key[:2] == ("confused", output)]
    return sorted(found, key=lambda each: (-each[0], each))[:_MOST_CONFUSIONS]


def _visible(value: object) -> object:
    """Control characters could reorder the page's text, or drive a terminal that prints it."""
    if type(value) is not str:
        return value
    return "".join(each if each.isprintable() else "\ufffd" for each in re.sub(r"\s", " ", value))


def write_report(path: Path, summary: Summary, faults: Sequence[Fault], title: str) -> None:
    environment = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_visible,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = environment.from_string(_TEMPLATE.read_text(encoding="utf-8")).render(
        title=title,
        summary=summary,
        figures=summary.figures,
        faults=[(each, list(_pieces(each))) for each in faults],
        confusions={output: _confusions(summary, output) for output in summary.classes},
        bins={
            output: reliability(summary.total, output, summary.classes[output])
            for output in CALIBRATED
            if summary.figures[f"speech.{output}_calibration_error"]
        },
        written=written,
        CELLS=Cells._fields,
        RATIOS=RATIOS,
        SPEECH=SPEECH,
        MOST_REMARKS=_MOST_REMARKS,
    )
    path.write_text(page, encoding="utf-8")
