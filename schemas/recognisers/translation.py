"""A recogniser's utterances, with their envelope, as hypothesis events."""

from collections.abc import Sequence

from msgspec.structs import replace

from earmark.schemas.errors import BadRecordError
from earmark.schemas.hypotheses import HypothesisEvent, Speaker
from earmark.schemas.locales import resolve_locale
from earmark.schemas.recognisers.envelope import Envelope
from earmark.schemas.recognisers.numbering import Numbering
from earmark.schemas.recognisers.speech import Speech

# Recorders put the incoming audio first, and in one channel the agent speaks first.
_AGENT_CHANNEL, _AGENT_VOICE = 1, 0

Translated = list[HypothesisEvent | BadRecordError]


def translate(
    utterances: Sequence[Speech], call_id: str, envelope: Envelope, numbering: Numbering
) -> Translated:
    """One message's events. An utterance that is refused gives its error, and costs no other."""
    voices = _voices(utterances)
    agent = envelope.agent_channel
    if agent is None:
        agent = _AGENT_VOICE if voices else _AGENT_CHANNEL
    found: Translated = []
    for index, speech in enumerate(utterances):
        if voices:
            speech = replace(speech, channel=voices.get(speech.voice))
        is_agent = (speech.channel or 0) == agent
        speaker: Speaker = envelope.speaker or speech.role or ("agent" if is_agent else "caller")
        own_id = envelope.utterance_id
        if own_id and len(utterances) > 1:
            own_id = f"{own_id}.{index}"
        try:
            if event := _event(speech, call_id, own_id, speaker, envelope, numbering):
                found.append(event)
        except ValueError as error:
            found.append(BadRecordError(str(error), call_id))
    if envelope.end_of_call:
        if found and isinstance(last := found[-1], HypothesisEvent) and last.final:
            found[-1] = replace(last, end_of_call=True)
        else:
            found.append(_closing(call_id, envelope, numbering))
    return found


def _closing(
    call_id: str, envelope: Envelope, numbering: Numbering
) -> HypothesisEvent | BadRecordError:
    """Its id counts the finals, so that a call that resumes can be closed again."""
    utterance_id = envelope.utterance_id or f"end-{numbering.finals}"
    try:
        return HypothesisEvent(call_id, utterance_id, [], time=envelope.time, end_of_call=True)
    except ValueError as error:
        return BadRecordError(str(error), call_id)


def _voices(utterances: Sequence[Speech]) -> dict[str | None, int]:
    """A diariser's speakers in the order heard, where there are no channels to go by."""
    heard = dict.fromkeys(each.voice for each in utterances if each.voice is not None)
    if len(heard) < 2 or len({each.channel for each in utterances}) > 1:
        return {}
    return {voice: number for number, voice in enumerate(heard)}


def _event(
    speech: Speech,
    call_id: str,
    utterance_id: str | None,
    speaker: Speaker,
    envelope: Envelope,
    numbering: Numbering,
) -> HypothesisEvent | None:
    final = speech.final if envelope.final is None else envelope.final
    if final is None:
        raise ValueError("the message does not say whether it is final: add a `final` header")
    # A `locale` header settles the region, but does not make another language English.
    resolve_locale(speech.language)
    # The first channel has no name, since a partial may leave out what its final calls channel 0.
    stream_id = envelope.stream_id or (f"ch_{speech.channel}" if speech.channel else None)
    number = numbering.number(replace(speech, final=final), speaker, stream_id)
    if number is None:
        return None
    return HypothesisEvent(
        call_id,
        utterance_id or str(number),
        speech.hypotheses,
        speaker=speaker,
        stream_id=stream_id,
        final=final,
        time=envelope.time,
        locale=envelope.locale or speech.language,
        start=speech.start if envelope.start is None else envelope.start,
        end=speech.end if envelope.end is None else envelope.end,
        sensitive=envelope.sensitive,
    )
