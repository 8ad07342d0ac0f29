"""What each candidate span is to a type, for learning from labelled text."""

import numpy as np

from earmark.pipeline.packing import Ints

ENTITY, NEAR_MISS, NOT_ENTITY, UNKNOWN = range(4)


def label_span(labels: Ints, candidates: Ints, start: int, end: int) -> int | None:
    """Marks an entity and the spans that nearly are it. Gives its place, if it is a candidate."""
    starts, ends = candidates.T
    exact = np.flatnonzero((starts == start) & (ends == end))
    if not len(exact):
        return None
    shared = np.minimum(ends, end) - np.maximum(starts, start)
    union = np.maximum(ends, end) - np.minimum(starts, start)
    labels[(2 * shared >= union) & (labels == NOT_ENTITY)] = NEAR_MISS
    labels[exact] = ENTITY
    return int(exact[0])
