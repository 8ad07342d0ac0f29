"""Seeded: any value reads back as itself however it is spoken, and junk never raises."""

import random
import string
from datetime import date, datetime, timedelta

import pytest
from helpers import event
from num2words import num2words

from earmark.pipeline.hearing import Hearing, Setting
from earmark.pipeline.values import continued, is_complete, read_value, written
from earmark.pipeline.values.reading import READERS
from earmark.schemas.words import split_words

NOW = datetime(2026, 3, 4)
EXAMPLES = {"A": "alpha", "B": "bravo", "K": "kilo", "M": "mike", "R": "romeo", "Z": "zulu"}


def cardinal(rng, number):
    words = num2words(number)
    return rng.choice([words, words.replace(" and ", " "), str(number), f"{number:,}"])


def digits_aloud(rng, digits):
    said = []
    while digits:
        ways = [(1, num2words(digits[0]) if digits[0] != "0" else rng.choice(["oh", "zero"]))]
        if len(digits) > 1 and digits[0] == digits[1]:
            ways.append((2, f"double {ways[0][1]}"))
        if len(digits) > 2 and len(set(digits[:3])) == 1:
            ways.append((3, f"triple {ways[0][1]}"))
        # "twenty, one" cannot be told from "twenty one".
        if len(digits) > 1 and "0" not in digits[:2]:
            ways.append((2, num2words(digits[:2])))
        ways.append((3, digits[:3]))
        length, words = rng.choice(ways)
        said.append(words)
        digits = digits[length:]
    return " ".join(said)


def spoken_number(rng, locale):
    number = rng.randrange(10 ** rng.randint(1, 10))
    return str(number), cardinal(rng, number)


def spoken_percent(rng, locale):
    whole, part = rng.randrange(100), f"{rng.randrange(10)}{rng.randint(1, 9)}"
    aloud = f"{num2words(whole)} point {' '.join(map(num2words, part))} percent"
    return f"{whole}.{part}", rng.choice([aloud, f"{whole}.{part}%"])


def spoken_money(rng, locale):
    whole, part = rng.randint(1, 10 ** rng.randint(1, 6)), rng.randint(1, 99)
    sign, major, minor = ("$", "dollars", "cents") if locale == "en-US" else ("£", "pounds", "p")
    ways = [
        f"{sign}{whole:,}.{part:02}",
        f"{cardinal(rng, whole)} {major} and {cardinal(rng, part)} {minor}",
        f"{cardinal(rng, whole)} {major} {'oh ' * (part < 10)}{num2words(part)}",
    ]
    return f"{whole}.{part:02}", rng.choice(ways)


def spoken_date(rng, locale):
    day = date(1930, 1, 1) + timedelta(rng.randrange(95 * 365))
    year = rng.choice([str(day.year), num2words(day.year, to="year")])
    ordinal = num2words(day.day, to=rng.choice(["ordinal", "ordinal_num"]))
    first, second = (day.month, day.day) if locale == "en-US" else (day.day, day.month)
    ways = [
        f"the {ordinal} of {day:%B} {year}",
        f"{day:%B} {ordinal} {year}",
        f"{day:%b} {cardinal(rng, day.day)} {year}",
        f"{ordinal} of the {num2words(day.month, to='ordinal')} {year}",
        f"{cardinal(rng, first)} {cardinal(rng, second)} {year}",
        f"{first}/{second}/{day.year}",
        f"{first:02}{second:02} {day.year}",
        day.isoformat(),
    ]
    return day.isoformat(), rng.choice(ways)


def spoken_time(rng, locale):
    hour, minute = rng.randrange(24), rng.randrange(60)
    half = rng.choice(["a m", "AM", "in the morning"] if hour < 12 else ["p.m.", "pm"])
    clock = hour % 12 or 12
    minutes = f"{'oh ' * (minute < 10)}{num2words(minute)}" if minute else "o'clock"
    ways = [f"{clock}:{minute:02} {half}", f"{num2words(clock)} {minutes} {half}"]
    if 0 < minute < 30:
        ways.append(f"{num2words(minute)} past {num2words(clock)} {half}")
    if minute > 30 and minute % 5 == 0 and clock != 11:
        ways.append(f"{num2words(60 - minute)} to {num2words(clock % 12 + 1)} {half}")
    return f"{hour:02}:{minute:02}", rng.choice(ways)


def spoken_phone(rng, locale):
    digits = ("415" if locale == "en-US" else "0770") + "".join(rng.choices(string.digits, k=7))
    return digits, digits_aloud(rng, digits)


