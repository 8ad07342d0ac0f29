"""Phone numbers: the digits as spoken. Their count decides between ways to read them."""

from collections.abc import Iterator, Sequence

import phonenumbers
from phonenumbers import PhoneNumber, ValidationResult

from earmark.pipeline.hearing import Setting
from earmark.pipeline.values.codes import SEPARATORS, spellings
from earmark.pipeline.values.fit import Reading
from earmark.pipeline.values.lexicon import Lexicon, table
from earmark.pipeline.values.numerals import is_number_word
from earmark.pipeline.values.regions import region

LEXICON = Lexicon(
    {*SEPARATORS, "extension"},
    table("+: plus; double zero: double a; and: area code; extension: ext, x"),
    sound_alike_fit=0.7,
)
_SHORTEST, _LONGEST = 3, 17
_LENGTH_FITS = {ValidationResult.IS_POSSIBLE_LOCAL_ONLY: 0.2, ValidationResult.TOO_SHORT: 0.02}


def read_phone(words: Sequence[str], setting: Setting) -> Iterator[Reading]:
    words = words[: words.index("extension")] if "extension" in words else words
    first = next((index for index, word in enumerate(words) if is_number_word(word)), 0)
    plus = "+" if "+" in words[:first] else ""
    for digits, fit in spellings([word for word in words if word != "+"], letters=False):
        if _SHORTEST <= len(digits) <= _LONGEST:
            yield Reading(plus + digits, fit * length_fit(plus + digits, setting.locale))


def parsed(value: str, locale: str) -> PhoneNumber | None:
    try:
        return phonenumbers.parse(value, region(locale))
    except phonenumbers.NumberParseException:
        return None


def length_fit(value: str, locale: str) -> float:
    """1 for a whole number, less for a local one or a part, and least for too many digits."""
    number = parsed(value, locale)
    if number is None:
        return 0.2 if 7 <= len(value) <= 13 else 0.02
    verdict = phonenumbers.is_possible_number_with_reason(number)
    if verdict != ValidationResult.IS_POSSIBLE:
        return _LENGTH_FITS.get(verdict, 0.01)
    # Many countries have a few short numbers. Unless this is one, it should have the usual length.
    home = phonenumbers.region_code_for_country_code(number.country_code or 0)
    usual = phonenumbers.example_number_for_type(home, phonenumbers.PhoneNumberType.MOBILE)
    is_usual = usual and len(str(usual.national_number)) == len(str(number.national_number))
    return 1 if is_usual or phonenumbers.is_valid_number(number) else 0.03
