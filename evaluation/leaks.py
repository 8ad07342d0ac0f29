"""Whether a labelled secret can be read. It reads as a listener would, not as masking does."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from earmark.pipeline.digits import FILLERS
from earmark.pipeline.entity_types import DIGITS, SECRET_TYPES
from earmark.pipeline.values.numerals import CARDINALS, REPEATS
from earmark.schemas import EnrichedEvent, Output
from earmark.schemas.labelled import LabelledEvent
from earmark.schemas.words import split_words

# A call record has many more digits than a turn, so three of them could match by chance.
DIGITS_IN_A_TURN, DIGITS_IN_A_RECORD = 3, 4

_NUMERIC = SECRET_TYPES | {DIGITS}
_TOKEN = re.compile(r"[0-9]+|[a-z]+")
_MASK = re.compile(r"\[[^\[\]]*\]")
_DIGITS = {word: str(number) for word, number in CARDINALS.items()} | {
    "hundred": "00",
    "thousand": "000",
    **dict.fromkeys(("oh", "o"), "0"),
    "won": "1",
    "to": "2",
    "too": "2",
    "tree": "3",
    "for": "4",
    "fore": "4",
    "ate": "8",
}
_PAUSES = FILLERS | {"and", "then", "dash", "hyphen", "slash"}


def readable_digits(text: str) -> str:
    """The digits that could be written down from a text, with a space between runs."""
    parts: list[str] = []
    times, after_tens = 1, False
    for token in _TOKEN.findall(text.lower()):
        if token in REPEATS:
            times, after_tens = REPEATS[token], False
        elif token not in _PAUSES:
            if after_tens and 0 < CARDINALS.get(token, 0) < 10:
                parts[-1] = parts[-1][:-1]
            parts.append((token if token.isdigit() else _DIGITS.get(token, " ")) * times)
            times, after_tens = 1, CARDINALS.get(token, 0) >= 20
    return " ".join("".join(parts).split())


class Secret(NamedTuple):
    """`said` is its value or its words, and empty if the label gave neither."""

    type: str
    said: str

    def shows_in(self, texts: Sequence[str], size: int, innocent: Iterable[str] = ()) -> bool:
        """Whether `size` successive digits of it are there, or a word if it is made of words.

        Digits that an innocent value has too prove nothing.
        """
        digits = readable_digits(self.said).replace(" ", "")
        if not digits or self.type not in _NUMERIC:
            words = {word for text in texts for word in split_words(_MASK.sub(" ", text))}
            if any(w in words and not readable_digits(w) for w in split_words(self.said)):
                return True
        size = min(size, len(digits)) or size
        harmless = _pieces(" ".join(re.sub(r"\D", "", value) for value in innocent), size)
        shown = _pieces(" ".join(map(readable_digits, texts)), size)
        return not shown.isdisjoint(_pieces(digits, size) - harmless)


def _pieces(digits: str, size: int) -> set[str]:
    return {digits[start : start + size] for start in range(len(digits) - size + 1)}


def labelled_secrets(event: LabelledEvent, secret_types: Container[str]) -> list[Secret]:
    if not (truth := event.truth):
        return []
    found = [Secret(truth.secret_type or DIGITS, truth.secret)] if truth.secret else []
    for labels, text in ((truth.entities, event.first_text), (truth.text_entities, truth.text)):
        # The same secret may be labelled in several ways.
        known = {secret.type for secret in found}
        for label in labels or ():
            if label.type in secret_types and label.type not in known:
                words = (text or "")[label.start : label.end] if label.span else ""
                found.append(Secret(label.type, label.value or words))
    return found


def published_texts(output: Output) -> Iterator[str]:
    if isinstance(output, EnrichedEvent):
        yield from (output.text, output.display)
    for entity in output.entities:
        yield entity.value or ""
        yield from (each.value for each in entity.alternatives)
