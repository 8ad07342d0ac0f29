"""Seeded, invented speech. Its shape is that of real calls; only its cost is ever measured."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, chain, count, islice
from math import exp
from pathlib import Path
from random import Random

import msgspec
from msgspec.structs import asdict, replace
from num2words import num2words
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from earmark.cli.event_file import EventFile
from earmark.pipeline.repair.tables import columns
from earmark.schemas import EarmarkError, Hypothesis, HypothesisEvent
from earmark.schemas.labelled import Label, LabelledEvent, Truth

Events = list[HypothesisEvent]

WARM_UP = 10  # the seeds of measured input are lower
_TIME = "2027-01-04T09:12:05-08:00"
_MONTHS = "january march april june july august september november december".split()
_OPENINGS = ["", "", "thanks", "okay", "sorry", "right and", "before we go on"]
_ASKING = ["what is your", "can i take your", "please tell me your", "and your"]
_LEAD_INS = ["", "", "", "", "it's", "yes", "uh", "okay it's"]
NAMES, VALUES = ["full name"], ["date of birth", "phone number", "amount", "appointment time"]
SECRETS = ["card number", "expiry date", "security code"]
EVERYDAY = [*NAMES, "postcode", *VALUES[:3], "reason for calling"]


@cache
def _table(name: str) -> tuple[list[str], list[float]]:
    """Words, and their cumulative frequencies."""
    words, *rest = columns(name)
    by_rank = (1 / (rank + 3) for rank in range(len(words)))
    return words, list(accumulate((exp(int(each) / -10) for each in rest[0]) if rest else by_rank))


@cache
def _lookalikes(word: str) -> list[str]:
    near = process.extract(word, _table("ordinary_words")[0], scorer=Levenshtein.distance, limit=8)
    return [each for each, *_ in near]


class Voice(Random):
    def words(self, number: int, table: str = "ordinary_words") -> list[str]:
        words, weights = _table(table)
        return self.choices(words, cum_weights=weights, k=number)

    def name(self) -> str:
        return " ".join(self.words(1, "first_names") + self.words(1, "last_names"))

    def number(self, low: int, high: int, form: str = "cardinal") -> str:
        said = str(num2words(self.randint(low, high), to=form))
        return said.replace("-", " ").replace(",", "")

    def digits(self, length: int) -> str:
        figures = self.choices("0123456789", k=length)
        return " ".join(map(num2words, figures)) if self.random() < 0.5 else "".join(figures)

    def letters(self, length: int) -> str:
        return " ".join(self.choices("abdeghlnprstw", k=length))

    def day(self) -> str:
        return f"{self.choice(_MONTHS)} {self.number(1, 28, 'ordinal')}"

    def amount(self) -> str:
        return f"{self.number(2, 999)} dollars"

    def percentage(self) -> str:
        return f"{self.number(1, 99)} percent"

    def answer(self, topic: str) -> str:
        forms: dict[str, Callable[[], str]] = {
            "full name": self.name,
            "postcode": lambda: f"{self.letters(2)} {self.randint(10, 199)} {self.letters(2)}",
            "date of birth": lambda: f"{self.day()} {self.number(1940, 2005, 'year')}",
            "phone number": lambda: self.digits(10),
            "amount": self.amount,
            "appointment time": lambda: f"{self.day()} at {self.number(1, 12)} thirty",
            "reason for calling": lambda: " ".join(self.words(self.randint(2, 9))),
            "card number": lambda: self.digits(16),
            "expiry date": lambda: f"{self.choice(_MONTHS)} {self.number(27, 35)}",
            "security code": lambda: self.digits(3),
        }
        return f"{self.choice(_LEAD_INS)} {forms[topic]()}".strip()

    def sentence(self, length: int) -> str:
        """About one entity in twenty words, as in an earnings call."""
        entities = [self.name, self.amount, self.day, self.percentage]
        words: list[str] = []
        while len(words) < length:
            words += self.words(self.randint(1, 32)) + self.choice(entities)().split()
        return " ".join(words[-length:])

    def heard(self, text: str, size: int) -> list[Hypothesis]:
        """An N-best list. Each rival swaps a word of an earlier one, or adds a word."""
        texts = [text]
        while len(texts) < size:
            words = self.choice(texts[: 1 + len(texts) // 3]).split()
            place = self.randrange(len(words))
            is_swap = self.random() < 0.8
            words[place : place + is_swap] = [self.choice(_lookalikes(words[place]))]
            texts = list(dict.fromkeys([*texts, " ".join(words)]))
        return [Hypothesis(each, -0.4 * rank) for rank, each in enumerate(texts)]

    def call(
        self, call_id: str, topics: Sequence[str], questions: int, size: int | None
    ) -> Iterator[HypothesisEvent]:
        for number in range(questions):
            topic = self.choice(topics)
            question = f"{self.choice(_OPENINGS)} {self.choice(_ASKING)} {topic}".strip()
            yield HypothesisEvent(call_id, f"q{number}", [Hypothesis(question)], "agent")
            heard = self.heard(self.answer(topic), size or self.randint(3, 13))
            yield HypothesisEvent(call_id, f"a{number}", heard, time=_TIME)


def calls(
    events: int,
    seed: int = 0,
    *,
    topics: Sequence[str] = EVERYDAY,
    hypotheses: int | None = None,
    at_once: int = 10,
    questions: int = 5,
) -> Events:
    """An agent's questions, and short answers with N-best lists, from calls that interleave."""
    voice = Voice(seed)

    def turns() -> Iterator[HypothesisEvent]:
        for wave in count():
            ids = (f"call-{seed}-{wave}-{line}" for line in range(at_once))
            lines = [voice.call(each, topics, questions, hypotheses) for each in ids]
            yield from map(next, voice.sample(lines * 2 * questions, at_once * 2 * questions))

    return list(islice(turns(), events))


