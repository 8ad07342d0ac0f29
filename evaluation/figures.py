"""Every figure, by name, from totals of the counts."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from earmark.evaluation.judging import BINS, CONFIDENCE_STEPS, OUTPUTS
from earmark.evaluation.matrices import (
    Cells,
    Key,
    Number,
    Tally,
    cells_of,
    classes_of,
    matrix_figures,
    pooled,
    ratio,
)
from earmark.evaluation.word_errors import BANDS

Totals = Mapping[Key, Number]  # 0 for what was never counted
Classes = Mapping[str, Sequence[str]]  # of each output


class Speech(NamedTuple):
    meaning: str
    better: int = 0  # 1 if higher is better, -1 if lower is, 0 if no model changes it
    part: str = ""
    whole: str = ""  # with no part, a count that is undefined where this is nothing


SPEECH = {
    "wer_before": Speech("WER of the first hypothesis", 0, "errors_before", "words"),
    "wer": Speech("WER after rescoring", -1, "errors", "words"),
    "wer_oracle": Speech("WER of the best of each list", 0, "errors_oracle", "words"),
    "wer_cut": Speech("word errors that rescoring removed", 0, "errors_mended", "errors_before"),
    "rare_miss_before": Speech("rare words missed at first", 0, "rare_missed_before", "rare_words"),
    "rare_miss": Speech("rare words missed after rescoring", -1, "rare_missed", "rare_words"),
    "value_accuracy": Speech("values right in their turn", 1, "values_right", "values"),
    "call_value_accuracy": Speech(
        "values right in the call record", 1, "call_values_right", "call_values"
    ),
    "top_intent": Speech("top intent right", 1, "with_intent_right", "with_intent"),
    "no_intent": Speech(
        "no intent given where none is", 1, "without_intent_right", "without_intent"
    ),
    "secrets": Speech("labelled secrets that were heard", 0, whole="secrets"),
    "leaks": Speech("of those, readable in the output", -1, whole="secrets"),
    "over_masked": Speech("turns masked though harmless", -1, "over_masked", "harmless"),
    "values_calibration_error": Speech("gap between confidence and accuracy", -1),
    "intents_calibration_error": Speech("the same for intents", -1),
}
SLICES = ("by_speaker.caller", "by_speaker.agent", *(f"by_wer.{name}" for name in BANDS))
CALIBRATED = ("values", "intents")
COUNTS = frozenset({*Cells._fields, "secrets", "leaks"})


def is_count(name: str) -> bool:
    return name.rpartition(".")[2] in COUNTS


def scored_classes(tally: Tally) -> dict[str, list[str]]:
    """The classes that the labels can speak for.

    A type with no label anywhere was most likely not labelled, so its predictions are no errors.
    Likewise masks, if no secret is labelled. An utterance's list of intents is complete.
    """
    seen, scored = classes_of(+tally), {}
    for output in OUTPUTS:
        matrices = {name: cells_of(tally, output, name) for name in seen.get(output, ())}
        labelled = [name for name, cells in matrices.items() if cells.tp + cells.fn]
        if output == "intents" or (output == "masks" and labelled):
            labelled = [name for name, cells in matrices.items() if any(cells[:3])]
        if labelled:
            scored[output] = labelled
    return scored


def figures(totals: Totals, classes: Classes) -> dict[str, Number]:
    """An undefined figure is NaN."""
    return (
        matrix_figures(totals, classes) | dict(_speech(totals, classes)) | _slices(totals, classes)
    )


def _speech(totals: Totals, classes: Classes) -> Iterator[tuple[str, Number]]:
    for name, (_, _, part, whole) in SPEECH.items():
        if part:
            yield f"speech.{name}", ratio(totals["speech", part], totals["speech", whole])
        elif whole:
            yield f"speech.{name}", ratio(totals["speech", name], totals["speech", whole] > 0)
    for output in CALIBRATED:
        bins = reliability(totals, output, classes.get(output, ()))
        gap = sum(abs(each.right - each.confidence) for each in bins)
        yield f"speech.{output}_calibration_error", ratio(gap, sum(each.all for each in bins))


class Bin(NamedTuple):
    all: Number
    right: Number
    confidence: Number  # summed


def reliability(totals: Totals, output: str, names: Sequence[str]) -> list[Bin]:
    """The predictions in each tenth of confidence."""
    bins = []
    for place in map(str, range(BINS)):
        all_, right, steps = (
            sum(totals["bin", output, name, place, measure] for name in names)
            for measure in Bin._fields
        )
        bins.append(Bin(all_, right, steps / CONFIDENCE_STEPS))
    return bins


def _slices(totals: Totals, classes: Classes) -> dict[str, Number]:
    found = {}
    for part in SLICES:
        for output, names in classes.items():
            cells = pooled(
                Cells._make([*(totals["slice", part, output, n, c] for c in ("tp", "fp", "fn")), 0])
                for n in names
            )
            found[f"{part}.{output}.micro_f1"] = cells.ratios()["f1"]
    return found


def figure_names(classes: Classes) -> list[str]:
    return list(figures(defaultdict(int), classes))
