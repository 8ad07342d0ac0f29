"""The formats by name, and whose a message is."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, Protocol

import msgspec

from earmark.schemas import limits
from earmark.schemas.errors import BadRecordError
from earmark.schemas.recognisers import (
    amazon,
    assemblyai,
    azure,
    deepgram,
    google,
    riva,
    sherpa_onnx,
    vosk,
    whisper,
)
from earmark.schemas.recognisers.speech import Message, Speech, folded


class Recogniser(StrEnum):
    """A message format. `EARMARK` is the hypothesis event."""

    EARMARK = "earmark"
    AMAZON = "amazon"
    ASSEMBLYAI = "assemblyai"
    AZURE = "azure"
    DEEPGRAM = "deepgram"
    GOOGLE = "google"
    RIVA = "riva"
    SHERPA_ONNX = "sherpa-onnx"
    VOSK = "vosk"
    WHISPER = "whisper"


class _Adapter(Protocol):
    def claims(self, message: Message) -> bool:
        """Whether the vendor sends such a message. Some keep-alives have several claimants."""

    def read(self, message: Message) -> list[Speech]:
        """The utterances in a message that the adapter claims."""


_ADAPTERS: dict[Recogniser, _Adapter] = {
    Recogniser.AMAZON: amazon,
    Recogniser.ASSEMBLYAI: assemblyai,
    Recogniser.AZURE: azure,
    Recogniser.DEEPGRAM: deepgram,
    Recogniser.GOOGLE: google,
    Recogniser.RIVA: riva,
    Recogniser.SHERPA_ONNX: sherpa_onnx,
    Recogniser.VOSK: vosk,
    Recogniser.WHISPER: whisper,
}


def _claimants(message: Message) -> list[Recogniser]:
    if "hypotheses" in message:
        return [Recogniser.EARMARK]
    return [name for name, adapter in _ADAPTERS.items() if adapter.claims(message)]


def _mismatch(expected: Recogniser, claimants: list[Recogniser]) -> BadRecordError:
    if not claimants:
        return BadRecordError(f"not in the {expected} format, nor in any that Earmark reads")
    return BadRecordError(
        f"not in the {expected} format: it looks like {' or '.join(claimants)} "
        "(--from, or a `recogniser` header, names the format)"
    )


def vendor_mismatch(fields: Mapping[str, Any]) -> BadRecordError | None:
    """Names the vendor, where its message came in place of a hypothesis event."""
    if fields and not fields.keys() & {"hypotheses", "call_id"}:
        claimants = _claimants(folded(fields))
        if claimants and claimants != [Recogniser.EARMARK]:
            return _mismatch(Recogniser.EARMARK, claimants)
    return None


def speech_in(fields: Mapping[str, Any], recogniser: Recogniser) -> list[Speech]:
    """The utterances in a vendor's message, in the order spoken. Silence gives none."""
    message, adapter = folded(fields), _ADAPTERS[recogniser]
    if "hypotheses" in message or not adapter.claims(message):
        raise _mismatch(recogniser, _claimants(message))
    try:
        found = [each for each in adapter.read(message) if not each.silent]
    except BadRecordError:
        raise
    except (msgspec.ValidationError, ValueError) as error:
        raise BadRecordError(f"not a valid {recogniser} message: {error}") from None
    if len(found) > limits.MAX_MESSAGE_UTTERANCES:
        raise BadRecordError(f"more than {limits.MAX_MESSAGE_UTTERANCES:,} utterances in a message")
    # Saved transcripts often list one channel after the other.
    if len({(each.channel, each.role) for each in found}) > 1:
        if all(each.start is not None for each in found):
            found.sort(key=lambda each: each.start or 0)
        elif all(each.end is not None for each in found):
            found.sort(key=lambda each: each.end or 0)
    return found


def is_sign_off(raw: bytes, recogniser: Recogniser) -> bool:
    """sherpa-onnx's C++ server ends a stream with plain text."""
    return recogniser == Recogniser.SHERPA_ONNX and raw.strip() == b"Done!"
