"""A model's figures, in per cent but for perplexity, on turns that it did not learn from."""

import math
from collections.abc import Collection, Sequence
from pathlib import Path

import torch

from earmark.evaluation.matching import match, same_place, top_intent_is_right
from earmark.evaluation.matrices import ConfusionMatrices
from earmark.evaluation.word_errors import word_errors
from earmark.pipeline.candidates import candidates_of
from earmark.pipeline.model_folder import VOCABULARY, ModelFolder
from earmark.pipeline.quantisation import load_network
from earmark.pipeline.reading import Reader, Reading
from earmark.pipeline.vocabulary import Vocabulary
from earmark.schemas import Hypothesis, HypothesisEvent, Word
from earmark.training.hardware import token_budget
from earmark.training.language_task import LanguageTask, language_step
from earmark.training.own_calls import Turn

_MOST_SENTENCES = 1000


def figures(
    model: Path, types_file: Path | None, turns: Sequence[Turn], types: Collection[str]
) -> dict[str, float]:
    """Those that the turns have labels for. `types` are the ones that were labelled."""
    folder = ModelFolder(model)
    reader = Reader(folder, "cpu", torch.get_num_threads(), types=types_file)
    found = {}
    if spoken := [turn for turn in turns if turn.said and turn.said.words]:
        found["perplexity"] = _perplexity(folder, spoken)
    if lists := [turn for turn in spoken if turn.candidates]:
        found["word error rate"] = _word_error_rate(reader, lists)
    if tagged := [turn for turn in turns if turn.tagged]:
        found |= _entity_f1(reader, tagged, types)
    if asked := [turn for turn in turns if turn.intents is not None]:
        right = [
            top_intent_is_right(turn.intents or (), reading.intents)
            for turn, reading in zip(asked, _read(reader, asked), strict=True)
        ]
        found["top intent right"] = 100 * sum(right) / len(right)
    return found


@torch.no_grad()
def _perplexity(folder: ModelFolder, turns: Sequence[Turn]) -> float:
    network = load_network(folder)
    task = LanguageTask(network.shape.width, Vocabulary(folder.path / VOCABULARY), [], [])
    sentences = [task.sentence(e) for turn in turns[:_MOST_SENTENCES] for e in turn.examples()]
    step = language_step(sentences, token_budget(network.device))
    return math.exp(task.losses(network, step)["language"])


def _word_error_rate(reader: Reader, turns: Sequence[Turn]) -> float:
    lists = [turn.candidates for turn in turns if turn.candidates]
    errors = sum(
        word_errors(turn.transcript.words, each.words[verdict.order[0]])
        for turn, each, verdict in zip(turns, lists, reader.rescorer.verdicts(lists), strict=True)
    )
    return 100 * errors / sum(len(turn.transcript.words) for turn in turns)


def _read(reader: Reader, turns: Sequence[Turn]) -> list[Reading]:
    events = []
    for turn in turns:
        heard = turn.heard or turn.transcript
        words = [
            Word(w, confidence=c)
            for w, c in zip(heard.words, heard.confidences or (), strict=False)
        ]
        events.append(
            HypothesisEvent("call", "turn", [Hypothesis(" ".join(heard.words), words=words)])
        )
    contexts = [turn.context for turn in turns]
    return reader.read(events, list(map(candidates_of, events, contexts, strict=True)))


def _entity_f1(reader: Reader, turns: Sequence[Turn], types: Collection[str]) -> dict[str, float]:
    matrices = ConfusionMatrices()
    for turn, reading in zip(turns, _read(reader, turns), strict=True):
        spans = (turn.heard or turn.transcript).spans
        tags = [tag for tag in reading.tags if tag.type in types]
        unsure = {span.type for span in spans if not span.sure}
        matrices.add_outcome("entities", match(spans, tags, same_place, unsure).outcome)
    f1 = matrices.figures().get("entities.micro_f1")
    return {} if f1 is None else {"entity F1": 100 * f1}
