"""Finds the words with which a turn continues, corrects or reads back a value of an earlier one.

What is found here is only proposed: masking still decides whether those words may be read.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from earmark.pipeline.call_state import CallState, Fact, Unfinished
from earmark.pipeline.cues import NEGATIONS, Cues, Retraction, is_nod, lead_in
from earmark.pipeline.digits import FILLERS, Run, runs, without_numbers
from earmark.pipeline.hearing import Guess, Hearing, Setting
from earmark.pipeline.memory import ALIKE, IDENTIFIERS, RECENT_TURNS, is_same, likeness
from earmark.pipeline.repair.name_lexicon import lexicon_for
from earmark.pipeline.repair.sounds import plain
from earmark.pipeline.repair.symbols import code_in
from earmark.pipeline.repair.tables import ordinary_words
from earmark.pipeline.repairing import Repairs
from earmark.pipeline.tags import Tag, covered
from earmark.pipeline.values import continued, opening_length, types_that_continue
from earmark.pipeline.values.corrections import attempts
from earmark.schemas.hypotheses import Speaker

# Types that a few bare numbers can be, which the tagger cannot tell apart without the call.
_NUMERIC = frozenset(
    "number money percent time date date_of_birth phone_number postcode reference_number".split()
)
_AKIN = ({"date", "date_of_birth"}, {"postcode", "reference_number"})
# These make no sense in halves, so the halves are read again as one.
_READ_WHOLE = frozenset({"postcode", "email"})
_PROPOSED_CONFIDENCE = 0.8
_READABLE, _SURE = 0.5, 0.9
_LONGEST_TURN = 60
_LONGEST_HALF = 12
_SHORTEST_VOUCHED = 5  # characters: no PIN or security code is as long


class Continuation(NamedTuple):
    tag: Tag
    earlier: Unfinished


class Correction(NamedTuple):
    tag: Tag
    fact: Fact


class ReadBack(NamedTuple):
    tag: Tag


Revision = Continuation | Correction | ReadBack


def _are_akin(one: str, other: str) -> bool:
    return one == other or any({one, other} <= kin for kin in _AKIN)


def _is_whole_postcode(earlier: Unfinished) -> bool:
    """Most are, and then neither turn's words need be searched again."""
    if earlier.type != "postcode" or not earlier.guess or earlier.guess.probability < _READABLE:
        return False
    # A catalogue, or the call's earlier turns, can make a likely value of half a code.
    return len(code_in(earlier.words)) >= len(plain(earlier.guess.value))


