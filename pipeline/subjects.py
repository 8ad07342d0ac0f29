"""What a turn says its numbers are about: a kind of secret, or something that may be published."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate

from earmark.pipeline.digits import digit_count
from earmark.pipeline.misheard_cues import as_meant

HARMLESS = "harmless"
_COUNTS = frozenset({"one", "three", "3", "sixteen", "16", "cvv2", "cvc2"})

_CUES = re.compile(
    r"\b(?:"
    r"(?P<card_security_code>security (?:code|number)|c ?v ?[vc]2?|(?:three|3) dig\w*"
    r"|back of (?:the|your|my) card|(?:digits|numbers?|code) on the back)"
    r"|(?P<card_expiry>expir\w*|valid (?:until|thru|through))"
    r"|(?P<pin>pin(?: number)?|pass ?code|(?:verification|one time) code)"
    r"|(?P<ssn>social(?: security(?: number)?)?|s ?s ?n)"
    r"|(?P<card_number>cards?|visa|master ?card|amex|long number|(?:sixteen|16) (?:dig\w*|numbers))"
    # A payment that has gone through ends any subject.
    r"|(?<!n't )(?<!not )(?<!never )(?:gone|went) through"
    r"|(?P<harmless>(?:my|her|his|which|good|best|phone|telephone|cell|contact|call ?back|order"
    r"|policy|account|booking|claim|customer|tracking|case|ticket|invoice|member(?:ship)?|serial"
    r"|confirmation) (?:number|id)|meter reading"
    r"|mobile|landline|reference|post ?code|postal code|zip|birth\w*|born|address|email"
    r"|amount|how (?:much|many)|what (?:time|day|date)|(?:call|ring|reach|text) (?:me|you|us))"
    r")\b"
)


class Subjects:
    """The subject at each word of a turn: that of the last cue, or the one carried into it."""

    def __init__(self, words: Sequence[str], carried: str | None) -> None:
        words = as_meant(words)
        offsets = list(accumulate((len(word) + 1 for word in words), initial=0))
        cues = list(_CUES.finditer(" ".join(words)))
        self._starts = [bisect_right(offsets, cue.start()) - 1 for cue in cues]
        self._subjects = [carried]
        for number, (start, cue) in enumerate(zip(self._starts, cues, strict=True)):
            # Asked for "your SSN or your date of birth", a caller may give either.
            either = (
                number and cue.lastgroup == HARMLESS and "or" in words[max(start - 4, 0) : start]
            )
            self._subjects.append(self._subjects[-1] if either else cue.lastgroup)
        self.cue_words = {
            index
            for start, cue in zip(self._starts, cues, strict=True)
            for index in range(start, bisect_left(offsets, cue.end()))
        }
        # The "three" of "three digits" is no digit of a secret, unless it goes on from one.
        self.counts = {
            index
            for index in self.cue_words
            if words[index] in _COUNTS and not (index and digit_count(words[index - 1]))
        }

    def at(self, index: int) -> str | None:
        return self._subjects[bisect_right(self._starts, index)]

    def secret_at(self, index: int) -> str | None:
        subject = self.at(index)
        return None if subject == HARMLESS else subject
