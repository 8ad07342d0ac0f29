"""Puts back into a value the hyphens that the recogniser wrote, and that words leave out."""

import re

from earmark.pipeline.hearing import Guess

_NAMES = frozenset({"person", "organization", "location", "address"})
_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w.-]{1,80}\w")
_JOINED = re.compile(r"\b([^\W\d]{2,30})-(?=([^\W\d]{2,30}))")


def with_hyphens(type: str, guess: Guess, text: str) -> Guess:
    """`text` is what the recogniser wrote for the entity, out to the nearest spaces."""
    value = guess.value
    if type == "email":
        addresses = _ADDRESS.findall(text.lower())
        value = next((a for a in addresses if a.replace("-", "").endswith(value)), value)
    elif type in _NAMES and not guess.match:
        for before, after in _JOINED.findall(text):
            value = re.sub(rf"(?i)\b({before}) (?={after}\b)", r"\1-", value)
    return guess._replace(value=value)
