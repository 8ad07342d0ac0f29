"""Vosk: partials, and finals with or without alternatives."""

from collections.abc import Sequence

from earmark.schemas.hypotheses import Hypothesis, Word
from earmark.schemas.recognisers.speech import Message, Speech, Wire, has, parse

# Other vendors' messages have a `text` too.
_FOREIGN = "type status segment segments chunks tokens start offset words language usage".split()


class _Word(Wire, frozen=True):
    word: str
    start: float | None = None
    end: float | None = None
    conf: float | None = None


class _Alternative(Wire, frozen=True):
    text: str
    confidence: float | None = None  # a log-likelihood, whatever its name
    result: Sequence[_Word] = ()


class _Partial(Wire, frozen=True):
    partial: str
    partial_result: Sequence[_Word] = ()


def claims(message: Message) -> bool:
    return has(message, "text", "partial", "alternatives") and not has(message, *_FOREIGN)


def read(message: Message) -> list[Speech]:
    if final := not has(message, "partial"):
        alternatives = parse(message.get("alternatives", [message]), list[_Alternative])
    else:
        partial = parse(message, _Partial)
        alternatives = [_Alternative(partial.partial, result=partial.partial_result)]
    hypotheses = [
        Hypothesis(
            each.text.strip(),
            each.confidence,
            [Word(word.word, word.start, word.end, word.conf) for word in each.result] or None,
        )
        for each in alternatives
    ]
    words = hypotheses[0].words if hypotheses else None
    start, end = (words[0].start, words[-1].end) if words else (None, None)
    return [Speech(hypotheses, final, start, end)]
