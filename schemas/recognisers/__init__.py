"""Recognisers' own messages, read as hypothesis events. There is one adapter for each vendor."""

from earmark.schemas.recognisers.envelope import Envelope
from earmark.schemas.recognisers.formats import Recogniser, is_sign_off, speech_in
from earmark.schemas.recognisers.numbering import Numbering
from earmark.schemas.recognisers.single_call import SingleCall
from earmark.schemas.recognisers.translation import Translated, translate

__all__ = [
    "Envelope",
    "Numbering",
    "Recogniser",
    "SingleCall",
    "Translated",
    "is_sign_off",
    "speech_in",
    "translate",
]
