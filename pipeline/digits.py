"""Runs of digits as people read them out, misheard ones included."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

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
_NUMBER_WORDS = frozenset({*_DIGITS, *_SOUND_ALIKES})
_FIGURE, _NOT_DIGIT = re.compile(r"\d"), re.compile(r"\D")


class Run(NamedTuple):
    """Words `start` up to `end`, which begin and end with a digit or its sound-alike."""

    start: int
    end: int
    digits: int  # sound-alikes at the two ends left out
    possible_digits: int


def digit_count(word: str) -> int:
    return _DIGITS.get(word, 0) if word.isalpha() else len(_NOT_DIGIT.sub("", word))


def without_numbers(words: Sequence[str]) -> list[str]:
    """The words that can be no part of a number or of an expiry date."""
    return [w for w in words if not (digit_count(w) or w in _SOUND_ALIKES or w in MONTHS)]


def runs(words: Sequence[str], skipped: Container[int] = ()) -> Iterator[Run]:
    """The runs in order. A skipped word ends a run as any other word would."""
    if _NUMBER_WORDS.isdisjoint(words) and not _FIGURE.search("".join(words)):
        return
    members: list[int] = []
    for index, word in enumerate([*words, ""]):
        if index not in skipped and (digit_count(word) or word in _SOUND_ALIKES):
            members.append(index)
        elif members and (index in skipped or word not in _JOINERS):
            yield _run(words, members)
            members = []


def _run(words: Sequence[str], members: list[int]) -> Run:
    counts = [
        # "twenty five" is two digits, not three.
        0 if index > members[0] and words[index - 1] in _TENS and words[index] in _UNITS
        else digit_count(words[index]) or _SOUND_ALIKES[words[index]]
        for index in members
    ]  # fmt: skip
    plain = [place for place, index in enumerate(members) if digit_count(words[index])]
    if plain:
        plain += [place for place, index in enumerate(members) if words[index] in _RARELY_WORDS]
    digits = sum(counts[min(plain) : max(plain) + 1]) if plain else 0
    return Run(members[0], members[-1] + 1, digits, sum(counts))
