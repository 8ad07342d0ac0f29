"""NVIDIA Riva: streaming responses, and offline ones."""

import math
from collections.abc import Sequence

from earmark.schemas.hypotheses import Hypothesis, Word
from earmark.schemas.recognisers import grpc_results
from earmark.schemas.recognisers.speech import Count, Message, Speech, Wire, parse, ranked_scores


class _Word(Wire, frozen=True):
    word: str = ""
    start_time: float = 0
    end_time: float = 0
    confidence: float = 0


class _Alternative(Wire, frozen=True):
    transcript: str = ""
    confidence: float = 0
    words: Sequence[_Word] = ()
    language_code: Sequence[str] = ()


class _Result(Wire, frozen=True):
    alternatives: Sequence[_Alternative] = ()
    is_final: bool = False
    channel_tag: Count = 0
    audio_processed: float | None = None


class _Id(Wire, frozen=True):
    value: str = ""


class _Response(Wire, frozen=True):
    results: Sequence[_Result] = ()
    id: _Id = _Id()


def claims(message: Message) -> bool:
    vendor = grpc_results.vendor_of(message)
    if message.keys() == {"id"}:
        return vendor == "riva"
    return grpc_results.has_results(message) and vendor != "google"


def read(message: Message) -> list[Speech]:
    response, batch = parse(message, _Response), grpc_results.is_batch(message)
    results = [_speech(each, batch, response.id.value) for each in response.results]
    return grpc_results.with_interims_joined(results)


def _word(word: _Word) -> Word:
    """Models give a confidence as a probability or as its log. Zero means unset."""
    confidence = math.exp(word.confidence) if word.confidence < 0 else word.confidence
    start, end = (word.start_time / 1000, word.end_time / 1000) if word.end_time else (None, None)
    return Word(word.word, start, end, confidence if 0 < confidence <= 1 else None)


def _speech(result: _Result, batch: bool, request: str) -> Speech:
    given = [each.confidence for each in result.alternatives]
    are_probabilities = all(0 <= each <= 1 for each in given)
    scores = ranked_scores(given) if are_probabilities else [each or None for each in given]
    hypotheses = [
        Hypothesis(each.transcript.strip(), score, [_word(word) for word in each.words] or None)
        for each, score in zip(result.alternatives, scores, strict=True)
    ]
    words = hypotheses[0].words if hypotheses else None
    return Speech(
        hypotheses,
        final=batch or result.is_final,
        start=words[0].start if words else None,
        end=(words[-1].end if words else None) or result.audio_processed or None,
        key=request or None,
        channel=result.channel_tag - 1 if result.channel_tag else None,
        language=next((code for each in result.alternatives for code in each.language_code), None),
    )
