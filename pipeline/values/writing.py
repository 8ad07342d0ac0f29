"""Values as people write them, for an event's `display`."""

import re
from datetime import date
from decimal import Decimal

import phonenumbers
from phonenumbers import PhoneNumberFormat

from earmark.pipeline.hearing import Guess, Setting
from earmark.pipeline.values.date_words import MONTH_NAMES
from earmark.pipeline.values.dates import Fields
from earmark.pipeline.values.phones import length_fit, parsed
from earmark.pipeline.values.regions import local_currency, local_currency_name, month_comes_first

_AS_VALUE = frozenset(
    "person postcode email reference_number address organization location".split()
)
_SIGNS = {"GBP": "£", "EUR": "€", "INR": "₹", "JPY": "¥", "USD": "US$"}
# Below this, which half of the day was meant is a guess.
_SURE_OF_HALF = 0.85


def written(type: str, guess: Guess, setting: Setting) -> str | None:
    """The written form, or None where the spoken words read better."""
    if guess.match:
        return guess.value
    match type:
        case "money":
            return _money(guess, setting.locale)
        case "percent":
            return f"{guess.value}%"
        case "number":
            return f"{Decimal(guess.value):,f}" if abs(Decimal(guess.value)) > 9999 else guess.value
        case "time":
            hour, minute = guess.value.split(":")
            half = " am" if int(hour) < 12 else " pm"
            return f"{int(hour) % 12 or 12}:{minute}{half * (guess.probability >= _SURE_OF_HALF)}"
        case "date" | "date_of_birth":
            return _date(Fields.parse(guess.value), type == "date", setting)
        case "phone_number":
            return _phone(guess.value, setting.locale)
    return guess.value if type in _AS_VALUE else None


def _money(guess: Guess, locale: str) -> str:
    amount = Decimal(guess.value)
    minus, figure = "-" * (amount < 0), f"{amount.copy_abs():,f}"
    sign = _SIGNS.get(guess.unit or "")
    if guess.unit == (local_currency(locale) if local_currency_name(locale) == "dollar" else "USD"):
        sign = "$"
    return f"{minus}{sign}{figure}" if sign else f"{minus}{figure} {guess.unit or ''}".rstrip()


def _date(fields: Fields, may_be_relative: bool, setting: Setting) -> str | None:
    year, month, day = fields
    if not month:
        return None
    today = setting.now.toordinal() if may_be_relative and setting.now else None
    # "Yesterday" and "on Friday" read better than the dates that they stand for.
    if today and year and day and abs(today - date(*fields).toordinal()) <= 7:
        return None
    name = MONTH_NAMES[month - 1].capitalize()
    if month_comes_first(setting.locale):
        parts = [name, f"{day}," if day and year else day, year]
    else:
        parts = [day, name, year]
    return " ".join(str(part) for part in parts if part)


def _phone(value: str, locale: str) -> str:
    number = parsed(value, locale)
    if number is None or length_fit(value, locale) < 0.2:
        return value
    style = PhoneNumberFormat.INTERNATIONAL if value[0] == "+" else PhoneNumberFormat.NATIONAL
    spaced = phonenumbers.format_number(number, style)
    # Formatting may add or drop a prefix, but the display shows what was said.
    return spaced if re.sub(r"[^+0-9]", "", spaced) == value else value