class Reviser:
    """For one turn, with its tags before masking."""

    def __init__(
        self,
        words: Sequence[str],
        tags: Sequence[Tag],
        speaker: Speaker,
        call: CallState,
        setting: Setting,
        repairs: Repairs,
    ) -> None:
        self._words, self._tags, self._speaker, self._call = words, tags, speaker, call
        self._setting, self._repairs = setting, repairs
        self._prompt = call.last_words.get("agent" if speaker == "caller" else "caller", [])
        self.cues = Cues(words, tags, self._prompt)
        # Such as the forty of "fifty, not forty", which is no value of the call.
        negated = {tag for tag in tags if tag.start and words[tag.start - 1] in NEGATIONS}
        affirmed = {tag.type for tag in tags if tag not in negated}
        self.denied = {tag for tag in negated if tag.type in affirmed and not tag.secret}

    def revision(self) -> Revision | None:
        if not self._words or len(self._words) > _LONGEST_TURN:
            return None
        found = self._correction() or self._continuation() or self._read_back()
        if found and isinstance(found, Continuation | Correction) and not self._is_close(found):
            secrets = covered(tag for tag in self._tags if tag.secret)
            return found if secrets.isdisjoint(covered([found.tag])) else None
        return found and found._replace(tag=found.tag._replace(vouched=True))

    def _is_close(self, found: Continuation | Correction) -> bool:
        """Whether the words can hardly be anything but a revision, and so no secret."""
        kind, said = found.tag.type, self._words[found.tag.start : found.tag.end]
        if isinstance(found, Continuation):
            half = found.earlier.guess
            has_letters = kind == "reference_number" and half and not half.value.isdecimal()
            is_no_card = kind == "phone_number" or bool(has_letters)
            return is_no_card and not any(tag.secret for tag in self._tags)
        guess, held = self._best(kind, said), found.fact.verdict[0]
        if not guess or not _SHORTEST_VOUCHED <= len(guess.value) == len(held.value):
            return False
        is_reply = found.fact.is_read_back_to(self._speaker, self._call.turns)
        return kind in IDENTIFIERS and (is_reply or likeness(kind, guess, held) >= ALIKE)

    def _read_back(self) -> ReadBack | None:
        """A number of the last two turns, said again where the tagger took it for another type."""
        recent = [
            fact
            for fact in self._call.facts
            if fact.type in _NUMERIC and fact.verdict and self._call.turns - fact.last.turn <= 2
            and len(fact.verdict[0].value) >= _SHORTEST_VOUCHED
            and (fact.last.speaker != self._speaker or is_nod(self._prompt))
        ]  # fmt: skip
        for run in runs(self._words) if recent else ():
            tag = next((t for t in self._tags if t.start < run.end and run.start < t.end), run)
            start, end = min(run.start, tag.start), max(run.end, tag.end)
            is_number = not without_numbers(self._words[start:end])
            for fact in recent if run.digits > 1 else ():
                is_typed = isinstance(tag, Tag) and _are_akin(tag.type, fact.type)
                if fact.type in IDENTIFIERS and (is_typed or is_number):
                    first = self._with_letters(start, fact.verdict[0].value)
                    guess = self._best(fact.type, self._words[first:end])
                    if guess and is_same(guess, fact.verdict[0]):
                        return ReadBack(self._tag(first, end, fact.type))
        return None

    def _with_letters(self, start: int, value: str) -> int:
        """Where a number starts if the value's opening letters are spelt out just before it."""
        letters = list(takewhile(str.isalpha, value.lower()))
        first = start - len(letters)
        return first if first >= 0 and list(self._words[first:start]) == letters else start

    def _best(self, kind: str, words: Sequence[str]) -> Guess | None:
        guesses = self._repairs.guesses(kind, [Hearing(words, 1.0)], self._setting, ())
        return guesses[0] if guesses and guesses[0].probability >= _READABLE else None

    def _continuation(self) -> Continuation | None:
        earlier, words = self._call.unfinished.get(self._speaker), self._words
        if earlier is None or is_nod(words):
            return None
        start = next(index for index, word in enumerate(words) if word not in FILLERS)
        if earlier.type in _READ_WHOLE:
            adds_an_ending = earlier.type == "email" and words[start] == "dot"
            is_half = len(words) <= _LONGEST_HALF and not _is_whole_postcode(earlier)
            is_half = is_half and not self._best(earlier.type, words)
            is_half = is_half and (adds_an_ending or not self._best(earlier.type, earlier.words))
            if is_half and self._best(earlier.type, [*earlier.words, *words]):
                return Continuation(self._tag(start, len(words), earlier.type), earlier)
        elif earlier.type == "time" and earlier.guess:  # "ten thirty", and then "at night"
            is_open = earlier.guess.probability < _SURE and without_numbers(words) == list(words)
            whole = self._best("time", [*earlier.words, *words]) if is_open else None
            if whole and whole.probability >= _SURE:
                return Continuation(self._tag(start, len(words), "time"), earlier)
        elif earlier.guess:
            for kind in types_that_continue(earlier.type, words):
                if continued(kind, earlier.guess.value, earlier.guess.unit, words, self._setting):
                    return Continuation(
                        self._tag(start, opening_length(kind, words), kind), earlier
                    )
        return None

    def _tag(self, start: int, end: int, kind: str) -> Tag:
        alike = (t for t in self._tags if t.type == kind and t.start < end and start < t.end)
        return Tag(start, end, kind, max([_PROPOSED_CONFIDENCE, *(t.confidence for t in alike)]))

    def _correction(self) -> Correction | None:
        if not self._call.facts or not (tag := self._first_value()):
            return None
        facts = sorted((f for f in self._call.facts if f.verdict), key=lambda f: -f.last.turn)
        said, retraction = self._words[tag.start : tag.end], self.cues.retraction(tag.start)
        if fact := self._negated(facts, tag):
            return Correction(self._tag(tag.start, tag.end, fact.type), fact)
        named = self.cues.named_type(tag.start)
        is_numbers = (tag.type in _NUMERIC or tag.secret or not tag.type) and not without_numbers(
            said
        )
        for fact in facts:
            age = self._call.turns - fact.last.turn
            may_be_mistyped = fact.type in _NUMERIC and (
                named == fact.type or (not named and age <= 2)
            )
            is_akin = _are_akin(tag.type, fact.type)
            if tag.type == fact.type or (may_be_mistyped and (is_numbers or is_akin)):
                if self._retracts(retraction, fact, said, is_named=named == fact.type):
                    return Correction(self._tag(tag.start, tag.end, fact.type), fact)
                if tag.type == fact.type:
                    break
        return None

    def _first_value(self) -> Tag | None:
        """The first entity, or else what the turn leads up to: a name, or untyped numbers."""
        tag = next((t for t in self._tags if t not in self.denied), None)
        if tag and not self._may_be_a_person(tag):
            return tag
        lead, words = lead_in(self._words), self._words
        is_rare = 0 < lead == len(words) - 1 and words[lead] not in ordinary_words()
        if is_rare and lexicon_for(self._setting.locale).is_common(words[lead]):
            return Tag(lead, lead + 1, "person", 0)
        if tag:
            return tag
        run = next((run for run in runs(words) if run.digits and run.start <= lead < run.end), None)
        is_all = run and (is_nod(words[run.end :]) or words[run.end] in NEGATIONS)
        return Tag(run.start, run.end, "", 0) if run and is_all else None

    def _may_be_a_person(self, tag: Tag) -> bool:
        """A lone surname looks much like a firm's name or a town's, unless the call has one."""
        is_unsure = tag.type in ("organization", "location") and tag.confidence < _SURE
        return is_unsure and all(fact.type != tag.type for fact in self._call.facts)

    def _negated(self, facts: Sequence[Fact], tag: Tag) -> Fact | None:
        """The fact that the turn quotes as the mistake: "I said forty but I meant fifty"."""
        words = self._words
        quoted: list[Sequence[str]] = [*attempts(words[tag.start : tag.end])[:-1]]
        start = next((i + 1 for i, word in enumerate(words) if word in NEGATIONS), None)
        if start and not tag.start <= start < tag.end:
            spans: list[Tag | Run] = [*self._tags, *runs(words)]
            quoted += [words[start : each.end] for each in spans if each.start <= start < each.end]
        for fact in facts if quoted else ():
            if tag.type == fact.type or (tag.type in ("", "number") and fact.type in _NUMERIC):
                guesses = (self._best(fact.type, each) for each in quoted)
                if any(guess and guess.value == fact.verdict[0].value for guess in guesses):
                    return fact
        return None

    def _retracts(
        self, retraction: Retraction, fact: Fact, said: Sequence[str], *, is_named: bool
    ) -> bool:
        age = self._call.turns - fact.last.turn
        is_own = fact.is_said_by(self._speaker)
        if fact.is_denied and is_own and age <= RECENT_TURNS and self.cues.is_bare:
            return True
        if not retraction or (age > RECENT_TURNS and not is_named):
            return False
        guess = self._best(fact.type, said)
        if guess and is_same(guess, fact.verdict[0]):
            return False
        if retraction == Retraction.ADMISSION and is_own:
            return True
        if (
            guess
            and fact.type in IDENTIFIERS
            and likeness(fact.type, guess, fact.verdict[0]) >= ALIKE
        ):
            return True
        if retraction == Retraction.APOLOGY:
            return is_own and (age == 1 or (age == 2 and is_nod(self._prompt)))
        return is_own or (age == 1 and fact.type != "person")
