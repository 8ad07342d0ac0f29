"""Plain-text books, cut into sentences for the language model."""

import re
from collections.abc import Iterator
from pathlib import Path

from earmark.schemas.words import split_words

_SENTENCE_END = re.compile(r"(?<!Mr)(?<!Mrs)(?<!Dr)(?<!St)[.?!;]")
_SPOKEN = {"mr": "mister", "mrs": "missus"}


def read(folder: Path) -> Iterator[list[str]]:
    for path in sorted(folder.glob("*.txt")):
        for sentence in _SENTENCE_END.split(path.read_text("utf-8").replace("_", "")):
            yield [_SPOKEN.get(word, word) for word in split_words(sentence)]
