"""EVI's calls as `repair` would be given them."""

import csv
import json
import re
from pathlib import Path
from typing import NamedTuple

from earmark.pipeline.hearing import Hearing
from earmark.pipeline.repair.guessing import bounded
from earmark.schemas.words import split_words

LOCALE = "en-GB"
_ITEMS = {"person": "name", "postcode": "postcode"}
_LEAD_IN = re.compile(
    r"^(?:(?:my|full|name|name's|post|code|postcode|it's|yes|yeah|um|uh|that's|hello)(?: is)? )+"
)


class Call(NamedTuple):
    truth: str
    turns: list[list[Hearing]]
    locale: str = LOCALE
    # Generated to go wrong, so only a catalogue or a later turn can say anything of it.
    starts_misheard: bool = False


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
