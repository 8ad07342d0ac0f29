"""Changes that fluency cannot justify: yes reads as well as no, and half a code as the whole."""

from collections.abc import Sequence

from earmark.pipeline.digits import digit_count

_REFUSALS = frozenset({"no", "nope", "nah"})
_NEGATIONS = frozenset(
    """not never none nobody nothing nowhere neither nor cannot aint arent cant couldnt didnt doesnt
    dont hadnt hasnt havent isnt shouldnt wasnt werent wont wouldnt""".split()
)
# One digit may be a word that was misheard, as in "two pay".
_LOST_DIGITS = 2


def keeps_the_sense(favourite: Sequence[str], rival: Sequence[str]) -> bool:
    lost = sum(map(digit_count, favourite)) - sum(map(digit_count, rival))
    return lost < _LOST_DIGITS and _denials(favourite) == _denials(rival)


def _denials(words: Sequence[str]) -> tuple[int, int]:
    refusals = sum(word in _REFUSALS for word in words)
    return refusals, sum(word in _NEGATIONS or word.endswith("n't") for word in words)
