"""Whether a bare weekday lies behind or ahead: "it left on Monday", "can you come on Monday"."""

from collections.abc import Sequence

# Model-written.
_PAST = frozenset(
    """was were did didn't had got came went left sent paid bought took made said told saw spoke
    rang lost broke found began since""".split()
)
_FUTURE = frozenset(
    "will won't shall can could would going gonna due want need like until by let's".split()
)
_PLANNED = frozenset("booked scheduled expected rescheduled planned".split())
_NEAR_WORDS = 12


def tense(before: Sequence[str]) -> int:
    """-1 for the past, 1 for the future, or 0, by the nearest telling word before a date."""
    for word in reversed(before[-_NEAR_WORDS:]):
        if word in _FUTURE or word in _PLANNED or word.endswith("'ll"):
            return 1
        if word in _PAST or (word.endswith("ed") and len(word) > 4):
            # "It will be delivered on Monday"
            return 1 if "be" in before[-_NEAR_WORDS:] else -1
    return 0
