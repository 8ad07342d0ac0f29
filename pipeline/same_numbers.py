"""Keeps language models from voting on which numbers were said.

They know nothing of a caller's reference or balance, yet would always favour more digits or fewer.
"""

from collections.abc import Sequence
from copy import replace

from earmark.pipeline.candidates import Candidates
from earmark.pipeline.digits import is_firm, runs

# Of a hypothesis's own length, so that one long number is not copied into many short rivals.
_MOST_GROWTH = 4


def _numbers(words: Sequence[str]) -> list[slice]:
    """Without a "to" or "for" at either end, which the models can judge."""
    found = []
    for run in runs(words):
        if run.digits:
            firm = [i for i in range(run.start, run.end) if is_firm(words[i])]
            found.append(slice(firm[0], firm[-1] + 1))
    return found


def with_same_numbers(candidates: Candidates) -> Candidates:
    """Each hypothesis that has as many numbers as the recogniser's favourite takes those."""
    first, *others = candidates.words
    if not (numbers := [first[place] for place in _numbers(first)]):
        return candidates

    letters = sum(len(word) for number in numbers for word in number)

    def renumbered(words: tuple[str, ...]) -> tuple[str, ...]:
        places, changed = _numbers(words), list(words)
        if len(places) == len(numbers) and letters <= _MOST_GROWTH * sum(map(len, words)):
            for place, number in zip(places[::-1], numbers[::-1], strict=True):
                changed[place] = number
        return tuple(changed)

    return replace(candidates, words=[first, *map(renumbered, others)])
