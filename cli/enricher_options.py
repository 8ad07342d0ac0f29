"""The options that make an `Enricher`, declared once for every command that needs one."""

import gc
from pathlib import Path

import typer

from earmark.cli import options
from earmark.cli.shared_options import with_options
from earmark.pipeline.enricher import Enricher
from earmark.schemas.locales import DEFAULT_LOCALE


def _enricher(
    *,
    model: options.Model = None,
    device: options.Device = "auto",
    threads: options.Threads = None,
    batch_size: options.BatchSize = None,
    locale: options.Locale = DEFAULT_LOCALE,
    timezone: options.Timezone = None,
    lm: options.Lm = None,
    types: options.Types = None,
    intents: options.Intents = None,
    catalog: options.Catalog = None,
    explain: options.Explain = False,
) -> Enricher:
    enricher = Enricher(
        model,
        device=device,
        threads=threads,
        batch_size=batch_size,
        locale=locale,
        timezone=timezone,
        lm=lm,
        types=types,
        intents=intents,
        catalogs=_by_type(catalog or []),
        explain=explain,
    )
    # What has been loaded lasts as long as the command, so the collector need never walk it.
    gc.freeze()
    return enricher


def _by_type(catalogues: list[str]) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for each in catalogues:
        kind, _, file = each.partition("=")
        if not (kind and file):
            raise typer.BadParameter("write it as TYPE=FILE", param_hint="--catalog")
        if kind in files:
            raise typer.BadParameter(f"`{kind}` has two: join the files", param_hint="--catalog")
        # A shell leaves the ~ of TYPE=~/FILE as it is.
        files[kind] = Path(file).expanduser()
    return files


with_enricher = with_options("enricher", _enricher)
