"""Runs of digits as people read them out, misheard ones included."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import compress
from typing import NamedTuple

from earmark.pipeline.word_cache import cached_by_word

FILLERS = frozenset({"um", "umm", "uh", "uhh", "uhm", "er", "erm", "ah", "hmm", "mm"})
MONTHS = frozenset(
    "january february march april may june july august september october november december".split()
)
_UNITS = frozenset("zero nought naught one two three four five six seven eight nine".split())
_TENS = frozenset("twenty thirty forty fifty sixty seventy eighty ninety".split())
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split()
_DIGITS = dict.fromkeys([*_UNITS, "hundred", "thousand"], 1) | dict.fromkeys([*_TENS, *_TEENS], 2)
# Digits only in the company of others: what recognisers write for them, and repeat counts.
_SOUND_ALIKES = dict.fromkeys(
    "oh o won to too tree free for fore ate fourth fifth sixth eighth ninth double".split(), 1
) | {"triple": 2, "treble": 2}
# Beside a digit these are hardly ever anything else, unlike "to" and "for".
_RARELY_WORDS = frozenset({"oh", "o", "double", "triple", "treble"})
_JOINERS = FILLERS | set("and then dash hyphen slash space okay ok yes yeah yep mhm sorry".split())
_NOT_DIGIT = re.compile(r"\D")


class Run(NamedTuple):
    """Words `start` up to `end`, which begin and end with a digit or its sound-alike."""

    start: int
    end: int
    digits: int  # sound-alikes at the two ends left out
    possible_digits: int


@cached_by_word
def digit_count(word: str) -> int:
    return _DIGITS.get(word, 0) if word.isalpha() else len(_NOT_DIGIT.sub("", word))


@cached_by_word
def _possible_digits(word: str) -> int:
    return digit_count(word) or _SOUND_ALIKES.get(word, 0)


@cached_by_word
def _is_no_number(word: str) -> bool:
    return not (_possible_digits(word) or word in MONTHS)


def is_firm(word: str) -> bool:
    """Whether a word of a run is surely part of the number."""
    return word not in _SOUND_ALIKES or word in _RARELY_WORDS


def without_numbers(words: Sequence[str]) -> list[str]:
    """The words that can be no part of a number or of an expiry date."""
    return list(filter(_is_no_number, words))


def runs(words: Sequence[str], skipped: Container[int] = ()) -> Iterator[Run]:
    """The runs in order. A skipped word ends a run as any other word would."""
    members: list[int] = []
    for index in compress(range(len(words)), map(_possible_digits, words)):
        if index in skipped:
            continue
        gap = range(members[-1] + 1, index) if members else None
        if gap and any(place in skipped or words[place] not in _JOINERS for place in gap):
            yield _run(words, members)
            members = []
        members.append(index)
    if members:
        yield _run(words, members)


def _run(words: Sequence[str], members: list[int]) -> Run:
    start, counts, firm, has_digit = members[0], [], [], False
    for place, index in enumerate(members):
        word = words[index]
        # "twenty five" is two digits, not three.
        ends_a_ten = index > start and words[index - 1] in _TENS and word in _UNITS
        counts.append(0 if ends_a_ten else _possible_digits(word))
        if is_firm(word):
            firm.append(place)
            has_digit = has_digit or word not in _SOUND_ALIKES
    digits = sum(counts[firm[0] : firm[-1] + 1]) if has_digit else 0
    return Run(start, members[-1] + 1, digits, sum(counts))
