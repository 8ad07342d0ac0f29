"""Builds the bundled model from public corpora: `python -m earmark.training.bundled`."""

import copy
import logging
import os
import shutil
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from random import Random
from typing import Annotated

import torch
import typer
from msgspec.structs import replace

from earmark.pipeline.backends import choose_device
from earmark.pipeline.candidates import candidates
from earmark.pipeline.definitions import BUILT_IN_INTENTS, read_intents
from earmark.pipeline.entity_types import DESCRIPTIONS, SECRET_TYPES
from earmark.pipeline.external_language import ExternalScorer
from earmark.pipeline.model_folder import FORMAT_VERSION, Combination, Combinations, Settings
from earmark.pipeline.network import Network
from earmark.pipeline.ngrams import NgramTable
from earmark.pipeline.rescoring import Rescorer
from earmark.pipeline.vocabulary import Vocabulary
from earmark.schemas import Hypothesis
from earmark.schemas.words import split_words
from earmark.training.combination import Judged, fit_combination, judged
from earmark.training.corpora import sphinx
from earmark.training.corpora.librispeech import ScoredList
from earmark.training.export import write_settings
from earmark.training.generated import Generator
from earmark.training.mixture import Mixture
from earmark.training.pretrained import pretrained_vocabulary
from earmark.training.recipe import Recipe, trained_network
from earmark.training.saving import open_rescorer, whole_folder, write_model
from earmark.training.sources import Sources, read_sources
from earmark.training.trainer import Plan

# The weights for `--lm` are fitted with this one, on a share of the lists as it is slow.
_EXTERNAL_MODEL, _EXTERNAL_STRIDE = "distilbert/distilgpt2", 3


class Part(StrEnum):
    TIES = "ties"
    MULTI_TASK = "multi-task"


def _read_aloud(lists: Sequence[ScoredList], *, scored: bool) -> list[Judged]:
    found = []
    for _, said, texts, scores in lists:
        given = map(Hypothesis, texts, scores, strict=True) if scored else map(Hypothesis, texts)
        found.append(judged(candidates(list(given)), split_words(said)))
    return found


def _answers(sources: Sources) -> list[Judged]:
    """EVI has none of its questions, so each answer is given a generated one."""
    generator, random = Generator(sources.names), Random(0)
    return [
        Judged(copy.replace(heard, context=generator.question(kind, random)), errors)
        for kind, heard, errors in sources.answer_lists
    ]


def fit_combinations(rescorer: Rescorer, sources: Sources, stride: int = 1) -> Combinations:
    def fit(lists: Sequence[Judged]) -> Combination:
        features = rescorer.features([each.candidates for each in lists[::stride]])
        return fit_combination(lists[::stride], features, Combination())

    return Combinations(
        scored=fit(_read_aloud(sources.scored_lists, scored=True)),
        ranked=fit(_read_aloud(sources.scored_lists, scored=False)),
        brief=fit(_answers(sources)),
    )


def save_model(
    out: Path,
    network: Network,
    vocabulary: Vocabulary,
    ngrams: NgramTable,
    sources: Sources,
) -> None:
    intents = read_intents(BUILT_IN_INTENTS)
    settings = Settings(
        FORMAT_VERSION, network.shape, DESCRIPTIONS, sorted(SECRET_TYPES), list(intents)
    )
    tables = {"general": ngrams.arrays, "learnt": NgramTable.empty().arrays}
    with whole_folder(out, out.parent) as folder:
        write_model(folder, network, vocabulary, settings, tables, intents)
        own = fit_combinations(open_rescorer(folder), sources)
        scorer = ExternalScorer(_EXTERNAL_MODEL, "cpu", os.cpu_count() or 1)
        external = fit_combinations(open_rescorer(folder, scorer), sources, _EXTERNAL_STRIDE)
        write_settings(folder, replace(settings, own=own, external=external))


def main(
    corpora: Annotated[
        Path, typer.Argument(exists=True, file_okay=False, help="Holds a folder for each corpus.")
    ],
    out: Annotated[Path, typer.Option(help="The model folder to create.")],
    steps: Annotated[int, typer.Option(min=1, help="For the large network.")] = 3900,
    distilling_steps: Annotated[
        int, typer.Option(min=1, help="For the small one, which learns from it.")
    ] = 7200,
    seed: int = 0,
    device: Annotated[str, typer.Option(help="auto, cpu, cuda or cuda:N.")] = "auto",
    without: Annotated[
        list[Part] | None, typer.Option(help="Leave a part out, to measure what it adds.")
    ] = None,
) -> None:
    """Train a model. Run the same command again to resume from its checkpoint."""
    if out.exists():
        raise typer.BadParameter(f"{out} already exists")
    device = choose_device(device)
    work = out.with_name(f"{out.name}.unfinished")
    work.mkdir(parents=True, exist_ok=True)
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("earmark").setLevel(logging.INFO)
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)
    ngrams, sources = sphinx.read(corpora / "cmusphinx"), read_sources(corpora)
    mixture, vocabulary = Mixture(sources, read_intents(BUILT_IN_INTENTS)), pretrained_vocabulary()
    plan = Plan(
        steps,
        seed,
        tie_weight=Plan.tie_weight * (Part.TIES not in (without or ())),
        multi_task=Part.MULTI_TASK not in (without or ()),
    )
    recipe = Recipe(plan, distilling_steps)
    network = trained_network(recipe, mixture, vocabulary, work, device)
    save_model(out, network, vocabulary, ngrams, sources)
    shutil.rmtree(work)


if __name__ == "__main__":
    typer.run(main)
