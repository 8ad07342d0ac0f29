"""Where the day, month and year may lie in a run of words.

That depends only on the words' shape, such as "ordinal, of, month, four digits". Few shapes
occur, so each is searched once.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, product
from math import prod
from typing import Literal, NamedTuple

from earmark.pipeline.values.fit import STRAY_NUMBER

# "century" is a 19 or a 20 on its own.
Kind = Literal["figure", "spoken", "century", "ordinal", "month", "of", "common", "unknown"]
Part = tuple[Kind, int]  # and its count of digits; a month's name has two


class Layout(NamedTuple):
    """Slices of all the parts' digits, run together. An absent field's is empty."""

    fit: float
    day: slice
    month: slice
    year: slice


_WIDTHS = {"d": (1, 2), "m": (1, 2), "y": (2, 4)}
_ORDERS = ("dmy", "mdy", "ymd", "dm", "md", "my", "d", "m", "y")
_AT_EDGE = {"of": 0.8, "common": 0.8, "unknown": 0.3, "month": 0.003}
_INSIDE = {"of": 1.0, "common": 0.3, "unknown": 0.1, "month": 0.008, "ordinal": 0.02}
_OTHER_ORDER = 0.03
_LEAST_FIT = 3e-4


@lru_cache(maxsize=2048)
def layouts(shape: tuple[Part, ...], month_first: bool) -> list[Layout]:
    """Best first."""
    starts = [0, *accumulate(width for _, width in shape)]
    found = []
    for kept, kept_fit in _selections(shape):
        owners = [index for index in kept for _ in range(shape[index][1])]
        places = [place for index in kept for place in range(starts[index], starts[index + 1])]
        for order, widths in _plans(len(places)):
            fit, slices, parts = kept_fit, {}, {}
            for field, end, width in zip(order, accumulate(widths), widths, strict=True):
                first, last = places[end - width], places[end - 1]
                parts[field] = range(owners[end - width], owners[end - 1] + 1)
                slices[field] = slice(first, last + 1)
                cuts = (first not in starts, last + 1 not in starts)
                fit *= last - first < width and _field_fit(field, shape, parts[field], cuts, width)
            fit *= _order_fit(order, widths, shape, parts, month_first)
            if len(order) == 1 or order == "my":  # an unknown word may be the missing field
                fit *= 0.2 ** shape.count(("unknown", 0))
            if fit >= _LEAST_FIT:
                found.append(Layout(fit, *(slices.get(field, slice(0)) for field in "dmy")))
    return sorted(found, key=lambda layout: -layout.fit)


@lru_cache(maxsize=64)
def _plans(digits: int) -> list[tuple[str, tuple[int, ...]]]:
    """The orders and widths of fields that take up so many digits."""
    return [
        (order, widths)
        for order in _ORDERS
        for widths in product(*(_WIDTHS[field] for field in order))
        if sum(widths) == digits
    ]


def _selections(shape: tuple[Part, ...]) -> Iterator[tuple[list[int], float]]:
    """Runs of the parts with digits, less at most one, and the fit of all that is left out."""
    numbers = [index for index, (_, width) in enumerate(shape) if width]
    for start in range(len(numbers)):
        for end in range(start + 1, len(numbers) + 1):
            run = numbers[start:end]
            edges = _lead_fit(shape[: run[0]], shape[run[0] :]) * prod(
                _AT_EDGE.get(kind, STRAY_NUMBER / 3) for kind, _ in shape[run[-1] + 1 :]
            )
            for skipped in [None, *run[1:-1]] if edges >= _LEAST_FIT else []:
                kept = [index for index in run if index != skipped]
                inside = (shape[i][0] for i in range(run[0], run[-1]) if i not in kept)
                fit = edges * prod(_INSIDE.get(kind, STRAY_NUMBER) for kind in inside)
                if fit >= _LEAST_FIT:
                    yield kept, fit


def _lead_fit(lead: tuple[Part, ...], rest: tuple[Part, ...]) -> float:
    kinds = [kind for kind, width in lead if width]
    fit = prod(_AT_EDGE[kind] for kind, width in lead if not width)
    again = [kind for kind, width in rest if width]
    # A false start has the form of what follows: "the fifth of, the sixth of May".
    if (
        kinds == again[: len(kinds)]
        and {"month", "ordinal"} & set(kinds)
        and ("month" in again or len(again) > 2)
    ):
        return fit * 0.1
    return fit * prod(_AT_EDGE.get(kind, STRAY_NUMBER) for kind in kinds)


def _field_fit(
    field: str, shape: tuple[Part, ...], parts: range, cuts: tuple[bool, bool], width: int
) -> float:
    """`cuts` says whether the field starts, and whether it ends, in the middle of a part."""
    kinds = [shape[index][0] for index in parts]
    if "month" in kinds:
        return float(field == "m" and len(kinds) == 1 and not any(cuts))
    if "ordinal" in kinds[:-1] or (cuts[1] and kinds[-1] == "ordinal") or "of" in kinds:
        return 0
    fit = 1.0
    for is_cut, kind in zip(cuts, (kinds[0], kinds[-1]), strict=True):
        if is_cut:  # "1012 1965" is usual, but words and odd lengths seldom split
            fit *= (0.8 if width > 1 else 0.5) if kind == "figure" else 0.05
    sizes = [shape[index][1] for index in parts]
    if 0 in sizes:
        fit *= 0.1
    if len(sizes) > 1 and sizes != [2, 2]:
        fit *= 0.5 if set(sizes) == {1} or sizes == [2, 1, 1] else 0.15
    if field == "y" and kinds[-1] == "ordinal":  # "nineteen eighty sixth"
        fit *= 0.3 if width == 4 else 0.01
    return fit * (0.5 if field == "y" and width == 2 else 1)


def _order_fit(
    order: str,
    widths: tuple[int, ...],
    shape: tuple[Part, ...],
    parts: dict[str, range],
    month_first: bool,
) -> float:
    kinds = {field: shape[span[-1]][0] for field, span in parts.items()}
    short_year = "y" in order and widths[order.index("y")] == 2
    if order == "d":
        return 1 if kinds["d"] == "ordinal" else 0
    if order == "y":
        return 0 if short_year else 1
    if order == "ymd":
        return 0 if short_year else 0.3
    is_one_part = "d" in order and "y" in order and parts["d"][-1] == parts["y"][0]
    if is_one_part and shape[parts["y"][0]][1] == 4:  # "March 1946" has no day
        return 0
    if kinds["m"] == "month":
        # "March 26" is a day, and "March twenty twenty six" a year.
        is_year = (order == "my" or (order == "mdy" and kinds["d"] == "century")) and short_year
        return (0.05 if order == "my" else 0.015) if is_year else 1
    if order in ("m", "my"):
        return 0.1 if order == "my" and not short_year else 0
    if (
        len(order) == 3
        and kinds["d"] != "ordinal"
        and widths[:2] == (1, 1)
        and parts["d"] == parts["m"]
    ):
        return 0.05  # "16 1911" has more likely lost its month than means 1 June
    says_of = order[0] == "d" and shape[parts["d"][-1] + 1 :][:1] == (("of", 0),)
    day_first = says_of or not month_first
    return (1 if (order[0] == "d") == day_first else _OTHER_ORDER) * (1 if "y" in order else 0.2)
