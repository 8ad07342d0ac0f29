"""Deepgram: live results, Flux turns, and pre-recorded transcripts."""

from collections.abc import Sequence

from msgspec.structs import replace

from earmark.schemas.hypotheses import Hypothesis, Word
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

_NOTICES = (
    "Metadata SpeechStarted UtteranceEnd KeepAlive Finalize CloseStream Connected Warning "
    "ConfigureSuccess ConfigureFailure"
).split()


class _Word(Wire, frozen=True):
    word: str
    punctuated_word: str | None = None
    start: float | None = None
    end: float | None = None
    confidence: float | None = None
    speaker: Count | None = None

    @property
    def heard(self) -> Word:
        return Word(self.punctuated_word or self.word, self.start, self.end, self.confidence)


class _Alternative(Wire, frozen=True):
    transcript: str
    confidence: float | None = None
    words: Sequence[_Word] = ()
    languages: Sequence[str] = ()


class _Channel(Wire, frozen=True):
    alternatives: list[_Alternative]
    detected_language: str | None = None

    @property
    def hypotheses(self) -> list[Hypothesis]:
        scores = ranked_scores([each.confidence for each in self.alternatives])
        return [
            Hypothesis(each.transcript, score, [word.heard for word in each.words] or None)
            for each, score in zip(self.alternatives, scores, strict=True)
        ]

    @property
    def language(self) -> str | None:
        heard = (code for each in self.alternatives[:1] for code in each.languages)
        return next(heard, self.detected_language)


class _Metadata(Wire, frozen=True):
    request_id: str | None = None


class _Live(Wire, frozen=True):
    channel: _Channel
    channel_index: Sequence[Count] = ()
    start: float | None = None
    duration: float = 0
    is_final: bool = False
    metadata: _Metadata = _Metadata()


class _Flux(_Alternative, frozen=True, kw_only=True):
    event: str
    request_id: str | None = None
    turn_index: Count | None = None
    audio_window_start: float | None = None
    audio_window_end: float | None = None


class _Utterance(_Alternative, frozen=True):
    start: float | None = None
    end: float | None = None
    channel: Count = 0
    speaker: Count | None = None


class _Recorded(Wire, frozen=True):
    channels: list[_Channel]
    utterances: Sequence[_Utterance] = ()


def claims(message: Message) -> bool:
    return (
        message.get("type") in ("Results", "TurnInfo", "Error", *_NOTICES)
        or has(message.get("channel"), "alternatives")
        or has(message.get("results"), "channels")
        or has(message, "errcode", "transactionkey")
    )


def read(message: Message) -> list[Speech]:
    kind = message.get("type")
    if kind == "Error" or has(message, "errcode"):
        raise failure()
    if kind == "TurnInfo":
        return [_flux(parse(message, _Flux))]
    if kind in _NOTICES or has(message, "transactionkey"):
        return []
    if has(message, "results"):
        return _saved(parse(message["results"], _Recorded))
    return [_live(parse(message, _Live))]


def _live(result: _Live) -> Speech:
    """`is_final` settles a stretch of audio. `speech_final` may never come, so nothing waits."""
    return Speech(
        result.channel.hypotheses,
        final=result.is_final,
        start=result.start,
        end=None if result.start is None else round(result.start + result.duration, 6),
        key=result.metadata.request_id,
        channel=result.channel_index[0] if result.channel_index else None,
        language=result.channel.language,
    )


def _flux(turn: _Flux) -> Speech:
    channel = _Channel([turn])
    return Speech(
        channel.hypotheses,
        final=turn.event == "EndOfTurn",
        start=turn.audio_window_start,
        end=turn.audio_window_end,
        key=None if turn.turn_index is None else (turn.request_id, turn.turn_index),
        language=channel.language,
    )


def _voice(speaker: int | None) -> str | None:
    return None if speaker is None else str(speaker)


def _saved(results: _Recorded) -> list[Speech]:
    languages = {number: each.language for number, each in enumerate(results.channels)}
    if results.utterances:
        return [
            Speech(
                _Channel([each]).hypotheses,
                start=each.start,
                end=each.end,
                channel=each.channel,
                voice=_voice(each.speaker),
                language=_Channel([each]).language or languages.get(each.channel),
            )
            for each in results.utterances
        ]
    words = [
        Said(word.heard, number, _voice(word.speaker))
        for number, channel in enumerate(results.channels)
        for alternative in channel.alternatives[:1]
        for word in alternative.words
    ]
    return [replace(each, language=languages[each.channel or 0]) for each in turns(words)] or [
        Speech(each.hypotheses, channel=number, language=each.language)
        for number, each in enumerate(results.channels)
    ]
