"""Numbers and percentages: whole, decimal or with a simple fraction."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from math import prod

from earmark.pipeline.digits import FILLERS
from earmark.pipeline.hearing import Setting
from earmark.pipeline.values.corrections import attempts
from earmark.pipeline.values.fit import STRAY_INSIDE, Reading, edge_fit
from earmark.pipeline.values.lexicon import Lexicon, table
from earmark.pipeline.values.numerals import SCALES, Item, Numeral, grouped, is_number_word

Amount = tuple[Decimal, float]

_FRACTIONS = {"½": Decimal("0.5"), "¼": Decimal("0.25"), "¾": Decimal("0.75")}
_MULTIPLIERS = SCALES | {"dozen": 12}
AMOUNT_WORDS = frozenset({"point", "minus", *_MULTIPLIERS, *_FRACTIONS})
AMOUNT_PHRASES = table(
    """point: .; minus: negative; thousand: k, grand; billion: bn; two: a couple of, a couple;
    ½: and a half, and the half, and one half, half a, a half, half of a, half of one, half;
    ¼: and a quarter, a quarter of, quarter of a, a quarter; ¾: and three quarters, three quarters;
    percent: %, per cent, per sent, percents, percentage points, percentage"""
)
LEXICON = Lexicon({*AMOUNT_WORDS, "percent"}, AMOUNT_PHRASES)
_BEFORE_UNIT = FILLERS | {"a", "of", "more", "extra", "odd"}
_MOST_DIGITS = 18


def read_number(words: Sequence[str], setting: Setting) -> Iterator[Reading]:
    for amount, fit in corrected_amounts(attempts(words)):
        yield Reading(plain(amount), fit)


def read_percent(words: Sequence[str], setting: Setting) -> Iterator[Reading]:
    tries = attempts(words)
    odds = 1.0
    if "percent" in tries[-1]:
        cut = tries[-1].index("percent")
        tries[-1], after = tries[-1][:cut], tries[-1][cut + 1 :]
        odds = gap_fit(tries[-1]) * edge_fit(grouped(after))
    tries = [[word for word in attempt if word != "percent"] for attempt in tries]
    for amount, fit in corrected_amounts(tries):
        yield Reading(plain(amount), fit * odds)


def gap_fit(before_unit: Sequence[str]) -> float:
    """A word between an amount and its unit is most likely a misheard part of the amount."""
    last = next((word for word in reversed(before_unit) if word not in _BEFORE_UNIT), "zero")
    return 1 if last in AMOUNT_WORDS or is_number_word(last) else 0.05


def plain(amount: Decimal) -> str:
    return f"{amount.normalize() + 0:f}"


def corrected_amounts(tries: Sequence[Sequence[str]]) -> Iterator[Amount]:
    """The last attempt's amounts. After "five thousand no six", it may lack only the scale."""
    scale = 1
    if len(tries) > 1 and tries[-2] and SCALES.keys().isdisjoint(tries[-1]):
        scale = SCALES.get(tries[-2][-1], 1)
    for amount, fit in amounts(tries[-1]):
        if scale > 1 and amount < 10:
            yield amount * scale, fit
            fit *= 0.2
        yield amount, fit


def amounts(words: Sequence[str]) -> Iterator[Amount]:
    core, fit = trimmed(words)
    if core and core[0] in SCALES and words[0] != core[0] and "a" not in words:
        fit *= 0.1  # the word before a bare "hundred" was probably its count
    sign = -1 if core[:1] == ["minus"] else 1
    core = core[sign < 0 :]
    mark = next((i for i, word in enumerate(core) if word == "point" or word in _FRACTIONS), None)
    multiplier = 1
    while core and core[-1] in _MULTIPLIERS and (mark is not None or core[-1] not in SCALES):
        multiplier *= _MULTIPLIERS[core.pop()]
    before = core[:mark]
    fraction = Decimal(0) if mark is None else _fraction(before, core[mark:])
    if fraction is None or not (core or multiplier > 1):
        return
    for whole, whole_fit in _wholes(grouped(before)) if before else [(int(mark is None), 1.0)]:
        amount = (whole + fraction) * multiplier
        if amount < 10**_MOST_DIGITS:
            yield sign * amount, fit * whole_fit


def trimmed(words: Sequence[str]) -> tuple[list[str], float]:
    """The words from the first that belongs to an amount to the last, and the others' fit."""
    inside = [i for i, word in enumerate(words) if word in AMOUNT_WORDS or is_number_word(word)]
    if not inside:
        return [], edge_fit(words)
    start, end = inside[0], inside[-1] + 1
    return list(words[start:end]), edge_fit([*words[:start], *words[end:]])


def _fraction(before: list[str], words: list[str]) -> Decimal | None:
    if words[0] in _FRACTIONS:
        scale = SCALES.get(before[-1], 1) if before else 1  # "a million and a half"
        return _FRACTIONS[words[0]] * scale if set(words[1:]) <= {"a", "of"} else None
    items = grouped(words[1:])
    digits = [item.digits for item in items if isinstance(item, Numeral)]
    if not digits or len(digits) < len(items):
        return None
    return Decimal("0." + "".join(digits)[:_MOST_DIGITS])


def _wholes(items: list[Item]) -> Iterator[tuple[int, float]]:
    """Several numerals in a row are digits, hundreds without the word, or a restart."""
    numerals = [item for item in items if isinstance(item, Numeral)]
    if not numerals:
        return
    fit = prod(STRAY_INSIDE for item in items if isinstance(item, str))
    *earlier, last = numerals
    if not earlier:
        yield last.value, fit
        return
    digits = "".join(number.digits for number in numerals)[: _MOST_DIGITS + 1]
    if all(len(number.digits) == 1 for number in numerals):
        yield int(digits), fit * (0.5 if len(digits) > 2 else 0.03)
        yield last.value, fit * (0.03 if len(digits) == 2 else 0.001)
    elif is_restart(earlier[-1], last):
        yield last.value, fit * 0.3 ** len(earlier)
    elif len(earlier) == 1:
        if len(last.digits) == 2 and len(digits) <= 4:
            yield int(digits), fit * (0.5 if len(digits) == 3 else 0.1)
        elif not last.spoken and len(last.digits) == 3:  # "12 500"
            yield int(digits), fit * 0.1
        yield last.value, fit * 0.01


def is_restart(first: Numeral, second: Numeral) -> bool:
    """Whether the second says the first again, or another round number like it."""
    if len(first.digits) != len(second.digits):
        return len(first.digits) > 2 and len(second.digits) > 2 and second.spoken
    if first.digits == second.digits or len(first.digits) > 2:
        return second.spoken or first.digits == second.digits
    return bool(first.room) and (first.digits[0] == second.digits[0] or bool(second.room))
