"""Self-corrections inside a span: "forty no sorry fifty dollars"."""

from collections.abc import Sequence

from earmark.pipeline.digits import FILLERS
from earmark.pipeline.values.fit import COMMON_WORDS

_MARKERS = frozenset(
    "no nope sorry actually wait mean meant rather correction scratch oops make but".split()
)
CORRECTING_WORDS = _MARKERS | {"not"}
_MARKER_TAILS = frozenset({"it", "that", "it's", "that's"})


def is_correcting(words: Sequence[str]) -> bool:
    """Whether the words between two values do nothing but take the first back."""
    takes_back = not (_MARKERS - {"but", "make"}).isdisjoint(words)
    return takes_back and (_MARKERS | _MARKER_TAILS | FILLERS | {"i", "oh", "the"}).issuperset(
        words
    )


def attempts(words: Sequence[str]) -> list[list[str]]:
    """The speaker's attempts at a value, the one that stands last. There is always one."""
    if CORRECTING_WORDS.isdisjoint(words):
        return [list(words)]
    current: list[str] = []
    found = [current]
    for word in words:
        if word not in CORRECTING_WORDS:
            if current or word not in _MARKER_TAILS:
                current.append(word)
            continue
        if word in ("mean", "meant") and current[-1:] == ["i"]:
            current.pop()
        current = []
        # "fifty, not forty" names the mistake second.
        found.insert(len(found) - (word == "not"), current)
    return [attempt for attempt in found if not COMMON_WORDS.issuperset(attempt)] or [[]]
