"""CMU Sphinx's trigram model of US English, as a table of weights.

Sphinx's own converters crash on this file, so its trie is read here. The trie runs backwards:
a word, then the word before it, then the one before that.
"""

import math
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from earmark.pipeline.ngrams import START, NgramTable, extended, word_key
from earmark.pipeline.packing import Ints

_HEADER = b"Trie Language Model\x03"
_NATS = math.log(1.0001)
_CODE_BITS = 16
_LARGEST_WEIGHT = 12
_LOG_START = -3.0


def _take(file: BytesIO, kind: Any, count: int) -> NDArray[Any]:
    return np.frombuffer(file.read(np.dtype(kind).itemsize * count), kind)


def _bit_fields(file: BytesIO, rows: int, *widths: int) -> list[Ints]:
    raw = file.read(((rows + 1) * sum(widths) + 7) // 8 + 8)
    at_each_byte: Ints = np.ndarray(len(raw) - 7, "<i8", raw, strides=(1,))
    starts = np.arange(rows + 1) * sum(widths)
    places = [starts + sum(widths[:field]) for field in range(len(widths))]
    return [
        (at_each_byte[place >> 3] >> (place & 7)) & ((1 << width) - 1)
        for place, width in zip(places, widths, strict=True)
    ]


def _parents(first_children: Ints) -> Ints:
    return np.repeat(np.arange(len(first_children) - 1), np.diff(first_children))


def read(folder: Path) -> NgramTable:
    """Weights that sum, over a sentence, to its log-probability less that of its words alone.

    The recogniser has already counted how common each word is.
    """
    file = BytesIO((folder / "en-us.lm.bin").read_bytes())
    if file.read(len(_HEADER)) != _HEADER:
        raise ValueError(f"{folder} holds no Sphinx trigram model")
    word_count, pair_count, triple_count, _ = _take(file, "<u4", 4).tolist()
    codes = _take(file, "<f4", 3 << _CODE_BITS).reshape(3, -1) * _NATS
    singles = _take(file, [("p", "<f4"), ("back", "<f4"), ("next", "<i4")], word_count + 1)
    word_bits = word_count.bit_length()
    pairs = _bit_fields(
        file, pair_count, word_bits, _CODE_BITS, _CODE_BITS, triple_count.bit_length()
    )
    triples = _bit_fields(file, triple_count, word_bits, _CODE_BITS)
    words = file.read()[4:].decode().split("\0")[:word_count]

    p1, back1 = (singles[field][:-1] * _NATS for field in ("p", "back"))
    p1[words.index(START)] = _LOG_START
    second = _parents(singles["next"])
    first, back_code, code = (field[: len(second)] for field in pairs[:3])
    p2, back2 = codes[0][code], codes[1][back_code]
    ending = _parents(pairs[3][: len(second) + 1])
    leading, p3 = triples[0][: len(ending)], codes[2][triples[1][: len(ending)]]
    history = (second * word_count + first).searchsorted(first[ending] * word_count + leading)

    key1 = np.array([word_key(word) for word in words], np.uint32)
    key2 = extended(key1[first], key1[second])
    key3 = extended(key2[history], key1[second[ending]])
    weight2 = p2 - back1[first] - p1[second] + back2
    weight3 = p3 - back2[history] - p2[ending]
    weights = np.concatenate([back1, weight2, weight3]).clip(-_LARGEST_WEIGHT, _LARGEST_WEIGHT)
    return NgramTable.of(np.concatenate([key1, key2, key3]), weights)
