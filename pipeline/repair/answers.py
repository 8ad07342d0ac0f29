"""Telling when a whole turn may be the name or postcode that was just asked for."""

import re
from collections.abc import Sequence

from earmark.pipeline.digits import FILLERS, runs
from earmark.pipeline.hearing import Guess
from earmark.pipeline.repair.name_lexicon import lexicon_for
from earmark.pipeline.repair.name_words import is_spelt
from earmark.pipeline.repair.sounds import plain
from earmark.pipeline.repair.symbols import SPELLING_WORDS
from earmark.pipeline.repair.tables import ordinary_words

# All these lists are model-written. The last thing that a turn mentions is the one it asks for.
_TOPICS = re.compile(
    r"\b(?:(?P<postcode>post ?code|postal code|zip ?code|zip)"
    r"|(?P<person>(?:your|the|that|a|holder's|customer's|full|first|last|family) name(?! of)"
    r"|name please|surname|who (?:am i (?:speaking|talking)|is calling)|who's calling)"
    r"|birth\w*|address|email|number|code|digits|pin|password|help|thanks?|anything else)\b"
)
_LEAD_INS = FILLERS | frozenset(
    """yes yeah sure okay ok hi hello sorry my the it it's that's this is full name name's surname
    post postal zip code postcode me""".split()
)
_SIGN_OFFS = FILLERS | frozenset("please thanks speaking".split())
_MOST_SAID_WORDS = 4
_MOST_SPELT_WORDS = 30
_STRAY_DIGITS = 2


def asked_for(question: Sequence[str]) -> str | None:
    """`person` or `postcode`, if the other speaker's words ask for one."""
    topics = list(_TOPICS.finditer(" ".join(question)))
    return topics[-1].lastgroup if topics else None


def answer_span(kind: str, words: Sequence[str]) -> tuple[int, int] | None:
    """The turn less its courtesies, if no more is left than a value could fill."""
    start = next((place for place, word in enumerate(words) if word not in _LEAD_INS), len(words))
    end = len(words) - 2 * (tuple(words[-2:]) == ("thank", "you"))
    while end > start and words[end - 1] in _SIGN_OFFS:
        end -= 1
    is_said = kind == "person" and not is_spelt(words[start:end])
    most = _MOST_SAID_WORDS if is_said else _MOST_SPELT_WORDS
    return (start, end) if 0 < end - start <= most else None


def may_answer(kind: str, words: Sequence[str], guess: Guess, locale: str) -> bool:
    """Whether the guess is more than everyday words, and accounts for the digits among them."""
    digits = sum(run.digits for run in runs(words))
    if digits > sum(map(str.isdecimal, guess.value)) + _STRAY_DIGITS:
        return False
    if kind != "person":
        return True
    if is_spelt(words):
        # "Are you a robot" has three letters' names in it.
        return sum(w in SPELLING_WORDS or (len(w) == 1 and w not in "ai") for w in words) > 1
    if guess.match:
        return True
    lexicon, ordinary = lexicon_for(locale), ordinary_words()
    parts = [plain(part) for part in guess.value.split()]
    if len(parts) == 1:
        return lexicon.is_common(parts[0]) and parts[0] not in ordinary
    return (
        lexicon.first.is_common(parts[0])
        and parts[-1] in lexicon.last
        and not all(part in ordinary and not lexicon.is_common(part) for part in parts[1:])
    )
