"""Organisations, places and street addresses in written form, and other types as heard."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, groupby

from earmark.pipeline.digits import FILLERS
from earmark.pipeline.hearing import Setting
from earmark.pipeline.values.corrections import attempts
from earmark.pipeline.values.fit import Reading
from earmark.pipeline.values.numerals import ORDINALS, Item, Numeral, grouped, is_number_word

# Model-written.
_MINOR_WORDS = frozenset("of the and on upon in at for de".split())
_INITIALISMS = frozenset(
    """us usa uk eu uae la nyc ibm ups usps aig aol amd aa rac aaa irs fbi fda sec ge hp ee edf
    ikea nasa nato usaa dvla po ne se""".split()
)
_ABBREVIATIONS = frozenset("st rd dr ln ct pl sq mt ft blvd hwy pkwy ltd mr mrs".split())
_OPENERS = frozenset("at in from to with of for and is it's its i'm the near was on".split())
_CLOSERS = _MINOR_WORDS | frozenset("is to please thanks but so i that".split())
_SURE_CORRECTIONS = frozenset({"sorry", "actually", "mean"})
# Nothing here checks a name's spelling.
_UNCHECKED = 0.25


def read_as_heard(words: Sequence[str], setting: Setting) -> Iterator[Reading]:
    if said := [word for word in words if word not in FILLERS]:
        yield Reading(" ".join(said), 1)


def read_name(words: Sequence[str], setting: Setting) -> Iterator[Reading]:
    # "No", "make" and "wait" are also words in names.
    is_corrected = not _SURE_CORRECTIONS.isdisjoint(words) or "no" in words[1:-1]
    if said := _trimmed(attempts(words)[-1] if is_corrected else words):
        yield Reading(_titled(said), _UNCHECKED)


def read_address(words: Sequence[str], setting: Setting) -> Iterator[Reading]:
    house: list[str] = []
    street: list[str] = []
    for attempt in attempts(words):
        said = _with_figures(_trimmed(attempt))
        said = said[said[:1] == ["number"] :]
        cut = 1 if said and re.fullmatch(r"[0-9]+[a-z]?", said[0]) else 0
        house, street = said[:cut] or house, said[cut:] or street
    if street:
        yield Reading(_titled(house + street), _UNCHECKED)


def _trimmed(words: Sequence[str]) -> list[str]:
    said = _without_false_start(words)
    said = list(dropwhile(_OPENERS.__contains__, said))
    while said and said[-1] in _CLOSERS:
        said.pop()
    return said


def _without_false_start(words: Sequence[str]) -> list[str]:
    """ "Bank of, uh, Bank of America"."""
    runs = [list(run) for is_filler, run in groupby(words, FILLERS.__contains__) if not is_filler]
    if len(runs) > 1 and " ".join(runs[1]).startswith(" ".join(runs[0])):
        del runs[0]
    return [word for run in runs for word in run]


def _with_figures(words: list[str]) -> list[str]:
    """ "Two twenty one b" as "221b", and "forty second" as "42nd"."""
    spoken = [
        "zero" if word in ("oh", "o") and index and is_number_word(words[index - 1]) else word
        for index, word in enumerate(words)
    ]
    said: list[str] = []
    last: Item = ""
    for item in grouped(spoken):
        follows_number = isinstance(last, Numeral) and not last.ordinal
        if isinstance(item, Numeral) and item.ordinal:
            said.append(_ordinal(item))
        elif isinstance(item, Numeral):
            said.append(said.pop() + item.digits if follows_number and item.spoken else item.digits)
        else:
            said.append(said.pop() + item if follows_number and item in set("abcd") else item)
        last = item
    return said


def _ordinal(number: Numeral) -> str:
    if number.spoken and number.value < 10:
        return list(ORDINALS)[number.value - 1]
    return with_ordinal_suffix(number.digits)


def with_ordinal_suffix(digits: str) -> str:
    suffixes = {} if digits[-2:-1] == "1" else {"1": "st", "2": "nd", "3": "rd"}
    return digits + suffixes.get(digits[-1], "th")


def _titled(words: list[str]) -> str:
    written: list[str] = []
    for is_spelt, run in groupby(words, lambda word: len(word) == 1 and not word.isdigit()):
        cased = list(map(str.upper if is_spelt else _cased, run))
        written += ["".join(cased)] if is_spelt else cased
    name = re.sub(r"\b([A-Z]{1,2}) (?:and|&) ([A-Z])\b", r"\1&\2", " ".join(written))
    return name[0].upper() + name[1:]


def _cased(word: str) -> str:
    if word in _MINOR_WORDS or re.fullmatch(r"[0-9]+(st|nd|rd|th)", word):
        return word
    letters = word.replace(".", "")
    has_no_vowel = word.isascii() and set(word).isdisjoint("aeiouy") and word not in _ABBREVIATIONS
    is_code = len(word) <= 4 and any(map(str.isdigit, word))
    if letters in _INITIALISMS or has_no_vowel or is_code:
        return letters.upper()
    return re.sub(r"^(Mc|[OD]')(\w)", lambda m: m[1] + m[2].upper(), word.capitalize())
