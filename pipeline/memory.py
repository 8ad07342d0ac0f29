"""Files each value of a turn under a fact of the call, as a new one or as a further mention."""

import re
from collections import Counter
from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from earmark.pipeline.call_state import Fact, Mention
from earmark.pipeline.hearing import Guess
from earmark.pipeline.repair import weigh_together

MOST_FACTS = 64
MOST_MENTIONS = 200
_MOST_MENTIONS_OF_A_FACT = 20
_LONGEST_VALUE = 120
# Types that a speaker repeats or spells until they are understood.
IDENTIFIERS = frozenset(
    {"person", "postcode", "date_of_birth", "phone_number", "email", "reference_number", "address"}
)
_UNSURE = 0.6
_ALIKE = 0.65
# Turns within which a value is still the matter in hand.
RECENT_TURNS = 4
_NOT_COMPARED = re.compile(r"[\W_]")


def known_values(facts: Sequence[Fact], kind: str) -> list[Guess]:
    return [guess for fact in facts if fact.type == kind for guess in fact.verdict]


def likeness(kind: str, one: Guess, other: Guess) -> float:
    """From 0 to 1. A lone name is as like a whole one as it is like the nearer part."""
    ours, theirs = [one.value], [other.value]
    if kind == "person" and (" " in one.value) != (" " in other.value):
        ours, theirs = one.value.split(), other.value.split()
    return max(
        float(Levenshtein.normalized_similarity(a, b, processor=_comparable))
        for a in ours
        for b in theirs
    )


def _comparable(value: str) -> str:
    return _NOT_COMPARED.sub("", value).casefold()


def _is_same(one: Guess, other: Guess) -> bool:
    return (one.value.casefold(), one.unit) == (other.value.casefold(), other.unit)


def repeated_fact(facts: Sequence[Fact], kind: str, new: Mention, *, is_bare: bool) -> Fact | None:
    """The fact that the mention repeats, spells or reads back, if any.

    `is_bare` says that the turn gives the value and little else, with no word of another one.
    """
    earlier = [fact for fact in facts if fact.type == kind]
    if not new.guesses:
        return next((fact for fact in earlier if not fact.verdict), None)
    best = new.guesses[0]
    earlier = sorted((f for f in earlier if f.verdict), key=lambda fact: -fact.last.turn)
    if same := next((fact for fact in earlier if _is_same(best, fact.verdict[0])), None):
        return same
    for fact in earlier:
        held, age = fact.verdict[0], new.turn - fact.last.turn
        if not age or not (is_bare or kind == "person"):
            continue
        shares_a_guess = any(_is_same(best, guess) for guess in fact.verdict) or any(
            _is_same(held, guess) for guess in new.guesses
        )
        if kind not in IDENTIFIERS:
            if shares_a_guess and age == 1 and new.speaker != fact.last.speaker:
                return fact
            continue
        alike = likeness(kind, best, held)
        is_unsure = min(best.probability, held.probability) < _UNSURE
        is_retry = age <= RECENT_TURNS and is_unsure and new.speaker == fact.last.speaker
        if alike == 1 or shares_a_guess or (is_bare and (alike >= _ALIKE or is_retry)):
            return fact
    return None


def with_mention(fact: Fact, new: Mention) -> Fact:
    """The fact, weighed afresh. Its first mention always stays."""
    mentions = [*fact.mentions, new]
    del mentions[1 : 1 - _MOST_MENTIONS_OF_A_FACT]
    return Fact(fact.type, mentions, weigh_together(fact.type, [m.guesses for m in mentions]))


def stored(facts: Sequence[Fact], old: Fact | None, new: Fact) -> list[Fact]:
    """The facts with the new one in the old one's place, within the bounds of a call's memory."""
    if any(len(guess.value) > _LONGEST_VALUE for guess in new.last.guesses):
        return list(facts)
    kept = [new if fact is old else fact for fact in facts] if old else [*facts, new]
    while len(kept) > MOST_FACTS or sum(len(fact.mentions) for fact in kept) > MOST_MENTIONS:
        # A flood of amounts must not push out the name that opened the call.
        counts = Counter(fact.type for fact in kept for _ in fact.mentions)
        kept.remove(min(kept, key=lambda fact: (-counts[fact.type], fact.last.turn)))
    return kept
