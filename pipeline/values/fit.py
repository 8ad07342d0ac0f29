"""How well a value explains the words that were heard.

A fit is a relative likelihood: 1 for words that say the value plainly, and less for each thing
that must be assumed, such as a stray word or a mishearing. Fits multiply.
"""

from collections.abc import Iterable
from math import prod
from typing import NamedTuple

from earmark.pipeline.digits import FILLERS

# The fit of "none of these", with which every reading competes.
GARBLED = 0.02
STRAY_NUMBER = 0.01
STRAY_INSIDE = 0.015

# Words that often stand beside a value, and so end up in its span. Model-written.
COMMON_WORDS = FILLERS | frozenset(
    """a about after again all already also an and any approximately are around as at back be before
    birth born but by call can code could date did do due each even exactly fine for from had has
    have he hello her here hi his i i'd i'll i'm if in is it it'll it's its just like line maybe me
    more my near nearly now number number's of off oh ok okay on only or order our out over paid pay
    per phone please plus reference right roughly said say she since so than thank thanks that
    that'll that's the their then there there's they think this till to too total under until up was
    we well were what when which will with would yeah yep yes you you're your""".split()
)


class Reading(NamedTuple):
    value: str
    fit: float
    unit: str | None = None


def edge_fit(strays: Iterable[object]) -> float:
    """The fit of words, or numerals, that are left over on either side of a value."""
    return prod(
        (0.8 if stray in COMMON_WORDS else 0.2) if isinstance(stray, str) else STRAY_NUMBER
        for stray in strays
    )
