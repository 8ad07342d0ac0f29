"""Times of day, on the 24-hour clock."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from earmark.pipeline.hearing import Setting
from earmark.pipeline.values.corrections import attempts
from earmark.pipeline.values.fit import Reading, edge_fit
from earmark.pipeline.values.lexicon import Lexicon, table
from earmark.pipeline.values.numerals import Item, Numeral, grouped

_HALVES = frozenset({"am", "pm", "night"})
_SILENT = frozenset({":", ".", "o'clock", "hours", "minutes", "gmt", "sharp"})
LEXICON = Lexicon(
    {*_HALVES, *_SILENT, *"half quarter past morning afternoon evening midnight".split()},
    table(
        """am: a m, eight m; pm: p m, after noon; o'clock: o clock, oclock, a clock;
        12 pm: noon, midday, mid day; pm 12: twelve noon, 12 noon, twelve midday, 12 midday;
        12 am: midnight, mid night; am 12: twelve midnight, 12 midnight; night: tonight, to night;
        minutes: minute, min, mins; past: passed; quarter: a quarter"""
    ),
    table("past: pass, fast, pause, paused; half: hal, have"),
)
_PARTS_OF_DAY = {"morning": "am", "afternoon": "pm", "evening": "pm"}
_LINKS = {"past": 1, "after": 1, "to": -1, "till": -1, "til": -1, "before": -1, "of": -1}
_SHARES = {"half": Numeral("30"), "quarter": Numeral("15")}
# With no "a m" or "p m", people mostly mean waking hours. Model-written.
_AFTERNOON_ODDS = {6: 0.75, 7: 0.55, 8: 0.3, 9: 0.2, 10: 0.2, 11: 0.15}

Clock = tuple[int, int, bool, float]  # hour, minutes from it, whether on 24 hours, fit


def read_time(words: Sequence[str], setting: Setting) -> Iterator[Reading]:
    half: str | None = None
    clocks: list[Clock] = []
    for attempt in attempts([_PARTS_OF_DAY.get(word, word) for word in words]):
        said = next((word for word in attempt if word in _HALVES), None)
        half = said or half
        rest = [word for word in attempt if word not in _SILENT and word not in _HALVES]
        if not said or any(isinstance(item, Numeral) for item in grouped(rest)):
            clocks = list(_clocks(grouped(rest)))
    for hour, minutes, is_24_hour, fit in clocks:
        for hour_of_day, odds in _hours_of_day(hour, is_24_hour, half):
            hours, minute = divmod((hour_of_day * 60 + minutes) % (24 * 60), 60)
            yield Reading(f"{hours:02}:{minute:02}", fit * odds)


def _hours_of_day(hour: int, is_24_hour: bool, half: str | None) -> list[tuple[int, float]]:
    if hour > 12 or hour == 0 or (is_24_hour and not half):
        return [(hour, 0.01 if half == ("am" if hour > 12 else "pm") else 1)]
    hour %= 12
    if half:
        return [(hour + 12 * (half == "pm" or (half == "night" and hour > 4)), 1)]
    odds = _AFTERNOON_ODDS.get(hour, 0.85)
    return [(hour + 12, odds), (hour, 1 - odds)]


def _clocks(items: list[Item]) -> Iterator[Clock]:
    inside = [i for i, item in enumerate(items) if isinstance(item, Numeral) or item in _SHARES]
    if not inside:
        return
    start, end = inside[0], inside[-1] + 1
    fit = edge_fit([*items[:start], *items[end:]])
    fit *= 0.02 if "past" in items[:start] else 1  # the minutes were lost
    core = items[start:end]
    yield from _exact(core, fit)
    if len(core) > 1 and core[0] == core[1] and isinstance(core[0], Numeral):  # a stutter
        yield from _exact(core[1:], fit * 0.05)
    if len(core) > 2 and all(isinstance(item, Numeral) for item in core):
        yield from _exact([item for item, _ in groupby(core)], fit * 0.05)


def _exact(items: list[Item], fit: float) -> Iterator[Clock]:
    match items:
        case ["half", Numeral(value=hour)] if hour <= 12:
            yield hour, 30, False, fit
        case [share, str(link), Numeral(value=hour)] if link in _LINKS and hour <= 24:
            count = _SHARES.get(share) if isinstance(share, str) else share
            if count and 0 < count.value < 60:
                # "two to four" is far more often a range.
                is_usual = count.value % 5 == 0 or _LINKS[link] > 0
                yield hour, count.value * _LINKS[link], False, fit * (1 if is_usual else 0.02)
        case _:
            groups = [item.digits for item in items if isinstance(item, Numeral)]
            if len(groups) == len(items):
                yield from _digital(groups, fit)


def _digital(groups: list[str], fit: float) -> Iterator[Clock]:
    if len(groups) == 3 and len(groups[1]) == 2 and groups[2] == "00":  # seconds
        groups = groups[:2]
    digits = "".join(groups)
    if len(digits) > 4 or (len(groups) == 2 and len(groups[1]) == 1 and groups[0] != "0"):
        return
    hour, minutes = (digits[:-2], int(digits[-2:])) if len(digits) > 2 else (digits, 0)
    if len(groups) > 1 and len(groups[0]) > len(hour):  # "twenty two four" is not 2:24
        return
    if int(hour) * 60 + minutes <= 24 * 60 and minutes < 60:
        # A sound-alike taken for a digit must not outweigh "ten to four".
        is_by_digit = len(groups) > 2 and "0" not in groups
        yield int(hour), minutes, hour[0] == "0", fit * (0.05 if is_by_digit else 1)
