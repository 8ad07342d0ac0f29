"""Call-centre turns generated from templates, for the types that no corpus has."""

import re
from collections.abc import Mapping, Sequence
from importlib.resources import files
from random import Random
from typing import Any

import yaml

from earmark.schemas.words import split_words
from earmark.training.corpora.slots import slot_type
from earmark.training.examples import GENERAL_TYPES, Example, from_chunks
from earmark.training.values import Values

_LABELS = {
    "first_name": "person",
    "surname": "person",
    "spelt_name": "person",
    "big_money": "money",
    "card_group": "card_number",
    "bare_digits": None,
    "jargon": None,
}
# These need no words around them to show their type, so they can follow another value at once.
_SELF_EVIDENT = ("date", "date", "time", "money", "person", "email")


def _read(name: str) -> Any:
    return yaml.safe_load(files(__package__).joinpath(name).read_bytes())


class Generator:
    def __init__(self, names: Mapping[str, Sequence[str]]) -> None:
        famous = {f"famous {kind}": text.split("|") for kind, text in _read("names.yaml").items()}
        # Repeated, since a list's first names are taken to be its commonest.
        self.names = {kind: each * 50 for kind, each in famous.items()} | dict(names)
        for kind in ("organization", "location"):
            self.names.setdefault(kind, self.names[f"famous {kind}"])
        self._script, self._domains = _read("scenes.yaml"), list(_read("domains.yaml").values())
        self._scenes = self._script["scenes"]

    def question(self, kind: str, random: Random) -> list[str]:
        """Words that ask for a value of this kind, often after some small talk."""
        before = random.choice(self._script["plain"][:-1]) if random.random() < 0.25 else ""
        ask = random.choice(self._scenes[kind]["asks"])
        return split_words(self._expand(f"{before} {self._script['openers']} {ask}", random))

    def example(self, random: Random) -> Example:
        kind, other = random.choices(list(self._scenes), k=2)
        script, slot = self._script, f"{{{kind}}}"
        answer = f"{script['answer_leads']} {slot} {script['answer_endings']}"
        statement = f"{script['openers']} {random.choice(self._scenes[kind]['says'])}"
        plain = random.choice(script["plain"][:-1])
        asked = self.question(kind, random)
        unrelated = random.choice(
            [[], self.question(other, random), split_words(self._expand(plain, random))]
        )
        further = f"(and|and|) {random.choice(self._scenes[other]['says'])}"
        turns = [
            (32, answer, asked),
            (4, f"{answer} {further}", asked),
            (4, f"{slot} (no sorry|i mean|no wait|sorry it's) {slot}", asked),
            (6, statement, asked),
            (2, f"{answer} (and|) {{{other}}}", [*asked, "and", *self.question(other, random)]),
            (2, f"{statement} {' '.join(self.question(other, random))}", unrelated),
            (24, statement, unrelated),
            (2, f"{statement} {{{random.choice(_SELF_EVIDENT)}}}", unrelated),
            (6, f"{statement} {further}", unrelated),
            (7, random.choice([f"{plain} {statement}", f"{statement} {plain}"]), unrelated),
            (3, script["read_backs"].format(slot), self._words(statement, random)),
            (10, " ".join(asked), self._words(random.choice([answer, statement, ""]), random)),
            (9, plain, random.choice([asked, unrelated])),
            (3, script["plain"][-1], random.choice([[], self._words(plain, random)])),
        ]
        ((_, template, context),) = random.choices(turns, [weight for weight, *_ in turns])
        return Example(from_chunks(self._chunks(template, random)), context=context)

    def domain_example(self, random: Random) -> Example:
        """A request in some trade, labelled with that trade's own types."""
        domain = random.choice(self._domains)
        types = {
            slot_type(name): [part.split("|") for part in parts]
            for name, parts in domain["types"].items()
        }
        chunks: list[tuple[str, str | None]] = []
        for kind in random.sample(list(types), random.choice((1, 1, 2, 2, 3))):
            _, frames, values = types[kind]
            before, after = random.choice(frames if random.random() < 0.85 else ["{}"]).split("{}")
            chunks += [(before, None), (random.choice(values), kind), (after, None)]
        lead = random.choice(domain["leads"].split("|")) if random.random() < 0.85 else ""
        chunks.insert(0 if random.random() < 0.8 else len(chunks), (lead, None))
        schema = {kind: descriptions for kind, (descriptions, *_) in types.items()}
        return Example(from_chunks(chunks), unknown=GENERAL_TYPES, schema=schema)

    def small_talk(self, kind: str, random: Random) -> list[str]:
        """One of the `greetings`, `closings` or `joiners`."""
        return split_words(self._expand(self._script[kind], random))

    def introduction(self, random: Random) -> list[str]:
        """A caller saying who they are, or giving some other detail."""
        kind = random.choice(["person", "person", "reference_number", "address", "phone_number"])
        return self._words(random.choice(self._scenes[kind]["says"][:3]), random)

    def _expand(self, template: str, random: Random) -> str:
        template = re.sub(r"<(\w+)>", lambda name: self._script["lists"][name[1]], template)
        while "(" in template:
            template = re.sub(r"\(([^()]*)\)", lambda m: random.choice(m[1].split("|")), template)
        return template

    def _chunks(self, template: str, random: Random) -> list[tuple[str, str | None]]:
        values = Values(self.names, random)
        parts = re.split(r"\{(\w+)\}", self._expand(template, random))
        return [
            (getattr(values, part)(), _LABELS.get(part, part)) if index % 2 else (part, None)
            for index, part in enumerate(parts)
        ]

    def _words(self, template: str, random: Random) -> list[str]:
        return list(from_chunks(self._chunks(template, random)).words)
