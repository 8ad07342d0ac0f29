"""Cuts a saved transcript that is one long list of words into turns."""

from collections.abc import Iterable
from typing import NamedTuple

from earmark.schemas.hypotheses import Hypothesis, Word
from earmark.schemas.recognisers.speech import Speech

_PAUSE_SECONDS = 1.5
_LONG_TURN_WORDS, _LONGEST_TURN_WORDS = 100, 1000


class Said(NamedTuple):
    """A word, with its punctuation, and who said it."""

    word: Word
    channel: int | None = None
    voice: str | None = None


def turns(words: Iterable[Said], language: str | None = None) -> list[Speech]:
    """A turn ends at a pause or a reply. Words spoken over it do not end it."""
    found: list[list[Said]] = []
    open_turns: dict[tuple[int | None, str | None], list[Said]] = {}
    previous = None
    for said in sorted(words, key=lambda each: each.word.start or 0):
        turn = open_turns.get((said.channel, said.voice))
        if turn is None or previous is None or _is_over(turn, previous, said.word):
            found.append(turn := [])
            open_turns[said.channel, said.voice] = turn
        turn.append(previous := said)
    return [
        Speech(
            [Hypothesis(" ".join(s.word.word for s in turn), words=[s.word for s in turn])],
            start=turn[0].word.start,
            end=turn[-1].word.end,
            channel=turn[0].channel,
            voice=turn[0].voice,
            language=language,
        )
        for turn in found
    ]


def _is_over(turn: list[Said], previous: Said, word: Word) -> bool:
    last = turn[-1].word
    silent_from, silent_to = last.end or 0, word.start or 0
    ends_sentence = last.word.endswith((".", "?", "!"))
    middle = ((previous.word.start or 0) + (previous.word.end or 0)) / 2
    answered = previous is not turn[-1] and silent_from < middle < silent_to
    return (
        answered
        or silent_to - silent_from > _PAUSE_SECONDS
        or len(turn) >= (_LONG_TURN_WORDS if ends_sentence else _LONGEST_TURN_WORDS)
    )
