"""Written text with names tagged in CoNLL columns: MultiCoNER II, WNUT-17, BTC and WikiGold."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from earmark.training.corpora.slots import schema, slot_type
from earmark.training.examples import Example, from_chunks

_LABELS = {
    "person": "PER person Artist Athlete Cleric OtherPER Politician Scientist SportsManager",
    "organization": "ORG corporation PublicCorp PrivateCorp AerospaceManufacturer CarManufacturer",
    "organization?": "group MusicalGRP SportsGRP Software product",
    "location": "LOC location HumanSettlement",
    "location?": "Facility OtherLOC Station",
}
_TYPES = {label: kind for kind, labels in _LABELS.items() for label in labels.split()}
_UNKNOWN = frozenset({"address", "date", "date_of_birth", "time", "money", "percent", "number"})
_ONLINE_ONLY = re.compile(r"[@#]|http|^RT |-DOCSTART-")


def read(paths: Iterable[Path]) -> Iterator[Example]:
    for path in sorted(paths):
        slots = schema("multiconer2") if "multiconer-baseline" in path.parts else {}
        for block in re.split(r"\n\s*\n", path.read_text("utf-8")):
            rows = [line.split() for line in block.splitlines() if not line.startswith("# id")]
            chunks: list[tuple[str, str]] = []
            for token, *_, tag in (row for row in rows if len(row) > 1):
                if chunks and chunks[-1][1] == tag[2:] and not tag.startswith("B"):
                    chunks[-1] = (f"{chunks[-1][0]} {token}", tag[2:])
                else:
                    chunks.append((token, tag[2:]))
            if chunks and not any(_ONLINE_ONLY.search(text) for text, _ in chunks):
                transcript = from_chunks(
                    (text, _TYPES.get(label), label and slot_type(label)) for text, label in chunks
                )
                yield Example(transcript, unknown=_UNKNOWN, schema=slots)
