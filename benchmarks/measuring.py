"""What the sections share: their settings, clocks and Markdown tables."""

import ctypes
import os
import re
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import inputs
from inputs import Events


@dataclass(frozen=True)
class Run:
    folder: Path  # for scratch files
    broker: Callable[[], str]  # starts it on first use
    scale: float
    files: list[Path]
    device: str

    def size(self, full: int) -> int:
        return max(2, round(full * self.scale))

    def sets(self) -> dict[str, Events]:
        if self.files:
            return {path.name: inputs.from_file(path) for path in self.files}
        return {
            "calls": inputs.calls(self.size(2000)),
            "sentences": inputs.sentences(self.size(1000)),
        }


class Target(NamedTuple):
    work: str
    measured: float
    least: float | None = None
    most: float | None = None

    def row(self) -> list[object]:
        if self.least is not None:
            return [*self[:2], f"at least {self.least:g}", self.measured >= self.least]
        if self.most is not None:
            return [*self[:2], f"at most {self.most:g}", self.measured <= self.most]
        return [*self[:2], "", ""]


def cpu_seconds(pid: int) -> float:
    """Of all the process's threads. psutil counts only in ticks of 10 ms."""
    clock = ctypes.c_int()
    if error := ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)):
        raise OSError(error, os.strerror(error))
    return time.clock_gettime(clock.value)


def peak_megabytes(pid: int) -> float:
    (kibibytes,) = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kibibytes) * 1024 / 1e6


def milliseconds(work: Callable[[Events], object], events: Events, device: str = "cpu") -> float:
    """For each event, after a warm-up: CPU time, or on a GPU the time on the wall."""
    if device == "cpu":
        clock, others = time.process_time, inputs.calls(4, inputs.WARM_UP, at_once=1)
    else:
        clock, others = time.perf_counter, inputs.calls(2000, inputs.WARM_UP)
    work(others)
    start = clock()
    work(events)
    return 1000 * (clock() - start) / len(events)


def apart[**Arguments, Result](
    function: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Result:
    """Runs it in a new process, which has no other measurement's caches or memory."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *args, **kwargs).result()


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "**no**"
    if isinstance(value, float | int):
        return f"{value:,.0f}" if isinstance(value, int) or value >= 100 else f"{value:.2f}"
    return str(value)


def table(title: str, columns: list[str], rows: Iterable[Iterable[object]]) -> None:
    print(f"\n## {title}\n\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(_cell, row))} |", flush=True)
