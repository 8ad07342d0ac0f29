"""Words to WordPiece ids."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from tokenizers import BertWordPieceTokenizer

PAD, CLS, SEP = 0, 101, 102
MAX_WORD_PIECES = 16
_LONGEST_CACHED = 40


class Vocabulary:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._tokenizer = BertWordPieceTokenizer(str(path))
        self._cached = lru_cache(maxsize=50_000)(self._word_pieces)

    def word_pieces(self, word: str) -> tuple[int, ...]:
        return self._cached(word) if len(word) <= _LONGEST_CACHED else self._word_pieces(word)

    def _word_pieces(self, word: str) -> tuple[int, ...]:
        pieces: list[int] = self._tokenizer.encode(word, add_special_tokens=False).ids
        if len(pieces) > MAX_WORD_PIECES:
            # Both ends of a very long word are kept, since a span is read from its edges.
            pieces = pieces[: MAX_WORD_PIECES // 2] + pieces[-MAX_WORD_PIECES // 2 :]
        return tuple(pieces) or (PAD,)

    def pieces(self, words: Iterable[str]) -> tuple[int, ...]:
        return tuple(piece for word in words for piece in self.word_pieces(word))
