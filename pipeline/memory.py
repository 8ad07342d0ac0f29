"""Files each value of a turn under a fact of the call: a new one, or one that it bears on."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace
from rapidfuzz.distance import OSA

from earmark.pipeline.call_state import Fact, Mention
from earmark.pipeline.cues import Cues
from earmark.pipeline.hearing import Guess
from earmark.pipeline.repair import weigh_together
from earmark.pipeline.repairing import REPAIRED_TYPES

MOST_FACTS = 64
MOST_MENTIONS = 200
_MOST_MENTIONS_OF_A_FACT = 20
_LONGEST_VALUE = 120
# Types that a speaker repeats or spells until they are understood.
_PERSONAL = frozenset({"person", "postcode", "date_of_birth"})
IDENTIFIERS = _PERSONAL | {"phone_number", "email", "reference_number", "address"}
ALIKE = 0.65
_UNLIKE = 0.4
_UNSURE, _SURE = 0.6, 0.8
# Turns within which a value is still the matter in hand.
RECENT_TURNS = 4
# What is left of the doubt in a read-back after a yes, and of the belief in it after a no.
_AFTER_REPLY = 0.25
_NOT_COMPARED = re.compile(r"[\W_]")


class Filed(NamedTuple):
    """What to publish for a mention."""

    guesses: list[Guess]
    replaces: list[str]


def is_same(one: Guess, other: Guess) -> bool:
    return one.unit == other.unit and one.value.casefold() == other.value.casefold()


def likeness(kind: str, one: Guess, other: Guess) -> float:
    """From 0 to 1. A lone name is as like a whole one as it is like the nearer part."""
    if kind == "person" and _is_lone(one) != _is_lone(other):
        return max(_likeness(a, b) for a in one.value.split() for b in other.value.split())
    return _likeness(one.value, other.value)


def _likeness(one: str, other: str) -> float:
    one, other = (_NOT_COMPARED.sub("", value).casefold() for value in (one, other))
    return float(OSA.normalized_similarity(one, other))


def _is_lone(name: Guess) -> bool:
    return " " not in name.value


class Memory:
    """`facts` is a new list after each change, so a partial can leave the call's as it was."""

    def __init__(self, facts: list[Fact], cues: Cues) -> None:
        self.facts, self._cues = facts, cues

    def add(self, kind: str, new: Mention) -> Filed:
        """Files a new value, or a repeat, spelling or read-back of an earlier one."""
        earlier = sorted((f for f in self.facts if f.type == kind), key=lambda f: -f.last.turn)
        if not new.guesses:  # a secret
            return self._file(kind, next(iter(earlier), None), new, [], [])
        best = new.guesses[0]
        if kind == "person" and earlier and self._is_surname_of(earlier[0], new):
            whole = _joined(earlier[0].verdict[0], new.guesses)
            return self.correct(earlier[0], replace(new, guesses=whole))
        fact = next((f for f in earlier if is_same(best, f.verdict[0])), None)
        fact = fact or next((f for f in earlier if self._is_retold(f, new)), None)
        if fact is None:
            return self._file(kind, None, new, new.guesses, new.guesses)
        if kind == "person" and _is_lone(best) and not _is_lone(fact.verdict[0]):
            # "Mr Carter" is a mention of John Carter, and no rival to him.
            return self._file(kind, fact, replace(new, guesses=[]), fact.verdict, new.guesses)
        if _contradicts_read_back(fact, new):
            return self.correct(fact, new)
        verdict = weigh_together(kind, [*(m.guesses for m in fact.mentions), new.guesses])
        if not fact.is_said_by(new.speaker):
            return self._file(kind, fact, new, verdict, new.guesses)
        # Repair has weighed the call's earlier words already.
        shown = new.guesses if kind in REPAIRED_TYPES or not verdict else verdict
        return self._file(kind, fact, new, verdict, shown, supersedes=True)

    def correct(self, fact: Fact, new: Mention) -> Filed:
        """The new value stands alone: what was said before is no evidence for it."""
        guesses = new.guesses
        if fact.type == "person" and _is_lone(guesses[0]) and not _is_lone(fact.verdict[0]):
            guesses = [_with_part(fact.verdict[0], guess) for guess in guesses]
        new = replace(new, guesses=guesses)
        emptied = replace(fact, mentions=[replace(each, guesses=[]) for each in fact.mentions])
        self.facts = [emptied if each == fact else each for each in self.facts]
        return self._file(fact.type, emptied, new, guesses, guesses, supersedes=True)

    def continue_from(self, entity_id: str | None, kind: str, new: Mention) -> Filed:
        fact = self._holding(entity_id)
        if fact is None:  # the first half had no value
            return Filed(self.add(kind, new).guesses, [entity_id] if entity_id else [])
        retyped = replace(fact, type=kind)
        self.facts = [retyped if each is fact else each for each in self.facts]
        return self.correct(retyped, new)

    def heed_reply(self, speaker: str, turn: int) -> None:
        """Takes a turn with no value as the answer to a read-back, if one came just before."""
        for fact in self.facts:
            if fact.verdict and fact.is_read_back_to(speaker, turn):
                best, *others = fact.verdict
                if self._cues.denies:
                    doubted = best.with_probability(best.probability * _AFTER_REPLY)
                    self._store(fact, replace(fact, verdict=[doubted], is_denied=True))
                elif self._cues.assents and fact.last.value == best.value:
                    verdict = [
                        best.with_probability(1 - (1 - best.probability) * _AFTER_REPLY),
                        *(g.with_probability(g.probability * _AFTER_REPLY) for g in others),
                    ]
                    self._store(fact, replace(fact, verdict=verdict))

    def forget(self, entity_id: str | None) -> None:
        fact = self._holding(entity_id)
        is_code = fact and fact.type in ("number", "phone_number", "reference_number")
        if fact and is_code and fact.verdict[0].value.isdecimal():
            self.facts = [each for each in self.facts if each is not fact]

    def _holding(self, entity_id: str | None) -> Fact | None:
        holders = (f for f in self.facts if any(m.entity_id == entity_id for m in f.mentions))
        return next(holders, None)

    def _is_surname_of(self, fact: Fact, new: Mention) -> bool:
        first, last, age = fact.verdict[0], new.guesses[0], new.turn - fact.last.turn
        are_halves = (
            _is_lone(first) and _is_lone(last) and likeness("person", first, last) < _UNLIKE
        )
        follows = self._cues.is_of_surname if age == 2 else age == 1 and self._cues.is_bare
        return are_halves and follows and fact.last.speaker == new.speaker

    def _is_retold(self, fact: Fact, new: Mention) -> bool:
        """Whether a mention with another value is still an attempt at the fact's."""
        kind, cues, age = fact.type, self._cues, new.turn - fact.last.turn
        best, held = new.guesses[0], fact.verdict[0]
        is_own = fact.last.speaker == new.speaker
        alike = likeness(kind, best, held) if kind in IDENTIFIERS else 0
        if kind == "person" and alike == 1:
            return True
        if not age or cues.speaks_of_another:
            return False
        is_read_back = age == 1 and not is_own
        if not (kind in IDENTIFIERS or is_read_back or cues.is_bare):
            return False
        shares_a_guess = any(is_same(best, guess) for guess in fact.verdict) or any(
            is_same(held, guess) for guess in new.guesses
        )
        if kind not in IDENTIFIERS:
            return shares_a_guess and (is_read_back or (cues.is_bare and cues.is_asked_again))
        if shares_a_guess or (is_read_back and alike >= ALIKE):
            return True
        if not (cues.is_bare and (kind in _PERSONAL or cues.is_asked_again)):
            return False
        is_unsure = min(best.probability, held.probability) < _UNSURE
        is_retry = is_own and new.speaker == "caller" and age <= RECENT_TURNS
        return alike >= ALIKE or (is_retry and is_unsure)

    def _file(
        self,
        kind: str,
        old: Fact | None,
        new: Mention,
        verdict: list[Guess],
        shown: list[Guess],
        *,
        supersedes: bool = False,
    ) -> Filed:
        """`supersedes` withdraws the fact's earlier entities that gave another value."""
        value = shown[0].value if shown else None
        mentions = list(old.mentions) if old else []
        outdated = [m for m in mentions if supersedes and _is_outdated(m, value, new, kind)]
        mentions = [replace(each, value=None) if each in outdated else each for each in mentions]
        mentions.append(replace(new, value=value))
        if all(len(guess.value) <= _LONGEST_VALUE for guess in new.guesses):
            self._store(old, Fact(kind, mentions, verdict or new.guesses))
        return Filed(shown, [each.entity_id for each in outdated])

    def _store(self, old: Fact | None, new: Fact) -> None:
        others = (each for each in self.facts if each is not old and each.type == new.type)
        # A correction, or further weighing, can arrive at a value that the call has already.
        twin = next(
            (f for f in others if new.verdict and is_same(f.verdict[0], new.verdict[0])), None
        )
        if twin:
            new = replace(new, mentions=sorted(twin.mentions + new.mentions, key=lambda m: m.turn))
        del new.mentions[1 : 1 - _MOST_MENTIONS_OF_A_FACT]
        kept = [new if each is old else each for each in self.facts if each is not twin]
        kept += [] if old else [new]
        while len(kept) > MOST_FACTS or sum(len(each.mentions) for each in kept) > MOST_MENTIONS:
            # A flood of amounts must not push out the name that opened the call.
            counts = Counter(each.type for each in kept for _ in each.mentions)
            kept.remove(min(kept, key=lambda each: (-counts[each.type], each.last.turn)))
        self.facts = kept


def _contradicts_read_back(fact: Fact, new: Mention) -> bool:
    best = new.guesses[0]
    differs = best.probability >= _SURE and likeness(fact.type, best, fact.verdict[0]) < 1
    return differs and fact.is_read_back_to(new.speaker, new.turn)


def _is_outdated(earlier: Mention, value: str | None, new: Mention, kind: str) -> bool:
    if earlier.value in (None, value) or earlier.turn == new.turn:
        return False
    # "Thank you, Priya" stays true when she gives her whole name.
    is_part = kind == "person" and earlier.value in (value or "").split()
    return not (is_part and earlier.speaker != new.speaker)


def _joined(first: Guess, surnames: Sequence[Guess]) -> list[Guess]:
    return [Guess(f"{first.value} {g.value}", first.probability * g.probability) for g in surnames]


def _with_part(whole: Guess, part: Guess) -> Guess:
    names = whole.value.split()
    # Of parts that are equally unlike, it is the surname that gets corrected.
    nearest = max(range(len(names)), key=lambda i: (_likeness(names[i], part.value), i))
    names[nearest] = part.value
    return Guess(" ".join(names), part.probability)
