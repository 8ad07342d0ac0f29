"""Each feature, as input that leans on it, through each interface at two sizes."""

from collections.abc import Callable, Iterator
from functools import partial

import inputs
from inputs import Events
from interfaces import Options, Records, records, through_all
from measuring import Run, Target, table

from earmark.schemas.recognisers import Recogniser

_Maker = Callable[[int, int], Records]  # from a size and a seed


def _of(events: Callable[[int, int], Events]) -> _Maker:
    return lambda size, seed: records(events(size, seed))


def _deepgram(size: int, seed: int) -> Records:
    return [("call", message) for message in inputs.deepgram_messages(size, seed)]


def features(run: Run) -> list[Target]:
    small, large = run.size(20), run.size(400)
    answers = partial(inputs.calls, hypotheses=1, at_once=1)
    loads: dict[str, tuple[_Maker, Options]] = {
        "tagging": (_of(inputs.sentences), Options()),
        "rescoring": (_of(partial(inputs.sentences, hypotheses=10)), Options()),
        "values": (_of(partial(answers, topics=inputs.VALUES)), Options()),
        "masking": (_of(partial(answers, topics=inputs.SECRETS)), Options()),
        "catalogues": (
            _of(partial(inputs.calls, topics=inputs.NAMES, at_once=1)),
            Options(names=inputs.names_file(run.folder, run.size(10_000))),
        ),
        "adapters": (_deepgram, Options(recogniser=Recogniser.DEEPGRAM)),
    }

    def rows() -> Iterator[list[object]]:
        for name, (make, options) in loads.items():
            sizes = [make(60, inputs.WARM_UP), make(small, 1), make(large, 2)]
            costs = through_all(run.broker(), sizes, options).values()
            yield [name, *(cost.milliseconds for each in costs for cost in each)]

    columns = [f"{way}, {n}" for way in ("Python", "enrich", "worker") for n in (small, large)]
    table("Features: CPU ms an event, by interface and events", ["feature", *columns], rows())
    return []
