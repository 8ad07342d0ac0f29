"""Typed turns to assistants and call centres, with their slots and intents."""

import csv
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from earmark.schemas.words import split_words
from earmark.training.corpora.slots import schema, slot_type
from earmark.training.examples import (
    GENERAL_TYPES,
    UNSURE,
    Example,
    Schema,
    from_chunks,
    from_offsets,
    join_neighbours,
)

_SGD_SLOTS = {
    "person": r"(therapist|dentist|doctor|recipient|recipient_account)_name"
    r"|director|directed_by|actors|starring",
    "person?": r"artist|stylist_name|event_name",
    "address": r".*address.*",
    "location": r".*city.*|location|area|where_to|(from|to)_location",
    "location?": r"origin.*|destination.*|.*_station|.*_location|venue|.*(place|attraction)_name",
    "date": r".*date",
    "time": r"(?!transfer|wait).*time",
    "money": r".*(balance|amount|fare|price).*|rent",
    "phone_number": r"phone_number",
}


@cache
def _sgd_type(slot: str) -> str | None:
    return next((kind for kind, names in _SGD_SLOTS.items() if re.fullmatch(names, slot)), None)


def _sgd_schemas(folder: Path) -> dict[str, Schema]:
    """Each service's slots, but for those whose values are yes and no."""
    return {
        service["service_name"]: {
            slot_type(slot["name"]): [slot["description"]]
            for slot in service["slots"]
            if "True" not in slot["possible_values"]
        }
        for path in folder.glob("*/schema.json")
        for service in json.loads(path.read_bytes())
    }


def _sgd_slots(text: str, frame: dict[str, Any]) -> Iterator[tuple[int, int, str]]:
    """The marked spans, and values from a closed list wherever the text has them just once."""
    yield from ((slot["start"], slot["exclusive_end"], slot["slot"]) for slot in frame["slots"])
    marked = {slot["slot"] for slot in frame["slots"]}
    for action in frame["actions"]:
        for value in [] if action["slot"] in marked else action["values"]:
            start = text.lower().find(value.lower())
            if start >= 0 and text.lower().count(value.lower()) == 1:
                yield start, start + len(value), action["slot"]
            else:
                yield 0, len(text), action["slot"] + UNSURE


def read_sgd(folder: Path) -> Iterator[tuple[str, Example]]:
    """Each turn with its speaker, USER or SYSTEM."""
    unknown, schemas = frozenset({"organization", "number", "percent"}), _sgd_schemas(folder)
    for path in sorted(folder.glob("*/dialogues_*.json")):
        for dialogue in json.loads(path.read_bytes()):
            context: Sequence[str] = []
            for turn in dialogue["turns"]:
                text, frame = turn["utterance"], turn["frames"][-1]
                labels = [
                    (slot["start"], slot["exclusive_end"], _sgd_type(slot["slot"]))
                    for each in turn["frames"]
                    for slot in each["slots"]
                ]
                labels += [(at, to, slot_type(slot)) for at, to, slot in _sgd_slots(text, frame)]
                asked = [a["values"][0] for a in frame["actions"] if a["act"] == "INFORM_INTENT"]
                example = Example(
                    from_offsets(text, labels),
                    context=context,
                    unknown=unknown,
                    schema=schemas[frame["service"]],
                    intent=asked[0] if asked else None,
                )
                yield turn["speaker"], example
                context = example.transcript.words


def read_restaurant8k(folder: Path) -> Iterator[Example]:
    types = {"first_name": "person", "last_name": "person", "people": "number?"}
    questions = {
        "first_name": "what is your first name",
        "last_name": "and your last name",
        "people": "for how many people",
        "date": "which day would you like",
        "time": "what time would you like",
    }
    for turn in json.loads((folder / "span_extraction/restaurant8k/train_0.json").read_bytes()):
        labels = [
            (span.get("startIndex", 0), span["endIndex"], types.get(label["slot"], label["slot"]))
            for label in turn.get("labels", [])
            if "endIndex" in (span := label["valueSpan"])
        ]
        transcript = from_offsets(turn["userInput"].get("text", ""), labels)
        asked = turn.get("context", {}).get("requestedSlots", [])
        context = split_words(" ".join(questions[slot] for slot in asked))
        yield Example(join_neighbours(transcript, ["person"]), context=context)


