"""What each training step draws from the corpora, and how it is varied."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from zlib import crc32

from earmark.schemas.words import split_words
from earmark.training.corpora import census, dialogues, earnings, evi, librispeech, written
from earmark.training.examples import Example, Transcript
from earmark.training.generated import Generator
from earmark.training.mishearing import Mishearing
from earmark.training.spoken import in_words
from earmark.training.values import Values

_MAX_WORDS = 64
_TWIN_SHARE = 0.3
_NAME_TYPES = ("person", "organization", "location")

# Shares of utterances drawn from each source.
_TAGGING = {
    "earnings": 11,
    "earnings with names": 17,
    "generated": 33,
    "evi": 8,
    "sgd callers": 6,
    "sgd agents": 4,
    "slots": 8,
    "requests": 3,
    "written": 10,
}
_LANGUAGE = {
    "books": 9,
    "earnings": 9,
    "generated": 10,
    "sgd callers": 27,
    "sgd agents": 4,
    "slots": 13,
    "requests": 20,
    "written": 8,
}


@dataclass(frozen=True, slots=True)
class Lesson:
    """One or two transcripts of an utterance, the manual one first, ready for the tagger."""

    transcripts: Sequence[Transcript]
    context: Sequence[str]
    unknown: frozenset[str]


def _held_out(key: str, one_in: int) -> bool:
    return crc32(key.encode()) % one_in == 0


def _usable(examples: Iterable[Example]) -> list[Example]:
    return [each for each in examples if 0 < len(each.transcript.words) <= _MAX_WORDS]


class Mixture:
    def __init__(self, corpora: Path) -> None:
        calls = list(earnings.read(corpora / "earnings21"))
        sgd = list(dialogues.read_sgd(corpora / "sgd"))
        lists = list(librispeech.read(corpora / "librispeech-nbest"))
        # The weights that combine scores are fitted on speakers the language model never read.
        self.held_out_lists = [each for each in lists if _held_out(each.speaker, 6)]
        books = [each.said for each in lists if not _held_out(each.speaker, 6)]
        conll = [*corpora.glob("multiconer2/**/*.conll"), *corpora.glob("wnut17/*.conll")]
        conll += [*corpora.glob("btc/**/*.conll"), *corpora.glob("wikigold/**/*.conll.txt")]
        sources: dict[str, Iterable[Example]] = {
            "books": (Example(Transcript(split_words(text))) for text in books),
            "earnings": calls,
            "earnings with names": (
                each
                for each in calls
                if any(span.type in _NAME_TYPES for span in each.transcript.spans)
            ),
            "sgd callers": (each for speaker, each in sgd if speaker == "USER"),
            "sgd agents": (each for speaker, each in sgd if speaker == "SYSTEM"),
            "slots": [
                *dialogues.read_restaurant8k(corpora / "restaurant8k"),
                *dialogues.read_nlupp(corpora / "nlupp"),
                *dialogues.read_hwu64(corpora / "hwu64"),
            ],
            "requests": [
                *dialogues.read_banking77(corpora / "banking77"),
                *dialogues.read_clinc150(corpora / "clinc150"),
                *dialogues.read_snips(corpora / "snips"),
            ],
            "written": written.read(conll),
        }
        self.sources = {name: _usable(examples) for name, examples in sources.items()}
        self._answers = list(evi.read(corpora / "evi"))
        self._mishearing = Mishearing(calls)
        first, last = census.read(corpora / "census-names")
        self._generator = Generator({"first": first, "last": last} | self._names())

    def _names(self) -> dict[str, list[str]]:
        counts: dict[str, Counter[str]] = {kind: Counter() for kind in _NAME_TYPES}
        for example in (*self.sources["written"], *self.sources["earnings"]):
            for kind, start, end, _, sure in example.transcript.spans:
                name = " ".join(example.transcript.words[start:end])
                if sure and kind in counts and end - start <= 3 and name.isascii():
                    counts[kind][name] += 1
        return {kind: [name for name, _ in found.most_common()] for kind, found in counts.items()}

    def _draw(self, shares: dict[str, int], random: Random) -> tuple[str, Example]:
        (source,) = random.choices(list(shares), list(shares.values()))
        if source == "generated":
            return source, self._generator.example(random)
        if source == "evi":
            kind, answer = random.choice(self._answers)
            return source, replace(answer, context=self._generator.question(kind, random))
        return source, random.choice(self.sources[source])

    def sentence(self, random: Random) -> Example:
        """Clean text for the language model."""
        _, example = self._draw(_LANGUAGE, random)
        said = in_words(example.transcript) if random.random() < 0.6 else example.transcript
        return Example(said, context=example.context if random.random() < 0.85 else ())

    def lesson(self, random: Random) -> Lesson:
        source, example = self._draw(_TAGGING, random)
        said, context = example.transcript, example.context
        if source == "evi":
            return Lesson([said], context, example.unknown)
        if random.random() < 0.45:
            said = in_words(said)
        if example.recognised:
            # The last two recognisers give confidences, and the last is the only poor one.
            heard = random.choice([*example.recognised, *example.recognised[-2:]])
            if random.random() < 0.45:
                said, heard = self._renamed(said, heard, random)
        else:
            heard = self._mishearing.transcript(said, random)
        if random.random() < (0.25 if example.recognised else 0.7):
            heard = replace(heard, confidences=None)
        if not context and source != "generated" and random.random() < 0.3:
            context = random.choice(self.sources["earnings"]).transcript.words
        elif context and random.random() < 0.3:
            context = self._mishearing.transcript(Transcript(context), random).words
        clean_share = 0.12 if example.recognised else 0.55
        single = [said if random.random() < clean_share else heard]
        chosen = [said, heard] if random.random() < _TWIN_SHARE else single
        return Lesson([each for each in chosen if each.words] or [said], context, example.unknown)

    def _renamed(
        self, said: Transcript, heard: Transcript, random: Random
    ) -> tuple[Transcript, Transcript]:
        """Swaps in other names, since a few calls' own would soon be learnt by heart."""
        values = Values(self._generator.names, random)
        names = {}
        for span in said.spans:
            if span.type in _NAME_TYPES:
                short = span.type == "person" and span.end - span.start == 1
                names[span.key] = split_words(
                    getattr(values, "first_name" if short else span.type)()
                )

        def misheard(word: str) -> list[str]:
            return self._mishearing.word(word, random) if random.random() < 0.35 else [word]

        def swapped(transcript: Transcript, hear: Callable[[str], list[str]]) -> Transcript:
            words = [[word] for word in transcript.words]
            for span in transcript.spans:
                if span.key in names:
                    name = [part for word in names[span.key] for part in hear(word)]
                    words[span.start : span.end] = [name, *[[]] * (span.end - span.start - 1)]
            return transcript.rewritten(words)

        return swapped(said, lambda word: [word]), swapped(heard, misheard)
