"""The bundled tables, each read when first needed. `training/repair` derives them."""

import gzip
import json
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent / "data"


def columns(name: str) -> list[list[str]]:
    """A table is stored one column a line, which loads many times faster than rows would."""
    text = gzip.decompress((FOLDER / f"{name}.txt.gz").read_bytes()).decode()
    return [line.split(" ") for line in text.split("\n")]


def write_columns(name: str, table: list[list[str]]) -> None:
    text = "\n".join(map(" ".join, table))
    (FOLDER / f"{name}.txt.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


@cache
def fitted(name: str) -> dict[str, Any]:
    figures: dict[str, Any] = json.loads((FOLDER / f"{name}.json").read_bytes())
    return figures


def write_fitted(name: str, figures: dict[str, Any]) -> None:
    (FOLDER / f"{name}.json").write_text(json.dumps(figures, separators=(",", ":")) + "\n")
    fitted.cache_clear()


@cache
def pronunciations() -> dict[str, str]:
    return dict(zip(*columns("pronunciations"), strict=True))


@cache
def ordinary_words() -> dict[str, int]:
    """Everyday words and their ranks, commonest first."""
    return {word: rank for rank, word in enumerate(columns("ordinary_words")[0])}