def sentences(
    events: int, seed: int = 0, *, words: int | None = None, hypotheses: int = 1
) -> Events:
    voice = Voice(seed)
    texts = (voice.sentence(words or voice.randint(4, 36)) for _ in range(events))
    return [
        HypothesisEvent(f"talk-{seed}-{n // 50}", str(n), voice.heard(text, hypotheses), time=_TIME)
        for n, text in enumerate(texts)
    ]


def warm_up() -> Events:
    """Some of everything, so that no first use is timed."""
    asked = (
        calls(6, WARM_UP + n, topics=[topic], at_once=1)
        for n, topic in enumerate([*EVERYDAY, *VALUES, *SECRETS])
    )
    british = (replace(each, locale="en-GB") for each in calls(30, WARM_UP + 20, at_once=1))
    return [*chain.from_iterable(asked), *british, *sentences(10, WARM_UP)]


def deepgram_messages(events: int, seed: int = 0) -> list[bytes]:
    """One call's live results, with a time and a confidence for each word."""
    voice, messages, first = Voice(seed), [], seed * 10**5
    for start in range(first, first + 20 * events, 20):
        text = voice.sentence(voice.randint(4, 36))
        words = [
            {"word": word, "start": start + n / 2, "end": start + n / 2 + 0.4}
            | {"confidence": voice.uniform(0.5, 1)}
            for n, word in enumerate(text.split())
        ]
        best = {"transcript": text, "confidence": 0.9, "words": words}
        result = {"type": "Results", "start": start, "duration": len(words) / 2, "is_final": True}
        messages.append(msgspec.json.encode(result | {"channel": {"alternatives": [best]}}))
    return messages


def from_file(path: Path) -> Events:
    """The finals whose hypotheses have not come before, numbered so that none is a repeat."""
    distinct: dict[tuple[str, ...], HypothesisEvent] = {}
    with path.open("rb") as file:
        lines = EventFile(file, show_progress=False)
        for _, event in chain.from_iterable(lines.arrivals()):
            if event.final and event.hypotheses:
                distinct.setdefault(tuple(each.text for each in event.hypotheses), event)
    if lines.failures or not distinct:
        raise EarmarkError(f"{path} has bad lines, or no final with a hypothesis")
    return [
        replace(event, utterance_id=str(number), end_of_call=False)
        for number, event in enumerate(distinct.values())
    ]


def _written(path: Path, lines: Iterable[str]) -> Path:
    path.write_text("\n".join(lines), "utf-8")
    return path


def labelled_file(folder: Path, size: int) -> Path:
    """Callers give their names, which are labelled."""

    def labelled(event: HypothesisEvent) -> LabelledEvent:
        text = event.hypotheses[0].text
        name = Label("person", value=" ".join(text.split()[-2:]).title())
        truth = Truth(text, [name] if event.speaker == "caller" else [])
        return LabelledEvent(**asdict(event), truth=truth)

    events = map(labelled, calls(size, topics=NAMES, at_once=1))
    lines = (msgspec.json.encode(event).decode() for event in events)
    return _written(folder / f"labelled-{size}.jsonl", lines)


def names_file(folder: Path, size: int) -> Path:
    """Drawn by their public frequencies, so that many are near what callers say."""
    voice, names = Voice("files"), dict[str, None]()
    while len(names) < size:
        names[voice.name().title()] = None
    return _written(folder / f"names-{size}.txt", names)


def types_file(folder: Path, size: int) -> Path:
    kinds = zip(range(size), Voice("files").sample(_table("ordinary_words")[0], size), strict=True)
    lines = (f"own_{n}: {{description: the name of a kind of {word}}}" for n, word in kinds)
    return _written(folder / f"types-{size}.yaml", lines)
