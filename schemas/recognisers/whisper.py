"""Whisper: a whole transcript, from the model or OpenAI's API, or faster-whisper's segments."""

from bisect import bisect_right
from collections.abc import Sequence

from earmark.schemas.hypotheses import Hypothesis, Word
from earmark.schemas.recognisers.speech import Message, Speech, Wire, has, parse


class _Word(Wire, frozen=True):
    word: str
    start: float | None = None
    end: float | None = None
    probability: float | None = None


class _Segment(Wire, frozen=True):
    text: str
    start: float | None = None
    end: float | None = None
    avg_logprob: float | None = None
    words: Sequence[_Word] = ()


class _Transcript(Wire, frozen=True):
    text: str = ""
    segments: Sequence[_Segment] = ()
    words: Sequence[_Word] = ()
    language: str | None = None


def _is_segment(message: Message) -> bool:
    return message.keys() >= {"text", "start", "end"}


def claims(message: Message) -> bool:
    from_api = "text" in message and message.keys() <= {
        *"text usage task language duration words".split()
    }
    return has(message, "segments") or _is_segment(message) or from_api


def read(message: Message) -> list[Speech]:
    if _is_segment(message):
        return [_speech(parse(message, _Segment), [], None)]
    whole = parse(message, _Transcript)
    segments = whole.segments or [_Segment(whole.text)]
    # The API lists words beside the segments, and names the language in full.
    starts = [each.start or 0 for each in segments]
    listed: list[list[_Word]] = [[] for _ in segments]
    for word in whole.words:
        middle = ((word.start or 0) + (word.end or 0)) / 2
        listed[max(bisect_right(starts, middle) - 1, 0)].append(word)
    language = whole.language
    if language and language.isalpha() and len(language) > 3:
        language = "en" if language.lower() == "english" else "und"
    return [_speech(*pair, language) for pair in zip(segments, listed, strict=True)]


def _speech(segment: _Segment, listed: list[_Word], language: str | None) -> Speech:
    words = [
        Word(each.word.strip(), each.start, each.end, each.probability)
        for each in segment.words or listed
    ]
    return Speech(
        [Hypothesis(segment.text.strip(), segment.avg_logprob, words or None)],
        start=segment.start,
        end=segment.end,
        # Times restart with each clip. The score tells a repeat from the same words said again.
        key=segment.avg_logprob,
        language=language,
    )
