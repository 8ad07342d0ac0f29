"""Turns tagged words back into the recogniser's own text, with its secrets masked."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import Indel

from earmark.pipeline.digits import FILLERS
from earmark.pipeline.masking import MASKED_TYPES
from earmark.pipeline.tagging import Tag
from earmark.schemas import Hypothesis, Word
from earmark.schemas.words import split_words, word_offsets

_FILLER = re.compile(rf"(?<!\S)(?!ER\b)(?i:{'|'.join(sorted(FILLERS))})[,.]?(?:\s+|$)")


def masked_text(text: str, tags: Sequence[Tag]) -> tuple[str, list[tuple[int, int]]]:
    """The text to publish, and where each tag stands in it."""
    offsets = word_offsets(text) if tags else []
    parts, places, read, written = [], [], 0, 0
    for tag in tags:
        start, end = offsets[tag.start][0], offsets[tag.end - 1][1]
        shown = f"[{tag.type}]" if tag.type in MASKED_TYPES else text[start:end]
        parts += [text[read:start], shown]
        written += start - read
        places.append((written, written + len(shown)))
        read, written = end, written + len(shown)
    return "".join([*parts, text[read:]]), places


def display(text: str) -> str:
    return _FILLER.sub("", text).strip()


def word_details(hypothesis: Hypothesis, words: Sequence[str]) -> list[Word | None] | None:
    """The recogniser's times and confidence for each word of the text, where it gave them."""
    if not hypothesis.words:
        return None
    listed = [(part, word) for word in hypothesis.words for part in split_words(word.word)]
    details: list[Word | None] = [None] * len(words)
    for block in Indel.opcodes(words, [part for part, _ in listed]).as_matching_blocks():
        details[block.a : block.a + block.size] = [
            w for _, w in listed[block.b : block.b + block.size]
        ]
    return details
