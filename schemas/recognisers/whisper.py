"""Whisper: a transcript from the model, OpenAI's API or Transformers, or single segments."""

from bisect import bisect_right
from collections.abc import Sequence

from earmark.schemas.hypotheses import Hypothesis, Word
from earmark.schemas.recognisers.speech import Message, Speech, Wire, has, parse
from earmark.schemas.recognisers.turns import Said, turns

_API_NAMES = {"text", "usage", "task", "language", "duration", "words"}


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


class _Chunk(Wire, frozen=True):
    text: str
    timestamp: tuple[float | None, float | None]


class _Transcript(Wire, frozen=True):
    text: str = ""
    segments: Sequence[_Segment] = ()
    words: Sequence[_Word] = ()
    chunks: Sequence[_Chunk] = ()
    language: str | None = None


def _is_segment(message: Message) -> bool:
    return message.keys() >= {"text", "start", "end"}


def claims(message: Message) -> bool:
    from_api = "text" in message and message.keys() <= _API_NAMES
    return has(message, "segments", "chunks") or _is_segment(message) or from_api


def read(message: Message) -> list[Speech]:
    if _is_segment(message):
        return [_speech(parse(message, _Segment), [], None)]
    whole = parse(message, _Transcript)
    if len(whole.chunks) > 1 and all(len(each.text.split()) <= 1 for each in whole.chunks):
        return turns(Said(Word(each.text.strip(), *each.timestamp)) for each in whole.chunks)
    chunks = [_Segment(each.text, *each.timestamp) for each in whole.chunks]
    segments = whole.segments or chunks or [_Segment(whole.text)]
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
