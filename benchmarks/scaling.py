"""Ten times as much of one thing, through Python."""

from collections.abc import Callable

import inputs
from inputs import Events, calls, sentences
from interfaces import Options, records, through_python, warm_up
from measuring import Run, Target, table


def scaling(run: Run) -> list[Target]:
    few, some = run.size(10), run.size(200)

    def seconds(events: Events, types: int = 0) -> float:
        options = Options(types=inputs.types_file(run.folder, types) if types else None)
        (cost,) = through_python([warm_up(), records(events)], options)
        return cost.milliseconds * len(events) / 1000

    cases: dict[str, tuple[int, Callable[[int], float]]] = {
        "events": (some, lambda n: seconds(calls(n))),
        "turns in a call": (some // 2, lambda n: seconds(calls(n, at_once=1, questions=n))),
        "words": (100, lambda n: seconds(sentences(few, words=n))),
        "words, with 5 hypotheses": (100, lambda n: seconds(sentences(few, words=n, hypotheses=5))),
        "hypotheses": (10, lambda n: seconds(calls(some // 2 + 1, hypotheses=n, at_once=1))),
        "types": (20, lambda n: seconds(calls(some), types=n)),
        "open calls": (some // 2, lambda n: seconds(calls(4 * n, at_once=n, questions=2))),
    }
    times = {name: (n, timed(n), timed(10 * n)) for name, (n, timed) in cases.items()}
    table(
        "Ten times the size",
        ["what", "how many", "CPU s", "CPU s for ten times as many"],
        ([name, *each] for name, each in times.items()),
    )
    return [
        Target(f"ten times the {name}: times the time", large / small, most=12)
        for name, (_, small, large) in times.items()
    ]
