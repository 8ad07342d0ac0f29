from datetime import datetime

import pytest

from earmark.pipeline.hearing import Guess, Setting
from earmark.pipeline.values import written


@pytest.mark.parametrize(
    ("kind", "guess", "locale", "display"),
    [
        ("money", Guess("14", 1, "USD"), "en-US", "$14"),
        ("money", Guess("1206.10", 1, "GBP"), "en-GB", "£1,206.10"),
        ("money", Guess("-5", 1, "AUD"), "en-AU", "-$5"),
        ("money", Guess("5", 1, "USD"), "en-AU", "US$5"),
        ("money", Guess("5", 1, "CHF"), "en-US", "5 CHF"),
        ("percent", Guess("15", 1), "en-US", "15%"),
        ("number", Guess("25000", 1), "en-US", "25,000"),
        ("time", Guess("14:30", 1), "en-US", "2:30 pm"),
        ("time", Guess("00:05", 1), "en-US", "12:05 am"),
        ("time", Guess("14:30", 0.6), "en-US", "2:30"),
        ("date_of_birth", Guess("1979-09-27", 1), "en-US", "September 27, 1979"),
        ("date_of_birth", Guess("1979-09-27", 1), "en-GB", "27 September 1979"),
        ("date", Guess("--05-22", 1), "en-US", "May 22"),
        ("date", Guess("2026-05", 1), "en-US", "May 2026"),
        ("date", Guess("2026-03-03", 1), "en-US", None),
        ("date", Guess("---15", 1), "en-US", None),
        ("phone_number", Guess("4155550126", 1), "en-US", "(415) 555-0126"),
        ("phone_number", Guess("07700900123", 1), "en-GB", "07700 900123"),
        ("phone_number", Guess("7700900123", 1), "en-GB", "7700900123"),
        ("reference_number", Guess("KT5826", 1), "en-US", "KT5826"),
        ("plan", Guess("family unlimited", 1), "en-US", None),
    ],
)
def test_written_forms(kind, guess, locale, display):
    assert written(kind, guess, Setting(locale, datetime(2026, 3, 4))) == display
