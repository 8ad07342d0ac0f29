"""The commands that adapt a model to a user's own calls."""

import sys
from importlib.util import find_spec

from rich.console import Console
from rich.progress import Progress
from rich.table import Table

from earmark.cli import options
from earmark.pipeline.model_folder import BUNDLED
from earmark.schemas import EarmarkError, Encoding, encode


def align(manual: options.Manual, asr: options.Recognised) -> None:
    """Make labelled events from manual transcripts and a recogniser's events of the same calls."""
    from earmark.training.alignment import align_files

    for event in align_files(manual, asr):
        sys.stdout.buffer.write(encode(event, Encoding.JSON) + b"\n")


def train(
    out: options.Out,
    text: options.Text = None,
    events: options.Labelled = None,
    model: options.Model = None,
    types: options.Types = None,
    seed: options.Seed = 0,
    steps: options.Steps = None,
    device: options.Device = "auto",
) -> None:
    """Adapt a model to your calls. If it is killed, the same command resumes."""
    if not (text or events):
        raise EarmarkError("there is nothing to learn from: give --text, --events or both")
    if not (find_spec("torch") and find_spec("onnxscript")):
        raise EarmarkError("training needs torch: install Earmark with its [torch] extra")
    from earmark.training.adaptation import Job, adapt

    job = Job(out, model or BUNDLED, text, events, types, seed, steps, device)
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        figures = adapt(job, _Shown(progress))
    table = Table("On the held-out slice", "before", "after", box=None, pad_edge=False)
    for name, (before, after) in figures.items():
        table.add_row(name, f"{before:.1f}", f"{after:.1f}")
    Console().print(table if figures else "There was too little data to hold any out.")


class _Shown:
    """A bar on a terminal, and a line for each tenth of a stage in a log."""

    def __init__(self, progress: Progress) -> None:
        self._progress, self._task = progress, progress.add_task("Starting", total=None)

    def __call__(self, stage: str, done: int = 0, total: int = 1) -> None:
        self._progress.update(self._task, description=stage, completed=done, total=total)
        if self._progress.disable and done * 10 // total != (done - 1) * 10 // total:
            print(f"{stage}: step {done} of {total}" if done else stage, file=sys.stderr)
