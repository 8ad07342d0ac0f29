"""The figures of the latest labelled utterances, as Prometheus metrics."""

from collections import deque
from collections.abc import Iterator
from threading import Lock

from prometheus_client import Metric
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from earmark.evaluation.figures import SLICES, SPEECH, figures, scored_classes
from earmark.evaluation.matrices import AVERAGES, OVERALL, RATIOS, Cells, Tally, plain

_UTTERANCES = ("speech", "utterances")


def _gauge(name: str, meaning: str, *labels: str) -> GaugeMetricFamily:
    return GaugeMetricFamily(f"earmark_feedback_{name}", meaning, labels=labels)


class Window(Collector):
    """An undefined figure has no sample."""

    def __init__(self, size: int) -> None:
        self._size, self._lock = size, Lock()
        self._tallies: deque[Tally] = deque()
        self._total = Tally()

    def add(self, tally: Tally) -> None:
        with self._lock:
            self._tallies.append(tally)
            self._total.update(tally)
            while self._total[_UTTERANCES] > self._size:
                self._total.subtract(self._tallies.popleft())

    def collect(self) -> Iterator[Metric]:
        with self._lock:
            total = self._total.copy()
        classes = scored_classes(total)
        found = figures(total, classes)
        utterances = _gauge("utterances", "Labelled utterances in the window.")
        utterances.add_metric([], total[_UTTERANCES])
        cells = _gauge("matrix", "A cell of a class's confusion matrix.", "output", "class", "cell")
        ratios = _gauge("class_score", "A ratio of one class.", "output", "class", "measure")
        averages = _gauge("score", "An average over an output's classes.", "output", "measure")
        slices = _gauge("slice_f1", "Micro F1 by speaker and by WER.", "slice", "output")
        speech = _gauge("speech", "WER, leaks and the other speech figures.", "figure")
        pairs = [(output, name) for output, names in classes.items() for name in names]
        for gauge, form, rows in (
            (cells, "{}.{}.{}", [(*pair, cell) for pair in pairs for cell in Cells._fields]),
            (ratios, "{}.{}.{}", [(*pair, name) for pair in pairs for name in RATIOS]),
            (averages, "{}.{}", [(o, name) for o in (*classes, OVERALL) for name in AVERAGES]),
            (slices, "{}.{}.micro_f1", [(part, output) for part in SLICES for output in classes]),
            (speech, "speech.{}", [(name,) for name in SPEECH]),
        ):
            for labels in rows:
                if (value := plain(found.get(form.format(*labels), float("nan")))) is not None:
                    gauge.add_metric(labels, value)
            yield gauge
        yield utterances
