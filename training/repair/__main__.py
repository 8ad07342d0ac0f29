"""Rewrites `pipeline/repair/data`: `python -m earmark.training.repair CORPORA`."""

from pathlib import Path
from typing import Annotated

import typer

from earmark.pipeline.repair.tables import write_columns, write_fitted
from earmark.training.repair.channels import channels
from earmark.training.repair.weights import write_weights
from earmark.training.repair.word_tables import word_tables


def main(
    corpora: Annotated[
        Path, typer.Argument(exists=True, file_okay=False, help="Holds a folder for each corpus.")
    ],
) -> None:
    """Rewrite the tables in place. Each step uses those before it."""
    for name, columns in word_tables(corpora).items():
        write_columns(name, columns)
    write_fitted("channels", channels(corpora / "evi"))
    write_weights(corpora / "evi")


if __name__ == "__main__":
    typer.run(main)
