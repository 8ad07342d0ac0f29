"""EVI: real callers giving a postcode, a name or a birth date, as a recogniser heard them.

It has true values but no spans. A span is what remains of an answer once the words around the
value are stripped, provided that it resembles the value.
"""

import csv
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from itertools import chain, product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from num2words import num2words
from rapidfuzz.distance import Levenshtein
from rapidfuzz.fuzz import partial_ratio
from rapidfuzz.process import cdist

from earmark.pipeline.candidates import Candidates, candidates
from earmark.pipeline.confusion import ConfusionNetwork
from earmark.pipeline.digits import digit_count
from earmark.pipeline.repair.sounds import plain
from earmark.schemas import Hypothesis
from earmark.schemas.words import split_words
from earmark.training.examples import Example, from_offsets

_ITEMS = {"name": "person", "postcode": "postcode", "dob": "date_of_birth"}
_LEAD = (
    r"my|full|first|last|name|name's|surname|post|code|postcode|date|of|birth|is|it's|it|its|yes"
    r"|yeah|ok|okay|so|um|uh|the|that's|was|born|on|spelt|spelled|hello|hi|sorry|i'm|i was|i said"
)
_ANSWER = re.compile(rf"(?:(?:{_LEAD}) )*(.+?)(?: (?:please|thanks|thank you))?")


class AnswerList(NamedTuple):
    asked_for: str
    candidates: Candidates
    errors: list[int]  # the letters by which each candidate misses the true value


def _answers(folder: Path) -> Iterator[tuple[str, str, list[str]]]:
    """The type that was asked for, its true value in lower case, and the N-best list."""
    with (folder / "data/records.en.csv").open(encoding="utf-8") as file:
        records = {row["scenario_id"]: row for row in csv.DictReader(file)}
    with (folder / "data/dialogues.en.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            value = records[row["scenario_id"]][row["item"]]
            yield _ITEMS[row["item"]], value.lower(), json.loads(row["nbest"] or "[]")


def read(folder: Path) -> Iterator[tuple[str, Example]]:
    """Each hypothesis of each answer, with the type that was asked for."""
    for kind, value, nbest in _answers(folder):
        texts = list(map(split_words, nbest))
        weights = 1 / np.arange(1, len(texts) + 1)
        for rank, words in enumerate(texts[:3]):
            answer = _ANSWER.fullmatch(" ".join(words))
            if answer and _resembles(kind, answer[1], value):
                network = ConfusionNetwork(texts, (weights / weights.sum()).tolist())
                heard = from_offsets(answer[0], [(*answer.span(1), kind)])
                yield kind, Example(replace(heard, confidences=network.word_posteriors(rank)))


def read_lists(folder: Path) -> Iterator[AnswerList]:
    """The lists in which some hypotheses are nearer to the true value than others."""
    for kind, value, nbest in _answers(folder):
        forms = _date_forms(date.fromisoformat(value)) if kind == "date_of_birth" else [value]
        heard = candidates(list(map(Hypothesis, nbest)))
        answers = (_ANSWER.fullmatch(" ".join(words)) for words in heard.words)
        said = [each[1] if each else "" for each in answers]
        errors = cdist(said, forms, scorer=Levenshtein.distance, processor=plain).min(1).tolist()
        if len(set(errors)) > 1:
            yield AnswerList(kind, heard, errors)


def _date_forms(born: date) -> list[str]:
    """The usual ways for a British recogniser to write it."""
    days, months = (
        [
            f"{article} {figure}"
            for article in ("", "the")
            for figure in (number, f"{number:02}", num2words(number, to="ordinal_num"))
        ]
        for number in (born.day, born.month)
    )
    name, years = f"{born:%B}", (f"{born:%Y}", f"{born:%y}")
    orders = chain(product(days, ("", "of"), (name, *months), years), product([name], days, years))
    return list(map(" ".join, orders))


def _resembles(kind: str, heard: str, value: str) -> bool:
    if kind != "person":
        return len(heard) >= 5 and any(map(digit_count, heard.split()))
    initials = "".join(word[0] for word in heard.split())
    forms = [form for form in (heard.replace(" ", ""), initials) if len(form) >= 4]
    return any(partial_ratio(form, value.replace(" ", "")) >= 60 for form in forms)
