"""Builds the bundled model from public corpora: `python -m earmark.training.bundled`."""

import logging
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Annotated

import torch
import typer
from msgspec.structs import replace

from earmark.pipeline.backends import open_backend
from earmark.pipeline.entity_types import DESCRIPTIONS
from earmark.pipeline.model_folder import FORMAT_VERSION, Combination, ModelFolder, Settings
from earmark.pipeline.network import Network
from earmark.pipeline.rescoring import Rescorer
from earmark.pipeline.vocabulary import SEP, Vocabulary
from earmark.schemas import Hypothesis
from earmark.training.combination import fit_combination
from earmark.training.corpora.librispeech import ScoredList
from earmark.training.export import write_network, write_settings
from earmark.training.mixture import Mixture
from earmark.training.pretrained import pretrained_network, pretrained_vocabulary
from earmark.training.trainer import Plan, Trainer

_SENTENCES_COUNTED = 150_000


def save_model(
    out: Path, network: Network, vocabulary: Vocabulary, lists: list[ScoredList]
) -> None:
    """Writes the folder whole or not at all, with its combinations fitted on the int8 model."""
    with TemporaryDirectory(dir=out.parent) as scratch:
        folder = Path(scratch, out.name)
        folder.mkdir()
        settings = Settings(
            FORMAT_VERSION, network.shape, DESCRIPTIONS, Combination(), Combination()
        )
        write_network(folder, network, vocabulary)
        write_settings(folder, settings)
        unfitted = ModelFolder(folder)
        backend = open_backend(unfitted, "cpu", torch.get_num_threads())
        rescorer = Rescorer(backend, vocabulary, unfitted)
        scored = [(each.said, list(map(Hypothesis, each.texts, each.scores))) for each in lists]
        ranked = [(each.said, list(map(Hypothesis, each.texts))) for each in lists]
        scored_fit, ranked_fit = (fit_combination(rescorer, each) for each in (scored, ranked))
        write_settings(folder, replace(settings, scored=scored_fit, ranked=ranked_fit))
        folder.rename(out)


def main(
    corpora: Annotated[
        Path, typer.Argument(exists=True, file_okay=False, help="Holds a folder for each corpus.")
    ],
    out: Annotated[Path, typer.Option(help="The model folder to create.")],
    steps: Annotated[int, typer.Option(min=1)] = 6400,
    seed: int = 0,
) -> None:
    """Train a model. Run the same command again to resume from its checkpoint."""
    if out.exists():
        raise typer.BadParameter(f"{out} already exists")
    out.parent.mkdir(parents=True, exist_ok=True)
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("earmark").setLevel(logging.INFO)
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)
    mixture, vocabulary, random = Mixture(corpora), pretrained_vocabulary(), Random(seed)
    sentences = (mixture.sentence(random).transcript.words for _ in range(_SENTENCES_COUNTED))
    pieces = [piece for words in sentences for piece in (*vocabulary.pieces(words), SEP)]
    network = pretrained_network(torch.tensor(pieces))
    checkpoint = out.with_name(f"{out.name}.checkpoint")
    Trainer(network, vocabulary, mixture, Plan(steps, seed)).run(checkpoint)
    save_model(out, network, vocabulary, mixture.held_out_lists)


if __name__ == "__main__":
    typer.run(main)
