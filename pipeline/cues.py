"""What a turn's wording says of the values before it. The word lists are model-written."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property
from itertools import pairwise

from earmark.pipeline.digits import FILLERS, digit_count
from earmark.pipeline.tags import Tag, covered
from earmark.pipeline.values.fit import COMMON_WORDS

NEGATIONS = frozenset({"not", "isn't", "wasn't"})
_NOUNS = {
    "person": "name surname spelt spelled",
    "organization": "company bank provider",
    "location": "city town",
    "address": "address street house",
    "date": "date day",
    "date_of_birth": "birth birthday born",
    "time": "time",
    "money": "amount total price balance payment",
    "percent": "rate",
    "phone_number": "phone mobile cell telephone",
    "email": "email",
    "postcode": "zip postcode post postal",
    "reference_number": "order reference account policy booking ticket",
}
_TYPE_OF_NOUN = {noun: kind for kind, nouns in _NOUNS.items() for noun in nouns.split()}
_DOUBTS = frozenset({"no", "nope", "actually", "wait", "oops", "rather"})
_GLUE = frozenset(
    """it it's its is was that's my the oh well ok okay so i i'm hang hold on code number of just
    full first last please ends ending in with not quite let's say""".split()
)
_LEAD_WORDS = FILLERS | _DOUBTS | _GLUE | {"sorry", *_TYPE_OF_NOUN}
_PLAIN_WORDS = COMMON_WORDS | _LEAD_WORDS
_ADMISSION = re.compile(
    r"\b(?:i meant?|(?:should|ought to) (?:have been|read)|correction|my mistake|misspoke|misread"
    r"|wrong|incorrect|not (?:right|correct)|(?:scratch|strike|correct) that|make that"
    r"|(?:no|sorry|actually|wait|oh)\b.{0,20} (?:should be|make it|i said)"
    r"|change (?:it|that) to)\b"
)
_ANOTHER = frozenset(
    """new old other another previous different same billing delivery shipping work also
    too wife wife's husband husband's partner partner's son son's daughter daughter's his her their
    alternative next""".split()
)
_AGAIN = frozenset("again repeat spell sorry pardon confirm catch slowly".split())
_SURNAME = re.compile(r"\b(?:surname|(?:last|family) name)\b")
_ASSENT = frozenset("yes yeah yep yup correct right exactly perfect".split())
_NODS = FILLERS | _ASSENT | set("ok okay mhm huh go on ahead got it sure and thanks".split())
_OPENING_WORDS = _LEAD_WORDS | _ASSENT | {"sure", "that", "you", "said"}


class Retraction(IntEnum):
    """How plainly the words before a value take an earlier one back."""

    NONE = 0
    APOLOGY = 1  # "sorry, it's", which may only excuse a delay
    DOUBT = 2  # "no, it's", which may only answer a question
    ADMISSION = 3  # "I meant"


def is_nod(words: Sequence[str]) -> bool:
    """Whether a turn leaves the floor to the other speaker."""
    return _NODS.issuperset(words)


def lead_in(words: Sequence[str]) -> int:
    """How many of the opening words only lead up to a value."""
    lead = _past_glue(words, 0)
    if admission := _ADMISSION.search(" ".join(words[: lead + 5])):
        lead = _past_glue(words, max(lead, admission.string[: admission.end()].count(" ") + 1))
    # "Oh" before a number is its first digit.
    while 0 < lead < len(words) and words[lead - 1] == "oh" and digit_count(words[lead]):
        lead -= 1
    return lead


def _past_glue(words: Sequence[str], start: int) -> int:
    others = (i for i in range(start, len(words)) if words[i] not in _OPENING_WORDS)
    return next(others, len(words))


class Cues:
    """`prompt` is the other speaker's last turn."""

    def __init__(self, words: Sequence[str], tags: Sequence[Tag], prompt: Sequence[str]) -> None:
        inside = covered(tags)
        self._words, self._prompt = words, prompt
        self._outside = [word for index, word in enumerate(words) if index not in inside]

    @cached_property
    def speaks_of_another(self) -> bool:
        opens_with_and = self._outside[:1] in (["and"], ["or"], ["plus"])
        said = [*self._outside, *self._prompt]
        is_second = any(a == "second" and b in _TYPE_OF_NOUN for a, b in pairwise(said))
        return opens_with_and or is_second or not _ANOTHER.isdisjoint(said)

    @cached_property
    def is_bare(self) -> bool:
        """Whether the turn gives its values and little else, as someone who repeats one does."""
        said = sum(word not in _PLAIN_WORDS for word in self._outside)
        return said <= 1 and not self.speaks_of_another

    @cached_property
    def is_asked_again(self) -> bool:
        return not _AGAIN.isdisjoint([*self._outside, *self._prompt])

    @cached_property
    def is_of_surname(self) -> bool:
        return bool(_SURNAME.search(" ".join([*self._prompt, *self._outside])))

    @cached_property
    def assents(self) -> bool:
        return not _ASSENT.isdisjoint(self._words[:3]) and not self.denies

    @cached_property
    def denies(self) -> bool:
        said = [word for word in self._words[:8] if word not in FILLERS]
        says_no = said[:1] in (["no"], ["nope"]) and _LEAD_WORDS.issuperset(said)
        return says_no or bool(_ADMISSION.search(" ".join(said)))

    def retraction(self, start: int) -> Retraction:
        """Of the words before a value that starts there."""
        lead = self._words[:start]
        if any(map(digit_count, lead)) and "one" not in lead:
            return Retraction.NONE  # the mistake was in this turn
        admissions = list(_ADMISSION.finditer(" ".join(lead)))
        if admissions and self._only_leads_on(admissions[-1]):
            return Retraction.ADMISSION
        if not _LEAD_WORDS.issuperset(lead) or self.speaks_of_another:
            return Retraction.NONE
        if not _DOUBTS.isdisjoint(lead):
            return Retraction.DOUBT
        return Retraction.APOLOGY if "sorry" in lead else Retraction.NONE

    @staticmethod
    def _only_leads_on(admission: re.Match[str]) -> bool:
        """In "the wrong item came on Friday", the wrong thing is not the date."""
        after = admission.string[admission.end() :].split()
        allowed = _LEAD_WORDS | {"should", "be", "to", "earlier", "before", "there", "one"}
        return allowed.issuperset(after)

    def named_type(self, start: int) -> str | None:
        """The type that the words before a value last name, as "my zip is" does."""
        return next(
            (_TYPE_OF_NOUN[w] for w in self._words[:start][::-1] if w in _TYPE_OF_NOUN), None
        )
