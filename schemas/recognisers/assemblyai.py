"""AssemblyAI: Universal Streaming turns, and finished transcripts."""

from collections.abc import Sequence

from earmark.schemas.hypotheses import Hypothesis, Word
from earmark.schemas.recognisers.speech import (
    Count,
    Message,
    Speech,
    Wire,
    failure,
    has,
    parse,
    seconds,
)
from earmark.schemas.recognisers.turns import Said, turns

_NOTICES = (
    "Begin Termination SpeechStarted Silence Heartbeat KeepAlive Warning SpeakerRevision "
    "LLMGatewayResponse"
).split()


class _Word(Wire, frozen=True):
    text: str
    start: float | None = None
    end: float | None = None
    confidence: float | None = None
    speaker: str | None = None
    channel: Count | None = None  # from 1

    @property
    def said(self) -> Said:
        word = Word(self.text, seconds(self.start), seconds(self.end), self.confidence)
        return Said(word, self.channel - 1 if self.channel else None, self.speaker)


class _Turn(Wire, frozen=True):
    turn_order: Count
    transcript: str
    end_of_turn: bool
    turn_is_formatted: bool = False
    words: Sequence[_Word] = ()
    language_code: str | None = None


class _Utterance(_Word, frozen=True):
    words: Sequence[_Word] = ()


class _Transcript(Wire, frozen=True):
    status: str
    text: str = ""
    words: Sequence[_Word] = ()
    utterances: Sequence[_Utterance] = ()
    language_code: str | None = None


def _is_saved(message: Message) -> bool:
    return has(message, "status") and has(message, "audiourl", "words", "utterances")


def claims(message: Message) -> bool:
    named = message.get("type") in ("Turn", "Error", *_NOTICES)
    return named or has(message, "turnorder") or _is_saved(message)


def read(message: Message) -> list[Speech]:
    if message.get("type") == "Error" or message.get("status") == "error":
        raise failure()
    if message.get("type") in _NOTICES:
        return []
    if _is_saved(message):
        return _saved(parse(message, _Transcript))
    return [_streamed(parse(message, _Turn))]


def _streamed(turn: _Turn) -> Speech:
    words = [each.said.word for each in turn.words]
    # A partial's transcript has only the settled words.
    so_far = "" if turn.end_of_turn else " ".join(each.word for each in words)
    return Speech(
        [Hypothesis(so_far or turn.transcript, words=words or None)],
        final=turn.end_of_turn,
        start=words[0].start if words else None,
        end=words[-1].end if words else None,
        key=turn.turn_order,
        language=turn.language_code,
        draft=not turn.turn_is_formatted if turn.end_of_turn else None,
    )


def _saved(transcript: _Transcript) -> list[Speech]:
    if transcript.status != "completed":
        raise ValueError("the transcript's `status` is not `completed`")
    # AssemblyAI's name for British English is no language tag.
    language = "en-GB" if transcript.language_code == "en_uk" else transcript.language_code
    found = []
    for utterance in transcript.utterances:
        whole, channel, voice = utterance.said
        words = [each.said.word for each in utterance.words]
        found.append(
            Speech(
                [Hypothesis(whole.word, words=words or None)],
                start=whole.start,
                end=whole.end,
                channel=channel,
                voice=voice,
                language=language,
            )
        )
    return (
        found
        or turns((each.said for each in transcript.words), language)
        or [Speech([Hypothesis(transcript.text)], language=language)]
    )
