"""Enriched events and call records as lines for people."""

from itertools import cycle

from rich.console import Console
from rich.table import Table
from rich.text import Text

from earmark.pipeline.entity_types import DESCRIPTIONS
from earmark.pipeline.presentation import mask
from earmark.schemas import CallEntity, CallRecord, EnrichedEvent, Entity, Output

_COLOURS = dict(zip(DESCRIPTIONS, cycle(("cyan", "magenta", "blue", "green", "yellow"))))


def inert(text: str) -> str:
    """The text with nothing in it that a terminal would obey."""
    return "".join(each if each.isprintable() else " " for each in text)


def show(console: Console, event: Output, first_hypothesis: str | None = None) -> None:
    row = Table.grid(padding=(0, 2))
    row.add_column(style="dim", no_wrap=True)
    row.add_column(style="bold", width=6)
    row.add_column(overflow="fold")
    if isinstance(event, CallRecord):
        row.add_row(Text(inert(event.call_id)), "record", _record(event))
    else:
        row.add_row(Text(inert(event.call_id)), event.speaker, _utterance(event, first_hypothesis))
    console.print(row)


def _value(entity: Entity | CallEntity) -> str:
    return inert(" ".join(filter(None, (entity.value, entity.unit))))


def _label(entity: Entity) -> str:
    value = f" {_value(entity)}" if entity.value else ""
    return f" ⟨{inert(entity.type)}{value}{', revised' if entity.replaces else ''}⟩"


def _record(record: CallRecord) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_row(Text("closed by", "dim"), Text(record.reason.replace("_", " "), "dim"), "")
    for entity in record.entities:
        colour = _COLOURS.get(entity.type, "white")
        value = Text(_value(entity), f"bold {colour}") if entity.value else Text("masked", "red")
        table.add_row(Text(inert(entity.type)), value, Text(f"{entity.confidence:.2f}", "dim"))
    for intent in record.intents:
        name = Text(inert(intent.name), "italic green")
        table.add_row("intent", name, Text(f"{intent.confidence:.2f}", "dim"))
    return table


def _utterance(event: EnrichedEvent, first_hypothesis: str | None) -> Text:
    line, done = Text(style="" if event.final else "dim"), 0
    for entity in event.entities:
        if entity.start < done:
            line.append(_label(entity), "dim")
            continue
        line.append(inert(event.text[done : entity.start]))
        if entity.text == mask(entity.type):
            line.append(inert(entity.text), "bold red")
        else:
            colour = _COLOURS.get(entity.type, "white")
            line.append(inert(entity.text), f"bold underline {colour}")
            line.append(_label(entity), f"dim {colour}")
        done = entity.end
    line.append(inert(event.text[done:]))
    for intent in event.intents:
        line.append(f"  → {inert(intent.name)}", "italic green")
    masked = any(entity.text == mask(entity.type) for entity in event.entities)
    if event.rank and first_hypothesis and not masked:
        line.append(f"\n↳ rescored from: {inert(first_hypothesis)}", "dim italic")
    return line
