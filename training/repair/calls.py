"""EVI's calls as `repair` would be given them, and generated ones for what EVI lacks."""

import csv
import json
import re
from collections.abc import Iterator
from pathlib import Path
from random import Random
from string import ascii_uppercase, digits
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extract

from earmark.pipeline.hearing import Hearing
from earmark.pipeline.repair.guessing import bounded
from earmark.pipeline.repair.name_lexicon import lexicon_for
from earmark.pipeline.repair.postcode_shapes import shapes_for
from earmark.pipeline.repair.sounds import sound
from earmark.pipeline.repair.tables import columns, ordinary_words, pronunciations
from earmark.schemas.words import split_words

LOCALE = "en-GB"
_ITEMS = {"person": "name", "postcode": "postcode"}
_LEAD_IN = re.compile(
    r"^(?:(?:my|full|name|name's|post|code|postcode|it's|yes|yeah|um|uh|that's|hello)(?: is)? )+"
)


class Call(NamedTuple):
    truth: str
    turns: list[list[Hearing]]


def hearings_of(hypotheses: list[str]) -> list[Hearing]:
    texts = (_LEAD_IN.sub("", " ".join(split_words(text))) for text in hypotheses)
    return bounded([Hearing(text.split(), 1 / rank) for rank, text in enumerate(texts, 1)])


def read_calls(evi: Path, type: str) -> list[Call]:
    with (evi / "data/records.en.csv").open(encoding="utf-8") as file:
        records = {row["scenario_id"]: row for row in csv.DictReader(file)}
    calls: dict[str, Call] = {}
    with (evi / "data/dialogues.en.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["item"] == _ITEMS[type]:
                truth = records[row["scenario_id"]][row["item"]]
                call = calls.setdefault(row["dialogue_id"], Call(truth, []))
                if hearings := hearings_of(json.loads(row["nbest"] or "[]")):
                    call.turns.append(hearings)
    return list(calls.values())


def rare_name_calls(count: int, random: Random) -> Iterator[Call]:
    """EVI has only common names of two parts. These are rare, lone or longer, and heard well."""
    firsts, lasts = (
        [name for name in columns(f"{kind}_names")[0] if name not in ordinary_words()]
        for kind in ("first", "last")
    )
    for _ in range(count):
        last = random.choice(lasts)
        if random.random() < 0.5:  # in no table at all
            last = last[:-2] + random.choice(lasts)[-3:]
        parts = [*random.sample(firsts, random.choice([0, 1, 1, 1, 2])), last]
        text = " ".join(parts)
        if random.random() < 0.4:
            parts = parts[-random.choice([1, 1, 2]) :]
            text = " ".join("".join(parts))
        yield Call(" ".join(parts).title(), [hearings_of([text])])


def common_name_calls(count: int, random: Random) -> Iterator[Call]:
    """A recogniser that offers one spelling only, and has it right."""
    lexicon = lexicon_for(LOCALE)
    for _ in range(count):
        name = f"{random.choice(lexicon.first.common[:600])} {random.choice(lexicon.last.common)}"
        yield Call(name.title(), [hearings_of([name])])


def misheard_name_calls(count: int, random: Random) -> Iterator[Call]:
    """Rare names written as other words that sound much the same. Only a catalogue can help."""
    words = list(pronunciations())[::3]
    sounds = [sound(word) for word in words]
    firsts, lasts = (columns(f"{kind}_names")[0] for kind in ("first", "last"))

    def misheard(part: str) -> str:
        near = extract(sound(part), sounds, scorer=Levenshtein.distance, limit=3)
        return words[random.choice(near)[2]]

    for _ in range(count):
        first, last = random.choice(firsts), random.choice(lasts)
        heard = f"{random.choice([first, misheard(first)])} {misheard(last)}"
        yield Call(f"{first} {last}".title(), [hearings_of([heard])])


def variation(type: str, value: str, values: list[str], random: Random) -> str:
    """Another value that is easily taken for this one: a relative, or a neighbour."""
    if type == "person":
        first, last = value.split()[0], value.split()[-1]
        others = [other.split()[0] for other in random.sample(values, 30)]
        others = [other for other in others if other != first]
        return f"{min(others, key=lambda other: Levenshtein.distance(other, first))} {last}"
    while True:
        place = random.randrange(len(value))
        symbol = random.choice(digits if value[place].isdigit() else ascii_uppercase)
        other = value[:place] + symbol + value[place + 1 :]
        if other != value and shapes_for(LOCALE).look_up(other.replace(" ", "").lower()):
            return other


def simulated_catalogue(type: str, truths: list[str], size: int, random: Random) -> list[str]:
    """Four fifths of the true values, among others that are made of their halves."""
    distinct = sorted(set(truths))
    entries = set(random.sample(distinct, len(distinct) * 4 // 5))
    while len(entries) < size:
        entry = f"{random.choice(distinct).split()[0]} {random.choice(distinct).split()[-1]}"
        if type == "postcode":
            for _ in range(6):
                entry = variation(type, entry, distinct, random)
        if entry not in distinct:
            entries.add(entry)
    return sorted(entries)
