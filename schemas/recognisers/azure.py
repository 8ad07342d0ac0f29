"""Azure Speech: streaming hypotheses and phrases, and batch and fast transcripts."""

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
    ranked_scores,
    seconds,
)

_TICKS_PER_SECOND = 10_000_000
# The JavaScript SDK writes a status as its number.
_SUCCESS = {"Success", 0}
_NO_SPEECH = {"NoMatch", "InitialSilenceTimeout", "BabbleTimeout", "EndOfDictation", 1, 2, 3, 5}


class _Timed(Wire, frozen=True):
    # A batch transcript has ISO 8601 here, and the ticks beside it.
    offset: float | str | None = None
    duration: float | str | None = None
    offset_in_ticks: float | None = None
    duration_in_ticks: float = 0
    offset_milliseconds: float | None = None
    duration_milliseconds: float = 0

    @property
    def times(self) -> tuple[float | None, float | None]:
        start, length, unit = self.offset_in_ticks, self.duration_in_ticks, _TICKS_PER_SECOND
        if self.offset_milliseconds is not None:
            start, length, unit = self.offset_milliseconds, self.duration_milliseconds, 1000
        elif isinstance(self.offset, float) and isinstance(self.duration, float):
            start, length = self.offset, self.duration
        return seconds(start, unit), seconds(None if start is None else start + length, unit)


class _Word(_Timed, frozen=True):
    word: str = ""
    text: str = ""
    confidence: float | None = None


class _Entry(Wire, frozen=True):
    lexical: str = ""
    display: str = ""
    display_text: str = ""
    confidence: float | None = None
    words: Sequence[_Word] = ()

    @property
    def text(self) -> str:
        """Only the lexical form is written alike in every entry, and the words follow it."""
        return self.lexical or self.display or self.display_text


class _Language(Wire, frozen=True):
    language: str | None = None


class _Phrase(_Timed, frozen=True):
    recognition_status: str | int | None = None
    n_best: Sequence[_Entry] = ()
    text: str = ""
    display_text: str = ""
    words: Sequence[_Word] = ()
    channel: Count | None = None
    speaker: Count | None = None
    locale: str | None = None
    primary_language: _Language = _Language()


def _is_notice(message: Message) -> bool:
    """The start or end of a turn, or of speech."""
    return message.keys() <= {"offset"} or has(message.get("context"), "servicetag")


def claims(message: Message) -> bool:
    return (
        has(message, "recognitionstatus", "recognizedphrases", "combinedphrases")
        or message.keys() >= {"text", "offset", "duration"}
        or _is_notice(message)
    )


def read(message: Message) -> list[Speech]:
    if has(message, "recognizedphrases", "combinedphrases"):
        saved = parse(message.get("recognizedphrases", message.get("phrases")), list[_Phrase])
        return [_speech(each, final=True) for each in saved]
    phrase = parse(message, _Phrase)
    status = phrase.recognition_status
    if status in _NO_SPEECH:
        return []
    if status is not None and status not in _SUCCESS:
        raise failure()
    return [_speech(phrase, final=status is not None)]


def _speech(phrase: _Phrase, *, final: bool) -> Speech:
    # The first entry can be empty, with the speech in the next.
    entries = [each for each in phrase.n_best if each.text] or [
        _Entry(phrase.display_text or phrase.text, words=phrase.words)
    ]
    scores = ranked_scores([each.confidence for each in entries])
    hypotheses = [
        Hypothesis(
            entry.text,
            score,
            [Word(each.word or each.text, *each.times, each.confidence) for each in entry.words]
            or None,
        )
        for entry, score in zip(entries, scores, strict=True)
    ]
    language = phrase.locale or phrase.primary_language.language
    return Speech(
        hypotheses,
        final,
        *phrase.times,
        channel=phrase.channel,
        voice=None if phrase.speaker is None else str(phrase.speaker),
        language=None if language == "Unknown" else language or None,
    )
