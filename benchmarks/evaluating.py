"""Scoring a labelled file, beside only enriching it."""

import os
import subprocess
import time
from pathlib import Path

from inputs import labelled_file
from interfaces import EARMARK, ONE_THREAD, open_enricher
from measuring import Run, Target, apart, table

from earmark.evaluation.labelling import LabelledFile, Names
from earmark.evaluation.passes import score_file
from earmark.pipeline.model_folder import BUNDLED


def _in_python(file: Path) -> float:
    start = time.process_time()
    score_file(LabelledFile(file, Names.of(BUNDLED)), open_enricher)
    return time.process_time() - start


def _children_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _command(name: str, file: Path) -> float:
    before = _children_seconds()
    subprocess.run([*EARMARK, name, file, *ONE_THREAD], stdout=subprocess.DEVNULL, check=True)
    return _children_seconds() - before


def evaluation(run: Run) -> list[Target]:
    files = {size: labelled_file(run.folder, size) for size in (run.size(20), run.size(1000))}
    table(
        "Evaluation: CPU s, with the model's loading",
        ["events", "in Python", "`earmark evaluate`", "`earmark enrich`"],
        (
            [size, apart(_in_python, file), _command("evaluate", file), _command("enrich", file)]
            for size, file in files.items()
        ),
    )
    return []
