"""Takes the secrets out of users' training data, so that no model can learn one.

Wherever Earmark would mask a word, or a label calls it secret, another word stands in for it.
The sentence keeps its shape, so the model still learns where secrets are said.
"""

import re
import string
from collections.abc import Container, Sequence
from random import Random

from earmark.pipeline.digits import MONTHS, digit_count, without_numbers
from earmark.pipeline.enricher import Enricher
from earmark.pipeline.entity_types import DIGITS
from earmark.pipeline.identity import digest
from earmark.schemas import Hypothesis, HypothesisEvent
from earmark.schemas.words import split_words
from earmark.training.spoken import cardinal

_MASK = re.compile(r"\[[^\[\]]+\]")


def public_words(
    enricher: Enricher,
    events: Sequence[HypothesisEvent],
    texts: Sequence[str],
    secrets: Container[str],
    version: str,
) -> list[set[str] | None]:
    """Reads each text as its event's turn: the words that stay readable, or None for all.

    Each `version` of a call is a call of its own to the enricher.
    """
    order = sorted(range(len(events)), key=lambda index: events[index].call_id)
    turns = (
        HypothesisEvent(
            digest(version, events[index].call_id).hex(),
            str(index),
            [Hypothesis(texts[index])],
            speaker=events[index].speaker,
            sensitive=events[index].sensitive,
        )
        for index in order
    )
    found: list[set[str] | None] = [None] * len(events)
    for answer in enricher.enrich(turns):
        if any(each.type in secrets or each.type == DIGITS for each in answer.entities):
            found[int(answer.utterance_id)] = set(split_words(_MASK.sub(" ", answer.text)))
    return found


def scrambled(words: Sequence[str], public: Container[str], random: Random) -> list[str]:
    """The words, with every number changed and every word that is not public."""
    plain = set(without_numbers(words))
    return [w if w in plain and w in public else _stand_in(w, w in plain, random) for w in words]


def _stand_in(word: str, plain: bool, random: Random) -> str:
    if word in MONTHS:
        return random.choice(sorted(MONTHS))
    if word.isalpha() and not plain:
        return cardinal(random.randrange(10, 20) if digit_count(word) > 1 else random.randrange(10))
    return "".join(
        random.choice(string.digits if character.isdigit() else string.ascii_lowercase)
        for character in word
    )
