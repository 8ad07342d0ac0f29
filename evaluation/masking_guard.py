"""Finds where one model publishes a word that another masks."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from itertools import islice
from random import Random

from earmark.pipeline import Enricher
from earmark.schemas import EnrichedEvent, Hypothesis, HypothesisEvent
from earmark.schemas.hypotheses import Speaker
from earmark.schemas.words import split_words

_DIGIT_WORDS = "oh one two three four five six seven eight nine".split()
_QUESTIONS = {
    "can i take the long number on the card": 16,
    "what is the expiry date": 4,
    "and the security code on the back": 3,
    "please confirm your pin": 4,
    "what is your social security number": 9,
}
_VAGUE_QUESTIONS = ("go ahead when you are ready", "and your name please", "where do you live")
_FRAMES = (
    "{}",
    "yes it's {}",
    "okay so the one that i have here is {} i think",
    "it's under john smith {} that's with barclays",
    "hold on i'm in leeds today so {} is what it says",
)
_PROBE_CALLS = 150


def probes() -> list[HypothesisEvent]:
    """Invented secrets, asked for or not, whole or in parts, as words or as figures."""
    random, events = Random(0), []
    for call in range(_PROBE_CALLS):
        question, length = random.choice(list(_QUESTIONS.items()))
        spelling = random.choice([_DIGIT_WORDS, list("0123456789")])
        digits, part = random.choices(spelling, k=length), random.choice([4, length])
        joiner = " " if spelling is _DIGIT_WORDS else random.choice(["", " "])
        parts = [joiner.join(digits[at : at + part]) for at in range(0, length, part)]
        turns = [random.choice([question, *_VAGUE_QUESTIONS])]
        turns += [random.choice(_FRAMES).format(each) for each in parts]
        sensitive = random.random() < 0.1
        for number, text in enumerate(turns):
            ids, heard = (f"probe-{call}", str(number)), [Hypothesis(text)]
            speaker: Speaker = "caller" if number else "agent"
            events.append(HypothesisEvent(*ids, heard, speaker, sensitive=sensitive))
    return events


def loosened(
    base: Enricher, tuned: Enricher, events: Iterable[HypothesisEvent], secret_types: Container[str]
) -> Iterator[set[str]]:
    """For each turn in which `tuned` shows more, the types that the two tagged differently."""
    finals = (event for event in events if event.final)
    while batch := list(islice(finals, base.batch_size)):
        answers = {each.event_id: each for each in tuned.enrich(batch)}
        for before in base.enrich(batch):
            after = answers.get(before.event_id)
            is_masked = any(each.type in secret_types for each in before.entities)
            if is_masked and after and _shown(after, secret_types) - _shown(before, secret_types):
                old, new = ({(e.type, e.text) for e in each.entities} for each in (before, after))
                yield {kind for kind, _ in old ^ new}


def _shown(answer: EnrichedEvent, secret_types: Container[str]) -> Counter[str]:
    masks = (each.text for each in answer.entities if each.type in secret_types)
    return Counter(split_words(answer.text)) - Counter(split_words(" ".join(masks)))
