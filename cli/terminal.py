"""Enriched events as lines for people."""

from itertools import cycle

from rich.console import Console
from rich.table import Table
from rich.text import Text

from earmark.pipeline.entity_types import DESCRIPTIONS
from earmark.pipeline.presentation import mask
from earmark.schemas import EnrichedEvent

_COLOURS = dict(zip(DESCRIPTIONS, cycle(("cyan", "magenta", "blue", "green", "yellow"))))


def inert(text: str) -> str:
    """The text with nothing in it that a terminal would obey."""
    return "".join(each if each.isprintable() else " " for each in text)


def show(console: Console, event: EnrichedEvent, first_hypothesis: str | None = None) -> None:
    line, done = Text(style="" if event.final else "dim"), 0
    for entity in event.entities:
        if entity.start < done:
            line.append(f" ⟨{inert(entity.type)}: {inert(entity.text)}⟩", "dim")
            continue
        line.append(inert(event.text[done : entity.start]))
        if entity.text == mask(entity.type):
            line.append(inert(entity.text), "bold red")
        else:
            colour = _COLOURS.get(entity.type, "white")
            line.append(inert(entity.text), f"bold underline {colour}")
            line.append(f" ⟨{inert(entity.type)}⟩", f"dim {colour}")
        done = entity.end
    line.append(inert(event.text[done:]))
    for intent in event.intents:
        line.append(f"  → {inert(intent.name)}", "italic green")
    masked = any(entity.text == mask(entity.type) for entity in event.entities)
    if event.rank and first_hypothesis and not masked:
        line.append(f"\n↳ rescored from: {inert(first_hypothesis)}", "dim italic")
    row = Table.grid(padding=(0, 2))
    row.add_column(style="dim", no_wrap=True)
    row.add_column(style="bold", width=6)
    row.add_column(overflow="fold")
    row.add_row(Text(inert(event.call_id)), event.speaker, line)
    console.print(row)
