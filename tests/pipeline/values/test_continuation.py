import pytest

from earmark.pipeline.hearing import Setting
from earmark.pipeline.values import continued, is_complete
from earmark.schemas.words import split_words

US = Setting("en-US", None)


@pytest.mark.parametrize(
    ("kind", "earlier", "text", "whole"),
    [
        ("money", "300", "and four dollars", "304"),
        ("money", "300", "um and forty two dollars and ten cents please", "342.10"),
        ("money", "300", "and $4", "304"),
        ("money", "42", "and ten cents", "42.10"),
        ("money", "300", "and ten cents", "300.10"),
        ("money", "2000", "five hundred dollars", "2500"),
        ("money", "15", "thousand dollars", "15000"),
        ("money", "300", "and two cables", None),
        ("money", "300", "five hundred dollars", None),
        ("money", "300", "no four hundred dollars", None),
        ("money", "42", "and four dollars", None),
        ("money", "42.10", "and five cents", None),
        ("money", "300", "thank you", None),
        ("money", "300", "and", None),
        ("number", "100", "and twelve", "112"),
        ("percent", "3", "point five percent", "3.5"),
        ("date_of_birth", "--03-12", "nineteen eighty", "1980-03-12"),
        ("date_of_birth", "--03-12", "eighty four", "1984-03-12"),
        ("date_of_birth", "---12", "of march 1984", "1984-03-12"),
        ("date", "--03", "the twelfth", "--03-12"),
        ("date", "--03-12", "april fifth 2026", None),
        ("date", "--03-12", "twenty dollars", None),
        ("date", "--02-29", "2025", None),
        ("date", "2026-03-12", "nineteen eighty", None),
        ("phone_number", "617", "five five five", "617555"),
        ("phone_number", "617555", "oh one four two thanks", "6175550142"),
        ("phone_number", "617", "617 555 0142", "6175550142"),
        ("phone_number", "617", "415 555 0126", None),
        ("phone_number", "617555", "oh one four two nine nine", None),
        ("phone_number", "617555", "one moment", None),
        ("phone_number", "617555", "oh", "6175550"),
        ("phone_number", "6175550142", "one", None),
        ("reference_number", "KT58", "two six b for bravo", "KT5826B"),
        ("reference_number", "AT", "five two six", "AT526"),
        ("reference_number", "KT58", "k t five eight", None),
        ("reference_number", "KT58", "i think so", None),
        ("reference_number", "KT58", "a moment please", None),
        ("reference_number", "45391488", "0343 6467", None),
        ("organization", "Acme", "limited", None),
    ],
)
def test_continuations(kind, earlier, text, whole):
    unit = "USD" if kind == "money" else None
    guess = continued(kind, earlier, unit, split_words(text), US)
    assert (guess and (guess.value, guess.unit)) == (whole and (whole, unit))


def test_the_currency_is_the_earlier_one_unless_another_is_named():
    assert continued("money", "200", "EUR", ["and", "six"], US).unit == "EUR"
    assert continued("money", "200", "USD", ["and", "six", "pounds"], US).unit == "GBP"


@pytest.mark.parametrize(
    ("kind", "value", "locale", "complete"),
    [
        ("phone_number", "07700900", "en-GB", False),
        ("phone_number", "07700900123", "en-GB", True),
        ("phone_number", "+447700900123", "en-US", True),
        ("money", "200", "en-US", False),
        ("money", "200.50", "en-US", True),
        ("date_of_birth", "--03-12", "en-US", False),
        ("date_of_birth", "1980-03-12", "en-US", True),
        ("email", "jo@example.com", "en-US", True),
    ],
)
def test_completeness(kind, value, locale, complete):
    assert is_complete(kind, value, Setting(locale, None)) is complete
