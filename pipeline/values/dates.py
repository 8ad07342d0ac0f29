"""Calendar dates and dates of birth. A part that was not said is left out, never invented."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from earmark.pipeline.hearing import Setting
from earmark.pipeline.values.corrections import attempts
from earmark.pipeline.values.date_layouts import Kind, Part, layouts
from earmark.pipeline.values.date_words import MONTH_NAMES, MONTH_NUMBERS, WEEKDAYS
from earmark.pipeline.values.fit import COMMON_WORDS, Reading
from earmark.pipeline.values.names import with_ordinal_suffix
from earmark.pipeline.values.numerals import Item, grouped, groupings, numeral
from earmark.pipeline.values.regions import month_comes_first

_SILENT = frozenset({"the", "/", ".", ":", "slash", "dash", "dot", "stroke", *WEEKDAYS})
_VALUE = re.compile(r"([0-9]{4}|-)(?:-([0-9]{2}|)(?:-([0-9]{2}))?)?")
_MOST_PARTS = 12
_OLDEST = 125
# Where two-digit years turn over when the time of the call is unknown.
_PIVOT_YEAR = 2030
# By the count of missing fields: people give the whole of a birth date.
_PARTIAL_BIRTH_DATE = (1, 0.04, 0.01)
# A turn that is cut short leaves "nineteen eighty" of 1984.
_ROUND_BIRTH_YEAR = 0.17
_EXTRA_DIGIT = 0.02


class Fields(NamedTuple):
    """Zero where a field is unknown."""

    year: int = 0
    month: int = 0
    day: int = 0

    @classmethod
    def parse(cls, value: str) -> Fields:
        parts = _VALUE.fullmatch(value)
        return cls(*(int(part.strip("-") or 0) for part in parts.groups(""))) if parts else cls()

    def over(self, earlier: Fields) -> Fields:
        return Fields(*(new or old for new, old in zip(self, earlier, strict=True)))

    def words(self) -> list[str]:
        day = self.day and with_ordinal_suffix(str(self.day))
        return [*MONTH_NAMES[self.month - 1 : self.month], *(str(n) for n in (day, self.year) if n)]

    def value(self) -> str | None:
        """None if there is no such date."""
        year, month, day = self
        try:
            date(year or 2000, month or 1, day or 1)
        except ValueError:
            return None
        if not month:
            return None if bool(year) == bool(day) else f"{year:04}" if year else f"---{day:02}"
        return f"{year or '-'}-{month:02}-{day:02}" if day else f"{year or '-'}-{month:02}"


def read_birth_date(words: Sequence[str], setting: Setting) -> Iterator[Reading]:
    odds = 0.03 if _ends_in_sound_alike(words) else 1
    for fields, fit in calendar_dates(words, setting, is_birth=True):
        if value := fields.value():
            fit *= _ROUND_BIRTH_YEAR if fields.year and fields.year % 10 == 0 else 1
            yield Reading(value, fit * odds * _PARTIAL_BIRTH_DATE[fields.count(0)])


def _ends_in_sound_alike(words: Sequence[str]) -> bool:
    """In a birth date, "1980 to" is hardly ever 1980 and a stray word."""
    year = numeral(words[-2]) if len(words) > 1 and words[-1] in ("to", "too", "for") else None
    return bool(year and year.room)


def calendar_dates(
    words: Sequence[str], setting: Setting, is_birth: bool
) -> list[tuple[Fields, float]]:
    """The last attempt's dates, each with what it lacks taken from the attempts before."""
    earlier = Fields()
    found: list[tuple[Fields, float]] = []
    for attempt in attempts(words):
        if found:
            earlier = max(found, key=lambda dated: dated[1])[0]
        found = list(_dates(attempt, setting, is_birth))
        if any(earlier):
            if sum(word not in COMMON_WORDS for word in grouped(attempt)) == 1:
                found += _lone_number(attempt, earlier, setting, is_birth)
            found = [(fields.over(earlier), fit) for fields, fit in found]
    return found


