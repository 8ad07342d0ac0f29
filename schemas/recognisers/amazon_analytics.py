"""Amazon Transcribe Call Analytics: streaming utterances, and a post-call transcript."""

from collections.abc import Sequence

from earmark.schemas.hypotheses import Hypothesis, Speaker, Word
from earmark.schemas.recognisers.speech import Message, Speech, Wire, has, parse, seconds

_ROLES: dict[str | None, Speaker] = {"AGENT": "agent", "CUSTOMER": "caller"}


class _Item(Wire, frozen=True):
    content: str = ""
    type: str = ""
    confidence: float | None = None
    begin_offset_millis: float | None = None
    end_offset_millis: float | None = None


class _Utterance(_Item, frozen=True):
    transcript: str = ""  # `content`, after the call
    items: Sequence[_Item] = ()
    utterance_id: str | None = None
    is_partial: bool = False
    participant_role: str | None = None
    language_code: str | None = None


class _PostCall(Wire, frozen=True):
    transcript: list[_Utterance]
    language_code: str | None = None


def _is_bare_utterance(message: Message) -> bool:
    """In the event stream, an event's name is in the frame and not in its JSON."""
    return has(message, "utteranceid") and has(message, "ispartial", "participantrole")


def _is_post_call(message: Message) -> bool:
    turns = message.get("transcript")
    return isinstance(turns, list) and all(has(each, "content") for each in turns)


def claims(message: Message) -> bool:
    named = has(message, "utteranceevent", "categoryevent", "matchedcategories")
    return named or _is_bare_utterance(message) or _is_post_call(message)


def read(message: Message) -> list[Speech]:
    if _is_post_call(message):
        call = parse(message, _PostCall)
        return [_speech(each, call.language_code) for each in call.transcript]
    if has(message, "utteranceevent") or _is_bare_utterance(message):
        utterance = parse(message.get("utteranceevent", message), _Utterance)
        return [_speech(utterance, utterance.language_code)]
    return []


def _times(item: _Item) -> tuple[float | None, float | None]:
    return seconds(item.begin_offset_millis), seconds(item.end_offset_millis)


def _speech(utterance: _Utterance, language: str | None) -> Speech:
    words = [
        Word(item.content, *_times(item), item.confidence)
        for item in utterance.items
        if item.type != "punctuation"
    ]
    return Speech(
        [Hypothesis(utterance.transcript or utterance.content, words=words or None)],
        not utterance.is_partial,
        *_times(utterance),
        key=utterance.utterance_id,
        role=_ROLES.get(utterance.participant_role),
        language=language,
    )
