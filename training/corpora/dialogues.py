"""Typed turns to assistants and call centres, some with slot spans."""

import csv
import json
import re
from collections.abc import Iterator
from pathlib import Path

from earmark.schemas.words import split_words
from earmark.training.examples import Example, from_chunks, from_offsets, join_neighbours

_GENERAL = frozenset(
    {"person", "organization", "location", "address", "date", "time", "money", "percent", "number"}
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


def _sgd_type(slot: str) -> str | None:
    return next((kind for kind, names in _SGD_SLOTS.items() if re.fullmatch(names, slot)), None)


def read_sgd(folder: Path) -> Iterator[tuple[str, Example]]:
    """Each turn with its speaker, USER or SYSTEM."""
    unknown = frozenset({"organization", "number", "percent"})
    for path in sorted(folder.glob("*/dialogues_*.json")):
        for dialogue in json.loads(path.read_bytes()):
            context: list[str] = []
            for turn in dialogue["turns"]:
                labels = [
                    (slot["start"], slot["exclusive_end"], _sgd_type(slot["slot"]))
                    for frame in turn["frames"]
                    for slot in frame["slots"]
                ]
                transcript = from_offsets(turn["utterance"], labels)
                yield turn["speaker"], Example(transcript, context=context, unknown=unknown)
                context = list(transcript.words)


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
    for path in sorted(folder.rglob("*.csv")):
        with path.open(encoding="utf-8") as file:
            for row in csv.DictReader(file, delimiter=";"):
                parts = re.findall(r"\[(\w+) : ([^\]]*)\]|([^\[]+)", row["answer_annotation"])
                chunks = [(value or plain, types.get(slot)) for slot, value, plain in parts]
                yield Example(from_chunks(chunks), unknown=unknown)


def _unlabelled(text: str) -> Example:
    """Such turns talk of cards and PINs without giving any, which the tagger must learn too."""
    return Example(from_chunks([(text, None)]), unknown=_GENERAL | {"phone_number"})


def read_banking77(folder: Path) -> Iterator[Example]:
    with (folder / "banking_data/train.csv").open(encoding="utf-8") as file:
        yield from (_unlabelled(row["text"]) for row in csv.DictReader(file))


def read_clinc150(folder: Path) -> Iterator[Example]:
    splits = json.loads((folder / "data/data_full.json").read_bytes())
    for split in ("train", "val", "oos_train", "oos_val"):
        yield from (_unlabelled(text) for text, _ in splits[split])


def read_snips(folder: Path) -> Iterator[Example]:
    for path in sorted(folder.glob("*/*/train_*_full.json")):
        (turns,) = json.loads(path.read_text("utf-8", errors="replace")).values()
        yield from (_unlabelled("".join(part["text"] for part in turn["data"])) for turn in turns)
