"""What each training step draws from the corpora, and how it is varied."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from earmark.pipeline.definitions import Definition
from earmark.pipeline.entity_types import DESCRIPTIONS
from earmark.schemas.words import split_words
from earmark.training.examples import GENERAL_TYPES, Example, Lesson, Meaning, Transcript
from earmark.training.generated import Generator
from earmark.training.mishearing import Mishearing
from earmark.training.second_opinion import NAME_TYPES
from earmark.training.sources import Sources
from earmark.training.spoken import in_words
from earmark.training.values import Values

_TWIN_SHARE = 0.25
_ABSENT_TYPES = 6
_KIN = 8
_FRAGMENT_SHARE, _FRAGMENT_WORDS = 0.3, 5
_ANSWERING = ("sgd callers", "bookings", "requests")
_EVERY_TYPE = frozenset(DESCRIPTIONS)

# Shares of utterances drawn from each source.
_TAGGING = {
    "earnings": 9,
    "earnings with names": 10,
    "generated": 25,
    "evi": 4,
    "sgd slots": 6,
    "sgd callers": 1,
    "bookings": 3,
    "hwu64": 4,
    "snips": 8,
    "domains": 20,
    "wordnet": 12,
    "intents": 20,
    "plain": 4,
    "written": 11,
}
_LANGUAGE = {
    "read aloud": 4,
    "novels": 24,
    "plain": 10,
    "earnings": 3,
    "generated": 7,
    "sgd callers": 24,
    "sgd agents": 3,
    "bookings": 5,
    "hwu64": 3,
    "snips": 2,
    "requests": 9,
    "spoken": 1,
    "written": 5,
}


def _pick(shares: dict[str, int], random: Random) -> str:
    return random.choices(list(shares), list(shares.values()))[0]


def _fragment(said: Transcript, random: Random) -> Transcript:
    """A slot alone, or the last few words: callers leave out what writers spell out."""
    if said.spans and random.random() < 0.3:
        span = random.choice(said.spans)
        return said.part(span.start, span.end + (random.random() < 0.5))
    end = len(said.words)
    return said.part(max(end - random.randint(1, _FRAGMENT_WORDS), 0), end)


class Mixture:
    def __init__(self, sources: Sources, intents: dict[str, Definition]) -> None:
        self._sources, self._examples = sources, sources.examples
        self._mishearing = Mishearing(self._examples["earnings"])
        self._generator = Generator(sources.names)
        self._requests: dict[str, list[str]] = defaultdict(list)
        for source in ("requests", "hwu64", "snips", "sgd callers"):
            for each in self._examples[source]:
                if each.intent:
                    self._requests[each.intent].append(" ".join(each.transcript.words))
        self.intents = sorted(self._requests)
        self._requests |= {f"built-in {name}": each.texts for name, each in intents.items()}
        self._request_names = sorted(self._requests)

    def _draw(self, source: str, random: Random) -> Example:
        if source == "generated":
            return self._generator.example(random)
        if source == "domains":
            return self._generator.domain_example(random)
        return random.choice(self._examples[source])

    def sentence(self, random: Random) -> Example:
        """Clean text for the language model."""
        source = _pick(_LANGUAGE, random)
        example = self._draw(source, random)
        said = in_words(example.transcript) if random.random() < 0.6 else example.transcript
        if source in _ANSWERING and random.random() < _FRAGMENT_SHARE:
            said, example = _fragment(said, random), replace(example, intent=None)
        return replace(
            example,
            transcript=said,
            context=example.context if random.random() < 0.85 else (),
            unknown=_EVERY_TYPE if source in ("novels", "read aloud") else example.unknown,
        )

    def lesson(self, random: Random) -> Lesson:
        source = _pick(_TAGGING, random)
        if source == "evi":
            return self._answer(random)
        if source == "wordnet":
            return self._kinds_of_thing(random)
        if source == "intents":
            return self._request(random)
        example = self._draw(source, random)
        lesson = Lesson(
            self._transcripts(example, random),
            self._context(example, random) if source != "generated" or example.context else (),
            example.unknown,
            self._described(example, random),
            [self._any_description(random) for _ in range(2)],
        )
        if source in ("generated", "earnings", "earnings with names"):
            return lesson
        # Keeping what sentences mean keeps what the pretrained encoder knows of words.
        return replace(lesson, meanings=[Meaning(None, " ".join(example.transcript.words))])

    def _transcripts(self, example: Example, random: Random) -> list[Transcript]:
        said = in_words(example.transcript) if random.random() < 0.45 else example.transcript
        if example.recognised:
            # The last two recognisers give confidences, and the last is the only poor one.
            with_confidences = example.recognised[-2:]
            heard = random.choice([*example.recognised, *with_confidences, with_confidences[-1]])
            if random.random() < 0.4:
                said, heard = self._renamed(said, heard, random)
            # A few calls' own mistakes would soon be learnt by heart.
            if random.random() < 0.2:
                heard = self._mishearing.transcript(said, random, poorly=True)
        else:
            heard = self._mishearing.transcript(said, random)
        if random.random() < (0.25 if example.recognised else 0.6):
            heard = replace(heard, confidences=None)
        clean_share = 0.1 if example.recognised else 0.8 if example.schema else 0.55
        single = [said if random.random() < clean_share else heard]
        twins = random.random() < _TWIN_SHARE / (2 if example.schema else 1)
        return [each for each in ([said, heard] if twins else single) if each.words] or [said]

    def _context(self, example: Example, random: Random) -> Sequence[str]:
        if not example.context:
            other = self._draw(random.choice(("earnings", "sgd agents")), random)
            return other.transcript.words if random.random() < 0.3 else ()
        if random.random() < 0.5:
            return self._mishearing.transcript(Transcript(example.context), random).words
        return example.context

    def _described(self, example: Example, random: Random) -> dict[str, str]:
        """One wording for each type that the utterance holds, and for some that it does not."""
        present = {span.type for span in example.transcript.spans}
        absent = [kind for kind in example.schema if kind not in present]
        kinds = [kind for kind in example.schema if kind in present]
        kinds += random.sample(absent, min(len(absent), _ABSENT_TYPES))
        return {
            kind: random.choice([f"{kind} ", f"{kind} ", ""]).replace("_", " ")
            + random.choice(example.schema[kind])
            for kind in kinds
        }

    def _any_description(self, random: Random) -> str:
        example = self._draw(random.choice(("domains", "domains", "snips", "sgd slots")), random)
        return random.choice(list(self._described(example, random).values()))

    def _answer(self, random: Random) -> Lesson:
        kind, answer = random.choice(self._sources.answers)
        heard = answer.transcript
        spelt = kind == "person" and len(heard.words) > 4 and random.random() < 0.6
        question = self._generator.question("spelt_name" if spelt else kind, random)
        return Lesson(
            [heard if random.random() < 0.8 else replace(heard, confidences=None)], question
        )

    def _kinds_of_thing(self, random: Random) -> Lesson:
        source = random.choice(("plain", "plain", "requests", "written", "domains", "sgd callers"))
        words = self._draw(source, random).transcript.words
        transcript, described = self._sources.wordnet.labelled(words, random)
        if described and random.random() < 0.4:
            # The network itself reads descriptions, once it is in use.
            text = random.choice([*described.values(), self._any_description(random)])
            return Lesson(
                [Transcript(split_words(text))], (), _EVERY_TYPE, meanings=[Meaning(None, text)]
            )
        meanings = [Meaning(None, " ".join(words))]
        return Lesson([transcript], unknown=GENERAL_TYPES, others=described, meanings=meanings)

    def _request(self, random: Random) -> Lesson:
        """One or two requests, among words that change nothing of what is asked."""
        talk = self._generator
        words = talk.small_talk("greetings", random) if random.random() < 0.5 else []
        if random.random() < 0.2:
            words += talk.introduction(random)
        meanings: list[Meaning] = []
        for number in range(1 if random.random() < 0.85 else 2):
            texts = self._requests[random.choice(self._request_names)]
            text = random.choice(texts)
            said = Transcript(split_words(text))
            heard = self._mishearing.transcript(said, random) if random.random() < 0.2 else said
            start = len(words) if number else 0
            words += talk.small_talk("joiners", random) if number else []
            words += heard.words or said.words
            kin = texts[:: max(len(texts) // _KIN, 1)][:_KIN]
            meanings.append(Meaning((start, len(words)), text, kin))
        if random.random() < 0.2:
            words += talk.introduction(random)
        if random.random() < 0.25:
            words += talk.small_talk("closings", random)
        if len(meanings) == 1:
            meanings = [meanings[0]._replace(words=None)]
        context = self._draw("sgd agents", random).transcript.words if random.random() < 0.3 else ()
        unknown = GENERAL_TYPES | {"phone_number", "reference_number", "postcode"}
        return Lesson([Transcript(words)], context, unknown, meanings=meanings)

    def _renamed(
        self, said: Transcript, heard: Transcript, random: Random
    ) -> tuple[Transcript, Transcript]:
        """Swaps in other names, since a few calls' own would soon be learnt by heart."""
        values = Values(self._generator.names, random)
        names = {}
        for span in said.spans:
            if span.type in NAME_TYPES and span.sure:
                short = span.type == "person" and span.end - span.start == 1
                names[span.key] = split_words(
                    getattr(values, "first_name" if short else span.type)()
                )

        def misheard(word: str) -> list[str]:
            return self._mishearing.word(word, random) if random.random() < 0.2 else [word]

        def swapped(transcript: Transcript, hear: Callable[[str], list[str]]) -> Transcript:
            words = [[word] for word in transcript.words]
            for span in transcript.spans:
                if span.key in names:
                    name = [part for word in names[span.key] for part in hear(word)]
                    words[span.start : span.end] = [name, *[[]] * (span.end - span.start - 1)]
            return transcript.rewritten(words)

        return swapped(said, lambda word: [word]), swapped(heard, misheard)
