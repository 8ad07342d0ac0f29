"""Puts back into a value the hyphens, minus signs and points that words leave out."""

import re

from earmark.pipeline.hearing import Guess

_NAMES = frozenset({"person", "organization", "location", "address"})
_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w.-]{1,80}\w")
_SIGNED = re.compile(r"([-\u2212])?[$£€]?(?:\.([0-9]+)|[0-9])")
_JOINED = re.compile(r"\b([^\W\d]{2,30})-(?=([^\W\d]{2,30}))")


def punctuated(type: str, guess: Guess, text: str) -> Guess:
    """`text` is what the recogniser wrote for the entity, from the space before it."""
    value = guess.value
    if type == "email":
        addresses = _ADDRESS.findall(text.lower())
        value = next((a for a in addresses if a.replace("-", "").endswith(value)), value)
    elif type in ("money", "percent", "number") and (signed := _SIGNED.match(text)):
        if signed[2] and value == signed[2].lstrip("0"):
            value = f"0.{signed[2]}"
        value = "-" + value.removeprefix("-") if signed[1] else value
    elif type in _NAMES and not guess.match:
        for before, after in _JOINED.findall(text):
            value = re.sub(rf"(?i)\b({before}) (?={after}\b)", r"\1-", value)
    return guess._replace(value=value)
