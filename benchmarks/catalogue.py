"""What a catalogue of names costs: to load, in memory, and for each event.

    python benchmarks/catalogue.py EVENTS.jsonl [--sizes 10000 1000000]

The names are drawn at random by their public frequencies, so that many are near what callers
say. Everything runs on one thread.
"""

import argparse
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from math import exp
from multiprocessing import get_context
from pathlib import Path
from random import Random

from psutil import Process

from earmark.pipeline import Enricher
from earmark.pipeline.repair.tables import columns
from earmark.schemas import decode_hypothesis_event


def write_names(path: Path, count: int) -> None:
    random, names = Random(0), set[str]()
    tables = [columns(f"{kind}_names") for kind in ("first", "last")]
    while len(names) < count:
        firsts, lasts = (
            random.choices(words, [exp(int(rarity) / -10) for rarity in rarities], k=count)
            for words, rarities, _ in tables
        )
        names.update(f"{first} {last}".title() for first, last in zip(firsts, lasts, strict=True))
    path.write_text("\n".join(random.sample(sorted(names), count)), "utf-8")


def measure(events_file: Path, names: Path | None) -> tuple[float, float, float]:
    """CPU seconds to start, CPU milliseconds an event, and megabytes in use at the end."""
    events = list(map(decode_hypothesis_event, events_file.read_bytes().splitlines()))
    start = time.process_time()
    enricher = Enricher(device="cpu", threads=1, catalogs={"person": names} if names else None)
    ready = time.process_time()
    enricher.enrich(events)
    each = (time.process_time() - ready) / len(events)
    return ready - start, 1000 * each, Process().memory_info().rss / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("events", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 1_000_000])
    arguments = parser.parse_args()
    print("| names | CPU s to start | CPU ms an event | MB |\n|---|---|---|---|")
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh,
    ):
        for size in (0, *arguments.sizes):
            names = Path(folder, "names.txt") if size else None
            if names:
                write_names(names, size)
            start, each, megabytes = fresh.submit(measure, arguments.events, names).result()
            print(f"| {size:,} | {start:.1f} | {each:.2f} | {megabytes:.0f} |")


if __name__ == "__main__":
    main()
