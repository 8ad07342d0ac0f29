"""Pools entities over an N-best list: one that lost may have heard an entity better."""

from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from earmark.pipeline.tags import Tag, covered

# A rival is tagged only if it is this likely, which keeps the cost near one pass for each event.
_LEAST_POSTERIOR = 0.2
_LEAST_CONFIDENCE = 0.3


class Alignment:
    """Carries spans from one hypothesis to another."""

    def __init__(self, source: Sequence[str], target: Sequence[str]) -> None:
        # Words that only the target has go to the spans on both sides of them.
        self._starts: list[int] = []
        self._ends = [0]
        self.changed: set[int] = set()
        blocks = Levenshtein.opcodes(source, target).as_list()
        inserted = 0
        for edit, start, end, first, last in blocks:
            if edit != "equal":
                self.changed.update(range(start, end) or [max(start - 1, 0)])
            if edit == "insert":
                self._ends[-1], inserted = last, last - first
                continue
            for step in range(end - start):
                place = min(first + step, last)
                self._starts.append(place - inserted)
                self._ends.append(min(place + 1, last))
                inserted = 0

    def carried(self, start: int, end: int) -> tuple[int, int]:
        return self._starts[start], self._ends[end]


def worth_tagging(
    words: Sequence[str], tags: Sequence[Tag], rival: Sequence[str], posterior: float
) -> bool:
    """Whether the rival differs outside the entities already found."""
    if posterior < _LEAST_POSTERIOR or not (words and rival):
        return False
    return not Alignment(words, rival).changed <= covered(tags)


def pooled(
    words: Sequence[str],
    tags: Sequence[Tag],
    rival: Sequence[str],
    rival_tags: Sequence[Tag],
    share: float,
) -> list[Tag]:
    """The tags, with those that only the rival has. `share` is its part of the two posteriors."""
    alignment, taken, found = Alignment(rival, words), covered(tags), list(tags)
    for tag in rival_tags:
        start, end = alignment.carried(tag.start, tag.end)
        wanted = tag.secret or tag.confidence * share >= _LEAST_CONFIDENCE
        if start < end and wanted and taken.isdisjoint(range(start, end)):
            found.append(tag._replace(start=start, end=end, confidence=tag.confidence * share))
    return sorted(found)
