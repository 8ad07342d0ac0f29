"""Tells a day of the calendar from a card's expiry, which is a month and a year."""

import re
from collections.abc import Sequence

from earmark.pipeline.digits import MONTHS
from earmark.pipeline.hearing import Hearing, Setting
from earmark.pipeline.values import read_value

# "September twenty nine" is heard as "September 29th", so a late day could be a year.
_FIRST_EXPIRY_YEAR = 24
_NTH = re.compile(r"\d(?:st|nd|rd|th)\b|first|second|third|(?<!mon)th\b|\b(?:1?\d)\b")


def is_plainly_a_day(words: Sequence[str]) -> bool:
    """True for "april fourth" and "may 30th 1991", and false if any reading is an expiry."""
    if MONTHS.isdisjoint(words) or not _NTH.search(" ".join(words)):
        return False
    guesses = read_value("date", [Hearing(words, 1.0)], Setting("en-US", None))
    return bool(guesses) and all(_has_a_day(each.value) for each in guesses)


def _has_a_day(value: str) -> bool:
    if value.startswith("--"):
        return len(value) == len("--05-22") and int(value[-2:]) < _FIRST_EXPIRY_YEAR
    return len(value) == len("1979-09-27")
