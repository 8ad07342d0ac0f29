"""WordNet: thousands of described types, and plain sentences that hold no name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from earmark.schemas.words import split_words
from earmark.training.examples import Span, Transcript

_PARTS = {"noun": "1", "verb": "2", "adj": "35", "adv": "4"}
_MEMBERS = range(6, 4000)
_LONGEST_NAME = 3
_SHORTEST_WORD = 3


class Sense(NamedTuple):
    names: list[str]
    gloss: str
    examples: list[str]
    parents: list[str]


def _senses(folder: Path, part: str) -> Iterator[tuple[str, Sense]]:
    # An adjective belongs to its cluster's head, and a head to the attribute that it is a value of.
    upward = {"n": ("@", "@i"), "s": ("&",), "a": ("=",)}
    for line in (folder / f"data.{part}").read_text("utf-8").splitlines():
        if not line.startswith(" "):
            head, _, gloss = line.partition(" | ")
            offset, _, kind, count, *rest = head.split()
            names = [re.sub(r"\(.*", "", name) for name in rest[: 2 * int(count, 16) : 2]]
            links = re.findall(r" (\S+) (\d{8}) ([nas])", head)
            parents = [
                ("n" if its_kind == "n" else "a") + target
                for link, target, its_kind in links
                if link in upward.get(kind, ())
            ]
            names = [name.replace("_", " ") for name in names]
            meaning = re.sub(r"\(.*?\)", "", gloss).split(";")[0].strip()
            yield part[0] + offset, Sense(names, meaning, re.findall(r'"(.*?)"', gloss), parents)


class WordNet:
    def __init__(self, folder: Path) -> None:
        self._senses = dict(_senses(folder, "noun")) | dict(_senses(folder, "adj"))
        others = [sense for part in ("verb", "adv") for _, sense in _senses(folder, part)]
        # Names are capitalised, so a text in lower case has none.
        self.plain_sentences = [
            words
            for sense in (*self._senses.values(), *others)
            for text in sense.examples
            if not re.search(r"(?<!^)\b[A-Z]\w|[\d$]", text) and len(words := split_words(text)) > 3
        ]
        self._ancestors: dict[str, list[str]] = {}
        self._words = self._read_words(folder)
        members = Counter(
            kind for senses in self._words.values() for kind in self._kinds(senses[0])
        )
        self._types = {kind for kind, count in members.items() if count in _MEMBERS}
        self._children = defaultdict(list)
        for kind in sorted(self._types):
            for parent in self._senses[kind].parents:
                self._children[parent].append(kind)

    def _read_words(self, folder: Path) -> dict[str, list[str]]:
        """The senses, commonest first, of each word that is mostly a noun or an adjective."""
        uses: dict[str, Counter[str]] = defaultdict(Counter)
        for line in (folder / "cntlist.rev").read_text("utf-8").splitlines():
            key, _, count = line.split()
            word, _, code = key.partition("%")
            uses[word][next(p for p, codes in _PARTS.items() if code[0] in codes)] += int(count)
        words = {}
        for part in ("adj", "noun"):
            for line in (folder / f"index.{part}").read_text("utf-8").splitlines():
                if not line.startswith(" "):
                    word = line.split()[0]
                    usual = uses[word].most_common(1)[0][0] if uses[word] else part
                    if usual == part and len(word) >= _SHORTEST_WORD:
                        offsets = re.findall(r" (\d{8})", line)
                        words[word.replace("_", " ")] = [part[0] + each for each in offsets]
        return words

    def _kinds(self, sense: str) -> list[str]:
        """What the sense is a kind of, nearest first."""
        if sense not in self._ancestors:
            parents = self._senses[sense].parents
            # An attribute's own ancestors say nothing of the adjective.
            further = [k for p in parents if p[0] == sense[0] for k in self._kinds(p)]
            self._ancestors[sense] = [*parents, *further]
        return self._ancestors[sense]

    def _mentions(self, words: Sequence[str]) -> Iterator[tuple[int, int, list[str]]]:
        start = 0
        while start < len(words):
            for end in range(min(start + _LONGEST_NAME, len(words)), start, -1):
                phrase = " ".join(words[start:end])
                singular = phrase[:-1] if len(phrase) > 4 and phrase.endswith("s") else ""
                if senses := self._words.get(singular) or self._words.get(phrase):
                    yield start, end, senses
                    break
            start = end

    def labelled(self, words: Sequence[str], random: Random) -> tuple[Transcript, dict[str, str]]:
        """The words labelled for a few kinds of thing that they name, and a few that they don't."""
        mentions = list(self._mentions(words))
        kinds: list[str] = []
        # The first of many senses is too often the wrong one.
        clear = [senses for *_, senses in mentions if len(senses) <= 4]
        for senses in random.sample(clear, min(3, len(clear))):
            if options := [kind for kind in self._kinds(senses[0]) if kind in self._types]:
                kinds.append(random.choice(options[:4]))
                uncles = [c for up in self._kinds(kinds[-1])[:2] for c in self._children[up]]
                kinds += random.sample(uncles, min(1, len(uncles)))
        spans: list[Span] = []
        for kind in dict.fromkeys(kinds):
            for start, end, senses in mentions:
                if any(kind == each or kind in self._kinds(each) for each in senses):
                    spans.append(Span(kind, start, end, len(spans), kind in self._kinds(senses[0])))
        return Transcript(words, spans), {kind: self._describe(kind, random) for kind in kinds}

    def _describe(self, kind: str, random: Random) -> str:
        sense = self._senses[kind]
        name, gloss = sense.names[0], " ".join(sense.gloss.split()[:12])
        if kind[0] == "a":
            return random.choice([f"how {name} something is", f"{name} {gloss}"])
        return random.choice(
            [f"{name} {gloss}"] * 3 + [f"{name} a kind of {name}", f"the name of a {name}", name]
        )
