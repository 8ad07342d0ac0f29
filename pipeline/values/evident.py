"""Spans whose own words give their type away: "forty pounds", "the ninth of June"."""

import re
from collections.abc import Iterable, Iterator, Sequence

from earmark.pipeline.values.date_words import MONTH_NAMES
from earmark.pipeline.values.numerals import CARDINALS, ORDINALS, SCALES
from earmark.pipeline.values.regions import local_currency_name
from earmark.pipeline.word_cache import cached_by_word


def _any(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(words)})"


def _counting(values: Iterable[int]) -> str:
    return _any(word for word, value in CARDINALS.items() if value in values)


_DIGIT, _TENS, _SCALE = _counting(range(1, 10)), _counting(range(20, 100)), _any(SCALES)
_TWO_DIGITS = rf"(?:{_TENS}(?: {_DIGIT})?|{_counting(range(10, 20))}|[0-9]{{2}})"
_SMALL = rf"(?:{_TWO_DIGITS}|{_DIGIT}|zero|[0-9][0-9,.]{{0,14}})"
_WHOLE = rf"(?:{_SMALL}|a(?= {_SCALE}))(?:(?: {_SCALE}){{1,2}}(?:(?: and)? {_SMALL})?){{0,4}}"
_AMOUNT = rf"{_WHOLE}(?: point(?: (?:{_SMALL}|oh)){{1,3}}(?: {_SCALE})?| and a half)?"
_MINOR = "(?:cents?|pence|p)"
_HUNDREDTHS = rf"(?:(?: and)? {_SMALL} {_MINOR}| {_TWO_DIGITS}(?! (?:{_SMALL}|{_SCALE}|per))\b)?"
_HOUR = rf"(?:{_counting(range(1, 13))}|1[0-2]|[1-9])"
_MINUTES = rf"(?:[ :.](?:{_TWO_DIGITS}|oh {_DIGIT})|[0-5][0-9])"
_HALF = r" ?(?:[ap][ .]?m|o'clock|in the (?:morning|afternoon|evening))"
_OFF_THE_HOUR = rf"(?:quarter|five|ten|twenty(?: five)?|2[05]|{_SMALL} minutes)"
_MONTH = _any(MONTH_NAMES)
_DAY = rf"(?:(?:(?:twenty|thirty) )?{_any(ORDINALS)}|[0-9]{{1,2}}(?:st|nd|rd|th))"
_YEAR = (
    rf"(?: (?:(?:19|20)[0-9]{{2}}|(?:nineteen|twenty|19|20) (?:{_TWO_DIGITS}|oh {_DIGIT})"
    rf"|two thousand(?:(?: and)? {_SMALL})?))"
)
# Before other words, it could be a count.
_DAY_IN_FIGURES = r"(?:[1-9]|[12][0-9]|3[01])(?=$| (?:no|sorry|please|at)\b)"
_PATTERNS = {
    # A hyphen in the domain parts it into two words.
    "email": r"[\w.+-]{1,64}@(?:\w{1,40} )?[\w.-]{1,80}\.[a-z]{2,12}",
    "money": rf"[$£€][0-9][0-9,.]{{0,14}}(?: {_SCALE})?"
    rf"|{_AMOUNT} (?:dollars?|pounds?|euros?|quid|bucks){_HUNDREDTHS}"
    rf"|{_SMALL} (?:cents|pence)",
    "percent": rf"[0-9][0-9.]{{0,6}}%|{_AMOUNT} (?:per ?[cs]ent|%)",
    "time": rf"(?:half|{_OFF_THE_HOUR}) past {_HOUR}(?:{_HALF})?"
    rf"|(?:{_OFF_THE_HOUR} (?:to|till|before) )?{_HOUR}{_MINUTES}?{_HALF}",
    "date": rf"(?:(?:the )?{_DAY} of {_MONTH}|(?!may (?:the|first|second)){_MONTH} (?:the )?"
    rf"{_DAY}){_YEAR}?|{_MONTH} (?:[0-9]{{1,2}} (?:19|20)[0-9]{{2}}|{_DAY_IN_FIGURES})"
    rf"|(?<![0-9] )[0-9]{{1,2}} {_MONTH} (?:19|20)?[0-9]{{2}}"
    r"|[0-9]{1,2}/[0-9]{1,2}/(?:19|20)[0-9]{2}"
    r"|(?:the day (?:after|before) )?(?:to ?morrow|yesterday)",
}
_EVIDENT = re.compile(
    rf"(?<!\S){_any(f'(?P<{kind}>{pattern})' for kind, pattern in _PATTERNS.items())}(?!\S)"
)
# Most turns have no such word, and need no search. "per" and "m" are for "per cent" and "p m".
_SIGN = re.compile(
    rf"[$£€%@/]|\b(?:dollar|pound|euro|quid|bucks|cents|pence|per$|per[cs]ent|past\b|o'clock)"
    rf"|\b{_MONTH}|yesterday|(?:^|[ap]\.?)m\b|morrow|morning|afternoon|evening"
)
_is_sign = cached_by_word(lambda word: bool(_SIGN.search(word)))


def evident_spans(words: Sequence[str], locale: str) -> Iterator[tuple[int, int, str]]:
    """Start, end and type, in order."""
    if not any(map(_is_sign, words)):
        return
    text = " ".join(words)
    place = read = 0
    for found in _EVIDENT.finditer(text):
        place, read = place + text.count(" ", read, found.start()), found.start()
        # Elsewhere a pound is more often a weight.
        if "pound" not in found[0] or local_currency_name(locale) == "pound":
            yield place, place + found[0].count(" ") + 1, str(found.lastgroup)
