"""All the public corpora that the bundled model learns from, read and grouped by use."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

from earmark.schemas.words import split_words
from earmark.training.corpora import census, dialogues, earnings, evi, librispeech, novels, written
from earmark.training.corpora.wordnet import WordNet
from earmark.training.examples import GENERAL_TYPES, Example, Transcript
from earmark.training.second_opinion import NAME_TYPES

_MAX_WORDS = 64
_HELD_OUT_ONE_IN = 4


@dataclass
class Sources:
    examples: dict[str, list[Example]]
    answers: list[tuple[str, Example]]  # each with the type that was asked for
    names: dict[str, list[str]]  # commonest first
    wordnet: WordNet
    # The weights that combine scores are fitted on speakers that the language model never read.
    scored_lists: list[librispeech.ScoredList]
    answer_lists: list[evi.AnswerList]


def _held_out(each: librispeech.ScoredList) -> bool:
    return crc32(each.speaker.encode()) % _HELD_OUT_ONE_IN == 0


def _names(examples: Iterable[Example]) -> dict[str, list[str]]:
    counts: dict[str, Counter[str]] = {kind: Counter() for kind in NAME_TYPES}
    for example in examples:
        for span in example.transcript.spans:
            name = example.transcript.phrase(span)
            if span.sure and span.type in counts and span.end - span.start <= 3 and name.isascii():
                counts[span.type][name] += 1
    return {kind: [name for name, _ in found.most_common()] for kind, found in counts.items()}


def read_sources(corpora: Path) -> Sources:
    calls = list(earnings.read(corpora / "earnings21"))
    sgd = list(dialogues.read_sgd(corpora / "sgd"))
    lists = list(librispeech.read(corpora / "librispeech-nbest"))
    wordnet = WordNet(corpora / "wordnet")
    conll = [*corpora.glob("multiconer2/**/*.conll"), *corpora.glob("wnut17/*.conll")]
    conll += [*corpora.glob("btc/**/*.conll"), *corpora.glob("wikigold/**/*.conll.txt")]
    nameless = GENERAL_TYPES - set(NAME_TYPES)
    groups: dict[str, Iterable[Example]] = {
        "read aloud": (
            Example(Transcript(split_words(each.said))) for each in lists if not _held_out(each)
        ),
        "novels": (Example(Transcript(words)) for words in novels.read(corpora / "novels")),
        "plain": (Example(Transcript(each), unknown=nameless) for each in wordnet.plain_sentences),
        "earnings": calls,
        "earnings with names": (
            each for each in calls if any(s.type in NAME_TYPES for s in each.transcript.spans)
        ),
        "sgd callers": (each for speaker, each in sgd if speaker == "USER"),
        "sgd agents": (each for speaker, each in sgd if speaker == "SYSTEM"),
        "sgd slots": (each for _, each in sgd if any(s.sure for s in each.transcript.spans)),
        "bookings": [
            *dialogues.read_restaurant8k(corpora / "restaurant8k"),
            *dialogues.read_nlupp(corpora / "nlupp"),
        ],
        "hwu64": dialogues.read_hwu64(corpora / "hwu64"),
        "snips": dialogues.read_snips(corpora / "snips"),
        "requests": [
            *dialogues.read_banking77(corpora / "banking77"),
            *dialogues.read_clinc150(corpora / "clinc150"),
        ],
        "spoken": dialogues.read_dstc10(corpora / "dstc10"),
        "written": written.read(conll),
    }
    examples = {
        name: [each for each in group if 0 < len(each.transcript.words) <= _MAX_WORDS]
        for name, group in groups.items()
    }
    first, last = census.read(corpora / "census-names")
    return Sources(
        examples,
        list(evi.read(corpora / "evi")),
        {"first": first, "last": last} | _names([*examples["written"], *calls]),
        wordnet,
        [each for each in lists if _held_out(each)],
        list(evi.read_lists(corpora / "evi")),
    )
