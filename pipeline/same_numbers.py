"""Keeps language models from voting on which numbers were said.

They know nothing of a caller's reference or balance, yet would always favour more digits or fewer.
"""

from collections.abc import Sequence
from copy import replace

from earmark.pipeline.candidates import Candidates
from earmark.pipeline.digits import digit_count, runs


def _numbers(words: Sequence[str]) -> list[slice]:
    """Without a "to" or "for" at either end, which the models can judge."""
    plain = ([i for i in range(run.start, run.end) if digit_count(words[i])] for run in runs(words))
    return [slice(each[0], each[-1] + 1) for each in plain if each]


def with_same_numbers(candidates: Candidates) -> Candidates:
    """Each hypothesis that has as many numbers as the recogniser's favourite takes those."""
    first, *others = candidates.words
    if not (numbers := [first[place] for place in _numbers(first)]):
        return candidates

    def renumbered(words: tuple[str, ...]) -> tuple[str, ...]:
        places, changed = _numbers(words), list(words)
        if len(places) == len(numbers):
            for place, number in zip(places[::-1], numbers[::-1], strict=True):
                changed[place] = number
        return tuple(changed)

    return replace(candidates, words=[first, *map(renumbered, others)])