def spoken_reference(rng, locale):
    letters = rng.choices(list(EXAMPLES), k=rng.randrange(4))
    digits = "".join(rng.choices(string.digits, k=rng.randint(4, 8)))
    forms = ["{0}", "{1}", "{0} for {1}", "{0} as in {1}"]
    spelt = [rng.choice(forms).format(letter, EXAMPLES[letter]) for letter in letters]
    return "".join(letters) + digits, " ".join([*spelt, digits_aloud(rng, digits)])


def spoken_email(rng, locale):
    name, number = "".join(rng.choices(string.ascii_lowercase, k=5)), rng.randint(1, 99)
    aloud = f"{' '.join(name)} dot lee {cardinal(rng, number)} at example dot com"
    return f"{name}.lee{number}@example.com", aloud


SPEAKERS = {
    "number": spoken_number,
    "percent": spoken_percent,
    "money": spoken_money,
    "date": spoken_date,
    "date_of_birth": spoken_date,
    "time": spoken_time,
    "phone_number": spoken_phone,
    "reference_number": spoken_reference,
    "email": spoken_email,
}


@pytest.mark.parametrize("locale", ["en-US", "en-GB"])
@pytest.mark.parametrize("kind", SPEAKERS)
def test_any_value_reads_back_as_itself(kind, locale):
    rng, setting = random.Random(kind + locale), Setting(locale, NOW)
    misread = []
    for _ in range(300):
        value, text = SPEAKERS[kind](rng, locale)
        words = split_words(text)
        if rng.random() < 0.3:
            words.insert(rng.choice([0, len(words)]), "um")
        found = read_value(kind, [Hearing(words, 1.0)], setting)
        if not found or found[0].value != value:
            misread.append((text, value, found[:1]))
    assert not misread


SENTENCES = {
    "money": "i was charged {} last time",
    "percent": "the rate went up to {} this time",
    "date_of_birth": "i was born on {}",
    "time": "can you come at {} please",
    "phone_number": "you can call me on {} thanks",
    "reference_number": "the order number is {}",
    "email": "my email is {} thanks",
}


@pytest.mark.parametrize("kind", SENTENCES)
def test_values_in_a_sentence_are_found_and_read(enricher, kind):
    """The tagger takes part here, so a miss or two is allowed."""
    rng, missed = random.Random(kind), []
    for number, locale in enumerate(["en-US", "en-GB"] * 20):
        value, text = SPEAKERS[kind](rng, locale)
        said = event(SENTENCES[kind].format(text), call=str(number), locale=locale)
        (answer,) = enricher.enrich([said])
        if [(entity.type, entity.value) for entity in answer.entities] != [(kind, value)]:
            missed.append(text)
    assert len(missed) <= 2


JUNK = """and a oh to for no not sorry um double triple hundred thousand trillion point half minus
    quarter past p m am dollars pounds cents $ £5 $1.5 % 0 00 7 20 31st 1999 1,2,3 5:55 1/2/3 +44
    1.2.3 999999999999999999999999999 one twenty ninth may february of the next last week month
    year ago in tomorrow friday at dot com x@y as mike ٣ ² ½ é 漢 _ o'clock extension""".split()


@pytest.mark.parametrize("kind", [*READERS, "plan"])
def test_junk_never_raises_and_probabilities_are_in_order(kind):
    rng = random.Random(kind)
    for _ in range(500):
        now = rng.choice([None, NOW, datetime.max, datetime.min])
        setting = Setting(rng.choice(["en-US", "en-GB", "en-ZZ", "en-001"]), now)
        hearings = [
            Hearing(rng.choices(JUNK, k=rng.choice([0, 1, 2, 3, 4, 6, 12])), rng.choice([0, 0.3]))
            for _ in range(rng.randrange(4))
        ]
        found = read_value(kind, hearings, setting)
        probabilities = [guess.probability for guess in found]
        assert probabilities == sorted(probabilities, reverse=True)
        assert sum(probabilities) <= 1
        assert len(found) <= 5
        for guess in found:
            written(kind, guess, setting)
            is_complete(kind, guess.value, setting)
            continued(kind, guess.value, guess.unit, rng.choices(JUNK, k=3), setting)


@pytest.mark.parametrize("kind", READERS)
@pytest.mark.parametrize("words", [["to"] * 100_000, ["9" * 100_000]], ids=["span", "word"])
def test_an_overlong_span_has_no_value(kind, words):
    assert read_value(kind, [Hearing(words, 1.0)], Setting("en-US", NOW)) == []
