"""Gives a turn's entities their values, in the light of the call so far."""

from collections.abc import Sequence
from typing import NamedTuple

from earmark.pipeline.call_state import CallState, Fact, Mention
from earmark.pipeline.hearing import Guess, Hearing, Setting
from earmark.pipeline.memory import known_values, repeated_fact, stored, with_mention
from earmark.pipeline.repairing import Repairs
from earmark.pipeline.rivals import Rivals
from earmark.pipeline.tags import Tag
from earmark.schemas import HypothesisEvent

_MOST_GUESSES = 5
_BARE_WORDS = 6


class Resolved(NamedTuple):
    entity_id: str
    tag: Tag
    guesses: list[Guess]
    replaces: list[str]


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
        self._words = hearings[0].words
        self._rivals = Rivals(hearings, repairs.with_exact_hits(self._words, tags), event, call)
        self.tags = self._rivals.tags

    def resolve(self, event_id: str) -> list[Resolved]:
        event, call, found = self._event, self._call, []
        facts = call.facts
        for number, tag in enumerate(self.tags):
            entity_id, guesses = f"{event_id}-{number}", self._guesses(tag)
            found.append(Resolved(entity_id, tag, guesses, []))
            if guesses or tag.secret:
                new = Mention(
                    entity_id,
                    event.utterance_id,
                    event.speaker,
                    call.turns,
                    tag.confidence,
                    guesses,
                )
                is_bare = len(self._words) - (tag.end - tag.start) <= _BARE_WORDS
                fact = repeated_fact(facts, tag.type, new, is_bare=is_bare)
                facts = stored(facts, fact, with_mention(fact or Fact(tag.type, [], []), new))
        if event.final:
            call.facts = facts
        return found

    def _guesses(self, tag: Tag) -> list[Guess]:
        if tag.secret:
            return []
        known = known_values(self._call.facts, tag.type)
        hearings = self._rivals.hearings(tag)
        return self._repairs.guesses(tag.type, hearings, self._setting, known)[:_MOST_GUESSES]
