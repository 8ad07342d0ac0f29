"""Words to WordPiece ids."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from tokenizers import BertWordPieceTokenizer

from earmark.pipeline.word_cache import cached_by_word

PAD, CLS, SEP = 0, 101, 102
MAX_WORD_PIECES = 16


class Vocabulary:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._tokenizer = BertWordPieceTokenizer(str(path))
        self.word_pieces = cached_by_word(self._word_pieces)

    def by_word(self, words: Iterable[str]) -> list[tuple[int, ...]]:
        return list(map(self.word_pieces, words))

    def _word_pieces(self, word: str) -> tuple[int, ...]:
        if word.isalpha() and word.isascii() and (whole := self._tokenizer.token_to_id(word)):
            return (whole,)  # quicker than encoding it
        pieces: list[int] = self._tokenizer.encode(word, add_special_tokens=False).ids
        if len(pieces) > MAX_WORD_PIECES:
            # Both ends of a very long word are kept, since a span is read from its edges.
            pieces = pieces[: MAX_WORD_PIECES // 2] + pieces[-MAX_WORD_PIECES // 2 :]
        return tuple(pieces) or (PAD,)

    def pieces(self, words: Iterable[str]) -> tuple[int, ...]:
        return tuple(chain.from_iterable(map(self.word_pieces, words)))
