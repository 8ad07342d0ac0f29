"""Remembers what a function makes of each word, at the cost of a dictionary look-up."""

from collections.abc import Callable
from typing import TypeVar

_Value = TypeVar("_Value")

_MOST_WORDS, _LONGEST_WORD = 30_000, 40


class _Known(dict[str, _Value]):
    def __init__(self, work_out: Callable[[str], _Value]) -> None:
        self._work_out = work_out

    def __missing__(self, word: str) -> _Value:
        value = self._work_out(word)
        if len(self) >= _MOST_WORDS:
            self.clear()
        if len(word) <= _LONGEST_WORD:
            self[word] = value
        return value


def cached_by_word(work_out: Callable[[str], _Value]) -> Callable[[str], _Value]:
    """Unlike `lru_cache`, it keeps no long word, so its memory is bounded whatever comes in."""
    return _Known(work_out).__getitem__
