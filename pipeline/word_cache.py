"""Remembers what a function makes of each word, at the cost of a dictionary look-up."""

from collections.abc import Callable

_MOST_WORDS, _LONGEST_WORD = 30_000, 40


class _Known[Value](dict[str, Value]):
    def __init__(self, work_out: Callable[[str], Value]) -> None:
        self._work_out = work_out

    def __missing__(self, word: str) -> Value:
        value = self._work_out(word)
        if len(self) >= _MOST_WORDS:
            self.clear()
        if len(word) <= _LONGEST_WORD:
            self[word] = value
        return value


def cached_by_word[Value](work_out: Callable[[str], Value]) -> Callable[[str], Value]:
    """Unlike `lru_cache`, it keeps no long word, so its memory is bounded whatever comes in."""
    return _Known(work_out).__getitem__
