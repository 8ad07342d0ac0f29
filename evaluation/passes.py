"""One pass of a model over a labelled file, in one process or several."""

from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain
from multiprocessing import get_context
from typing import NamedTuple

from earmark.evaluation.counts import GROUPS, Counts
from earmark.evaluation.faults import SHOWN, Fault, without_secrets, worst
from earmark.evaluation.labelling import LabelledFile
from earmark.evaluation.scoring import Scorer
from earmark.pipeline import Enricher


class Scored(NamedTuple):
    counts: Counts
    faults: list[Fault]


def score_file(
    file: LabelledFile,
    make_enricher: Callable[[], Enricher],
    groups: Sequence[int] = range(GROUPS),
    jobs: int = 1,
) -> Scored:
    """With several jobs, `make_enricher` must be picklable."""
    if (jobs := min(jobs, len(groups))) == 1:
        return _score(file, make_enricher, groups)
    # A forked copy of a process whose runtime has threads can hang.
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        shares = (groups[job::jobs] for job in range(jobs))
        first, *rest = parts = list(pool.map(partial(_score, file, make_enricher), shares))
    faults = worst(chain.from_iterable(part.faults for part in parts), file.labelled)
    return Scored(sum((part.counts for part in rest), first.counts), faults)


def _score(
    file: LabelledFile, make_enricher: Callable[[], Enricher], groups: Sequence[int]
) -> Scored:
    enricher = make_enricher()
    scorer = Scorer(enricher, file.names.secret_types)
    counts = Counts(enricher.config, {file.source: frozenset(groups)})
    faults: list[Fault] = []
    for each in chain(scorer.judgements(file.events(groups)), scorer.close_calls()):
        counts.add(each.call_id, each.tally)
        if each.fault:
            faults.append(each.fault)
        if len(faults) > 4 * SHOWN:
            faults = worst(faults, file.labelled)
    faults = worst(faults, file.labelled)
    return Scored(counts, without_secrets(faults, file.events(groups), file.names.secret_types))
