"""What a turn says its numbers are about: a kind of secret, or something that may be published."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from earmark.pipeline.digits import digit_count
from earmark.pipeline.entity_types import SECRET_TYPES
from earmark.pipeline.misheard_cues import as_meant

HARMLESS = "harmless"
_COUNTS = frozenset("one three 3 four 4 six 6 nine 9 sixteen 16 cvv2 cvc2".split())

# Model-written. A group that has a type's name asks for a value of that type, or announces one.
_CUES = re.compile(
    r"\b(?=\w)(?:"
    r"(?P<card_security_code>security (?:code|number)|c ?v ?[vc]2?|cv2|(?:three|3) dig\w*"
    r"|back of (?:the|your|my) card|(?:digits|numbers?|code) on the (?:back|front)"
    r"|signature (?:strip|panel)|verification value)"
    r"|(?P<card_expiry>expir\w*|exp|valid (?:until|till|to|thru|through)|good (?:thru|through))"
    r"|(?P<pin>pin(?: number)?|pass ?code|(?:verification|one time) code|otp"
    r"|code (?:that )?(?:we|i|you)(?:'ve| have)?(?: just)? (?:sent|texted)"
    r"|(?:sen[dt]|sending|(?:text|email)(?:ed|ing)?|text with) (?:you )?(?:a|the) "
    r"(?:(?:\w+ digit )?code|\w+ digit number)"
    r"|read (?:me|out|back) (?:the|that) code(?! (?:on|for)\b))"
    r"|(?P<ssn>social(?: security(?: number)?)?|s ?s ?n|tax(?:payer)? id\w*)"
    r"|(?P<card_number>cards? (?:(?:account )?number|details?)|which card|long number"
    r"|(?:sixteen|16) (?:dig\w*|numbers))"
    r"|(?P<card>cards?|visa|master ?card|amex"
    r"|(?:that|payment|transaction)(?:'s| was| has)(?: been)? declined)"
    # A payment that has gone through ends any subject, and so does a receipt for a value.
    r"|(?P<over>(?:gone|went) through"
    r"|payment(?:'s| was| has| is)(?: been| all)? "
    r"(?:successful|approved|processed|paid)"
    r"|(?:thanks for|thank you for|found) (?:the|your|that) "
    r"(?:zip|post ?code|reference|address|email|(?:order|account|phone|policy) number))"
    r"|(?P<phone_number>(?:good|best|phone|telephone|cell|contact|call ?back) number|mobile"
    r"|landline|(?:phone|cell) is|(?:call|ring|reach|text|phone) (?:me|you|us) (?:back )?(?:on|at)"
    r"|number (?:can|should|shall|to) (?:i |we )?(?:call|ring|reach|text))"
    r"|(?P<reference_number>(?:order|policy|account|booking|claim|customer|tracking|case|ticket"
    r"|invoice|member(?:ship)?|serial|confirmation|receipt) (?:number|id)|reference"
    r"|confirmation code|(?:confirmation|booking|policy) is)"
    r"|(?P<postcode>post ?code|postal code|zip)"
    r"|(?P<number>meter reading|(?:house|flight) number)"
    r"|(?P<date_of_birth>date of birth|d ?o ?b)"
    r"|(?P<vague>(?:my|her|his|which) (?:number|id)|birth\w*|amount|how (?:much|many)"
    r"|what (?:time|day|date))"
    r"|(?P<harmless>born|address|email|(?:call|ring|reach|text) (?:me|you|us)"
    r"|(?:policy|offer|contract|plan|warranty|licen[cs]e|passport|lease|cover) expir\w*)"
    r")\b"
)
_SUBJECTS = {"card": "card_number", "over": None} | {kind: kind for kind in SECRET_TYPES}
_IDENTIFIERS = frozenset(
    {"phone_number", "reference_number", "postcode", "number", "date_of_birth"}
)
_ASIDES = frozenset({"vague", "date_of_birth"})
# All that stands between the two cues of "the PIN for your mobile".
_LINKS = frozenset("and then not on for to at of with from the that this your my".split())
# Before "gone through".
_DOUBT = re.compile(
    r"(?:n't|\bnot|\bnever)(?:(?: yet| been)?$| (?:think|look|believe|seem|see|sure))"
    r"|\b(?:if|whether|once|until)\b"
)
_LENGTH = re.compile(r"dig\w*")


class _Cue(NamedTuple):
    start: int
    end: int
    kind: str


class Subjects:
    """The subject at each word of a turn: that of the last cue, or the one carried into it.

    While the speaker owes a secret, "my number" is that secret, and "how much" is an aside.
    """

    def __init__(self, words: Sequence[str], carried: str | None, is_owed: bool = False) -> None:
        self._words = words = as_meant(words)
        self._cues: list[_Cue] = []
        self.cue_words: set[int] = set()
        if matches := list(_CUES.finditer(" ".join(words))):
            offsets = list(accumulate((len(word) + 1 for word in words), initial=0))
        for match in matches:
            start, end = bisect_right(offsets, match.start()) - 1, bisect_left(offsets, match.end())
            cue = _Cue(start, end, str(match.lastgroup))
            if cue.kind == "over" and _DOUBT.search(" ".join(words[max(start - 6, 0) : start])):
                continue
            is_aside = cue.kind in _ASIDES or (carried == "card_number" and "account" in match[0])
            # After a card, "what date" may well ask for its expiry.
            before = _SUBJECTS.get(self._cues[-1].kind) if self._cues else carried
            if match[0] == "what date" and before == "card_number":
                continue
            if not ((is_owed and is_aside and not self._cues) or self._only_qualifies(cue)):
                self._cues.append(cue)
                self.cue_words.update(range(start, end))
        self._starts = [cue.start for cue in self._cues]
        self._subjects = [carried, *(_SUBJECTS.get(cue.kind, HARMLESS) for cue in self._cues)]
        self.names_a_secret = any(cue.kind in SECRET_TYPES for cue in self._cues)
        # The "three" of "three digits" is no digit of a secret, unless it goes on from one.
        self.counts = {
            index
            for index, word in enumerate(words)
            if word in _COUNTS
            and (index in self.cue_words or _LENGTH.match("".join(words[index + 1 : index + 2])))
            and not (index and digit_count(words[index - 1]))
        }

    def _only_qualifies(self, cue: _Cue) -> bool:
        """Asked for "your SSN or your date of birth", a caller may give either."""
        if not self._cues:
            return False
        last = self._cues[-1]
        gap = self._words[last.end : cue.start]
        if (last.kind, cue.kind) == ("over", "card"):
            return gap[:1] == ["on"] and _LINKS.issuperset(gap)
        if cue.kind in _SUBJECTS or not _SUBJECTS.get(last.kind):
            return False
        is_linked = last.kind in SECRET_TYPES and 0 < len(gap) <= 4 and _LINKS.issuperset(gap)
        return is_linked or "or" in self._words[max(cue.start - 4, 0) : cue.start]

    def at(self, index: int) -> str | None:
        return self._subjects[bisect_right(self._starts, index)]

    def secret_at(self, index: int) -> str | None:
        subject = self.at(index)
        return None if subject == HARMLESS else subject

    def is_carried_to(self, index: int) -> bool:
        return not bisect_right(self._starts, index)

    def named_before(self, index: int, within: int) -> str | None:
        """The harmless type that the last cue names, if it ends at most so many words earlier."""
        if self.is_carried_to(index):
            return None
        cue = self._cues[bisect_right(self._starts, index) - 1]
        return cue.kind if cue.kind in _IDENTIFIERS and index - cue.end <= within else None

    @property
    def last_start(self) -> int:
        return self._starts[-1] if self._starts else 0

    @property
    def last_secret(self) -> str | None:
        """The last that the turn names, even if another subject follows."""
        return next(filter(None, (_SUBJECTS.get(cue.kind) for cue in self._cues[::-1])), None)

    @property
    def ends_a_payment(self) -> bool:
        return any(cue.kind == "over" for cue in self._cues)

    @property
    def last_identifier(self) -> str | None:
        """The last harmless type that the turn names, however far from its end."""
        named = (cue.kind for cue in self._cues[::-1] if cue.kind in _IDENTIFIERS)
        is_birth = any(word.startswith(("birth", "born")) for word in self._words)
        return next(named, "date_of_birth" if is_birth else None)

    @property
    def ends_on_a_secret(self) -> bool:
        return self.names_a_secret and self._subjects[-1] in SECRET_TYPES
