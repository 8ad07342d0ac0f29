"""What comes in: a recogniser's hypotheses for one utterance."""

import math
import re
from datetime import datetime
from typing import Annotated, Literal

import msgspec

from earmark.schemas import limits
from earmark.schemas.locales import resolve_locale
from earmark.schemas.words import count_words

Speaker = Literal["caller", "agent"]

# Recognisers that round a posterior send a little over 1.
_MAX_CONFIDENCE = 1.01
_LEAP_SECOND = re.compile(r"(?<=\d\d:59:)60")
_Timestamp = Annotated[datetime, msgspec.Meta(tz=True)]


def _check_finite(**numbers: float | None) -> None:
    for name, number in numbers.items():
        if number is not None and not math.isfinite(number):
            raise ValueError(f"`{name}` is not a finite number")


def _check_limit(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise ValueError(f"more than {limit:,} {what}")


class Word(msgspec.Struct, frozen=True, omit_defaults=True):
    """A word with its seconds from the start of the call, and a confidence from 0 to 1."""

    word: str
    start: float | None = None
    end: float | None = None
    confidence: float | None = None

    def __post_init__(self) -> None:
        _check_finite(start=self.start, end=self.end)
        if self.confidence is not None and not 0 <= self.confidence <= _MAX_CONFIDENCE:
            raise ValueError("`confidence` is not a number from 0 to 1")


class Hypothesis(msgspec.Struct, frozen=True, omit_defaults=True):
    """One reading of the speech. `score` is log-domain, and higher is better."""

    text: str
    score: float | None = None
    words: list[Word] | None = None

    def __post_init__(self) -> None:
        _check_finite(score=self.score)
        words = self.words or []
        characters = max(len(self.text), sum(len(word.word) for word in words))
        _check_limit(characters, limits.MAX_HYPOTHESIS_CHARACTERS, "characters in a hypothesis")
        _check_limit(len(words), limits.MAX_HYPOTHESIS_WORDS, "words in a hypothesis")


class HypothesisEvent(msgspec.Struct, frozen=True, omit_defaults=True):
    """An utterance, which is (call, speaker, stream, utterance id), and its N-best list."""

    call_id: str
    utterance_id: str
    hypotheses: list[Hypothesis]
    speaker: Speaker = "caller"
    stream_id: str | None = None
    final: bool = True
    time: str | None = None
    locale: str | None = None
    start: float | None = None
    end: float | None = None
    sensitive: bool = False
    end_of_call: bool = False

    def __post_init__(self) -> None:
        if not (self.call_id and self.utterance_id):
            raise ValueError("`call_id` and `utterance_id` must not be empty")
        longest_id = max(len(self.call_id), len(self.utterance_id), len(self.stream_id or ""))
        _check_limit(longest_id, limits.MAX_ID_CHARACTERS, "characters in an id")
        _check_finite(start=self.start, end=self.end)
        resolve_locale(self.locale)
        self._check_time()
        self._check_hypotheses()

    def _check_time(self) -> None:
        try:
            msgspec.convert(self.time and _LEAP_SECOND.sub("59", self.time), _Timestamp | None)
        except msgspec.ValidationError:
            raise ValueError("`time` is not an RFC 3339 time with an offset") from None

    def _check_hypotheses(self) -> None:
        if not self.hypotheses and not self.end_of_call:
            raise ValueError("`hypotheses` is empty, which only `end_of_call` allows")
        _check_limit(len(self.hypotheses), limits.MAX_HYPOTHESES, "hypotheses")
        # A text has no more words than characters, so nearly every event skips the count.
        if sum(len(each.text) for each in self.hypotheses) > limits.MAX_HYPOTHESIS_WORDS:
            counts = [count_words(each.text) for each in self.hypotheses]
            _check_limit(max(counts), limits.MAX_HYPOTHESIS_WORDS, "words in a hypothesis")
            _check_limit(sum(counts), limits.MAX_EVENT_WORDS, "words in an event")
