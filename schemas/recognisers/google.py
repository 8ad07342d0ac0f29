"""Google Speech-to-Text, v1 and v2: streaming responses, and batch ones."""

import re
from collections.abc import Sequence

from earmark.schemas.hypotheses import Hypothesis, Word
from earmark.schemas.recognisers import grpc_results
from earmark.schemas.recognisers.speech import (
    Count,
    Message,
    Speech,
    Wire,
    failure,
    has,
    parse,
    ranked_scores,
)
from earmark.schemas.recognisers.turns import Said, turns

_NOTICES = "speecheventtype totalbilledtime speechadaptationinfo".split()


class _Parts(Wire, frozen=True):
    seconds: float = 0
    nanos: float = 0


_Duration = str | _Parts | None


class _Word(Wire, frozen=True):
    word: str = ""
    start_time: _Duration = None
    end_time: _Duration = None
    start_offset: _Duration = None
    end_offset: _Duration = None
    confidence: float = 0
    speaker_label: str = ""
    speaker_tag: Count = 0


class _Alternative(Wire, frozen=True):
    transcript: str = ""
    confidence: float = 0
    words: Sequence[_Word] = ()


class _Result(Wire, frozen=True):
    alternatives: Sequence[_Alternative] = ()
    is_final: bool = False
    result_end_time: _Duration = None
    result_end_offset: _Duration = None
    channel_tag: Count = 0
    language_code: str = ""


class _Response(Wire, frozen=True):
    results: Sequence[_Result] = ()


def _unwrapped(message: Message) -> Message:
    """A long-running operation holds its response, as `gcloud` saves it."""
    response = message.get("response")
    return response if isinstance(response, dict) and has(message, "done") else message


def _failed(message: Message) -> bool:
    error = message.get("error")
    return isinstance(error, dict) and bool(error.get("code"))


def claims(message: Message) -> bool:
    message = _unwrapped(message)
    if "results" in message or not message:
        return grpc_results.has_results(message) and grpc_results.vendor_of(message) != "riva"
    only_ids = message.keys() <= {"requestid", "metadata"}
    return has(message, *_NOTICES) or only_ids or _failed(message)


def read(message: Message) -> list[Speech]:
    message = _unwrapped(message)
    if _failed(message):
        raise failure()
    results, batch = parse(message, _Response).results, grpc_results.is_batch(message)
    if batch and (by_voice := _diarised(results)):
        return by_voice
    return grpc_results.with_interims_joined([_speech(each, batch) for each in results])


def _seconds(duration: _Duration) -> float | None:
    if isinstance(duration, _Parts):
        return round(duration.seconds + duration.nanos / 1e9, 9)
    if duration is not None and not re.fullmatch(r"[0-9]{1,12}(\.[0-9]{1,9})?s", duration):
        raise ValueError("a duration is not written as 4.900s is")
    return None if duration is None else float(duration[:-1])


def _word(word: _Word) -> Word:
    start, end = word.start_time or word.start_offset, word.end_time or word.end_offset
    # v2 leaves out an offset of zero.
    start = start or (end and "0s")
    return Word(word.word, _seconds(start), _seconds(end), word.confidence or None)


def _hypothesis(alternative: _Alternative, score: float | None) -> Hypothesis:
    text, words = alternative.transcript.strip(), alternative.words
    if words and (words[0].speaker_label or words[0].speaker_tag):
        # With diarisation on, the words are all those since the audio began.
        words = words[max(len(words) - len(text.split()), 0) :]
    return Hypothesis(text, score, [_word(each) for each in words] or None)


def _speech(result: _Result, batch: bool) -> Speech:
    confidences = [each.confidence for each in result.alternatives]
    hypotheses = list(
        map(_hypothesis, result.alternatives, ranked_scores(confidences), strict=True)
    )
    words = hypotheses[0].words if hypotheses else None
    return Speech(
        hypotheses,
        final=batch or result.is_final,
        start=words[0].start if words else None,
        end=_seconds(result.result_end_time or result.result_end_offset),
        # Times restart with each stream. Confidence tells a repeat from the same words said again.
        key=confidences[0] or None if confidences else None,
        channel=result.channel_tag - 1 if result.channel_tag else None,
        language=result.language_code or None,
    )


def _diarised(results: Sequence[_Result]) -> list[Speech]:
    """A result can span several speakers, and v1 labels them only in a last copy of every word."""
    said = dict.fromkeys(
        Said(_word(word), voice=word.speaker_label or str(word.speaker_tag))
        for result in results
        for alternative in result.alternatives[:1]
        for word in alternative.words
        if word.speaker_label or word.speaker_tag
    )
    one_channel = all(result.channel_tag <= 1 for result in results)
    timed = all(each.word.end is not None for each in said)
    if one_channel and timed and len({each.voice for each in said}) > 1:
        return turns(said, results[0].language_code or None)
    return []
