"""Turns tagged words back into the recogniser's own text, with its secrets masked."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property

from rapidfuzz.distance import Indel

from earmark.pipeline.digits import FILLERS
from earmark.pipeline.tags import Tag
from earmark.schemas import Hypothesis, Word
from earmark.schemas.words import split_words, word_offsets

_FILLER = re.compile(rf"(?<!\S)(?!ER\b|(?i:uh huh))(?i:{'|'.join(sorted(FILLERS))})[,.]?(?:\s+|$)")


class MaskedText:
    """The text to publish, in which each secret's words have become its type."""

    def __init__(self, text: str, tags: Sequence[Tag]) -> None:
        self._original, self._tags = text, [tag for tag in tags if tag.secret]
        self._ends = [tag.end for tag in self._tags]
        # How far the text has moved after each mask.
        self._shifts = [0]
        parts, read = [], 0
        for tag in self._tags:
            start, end = self._offsets[tag.start][0], self._offsets[tag.end - 1][1]
            parts += [text[read:start], mask(tag.type)]
            self._shifts.append(self._shifts[-1] + len(parts[-1]) - (end - start))
            read = end
        self.text = "".join([*parts, text[read:]])

    @cached_property
    def _offsets(self) -> list[tuple[int, int]]:
        return word_offsets(self._original)

    def place(self, start: int, end: int) -> tuple[int, int]:
        """Where a mask's words, or words outside every mask, now stand."""
        return (
            self._offsets[start][0] + self._shifts[bisect_right(self._ends, start)],
            self._offsets[end - 1][1] + self._shifts[bisect_right(self._ends, end)],
        )


def mask(kind: str) -> str:
    return f"[{kind}]"


def display(text: str, written: Iterable[tuple[int, int, str]] = ()) -> str:
    """The text without fillers, and with each written form in place of its start to its end."""
    parts, read = [], 0
    for start, end, form in sorted(written):
        if start >= read:
            parts += [_without_fillers(text[read:start]), form]
            read = end
    return "".join([*parts, _without_fillers(text[read:])]).strip()


def _without_fillers(text: str) -> str:
    words = text.lower().replace(",", " ").replace(".", " ").split()
    return text if FILLERS.isdisjoint(words) else _FILLER.sub("", text)


def word_details(hypothesis: Hypothesis, words: Sequence[str]) -> list[Word | None] | None:
    """The recogniser's times and confidence for each word of the text, where it gave them."""
    if not hypothesis.words:
        return None
    if [word.word for word in hypothesis.words] == list(words):
        return list(hypothesis.words)
    listed = [(part, word) for word in hypothesis.words for part in split_words(word.word)]
    details: list[Word | None] = [None] * len(words)
    for block in Indel.opcodes(words, [part for part, _ in listed]).as_matching_blocks():
        details[block.a : block.a + block.size] = [
            w for _, w in listed[block.b : block.b + block.size]
        ]
    return details
