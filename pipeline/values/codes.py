"""Strings read out piece by piece: reference numbers, and the digits of phone numbers."""

import re
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Prefix

from earmark.pipeline.digits import FILLERS
from earmark.pipeline.hearing import Setting
from earmark.pipeline.values.corrections import attempts
from earmark.pipeline.values.fit import COMMON_WORDS, STRAY_INSIDE, Reading, edge_fit
from earmark.pipeline.values.letters import LETTER_NAMES, SPELLING_ALPHABET
from earmark.pipeline.values.lexicon import Lexicon, table
from earmark.pipeline.values.numerals import Item, Numeral, groupings

Spelling = tuple[str, float]

SEPARATORS = frozenset("dash hyphen slash stroke space dot and then capital letter : / . _".split())
LEXICON = Lexicon(
    SPELLING_ALPHABET | SEPARATORS,
    table("w: double you, double u; x: x ray; foxtrot: fox trot"),
    LETTER_NAMES,
)
_MOST_SPELLINGS = 8
_LONGEST = 32


def read_reference(words: Sequence[str], setting: Setting) -> Iterator[Reading]:
    for code, fit in spellings(words, letters=True):
        if 1 < len(code) <= _LONGEST:
            yield Reading(code, fit * (0.05 if code.isalpha() or len(code) < 3 else 1))


def spellings(words: Sequence[str], letters: bool) -> list[Spelling]:
    """The strings that the words may spell, once restarts and corrections are applied."""
    found: list[Spelling] = []
    for attempt in attempts(words):
        later = _with_restarts(attempt, letters)
        found = _best(
            [
                (code, fit * later_fit * odds)
                for earlier, fit in found
                for correction, later_fit in later
                for code, odds in _corrected(earlier, correction)
            ]
            or later
        )
    return found


def _best(found: list[Spelling]) -> list[Spelling]:
    return sorted(found, key=lambda spelling: -spelling[1])[:_MOST_SPELLINGS]


def _corrected(earlier: str, later: str) -> Iterator[Spelling]:
    """A correction starts again, or replaces the end, or backs up a little and goes on."""
    starts_again = Prefix.similarity(earlier, later) >= min(2, len(earlier) - 1)
    yield later, 1 if starts_again or len(later) == len(earlier) else 0.1
    odds = 0.03 if starts_again else 1
    if 0 < len(later) < len(earlier):
        is_alike = sum(a != b for a, b in zip(earlier[-len(later) :], later, strict=True)) == 1
        yield earlier[: -len(later)] + later, odds * (1 if is_alike else 0.2)
    for back in range(1, min(5, len(earlier))):
        repeats = back > 1 and later.startswith(earlier[-back:-1])
        yield earlier[:-back] + later, odds * (0.5 if repeats else 0.1 if back == 1 else 0.02)


def _with_restarts(words: list[str], letters: bool) -> list[Spelling]:
    """ "Four one, um, four one five" may say its opening twice."""
    found = list(_spelt(words, letters))
    pause = next((i for i, word in enumerate(words) if i and word in FILLERS), 0)
    opening = next(_spelt(words[:pause], letters), ("", 0))[0]
    if len(opening) < 2:
        return found
    again = [(c[len(opening) :], fit) for c, fit in found if c.startswith(opening * 2)]
    return again + [(code, fit * 0.4) for code, fit in found] if again else found


def _spelt(words: list[str], letters: bool) -> Iterator[Spelling]:
    for items, fit in groupings(words):
        items = [item for item in items if item not in SEPARATORS]
        pieces = [_piece(item, letters) for item in items]
        inside = [index for index, piece in enumerate(pieces) if piece]
        if not inside:
            continue
        start, end = inside[0], inside[-1] + 1
        fit *= edge_fit([*items[:start], *items[end:]])
        fit *= STRAY_INSIDE ** (pieces[start:end].count(""))
        code = "".join(pieces)
        if letters and _may_be_word(items[end - 1]):
            yield code[: -len(pieces[end - 1])], fit * 0.1
        yield code, fit * (_letters_fit(items[start:end], code) if letters else 1)


def _piece(item: Item, letters: bool) -> str:
    if isinstance(item, Numeral):
        return item.digits
    if not (letters and item.isascii() and item.isalpha()):
        return ""
    if item in SPELLING_ALPHABET or len(item) == 1:
        return item[0].upper()
    is_initials = len(item) <= 3 or set(item).isdisjoint("aeiouy")
    is_word = item in COMMON_WORDS or item in LETTER_NAMES
    return item.upper() if item.isupper() or (is_initials and not is_word) else ""


def _may_be_word(item: Item) -> bool:
    return isinstance(item, str) and len(item) == 3 and not set(item).isdisjoint("aeiouy")


def _letters_fit(items: list[Item], code: str) -> float:
    """An "o" is a zero among digits, and a letter among letters."""
    fit = 0.05 ** sum(map(_may_be_word, items))
    if "o" in items and re.search(r"(?<![A-Z])O+(?![A-Z])", code):
        fit *= 0.05
    return fit * (0.05 if re.search(r"(?<![0-9])0[A-Z]", code) else 1)


def with_glued_letters(words: Sequence[str]) -> list[str]:
    """Letters written against figures are part of the code, even if they make a word: "AT5826"."""
    return [w.upper() if w.isalnum() and not w.isalpha() and w.isascii() else w for w in words]
