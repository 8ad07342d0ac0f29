"""Corrupts clean text in the ways that real recognisers do."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from random import Random

from jellyfish import metaphone
from rapidfuzz.distance import Levenshtein

from earmark.training.examples import Example, Transcript

_FILLERS = ("um", "uh", "er", "erm")
_ALIKE = ("aeiouy", "bpv", "dt", "cgk", "fsz", "mn", "lrw")


def _misspelt(word: str, random: Random) -> str:
    """As a recogniser with no dictionary writes it."""
    if len(word) > 4 and random.random() < 0.25:
        cut = random.randint(2, len(word) - 2)
        return f"{word[:cut]} {_misspelt(word[cut:], random)}"
    place = random.randrange(len(word))
    alike = next((group for group in _ALIKE if word[place] in group), word[place])
    changed = random.choice([*alike, "", word[place] + random.choice(random.choice(_ALIKE))])
    return word[:place] + changed + word[place + 1 :] or word


class Mishearing:
    """Confusions seen in paired transcripts, and sound-alikes for the words that they lack."""

    def __init__(self, paired: Iterable[Example]) -> None:
        self._confusions: dict[str, list[list[str]]] = defaultdict(list)
        counts: Counter[str] = Counter()
        for example in paired:
            said = example.transcript.words
            for heard in example.recognised:
                counts.update(heard.words)
                for _, start, end, first, last in Levenshtein.opcodes(said, heard.words).as_list():
                    words = list(heard.words[first:last])
                    if end - start == 1 and words and words != [said[start]]:
                        self._confusions[said[start]].append(words)
        self._by_sound: dict[str, list[str]] = defaultdict(list)
        for word, count in counts.items():
            if count > 1 and word.isalpha():
                self._by_sound[metaphone(word)].append(word)

    def word(self, word: str, random: Random) -> list[str]:
        """A wrong hearing of the word."""
        if word in self._confusions and random.random() < 0.7:
            return random.choice(self._confusions[word])
        if not word.isalpha():
            return [word]
        if random.random() < 0.15:
            return _misspelt(word, random).split()
        for _ in range(4):
            cut = random.randint(2, len(word) - 2) if len(word) > 4 else 0
            parts = [word[:cut], word[cut:]] if cut and random.random() < 0.6 else [word]
            alike = [self._by_sound.get(metaphone(part)) for part in parts]
            if all(alike):
                return [random.choice(words) for words in alike if words]
        return _misspelt(word, random).split()

    def transcript(self, said: Transcript, random: Random, *, poorly: bool = False) -> Transcript:
        error_rate = random.choice((0.25, 0.4) if poorly else (0.04, 0.1, 0.18, 0.3))
        by_letters = random.random() < 0.25
        names = {
            index
            for span in said.spans
            if span.type in ("person", "organization")
            for index in range(span.start, span.end)
        }
        heard: list[list[str]] = []
        confidences: list[float] = []
        for index, word in enumerate(said.words):
            wrong = random.random() < error_rate * (2 if index in names else 1)
            words = [word]
            if wrong and by_letters and word.isalpha():
                words = _misspelt(word, random).split()
            elif wrong:
                words = self.word(word, random)
            if wrong and index not in names and random.random() < 0.15:
                words = []
            elif random.random() < 0.012:
                words = [*words, random.choice((*_FILLERS, word))]
            heard.append(words)
            doubted = random.random() < (0.6 if wrong else 0.15)
            confidences.append(random.uniform(0.15, 1) if doubted else random.uniform(0.96, 1.02))
        return replace(said, confidences=confidences).rewritten(heard)
