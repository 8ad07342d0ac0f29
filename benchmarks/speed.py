"""The whole pipeline through each interface, beside its peers."""

from collections import defaultdict
from collections.abc import Iterator
from math import ceil
from random import Random
from statistics import median

import inputs
import peers
from interfaces import Cost, records, seconds_to_first_answer, through_all, through_python, warm_up
from measuring import Run, Target, apart, table
from msgspec.structs import replace

_ROUNDS = 3


def _best_of_rounds(run: Run, events: inputs.Events) -> tuple[dict[str, Cost], dict[str, float]]:
    """Earmark's costs and its peers'. A shared machine's neighbours only ever add to a time."""
    own: dict[str, list[Cost]] = defaultdict(list)
    rivals: dict[str, list[float]] = defaultdict(list)
    sample = Random(0).sample(events, min(len(events), run.size(200)))
    for _ in range(ceil(_ROUNDS * run.scale)):
        for way, costs in through_all(run.broker(), [warm_up(), records(events)]).items():
            own[way] += costs
        rivals["usual stack"].append(apart(peers.usual_stack, sample))
        if peers.has_spacy():
            rivals["spaCy's NER"].append(apart(peers.spacy_ner, events))
    best = {
        way: Cost(min(each.milliseconds for each in costs), max(each.megabytes for each in costs))
        for way, costs in own.items()
    }
    return best, {peer: min(times) for peer, times in rivals.items()}


def whole(run: Run) -> Iterator[Target]:
    for name, events in run.sets().items():
        costs, rivals = _best_of_rounds(run, events)
        usual = rivals["usual stack"]
        table(
            f"The whole pipeline: {name}, {len(events):,} events",
            ["through", "CPU ms an event", "times as fast as the usual stack", "peak MB"],
            [(way, ms, usual / ms, megabytes) for way, (ms, megabytes) in costs.items()]
            + [(peer, ms, usual / ms, "") for peer, ms in rivals.items()],
        )
        if not peers.has_spacy():
            print(f"\nspaCy was not run: it or `{peers.SPACY_MODEL}` is not installed.")
        enrich, worker = costs["enrich"], costs["worker"]
        has_lists = any(len(event.hypotheses) > 1 for event in events)
        own = enrich.milliseconds
        yield Target(
            f"{name}: times as fast as the usual stack", usual / own, 35 if has_lists else 25
        )
        if peers.has_spacy() and not has_lists:
            yield Target(f"{name}: times as fast as spaCy's NER", rivals["spaCy's NER"] / own, 1)
        yield Target(
            f"{name}: the worker's CPU over enrich's", worker.milliseconds / own, most=1.35
        )
        yield Target(f"{name}: the worker's peak MB", worker.megabytes, most=500)


def start(run: Run) -> Iterator[Target]:
    """The events ask for a name and give one, which loads the largest tables."""
    first = records(inputs.calls(2, topics=inputs.NAMES, at_once=1))
    seconds = median(seconds_to_first_answer(first) for _ in range(run.size(5)))
    yield Target("seconds to enrich's first answers", seconds, most=2)


def partials(run: Run) -> Iterator[Target]:
    for name, events in run.sets().items():
        if not (listed := [each for each in events if len(each.hypotheses) > 1][: run.size(500)]):
            continue
        forms = {
            "a partial with its list": [replace(each, final=False) for each in listed],
            "a final with one hypothesis": [
                replace(e, hypotheses=e.hypotheses[:1]) for e in listed
            ],
            "a final with its list": listed,
        }
        costs = [through_python([warm_up(), records(f)])[0].milliseconds for f in forms.values()]
        table(f"Partials: {name}", ["event", "CPU ms"], zip(forms, costs, strict=True))
        yield Target(f"{name}: a partial over a one-hypothesis final", costs[0] / costs[1], most=1)
