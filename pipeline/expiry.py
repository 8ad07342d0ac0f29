"""Tells a day of the calendar from a card's expiry, which is a month and a year."""

import re
from collections.abc import Iterator, Sequence

from earmark.pipeline.digits import MONTHS, digit_count
from earmark.pipeline.hearing import Hearing, Setting
from earmark.pipeline.values import read_value
from earmark.pipeline.values.numerals import ORDINALS

# "September twenty nine" is heard as "September 29th", so a late day could be a year.
_FIRST_EXPIRY_YEAR = 24
_NTH = re.compile(r"\d(?:st|nd|rd|th)\b|first|second|third|(?<!mon)th\b|\b(?:1?\d)\b")
_LONGEST_DAY, _LONGEST_YEAR = 2, 4  # words


def plain_days(words: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Where each day stands with its month and any year, and with no other digits beside it."""
    for index, word in enumerate(words):
        if word in MONTHS:
            start, end = index, index + 1
            if index > 1 and words[index - 1] == "of" and _is_numeral(words[index - 2]):
                start = index - 2
                start -= start > 0 and words[start - 1] in ("twenty", "thirty")
            longest = min(end + _LONGEST_DAY + _LONGEST_YEAR, len(words))
            while end < longest and _is_numeral(words[end]):
                end += 1
            if is_plainly_a_day(words[start:end]):
                yield start, end


def _is_numeral(word: str) -> bool:
    return bool(digit_count(word)) or word in ORDINALS


def is_plainly_a_day(words: Sequence[str]) -> bool:
    """True for "april fourth" and "may 30th 1991", and false if any reading is an expiry."""
    if MONTHS.isdisjoint(words) or not _NTH.search(" ".join(words)):
        return False
    guesses = read_value("date", [Hearing(words, 1.0)], Setting("en-US", None))
    return bool(guesses) and all(_has_a_day(each.value) for each in guesses)


def _has_a_day(value: str) -> bool:
    if value.startswith("--"):
        return len(value) == len("--05-22") and int(value[-2:]) < _FIRST_EXPIRY_YEAR
    is_long_past = value[:4].isdecimal() and int(value[:4]) < 2000 + _FIRST_EXPIRY_YEAR
    return is_long_past or len(value) == len("1979-09-27")
