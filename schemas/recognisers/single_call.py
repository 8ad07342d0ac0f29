"""One call's messages, read in one process, as from a file."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from earmark.schemas.errors import BadRecordError
from earmark.schemas.hypotheses import HypothesisEvent
from earmark.schemas.recognisers.envelope import Envelope
from earmark.schemas.recognisers.formats import Recogniser, speech_in
from earmark.schemas.recognisers.numbering import Numbering
from earmark.schemas.recognisers.speech import Speech
from earmark.schemas.recognisers.translation import Translated, translate


class SingleCall:
    """Only sherpa-onnx's C++ server marks finals. Elsewhere a segment ends when the next begins.

    To act on that, the last partial is kept. A worker cannot, since its state holds no speech.
    """

    def __init__(self, call_id: str, envelope: Envelope) -> None:
        # Refuses a bad id or time once, rather than for each message.
        try:
            HypothesisEvent(call_id, "0", [], time=envelope.time, end_of_call=True)
        except ValueError as error:
            raise BadRecordError(str(error)) from None
        self.call_id, self._envelope, self._numbering = call_id, envelope, Numbering()
        self.recogniser = envelope.recogniser
        self._unsettled: Speech | None = None

    def read(self, message: Mapping[str, Any]) -> Translated:
        """Raises `BadRecordError` if the whole message is bad."""
        utterances = speech_in(message, self._envelope.recogniser)
        settled: Translated = []
        if utterances and self._envelope.recogniser == Recogniser.SHERPA_ONNX:
            (speech,) = utterances
            if self._unsettled and self._unsettled.key != speech.key:
                settled = self.finish()
            self._unsettled = None if speech.final else speech
            utterances = [replace(speech, final=bool(speech.final))]
        return settled + translate(utterances, self.call_id, self._envelope, self._numbering)

    def finish(self) -> Translated:
        """What the end of the messages settles."""
        last, self._unsettled = self._unsettled, None
        utterances = [replace(last, final=True)] if last else []
        return translate(utterances, self.call_id, self._envelope, self._numbering)
