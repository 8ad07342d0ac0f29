"""What a catalogue of names costs: to load, in memory, and for each event."""

import time

from inputs import names_file
from interfaces import Options, Records, costs_in_python, open_enricher, records, warm_up
from measuring import Run, Target, apart, table


def _measured(load: Records, options: Options) -> list[float]:
    start = time.process_time()
    enricher = open_enricher(options)
    loading = time.process_time() - start
    return [loading, *costs_in_python(enricher, [warm_up(), load], options)[0]]


def catalogues(run: Run) -> list[Target]:
    name, events = next(iter(run.sets().items()))
    load = records(events[: run.size(500)])
    table(
        f"Catalogues of names: {name}, {len(load):,} events",
        ["names", "CPU s to start", "CPU ms an event", "peak MB"],
        (
            [n, *apart(_measured, load, Options(names_file(run.folder, n) if n else None))]
            for n in (0, run.size(10_000), run.size(1_000_000))
        ),
    )
    return []
