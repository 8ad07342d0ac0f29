"""Runs the benchmarks, and prints Markdown. docs/benchmarks.md gives the method."""

import argparse
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from catalogues import catalogues
from evaluating import evaluation
from features import features
from latency import latency
from matrices import matrices
from measuring import Run, Target, table
from network import encoder, gpu
from scaling import scaling
from speed import partials, start, whole

from earmark.schemas import EarmarkError

_Section = Callable[[Run], Iterable[Target]]

_ON_A_CPU: list[_Section] = [whole, encoder, latency, partials, start, scaling, features]
_ON_A_CPU += [catalogues, evaluation, matrices]
_SECTIONS = {section.__name__: section for section in (*_ON_A_CPU, gpu)}
_QUICK = 0.01
_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
    "TRANSFORMERS_VERBOSITY": "error",
    "HF_HUB_DISABLE_PROGRESS_BARS": "1",
}


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("sections", nargs="*", help=f"of {', '.join(_SECTIONS)}; by default all but gpu")
    add("--events", type=Path, action="append", default=[], help="your own file; repeatable")
    add("--quick", action="store_true", help="a hundredth of the size, to see that it runs")
    add("--device", default="cuda", help="for the gpu section")
    given = parser.parse_args()
    if unknown := [name for name in given.sections if name not in _SECTIONS]:
        parser.error(f"no such section: {', '.join(unknown)}")
    return given


def main() -> None:
    given = _arguments()
    # The user's options would reach the commands, but not the runs in Python.
    for name in [name for name in os.environ if name.startswith("EARMARK_")]:
        del os.environ[name]
    os.environ.update(_ENVIRONMENT)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="earmark-benchmarks-")))

        @cache
        def broker() -> str:
            sys.path.append(str(Path(__file__).resolve().parents[1] / "scripts"))
            import local_kafka

            if missing := local_kafka.missing_tools():
                raise EarmarkError(f"Kafka needs {' and '.join(missing)} on the PATH")
            stack.enter_context(local_kafka.running_broker(folder, port := local_kafka.free_port()))
            return f"{local_kafka.HOST}:{port}"

        run = Run(folder, broker, _QUICK if given.quick else 1, given.events, given.device)
        sections = [_SECTIONS[name] for name in given.sections] or _ON_A_CPU
        targets = [target for section in sections for target in section(run)]
    if targets:
        table("Targets", ["work", "measured", "target", "met"], map(Target.row, targets))


if __name__ == "__main__":
    try:
        main()
    except (EarmarkError, OSError) as error:
        sys.exit(str(error))
