"""What may have been said, given what a recogniser wrote and the words that a type uses."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product

from rapidfuzz import process
from rapidfuzz.distance import OSA

from earmark.pipeline.values.corrections import CORRECTING_WORDS
from earmark.pipeline.values.fit import COMMON_WORDS
from earmark.pipeline.values.numerals import CARDINALS, ORDINALS, REPEATS, SCALES

Option = tuple[tuple[str, ...], float]

_PIECE = re.compile(
    r"[0-9]{1,3}(?:(?:,[0-9]{2,3})*,[0-9]{3})(?![0-9])|[0-9]+(?:(?:st|nd|rd|th)(?![a-z]))?"
    r"|[ap]\.m\b|[^\W0-9_]+(?:'[a-z]+)?|[^,']"
)
_MISSPELLING, _DISTANT_MISSPELLING = 0.25, 0.08
# The fits of an "oh" that is no zero, and of a near miss that is some other word.
_NOT_ZERO, _NOT_MISSPELT = 0.2, 0.5
_MOST_DOUBTS = 3


def table(text: str) -> dict[str, str]:
    """`meant: heard, heard; ...` as a mapping from each thing heard to what was meant."""
    rows = (" ".join(row.split()).split(": ") for row in text.split(";"))
    return {heard: meant for meant, hearings in rows for heard in hearings.split(", ")}


# Model-written, as are the tables that each type adds.
_SOUND_ALIKES = table(
    """zero: owe; one: won, wan; two: to, too, tu; three: tree, free; four: for, fore;
    five: fife, hive; six: sex, sicks, fix, sick; eight: ate; nine: nein, niner; ten: tin;
    eleven: leven, levin; thirty: dirty; no: know; wait: weight"""
)


class Lexicon:
    """One type's words, with the phrases that always mean them and the words that may."""

    def __init__(
        self,
        words: Iterable[str] = (),
        phrases: Mapping[str, str] | None = None,
        sound_alikes: Mapping[str, str] | None = None,
        sound_alike_fit: float = 0.3,
    ) -> None:
        self.words = frozenset({*CARDINALS, *SCALES, *REPEATS, *words})
        self._spellings = sorted(word for word in self.words if len(word) > 2)
        self._sound_alike_fit = sound_alike_fit
        self._phrases = {tuple(k.split()): v.split() for k, v in (phrases or {}).items()}
        self._openers = {phrase[0] for phrase in self._phrases}
        # An ordinal that the type has no use for is a misheard cardinal: "twenty sixth dollars".
        cardinals = {value: word for word, value in CARDINALS.items()}
        self._sound_alikes = {
            **{w: cardinals[n] for w, n in ORDINALS.items() if n > 3 and w not in self.words},
            **_SOUND_ALIKES,
            **(sound_alikes or {}),
        }
        self._options = lru_cache(maxsize=4096)(self._find_options)

    def variants(self, words: Sequence[str]) -> Iterator[tuple[list[str], float]]:
        """The words as they stand and with doubtful ones mended, each way with its fit."""
        options = [self._options(piece) for piece in self.pieces(words)]
        # An edge word may be a stray. Among many doubts, the inner ones are simply mended.
        doubts = [index for index, choices in enumerate(options) if len(choices) > 1]
        for index in doubts[1 : 1 - _MOST_DOUBTS]:
            options[index] = [(options[index][0][0], 0.8)]
        for choice in product(*options):
            said: list[str] = []
            fit = 1.0
            for meant, weight in choice:
                said += meant
                fit *= weight
            yield said, fit

    def pieces(self, words: Sequence[str]) -> list[str]:
        """The words with figures, signs and letters set apart, and phrases replaced."""
        pieces = [piece for word in words for piece in _split(word)]
        if self._openers.isdisjoint(pieces):
            return pieces
        replaced: list[str] = []
        index = 0
        while index < len(pieces):
            spans = (tuple(pieces[index : index + length]) for length in (3, 2, 1))
            phrase = next((span for span in spans if span in self._phrases), None)
            replaced += self._phrases[phrase] if phrase else [pieces[index]]
            index += len(phrase) if phrase else 1
        return replaced

    def _find_options(self, word: str) -> list[Option]:
        as_heard: Option = ((word,), 1.0)
        if word in ("oh", "o"):
            return [(("zero",), 1.0), ((word,), _NOT_ZERO)]
        if word in self._sound_alikes:
            return [((self._sound_alikes[word],), self._sound_alike_fit), as_heard]
        is_known = word in self.words or word in COMMON_WORDS or word in CORRECTING_WORDS
        if is_known or len(word) < 3 or not word.isalpha() or word in ORDINALS:
            return [as_heard]
        mended = self._misspelt(word) or self._run_together(word)
        return [*mended, ((word,), _NOT_MISSPELT)] if mended else [as_heard]

    def _misspelt(self, word: str) -> list[Option]:
        limit = 2 if len(word) > 5 else 1
        near = process.extract(
            word, self._spellings, scorer=OSA.distance, score_cutoff=limit, limit=2
        )
        return [
            ((meant,), _MISSPELLING if edits == 1 else _DISTANT_MISSPELLING)
            for meant, edits, _ in near
            # Too many words are one letter away from "ten" or "one".
            if edits == near[0][1] and (len(meant) > 3 or word[:-1] == meant)
        ]

    def _run_together(self, word: str) -> list[Option]:
        for cut in range(1, len(word)):
            heard = ("zero" if half == "o" else half for half in (word[:cut], word[cut:]))
            halves = tuple(self._sound_alikes.get(half, half) for half in heard)
            if all(half in self.words and len(half) > 2 for half in halves):
                return [(halves, _MISSPELLING)]
        return []


@lru_cache(maxsize=4096)
def _split(word: str) -> list[str]:
    return [re.sub(r",|(?<=[ap])\.", "", piece) for piece in _PIECE.findall(word)]
