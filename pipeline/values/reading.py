"""One entity's value, weighed over every hypothesis in which it was heard."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from earmark.pipeline.hearing import Guess, Hearing, Setting
from earmark.pipeline.values import (
    amounts,
    codes,
    date_words,
    dates,
    emails,
    money,
    names,
    phones,
    relative_dates,
    times,
)
from earmark.pipeline.values.fit import GARBLED, Reading
from earmark.pipeline.values.letters import without_examples
from earmark.pipeline.values.lexicon import Lexicon

Key = tuple[str, str | None]  # value and unit


class Reader(NamedTuple):
    read: Callable[[Sequence[str], Setting], Iterable[Reading]]
    lexicon: Lexicon | None = None
    prepare: Callable[[Sequence[str]], Sequence[str]] = tuple


READERS = {
    "date": Reader(relative_dates.read_date, date_words.LEXICON),
    "date_of_birth": Reader(dates.read_birth_date, date_words.LEXICON),
    "time": Reader(times.read_time, times.LEXICON),
    "money": Reader(money.read_money, money.LEXICON),
    "percent": Reader(amounts.read_percent, amounts.LEXICON),
    "number": Reader(amounts.read_number, amounts.LEXICON),
    "phone_number": Reader(phones.read_phone, phones.LEXICON),
    "reference_number": Reader(
        codes.read_reference,
        codes.LEXICON,
        lambda words: codes.with_glued_letters(without_examples(words)),
    ),
    "email": Reader(emails.read_email, prepare=without_examples),
    "address": Reader(names.read_address),
    "organization": Reader(names.read_name),
    "location": Reader(names.read_name),
}
_AS_HEARD = Reader(names.read_as_heard)
# No built-in value is this long, and the limit bounds the work on one hearing.
_MOST_CHARACTERS = 400
_MOST_GUESSES = 5
_LEAST_PROBABILITY = 0.01
_LEAST_EXPLAINED = 0.15


def read_value(type: str, hearings: Sequence[Hearing], setting: Setting) -> list[Guess]:
    """The likeliest values first, or none if the words are too garbled.

    A value's weight is its fit to each hearing times that hearing's posterior. So a rival that
    makes no sense takes little from a value, and one that plainly says another takes its share.
    """
    reader = READERS.get(type, _AS_HEARD)
    posteriors: dict[tuple[str, ...], float] = defaultdict(float)
    for words, posterior in hearings:
        if posterior > 0:
            posteriors[tuple(words)] += posterior
    weights: dict[Key, float] = defaultdict(float)
    for words, posterior in posteriors.items():
        for key, fit in _fits(reader, words, setting).items():
            weights[key] += posterior * fit
    explained = sum(weights.values())
    total = explained + GARBLED * sum(posteriors.values())
    if explained <= total * _LEAST_EXPLAINED:
        return []
    ranked = sorted(weights.items(), key=lambda weighed: -weighed[1])[:_MOST_GUESSES]
    return [
        Guess(value, weight / total, unit)
        for (value, unit), weight in ranked
        if weight >= total * _LEAST_PROBABILITY
    ]


def _fits(reader: Reader, words: Sequence[str], setting: Setting) -> dict[Key, float]:
    fits: dict[Key, float] = {}
    if reader is not _AS_HEARD and sum(map(len, words)) + len(words) > _MOST_CHARACTERS:
        return fits
    words = reader.prepare(words)
    for said, odds in reader.lexicon.variants(words) if reader.lexicon else [(words, 1.0)]:
        for value, fit, unit in reader.read(said, setting):
            if fit * odds > fits.get((value, unit), 0):
                fits[value, unit] = fit * odds
    return fits
