"""Gives a turn's entities their values, in the light of the call so far."""

from collections.abc import Sequence
from typing import NamedTuple

from earmark.pipeline.call_state import CallState, Mention, Unfinished
from earmark.pipeline.confidence import type_confidence
from earmark.pipeline.cues import is_nod
from earmark.pipeline.digits import runs, without_numbers
from earmark.pipeline.edges import mended
from earmark.pipeline.entity_types import DESCRIPTIONS
from earmark.pipeline.hearing import Guess, Hearing, Setting
from earmark.pipeline.memory import Filed, Memory
from earmark.pipeline.repairing import Repairs
from earmark.pipeline.revisions import Continuation, Correction, Reviser
from earmark.pipeline.rivals import Rivals
from earmark.pipeline.tags import Tag, covered
from earmark.pipeline.values import amended, continued_over
from earmark.schemas import HypothesisEvent

_MOST_GUESSES = 5
_LONGEST_UNFINISHED = 120  # characters
_SHORTEST_CARD = 13


class Resolved(NamedTuple):
    entity_id: str
    tag: Tag
    guesses: list[Guess]
    replaces: list[str]
    is_said_whole: bool  # False if earlier turns supplied a part of the value


class Turn:
    """`tags` has the turn's entities and secrets. A final turn updates the call's memory."""

    def __init__(
        self,
        event: HypothesisEvent,
        call: CallState,
        hearings: Sequence[Hearing],
        tags: Sequence[Tag],
        setting: Setting,
        repairs: Repairs,
    ) -> None:
        self._event, self._call, self._setting, self._repairs = event, call, setting, repairs
        self._words = words = hearings[0].words
        tags = repairs.with_exact_hits(words, mended(words, tags, setting))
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
        guesses = [] if tag.secret else self._guesses(tag, revision, memory)[:_MOST_GUESSES]
        tag = tag._replace(confidence=type_confidence(tag, guesses))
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
        is_said_whole = is_as_heard and not isinstance(revision, Continuation)
        return Resolved(entity_id, tag, filed.guesses, filed.replaces, is_said_whole)

    def _guesses(
        self, tag: Tag, revision: Continuation | Correction | None, memory: Memory
    ) -> list[Guess]:
        kind, hearings, setting = tag.type, self._rivals.hearings(tag), self._setting
        if isinstance(revision, Correction):
            # What the call has said so far is the one thing known to be wrong.
            alone = self._repairs.guesses(kind, hearings, setting, ())
            return amended(kind, revision.fact.verdict[0], alone, hearings, setting)
        if isinstance(revision, Continuation):
            earlier = revision.earlier
            if earlier.guess and (whole := continued_over(kind, earlier.guess, hearings, setting)):
                return whole
            hearings = [Hearing([*earlier.words, *words], p) for words, p in hearings]
        return self._repairs.guesses(kind, hearings, setting, memory.known(kind))

    def _remember(self, found: Sequence[Resolved], memory: Memory) -> None:
        call, speaker, words = self._call, self._event.speaker, self._words
        if not found:
            memory.heed_reply(speaker, call.turns)
        earlier = call.unfinished.get(speaker)
        if earlier and self._goes_on_in_secret():
            memory.forget(earlier.entity_id)
        call.facts = memory.facts
        if is_nod(words):
            return
        # A read-back of the part so far leaves the floor to the other speaker too.
        call.unfinished = {
            other: each
            for other, each in call.unfinished.items()
            if other != speaker and is_nod(without_numbers(words)) and len(found) == 1
        }
        if found and (unfinished := self._unfinished(found[-1])):
            call.unfinished[speaker] = unfinished

    def _goes_on_in_secret(self) -> bool:
        """Then the digits that ended the speaker's last turn may have been a secret's first."""
        first = next(runs(self._words), None)
        is_part = first is not None and first.start == 0 and first.digits < _SHORTEST_CARD
        return is_part and self.tags[0].secret and self.tags[0].start == 0 if self.tags else False

    def _unfinished(self, last: Resolved) -> Unfinished | None:
        tag, words = last.tag, list(self._words[last.tag.start : last.tag.end])
        if tag.secret or not is_nod(self._words[tag.end :]):
            return None
        if sum(map(len, words)) > _LONGEST_UNFINISHED:
            return None
        return Unfinished(last.entity_id, tag.type, words, next(iter(last.guesses), None))


def _with_tag(tags: Sequence[Tag], new: Tag) -> list[Tag]:
    """The new tag in place of those of its own kind, or of built-in ones, that it overlaps."""
    taken = covered([new])
    rivals = {*DESCRIPTIONS, new.type}
    kept = (t for t in tags if t.type not in rivals or taken.isdisjoint(covered([t])))
    return sorted([*kept, new])
