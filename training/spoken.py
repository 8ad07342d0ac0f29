"""Written numbers as people say them."""

import re
from functools import cache

from num2words import num2words

from earmark.schemas.words import split_words
from earmark.training.examples import Transcript

_CURRENCIES = {"$": "dollars", "£": "pounds", "€": "euros"}
_SCALES = {"thousand", "million", "billion", "trillion"}
_AMOUNT = re.compile(r"([$£€]?)(\d[\d,]{0,13})(?:\.(\d+))?(%|st|nd|rd|th)?")
_CLOCK = re.compile(r"(\d\d?):(\d\d)([ap]m)?")


@cache
def cardinal(number: int) -> str:
    return " ".join(word for word in split_words(num2words(number)) if word != "and")


def ordinal(number: int) -> str:
    return " ".join(split_words(num2words(number, to="ordinal")))


def year(number: int) -> str:
    return " ".join(split_words(num2words(number, to="year")))


def digit_by_digit(digits: str) -> str:
    return " ".join(cardinal(int(digit)) for digit in digits)


def _say_amount(currency: str, whole: str, fraction: str | None, suffix: str | None) -> str:
    number = int(whole.replace(",", ""))
    if suffix and suffix != "%":
        return ordinal(number)
    if not (currency or fraction or suffix or "," in whole):
        if 1900 <= number <= 2099:
            return year(number)
        if whole[0] == "0" or len(whole) > 4:
            return digit_by_digit(whole)
    decimals = f" point {digit_by_digit(fraction)}" if fraction else ""
    return f"{cardinal(number)}{decimals} {'percent' if suffix else _CURRENCIES.get(currency, '')}"


@cache
def _say(word: str) -> tuple[str, ...]:
    if not word.isascii() and word[0] not in _CURRENCIES:
        return (word,)
    if amount := _AMOUNT.fullmatch(word):
        said = _say_amount(*amount.groups())
    elif clock := _CLOCK.fullmatch(word):
        minutes = int(clock[2])
        past = "" if not minutes else ("oh " if minutes < 10 else "") + cardinal(minutes)
        said = f"{cardinal(int(clock[1]))} {past} {clock[3] or ''}"
    else:
        said = re.sub(r"[0-9]{1,4}", lambda digits: f" {cardinal(int(digits[0]))} ", word)
    return tuple(split_words(said.replace("&", "and")))


def in_words(transcript: Transcript) -> Transcript:
    said = [list(_say(word)) for word in transcript.words]
    for index, word in enumerate(transcript.words[:-1]):
        # "$5 million" is said "five million dollars".
        if word[0] in _CURRENCIES and len(word) > 1 and transcript.words[index + 1] in _SCALES:
            said[index + 1].append(said[index].pop())
    return transcript.rewritten(said)
