"""Number words and figures, grouped into numerals: "two forty five" is 2 and 45."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from earmark.pipeline.digits import FILLERS

_SMALL = [*range(1, 21), *range(30, 100, 10)]
_CARDINAL_WORDS = """one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy
    eighty ninety""".split()
_ORDINAL_WORDS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh
    twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth
    thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth""".split()
CARDINALS = dict(zip(_CARDINAL_WORDS, _SMALL, strict=True)) | {"zero": 0, "nought": 0, "naught": 0}
ORDINALS = dict(zip(_ORDINAL_WORDS, _SMALL, strict=True))
SCALES = {
    "hundred": 100,
    "thousand": 10**3,
    "lakh": 10**5,
    "million": 10**6,
    "crore": 10**7,
    "billion": 10**9,
    "trillion": 10**12,
}
REPEATS = {"double": 2, "triple": 3, "treble": 3, "quadruple": 4}
_FIGURE = re.compile(r"([0-9]{1,24})(st|nd|rd|th)?")
_MOST_GROUPINGS = 8


class Numeral(NamedTuple):
    digits: str
    ordinal: bool = False
    spoken: bool = False
    room: int = 0  # what may follow as part of it is less than this: 10 after "forty"
    scales: tuple[int, ...] = ()

    @property
    def value(self) -> int:
        return int(self.digits)


Item = Numeral | str
Grouping = tuple[list[Item], float]


@lru_cache(maxsize=4096)
def numeral(word: str) -> Numeral | None:
    value = CARDINALS.get(word, ORDINALS.get(word))
    if value is not None:
        ordinal = word in ORDINALS
        return Numeral(str(value), ordinal, True, 10 if value >= 20 and not ordinal else 0)
    figure = _FIGURE.fullmatch(word)
    if not figure:
        return None
    digits, suffix = figure.groups()
    zeros = len(digits) - len(digits.rstrip("0"))
    is_round = zeros and not suffix and digits[0] != "0" and not digits.endswith("10")
    return Numeral(digits, bool(suffix), False, 10**zeros if is_round else 0)


def is_number_word(word: str) -> bool:
    return word in SCALES or numeral(word) is not None


def grouped(words: Sequence[str]) -> list[Item]:
    """The words with each numeral as long as it can be, and without fillers."""
    return groupings(words, most=1)[0][0]


def groupings(
    words: Sequence[str], most: int = _MOST_GROUPINGS, split_figures: bool = False
) -> list[Grouping]:
    """The ways to group the words, with their fits: "twenty one" is 21, or else 20 and 1.

    `split_figures` allows for a recogniser that writes 1951 as "1950 1".
    """
    words = _with_repeats([word for word in words if word not in FILLERS])
    found: list[Grouping] = [([], 1.0)]
    for index, word in enumerate(words):
        number = numeral(word)
        for items, fit in found[:]:
            if word in SCALES:
                _scale(items, SCALES[word])
            elif number and items and (joined := _joined(items, number, split_figures)):
                following = words[index + 1] if index + 1 < len(words) else ""
                together, apart = _odds(items[-1], number, following)
                if most > 1 and apart:
                    found.append(([*items, number], fit * apart))
                    found.remove((items, fit))
                    found.append((joined, fit * together))
                else:
                    items[:] = joined
            else:
                items.append(number or word)
        if len(found) > 1:
            found = sorted(found, key=lambda grouping: -grouping[1])[:most]
    return found


def _with_repeats(words: list[str]) -> list[str]:
    if REPEATS.keys().isdisjoint(words):
        return words
    said: list[str] = []
    for word in words:
        number = numeral(word)
        if said and said[-1] in REPEATS and (number or (len(word) == 1 and word.isalpha())):
            # In "double 70" the recogniser has run the next digit on to the doubled one.
            first = number.digits[0] if number else word
            said += [first] * (REPEATS[said.pop()] - 1)
            word = number.digits if number and len(number.digits) == 1 else word
        said.append(word)
    return said


def _joined(items: list[Item], number: Numeral, split_figures: bool) -> list[Item] | None:
    linked = items[-1] == "and" and len(items) > 1
    last = items[-1 - linked]
    if isinstance(last, str) or not 0 < number.value < last.room or number.digits[0] == "0":
        return None
    if not (last.room >= 100 if linked else split_figures or (last.spoken and number.spoken)):
        return None
    whole = str(last.value + number.value)
    return [*items[: -1 - linked], number._replace(digits=whole, scales=last.scales)]


def _odds(last: Item, number: Numeral, following: str) -> tuple[float, float]:
    """The fits of the number as the end of the last numeral, and as a new one."""
    if isinstance(last, str):
        return 1, 0
    if not last.spoken:
        return (1 if len(last.digits) > 2 else 0.3), 1
    if following == "thousand":  # "may twenty, two thousand nine"
        return 1, 0.9
    if last.room > 10:  # "eight hundred, five five five"
        return (0.2, 1) if number.value < 10 and numeral(following) else (1, 0.05)
    return 1, 0.03


def _scale(items: list[Item], scale: int) -> None:
    if items and items[-1] == "a":
        items[-1] = Numeral("1")
    if not items or isinstance(items[-1], str) or items[-1].ordinal:
        items.append(Numeral("1"))
    last = items.pop()
    assert isinstance(last, Numeral)
    larger = [earlier for earlier in last.scales if earlier >= scale]
    low = last.value % larger[-1] if larger else last.value
    high = last.value - low
    if larger and not 0 < low * scale < larger[-1]:  # a restart: "two hundred, three hundred"
        items.append(Numeral(str(high), spoken=True))
        high, low, larger = 0, low or 1, []
    items.append(Numeral(str(high + low * scale), False, True, scale, (*larger, scale)))
