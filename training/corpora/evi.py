"""EVI: real callers giving a postcode, a name or a birth date, as a recogniser heard them.

It has true values but no spans. A span is what remains of an answer once the words around the
value are stripped, provided that it resembles the value.
"""

import csv
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from rapidfuzz.fuzz import partial_ratio

from earmark.pipeline.confusion import ConfusionNetwork
from earmark.pipeline.digits import digit_count
from earmark.schemas.words import split_words
from earmark.training.examples import Example, from_offsets

_ITEMS = {"name": "person", "postcode": "postcode", "dob": "date_of_birth"}
_LEAD = (
    r"my|full|first|last|name|name's|surname|post|code|postcode|date|of|birth|is|it's|it|its|yes"
    r"|yeah|ok|okay|so|um|uh|the|that's|was|born|on|spelt|spelled|hello|hi|sorry|i'm|i was|i said"
)
_ANSWER = re.compile(rf"(?:(?:{_LEAD}) )*(.+?)(?: (?:please|thanks|thank you))?")


def read(folder: Path) -> Iterator[tuple[str, Example]]:
    """Each hypothesis of each answer, with the type that was asked for."""
    with (folder / "data/records.en.csv").open(encoding="utf-8") as file:
        records = {row["scenario_id"]: row for row in csv.DictReader(file)}
    with (folder / "data/dialogues.en.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            kind, value = _ITEMS[row["item"]], records[row["scenario_id"]][row["item"]]
            texts = [split_words(text) for text in json.loads(row["nbest"] or "[]")]
            weights = 1 / np.arange(1, len(texts) + 1)
            for rank, words in enumerate(texts[:3]):
                answer = _ANSWER.fullmatch(" ".join(words))
                if answer and _resembles(kind, answer[1], value.lower()):
                    network = ConfusionNetwork(texts, (weights / weights.sum()).tolist())
                    heard = from_offsets(answer[0], [(*answer.span(1), kind)])
                    yield kind, Example(replace(heard, confidences=network.word_posteriors(rank)))


def _resembles(kind: str, heard: str, value: str) -> bool:
    if kind != "person":
        return len(heard) >= 5 and any(map(digit_count, heard.split()))
    initials = "".join(word[0] for word in heard.split())
    forms = [form for form in (heard.replace(" ", ""), initials) if len(form) >= 4]
    return any(partial_ratio(form, value.replace(" ", "")) >= 60 for form in forms)
