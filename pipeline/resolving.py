"""Gives a turn's entities their values, in the light of the call so far."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from earmark.pipeline.call_state import CallState, Mention, Unfinished
from earmark.pipeline.cues import is_nod
from earmark.pipeline.digits import digit_count, runs, without_numbers
from earmark.pipeline.edges import NAMES, mended
from earmark.pipeline.entity_types import DESCRIPTIONS
from earmark.pipeline.hearing import Guess, Hearing, Setting
from earmark.pipeline.memory import Filed, Memory
from earmark.pipeline.questions import typed_as_asked
from earmark.pipeline.reading import Reading
from earmark.pipeline.repairing import Repairs
from earmark.pipeline.revisions import Continuation, Correction, Reviser, Revision
from earmark.pipeline.rivals import Rivals
from earmark.pipeline.tags import Tag, covered
from earmark.pipeline.values import amended, continued_over, punctuated, read_value
from earmark.pipeline.values.tense import tense
from earmark.schemas import HypothesisEvent
from earmark.schemas.words import word_offsets

_MARKS = re.compile(r"[-\u2212]|\.[0-9]")
_MOST_GUESSES = 5
_LONGEST_SPAN = 120  # characters
_SHORTEST_CARD = 13
_ROUND = ("hundred", "thousand", "00")


class Resolved(NamedTuple):
    entity_id: str
    tag: Tag
    guesses: list[Guess]
    replaces: list[str]
    is_said_whole: bool  # False if earlier turns may have supplied a part of the value


class Turn:
    """`tags` has the turn's entities and secrets. A final turn updates the call's memory."""

    def __init__(
        self,
        event: HypothesisEvent,
        call: CallState,
        reading: Reading,
        setting: Setting,
        repairs: Repairs,
    ) -> None:
        self._event, self._call, self._setting, self._repairs = event, call, setting, repairs
        self._text, self._words = reading.text, reading.words
        words, hearings = reading.words, reading.hearings
        is_asked = event.speaker == "caller" and not call.is_answered
        question = call.last_words.get("agent", []) if is_asked else []
        tags = typed_as_asked(words, mended(words, reading.tags, setting), question, setting)
        tags = repairs.with_answer(hearings, tags, question, setting, self._known)
        tags = repairs.with_exact_hits(words, tags)
        self._reviser = Reviser(words, tags, event.speaker, call, setting, repairs)
        self._revision = self._reviser.revision()
        if self._revision:
            tags = _with_tag(tags, self._revision.tag)
        self._rivals = Rivals(hearings, tags, event, call)
        self.tags = self._rivals.tags

    def resolve(self, event_id: str) -> list[Resolved]:
        memory = Memory(self._call.facts, self._reviser.cues)
        shown = [tag for tag in self.tags if tag not in self._reviser.denied]
        found = [self._resolved(f"{event_id}-{n}", tag, memory) for n, tag in enumerate(shown)]
        if self._event.final:
            self._remember(found, memory)
        return found

    def _resolved(self, entity_id: str, tag: Tag, memory: Memory) -> Resolved:
        is_revised = self._revision and self._revision.tag[:3] == tag[:3]
        revision = self._revision if is_revised and not tag.secret else None
        guesses = (
            [] if tag.secret else self._spelt(tag, self._guesses(tag, revision)[:_MOST_GUESSES])
        )
        event, value = self._event, guesses[0].value if guesses else None
        new = Mention(
            entity_id,
            event.utterance_id,
            event.speaker,
            self._call.turns,
            tag.confidence,
            guesses,
            value,
        )
        if not (guesses or tag.secret):
            filed = Filed([], [])
        elif isinstance(revision, Continuation):
            filed = memory.continue_from(revision.earlier.entity_id, tag.type, new)
        elif isinstance(revision, Correction):
            filed = memory.correct(revision.fact, new)
        else:
            filed = memory.add(tag.type, new)
        is_as_heard = not guesses or filed.guesses[0].value == value
        is_pieced = isinstance(revision, Continuation) or (
            isinstance(revision, Correction) and tag.type in ("phone_number", "reference_number")
        )
        is_said_whole = is_as_heard and not is_pieced
        return Resolved(entity_id, tag, filed.guesses, filed.replaces, is_said_whole)

    def _guesses(self, tag: Tag, revision: Revision | None) -> list[Guess]:
        kind, hearings, setting = tag.type, self._rivals.hearings(tag), self._setting
        if kind == "date":
            setting = setting._replace(tense=tense(self._words[max(tag.start - 20, 0) : tag.start]))
        if isinstance(revision, Correction):
            # What the call has said so far is the one thing known to be wrong.
            alone = self._repairs.guesses(kind, hearings, setting, ())
            return amended(kind, revision.fact.verdict[0], alone, hearings, setting)
        if isinstance(revision, Continuation):
            earlier = revision.earlier
            if earlier.guess and (whole := continued_over(kind, earlier.guess, hearings, setting)):
                return whole
            hearings = [Hearing([*earlier.words, *words], p) for words, p in hearings]
        known = [] if self._reviser.cues.speaks_of_another else self._known(kind)
        return self._repairs.guesses(kind, hearings, setting, known)

    def _known(self, kind: str) -> list[Guess]:
        """An agent reads the caller's values back, but the agent's own name is no guide."""
        facts = (f for f in self._call.facts if f.type == kind and not f.is_denied)
        return [guess for fact in facts if fact.is_said_by("caller") for guess in fact.verdict]

    def _spelt(self, tag: Tag, guesses: list[Guess]) -> list[Guess]:
        if not self._offsets:
            return guesses
        start, end = self._offsets[tag.start][0], self._offsets[tag.end - 1][1]
        before = self._text[max(start - _LONGEST_SPAN, 0) : start]
        written = before.rpartition(" ")[2] + self._text[start:end]
        return [punctuated(tag.type, guess, written) for guess in guesses]

    @cached_property
    def _offsets(self) -> list[tuple[int, int]]:
        """Empty unless the text has marks that could belong to a value."""
        return word_offsets(self._text) if _MARKS.search(self._text) else []

    def _remember(self, found: Sequence[Resolved], memory: Memory) -> None:
        call, speaker, words = self._call, self._event.speaker, self._words
        if not found:
            memory.heed_reply(speaker, call.turns)
        earlier, email = call.unfinished.get(speaker), self._begun_email(found)
        if earlier and self._goes_on_in_secret():
            memory.forget(earlier.entity_id)
        call.facts = memory.facts
        if words:
            call.is_answered = speaker == "caller" and (call.is_answered or bool(found))
        if is_nod(words):
            return
        # A read-back of the part so far leaves the floor to the other speaker too.
        call.unfinished = {
            other: each
            for other, each in call.unfinished.items()
            if other != speaker and is_nod(without_numbers(words)) and len(found) == 1
        }
        if unfinished := email or self._unfinished(found):
            call.unfinished[speaker] = unfinished

    def _goes_on_in_secret(self) -> bool:
        """Then the digits that ended the speaker's last turn may have been a secret's first."""
        opening = next((t for t in self.tags if t.secret and is_nod(self._words[: t.start])), None)
        said = self._words[opening.start : opening.end] if opening else []
        return 0 < sum(run.possible_digits for run in runs(said)) < _SHORTEST_CARD

    def _begun_email(self, found: Sequence[Resolved]) -> Unfinished | None:
        """The first part of an email address, which alone is no entity, or one of another type."""
        call, words = self._call, list(self._words)
        earlier = call.unfinished.get(self._event.speaker)
        if earlier and earlier.type == "email" and not earlier.guess:
            entity_id, said = earlier.entity_id, [*earlier.words, *words]
        elif "email" in words:
            entity_id, said = None, words[words.index("email") + 1 :]
        elif self._event.speaker == "caller" and "email" in call.last_words.get("agent", ())[-6:]:
            entity_id, said = None, words
        else:
            return None
        if any(tag.secret for tag in self.tags) or sum(map(len, said)) > _LONGEST_SPAN:
            return None
        if len(found) > 1 or any(each.guesses and each.tag.type not in NAMES for each in found):
            return None
        if found and found[0].tag.start >= len(words) - len(said):
            entity_id = entity_id or found[0].entity_id
        return Unfinished(entity_id, "email", said, None)

    def _unfinished(self, found: Sequence[Resolved]) -> Unfinished | None:
        words = self._words
        if found and is_nod(words[found[-1].tag.end :]):
            entity_id, tag, guesses, *_ = found[-1]
        elif words[-1].endswith(_ROUND) and digit_count(
            words[-1]
        ):  # no unit has yet made it an entity
            *_, run = runs(words)
            start = max(run.start, found[-1].tag.end if found else 0)
            entity_id, tag = None, Tag(start, len(words), "number", 0)
            guesses = read_value(tag.type, [Hearing(words[start:], 1.0)], self._setting)
        else:
            return None
        said = list(words[tag.start : tag.end])
        if tag.secret or sum(map(len, said)) > _LONGEST_SPAN:
            return None
        return Unfinished(entity_id, tag.type, said, next(iter(guesses), None))


def _with_tag(tags: Sequence[Tag], new: Tag) -> list[Tag]:
    """The new tag in place of those of its own kind, or of built-in ones, that it overlaps."""
    taken = covered([new])
    rivals = {*DESCRIPTIONS, new.type}
    kept = (t for t in tags if t.type not in rivals or taken.isdisjoint(covered([t])))
    return sorted([*kept, new])