def _lone_number(
    words: list[str], earlier: Fields, setting: Setting, is_birth: bool
) -> Iterator[tuple[Fields, float]]:
    """ "March ninth no ten" corrects the day, and "nineteen eighty no eighty one" the year."""
    for fields, fit in _dates(["january", *words], setting, is_birth):
        if fields.day and not fields.year:
            yield Fields(day=fields.day), fit * (0.3 if earlier.year else 1)
        elif earlier.year and not fields.day:
            yield Fields(year=fields.year), min(1, fit * 30)


def _dates(words: list[str], setting: Setting, is_birth: bool) -> Iterator[tuple[Fields, float]]:
    month_first = month_comes_first(setting.locale)
    today = setting.now.timetuple()[:3] if setting.now else None
    best = 0.0
    for items, grouping_fit in groupings(
        [w for w in words if w not in _SILENT], split_figures=True
    ):
        for digits, shape, spelling_fit in _spellings(items):
            for layout_fit, *slices in layouts(shape, month_first):
                fit = layout_fit * grouping_fit * spelling_fit
                if fit < best * 0.005:
                    break
                day, month, year = digits[slices[0]], digits[slices[1]], digits[slices[2]]
                for fields, odds in _checked(day, month, year, today, is_birth):
                    if all(fields):
                        best = max(best, fit * odds)
                    yield fields, fit * odds


def _spellings(items: list[Item]) -> Iterator[tuple[str, tuple[Part, ...], float]]:
    """The digits and their shape; also less a digit that was written twice, as in "19344"."""
    if not 0 < len(items) <= _MOST_PARTS:
        return
    groups, shape = zip(*map(_part, items), strict=True)
    yield "".join(groups), shape, 1.0
    for index, group in enumerate(groups):
        if len(group) in (5, 9):
            doubled = (i for i in range(1, len(group)) if group[i] in (group[i - 1], "0"))
            for mended in {group[:i] + group[i + 1 :] for i in doubled}:
                digits = "".join((*groups[:index], mended, *groups[index + 1 :]))
                part: Part = ("figure", len(mended))
                yield digits, (*shape[:index], part, *shape[index + 1 :]), _EXTRA_DIGIT


@lru_cache(maxsize=4096)
def _part(item: Item) -> tuple[str, Part]:
    kind: Kind
    if not isinstance(item, str):
        kind = "ordinal" if item.ordinal else "spoken" if item.spoken else "figure"
        kind = "century" if item.digits in ("19", "20") and not item.ordinal else kind
        return item.digits, (kind, len(item.digits))
    if item in MONTH_NUMBERS:
        return f"{MONTH_NUMBERS[item]:02}", ("month", 2)
    kind = "of" if item == "of" else "common" if item in COMMON_WORDS else "unknown"
    return "", (kind, 0)


def _checked(
    day: str, month: str, year: str, today: tuple[int, ...] | None, is_birth: bool
) -> Iterator[tuple[Fields, float]]:
    if (day and not "01" <= day.zfill(2) <= "31") or (month and not "01" <= month.zfill(2) <= "12"):
        return
    this_year = today[0] if today else _PIVOT_YEAR
    years = [(int(year or 0), 1.0)]
    if len(year) == 2:
        latest = this_year if is_birth else this_year + 20
        recent = latest - (latest - int(year)) % 100
        years = [(recent, 1.0), (recent - 100, 0.1)] if is_birth else [(recent, 1.0)]
    for number, odds in years:
        fields = Fields(number, int(month or 0), int(day or 0))
        if not year:
            yield fields, odds
        elif is_birth:
            if this_year - _OLDEST - 5 * (not today) <= number and fields <= (today or (2099,)):
                yield fields, odds * (0.1 if len(year) == 2 and number < this_year - 105 else 1)
        elif 1000 <= number < 2200:
            yield fields, odds * (1 if 1900 <= number < 2100 else 0.02)
