"""Dates in general, which may count from the day of the call: "a week on Friday"."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta

from earmark.pipeline.hearing import Setting
from earmark.pipeline.values.corrections import attempts
from earmark.pipeline.values.date_words import MONTH_NUMBERS, WEEKDAYS
from earmark.pipeline.values.dates import Fields, calendar_dates
from earmark.pipeline.values.fit import Reading, edge_fit
from earmark.pipeline.values.numerals import Item, Numeral, grouped, is_number_word

_NAMED_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
_STEPS = {"last": -1, "past": -1, "this": 0, "coming": 1, "next": 1}
_DAYS_IN = {"day": 1, "week": 7}
_MONTHS_IN = {"month": 1, "year": 12}
_CUES = frozenset({*_NAMED_DAYS, *WEEKDAYS, *_DAYS_IN, *_MONTHS_IN, "last", "next"})
_LINKS = frozenset({*_STEPS, "in", "ago", "from", "after", "before", "now", "back"})
# Stretches of time that no value's format can hold. The "s" is that of "the 1990s".
_PERIODS = frozenset({"quarter", "quarters", "q", "half", "century", "decade", "weekend", "s"})
_AHEAD = {-1: 0.07, 0: 0.6, 1: 0.93}  # by the sentence's tense
_SILENT = frozenset({"the", "of", "on", "time", "morning", "afternoon", "evening", "night"})


def read_date(words: Sequence[str], setting: Setting) -> Iterator[Reading]:
    last = attempts(words)[-1]
    if not _PERIODS.isdisjoint(last):
        return
    found = calendar_dates(words, setting, is_birth=False)
    if not _CUES.isdisjoint(last):
        today = setting.now.date() if setting.now else None
        # The calendar ends at the year 9999.
        with suppress(OverflowError):
            found = list(_with_cues(last, found, today, setting))
    for fields, fit in found:
        if value := fields.value():
            yield Reading(value, fit)


def _with_cues(
    words: list[str], stated: list[tuple[Fields, float]], today: date | None, setting: Setting
) -> Iterator[tuple[Fields, float]]:
    items = [item for item in grouped(words) if item not in _SILENT]
    names_date = any(word in MONTH_NUMBERS for word in words) or any(
        isinstance(item, Numeral) and item.ordinal for item in items
    )
    steps = [i for i, word in enumerate(words[:-1]) if word in _STEPS]
    step = next((i for i in steps if words[i + 1] in _MONTHS_IN | MONTH_NUMBERS), None)
    if step is not None:
        if today:
            yield from _stepped(words, step, today, setting)
    elif names_date or (
        _CUES.intersection(words) <= {*WEEKDAYS} and any(map(is_number_word, words))
    ):
        yield from stated if "week" not in words else ()  # "the first week of May"
    elif today:
        inside = [
            i for i, item in enumerate(items)
            if not isinstance(item, str) or item in _CUES or item in _LINKS
        ]  # fmt: skip
        for start, end in {(a, b + 1) for a in inside[:2] for b in inside[-2:]}:
            strays = [*items[:start], *items[end:]]
            fit = edge_fit(strays) * (1 if _CUES.isdisjoint(strays) else 0.01)
            fit *= 1 if {"next", "last", "this"}.isdisjoint(strays) else 0.01
            for fields, odds in _counted(items[start:end], today, setting.tense):
                yield fields, fit * odds


def _stepped(
    words: list[str], step: int, today: date, setting: Setting
) -> Iterator[tuple[Fields, float]]:
    """ "The fifth of next month", "last March"."""
    direction, period = _STEPS[words[step]], words[step + 1]
    if period in _MONTHS_IN:
        anchor = _months_from(today, direction, period)
    else:
        month = MONTH_NUMBERS[period]
        crosses_year = (month - today.month) * direction <= 0
        anchor = Fields(today.year + direction * crosses_year, month)
    rest = [*words[:step], *words[step + 2 :]]
    if period == "month" or period in MONTH_NUMBERS:
        rest.insert(step, "january")  # so that a bare number is read as a day
    stated = calendar_dates(rest, setting, is_birth=False)
    if not any(word in MONTH_NUMBERS or is_number_word(word) for word in rest):
        stated = [(Fields(), edge_fit(rest))]
    yield from ((anchor.over(fields), fit) for fields, fit in stated if not fields.year)


def _months_from(today: date, count: int, period: str) -> Fields:
    year, month = divmod(today.year * 12 + today.month - 1 + count * _MONTHS_IN[period], 12)
    if year < 1000:
        raise OverflowError
    return Fields(year, month + 1 if period == "month" else 0)


def _counted(items: list[Item], today: date, tense: int) -> Iterator[tuple[Fields, float]]:
    match items:
        case ["in", Numeral(value=count), str(unit)] | [
            Numeral(value=count), str(unit), "from", "now"
        ]:  # fmt: skip
            anchor: list[Item] = ["today"]
        case [Numeral(value=count), str(unit), "ago" | "back", *anchor]:
            count, anchor = -count, anchor or ["today"]
        case [Numeral(value=count), str(unit), "before", *anchor]:
            count = -count
        case [Numeral(value=count), str(unit), "from" | "after", *anchor]:
            pass
        case [Numeral(value=count), "week" as unit, *anchor]:
            pass
        case ["day" as unit, "after" | "before" as link, *anchor]:
            count = 1 if link == "after" else -1
        case [str() as day, "week"] if day in _CUES:  # "Friday week"
            count, unit, anchor = 1, "week", [day]
        case _:
            count, unit, anchor = 0, "day", items
    if unit in _MONTHS_IN and anchor == ["today"]:
        yield _months_from(today, count, unit), 1
    elif unit in _DAYS_IN:
        for days, odds in _days_to(anchor, today, count, tense):
            then = today + timedelta(days + count * _DAYS_IN[unit])
            yield Fields(then.year, then.month, then.day), odds


def _days_to(items: list[Item], today: date, count: int, tense: int) -> list[tuple[int, float]]:
    if len(items) == 1 and items[0] in _NAMED_DAYS:
        return [(_NAMED_DAYS[str(items[0])], 1)]
    weekdays = [WEEKDAYS.index(str(item)) for item in items if item in WEEKDAYS]
    if len(weekdays) != 1:
        return []
    this_week = weekdays[0] - today.weekday()
    ahead, behind = this_week % 7 or 7, -(-this_week % 7 or 7)
    match [item for item in items if item not in WEEKDAYS]:
        case [str(step), "week"] if step in _STEPS:
            return [(this_week + 7 * _STEPS[step], 1)]
        case ["next"]:  # people disagree when that day is still to come this week
            return [(ahead, 0.55), (ahead + 7, 0.45)] if this_week > 0 else [(ahead, 1)]
        case ["last"]:
            return [(behind, 0.7), (behind - 7, 0.3)] if this_week < 0 else [(behind, 1)]
        case ["this", "past"] | ["past"]:
            return [(behind, 1)]
        case ["this", "coming"] | ["coming"]:
            return [(ahead, 1)]
        case ["this"]:
            return [(this_week % 7, 0.85), (behind, 0.15)]
        case [] if count:
            return [(ahead if count > 0 else behind, 1)]
        case []:
            return [(ahead, _AHEAD[tense]), (behind, 1 - _AHEAD[tense])]
    return []
