"""The corpora's own slots as described types, from which the tagger learns to read descriptions."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files

import yaml

from earmark.training.examples import Schema


def slot_type(name: str) -> str:
    """A name that no built-in type has."""
    return f"_{name}"


@cache
def _described() -> dict[str, dict[str, str]]:
    text = files(__package__).joinpath("slots.yaml").read_bytes()
    described: dict[str, dict[str, str]] = yaml.safe_load(text)
    return described


def schema(corpus: str, names: Iterable[str] | None = None) -> Schema:
    """Those of the slots that have descriptions, or all that do."""
    described = _described()[corpus]
    wanted = described if names is None else sorted(described.keys() & names)
    return {slot_type(name): described[name].split("|") for name in wanted}