def read_nlupp(folder: Path) -> Iterator[Example]:
    types = {
        "person_name": "person",
        "company_name": "organization",
        "amount_of_money": "money",
        "number": "number",
        "date_period": "date?",
        "time_period": "time?",
    }
    types |= {kind + end: kind for kind in ("date", "time") for end in ("", "_from", "_to")}
    for path in sorted(folder.glob("nlupp/data/*/fold*.json")):
        for turn in json.loads(path.read_bytes()):
            slots = turn.get("slots", {}).items()
            labels = [(slot["span"][0], slot["span"][1], types.get(name)) for name, slot in slots]
            yield Example(from_offsets(turn["text"], labels), unknown=frozenset({"location"}))


def read_hwu64(folder: Path) -> Iterator[Example]:
    types = {
        "person": "person",
        "artist_name": "person?",
        "business_name": "organization",
        "place_name": "location",
        "date": "date",
        "time": "time",
    }
    unknown = frozenset({"number", "money", "percent", "email", "address", "organization"})
    scenarios = defaultdict(list)
    for path in sorted(folder.rglob("*.csv")):
        with path.open(encoding="utf-8") as file:
            for row in csv.DictReader(file, delimiter=";"):
                parts = re.findall(r"\[(\w+) : ([^\]]*)\]|([^\[]+)", row["answer_annotation"])
                scenarios[row["scenario"]].append((row["intent"], parts))
    for scenario, turns in scenarios.items():
        slots = schema("hwu64", {slot for _, parts in turns for slot, *_ in parts})
        for intent, parts in turns:
            chunks = [
                (value, types.get(slot), slot_type(slot)) if slot else (plain,)
                for slot, value, plain in parts
            ]
            name = None if intent == "quirky" else f"{scenario}_{intent}"
            yield Example(from_chunks(chunks), unknown=unknown, schema=slots, intent=name)


def _request(text: str, intent: str | None) -> Example:
    """Such turns talk of cards and PINs without giving any, which the tagger must learn too."""
    return Example(from_offsets(text, []), unknown=GENERAL_TYPES | {"phone_number"}, intent=intent)


def read_banking77(folder: Path) -> Iterator[Example]:
    with (folder / "banking_data/train.csv").open(encoding="utf-8") as file:
        yield from (_request(row["text"], row["category"]) for row in csv.DictReader(file))


def read_clinc150(folder: Path) -> Iterator[Example]:
    splits = json.loads((folder / "data/data_full.json").read_bytes())
    for split in ("train", "val", "oos_train", "oos_val"):
        yield from (_request(text, None if name == "oos" else name) for text, name in splits[split])


def read_snips(folder: Path) -> Iterator[Example]:
    types = dict.fromkeys(("city", "country", "state"), "location")
    types |= dict.fromkeys(("geographic_poi", "poi"), "location?")
    for path in sorted(folder.glob("*/*/train_*_full.json")):
        ((intent, turns),) = json.loads(path.read_text("utf-8", errors="replace")).items()
        parts = [[(part["text"], part.get("entity", "")) for part in t["data"]] for t in turns]
        slots = schema("snips", {slot for turn in parts for _, slot in turn})
        for turn in parts:
            chunks = [(text, types.get(slot), slot and slot_type(slot)) for text, slot in turn]
            yield Example(
                from_chunks(chunks),
                unknown=GENERAL_TYPES - {"location"},
                schema=slots,
                intent=intent,
            )


def read_dstc10(folder: Path) -> Iterator[Example]:
    """Spoken turns, as their recogniser wrote them."""
    dialogues = json.loads((folder / "task2/data/val/logs.json").read_bytes())
    turns = {
        turn["text"]: before["text"]
        for dialogue in dialogues
        for before, turn in pairwise([{"text": ""}, *dialogue])
    }
    for text, before in turns.items():
        yield replace(_request(text, None), context=split_words(before))
