"""sherpa-onnx: a streaming recogniser's results, and an offline one's."""

import math
from collections.abc import Sequence
from itertools import pairwise

from earmark.schemas.hypotheses import Hypothesis, Word
from earmark.schemas.recognisers.speech import Count, Message, Speech, Wire, has, parse

_WORD_STARTS = (" ", "\u2581")


class _Result(Wire, frozen=True):
    text: str
    tokens: Sequence[str] = ()
    timestamps: Sequence[float] = ()  # from `start_time`
    ys_probs: Sequence[float] = ()
    segment: Count | None = None
    start_time: float | None = None
    is_final: bool | None = None


def claims(message: Message) -> bool:
    return has(message, "text") and has(message, "segment", "timestamps")


def read(message: Message) -> list[Speech]:
    result = parse(message, _Result)
    words = _words(result)
    return [
        Speech(
            [Hypothesis(result.text.strip(), words=words or None)],
            # The Python server sends no `is_final`: a segment is over when the next one starts.
            final=True if result.segment is None else result.is_final,
            start=result.start_time,
            end=words[-1].end if words else None,
            key=result.segment,
        )
    ]


def _words(result: _Result) -> list[Word]:
    """Word pieces as words. A piece has one time, so a word ends at its last piece's."""
    tokens, origin = result.tokens, result.start_time or 0
    # `<unk>` is dropped from the tokens alone, which would shift the other lists.
    times = result.timestamps if len(result.timestamps) == len(tokens) else []
    scores = result.ys_probs if len(result.ys_probs) == len(tokens) else []
    starts = [i for i, token in enumerate(tokens) if not i or token.startswith(_WORD_STARTS)]
    return [
        Word(
            "".join(tokens[first:after]).strip("".join(_WORD_STARTS)),
            round(origin + times[first], 3) if times else None,
            round(origin + times[after - 1], 3) if times else None,
            math.exp(min(sum(scores[first:after]), 0)) if scores else None,
        )
        for first, after in pairwise([*starts, len(tokens)])
    ]
