"""LibriSpeech transcripts with a recogniser's scored 10-best lists."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class ScoredList(NamedTuple):
    speaker: str
    said: str
    texts: list[str]
    scores: list[float]


def _table(path: Path) -> dict[str, str]:
    rows = (line.partition(" ") for line in path.read_text("utf-8").splitlines())
    return {utterance: value for utterance, _, value in rows}


def read(folder: Path) -> Iterator[ScoredList]:
    for truth in sorted(folder.glob("ground_truth/*/text")):
        lists: dict[str, list[tuple[float, str]]] = defaultdict(list)
        for rank in sorted(folder.glob(f"inference/{truth.parent.name}/logdir/*/*best_recog")):
            scores = _table(rank / "score")
            for utterance, text in _table(rank / "text").items():
                lists[utterance].append((float(scores[utterance].strip("tensor()")), text))
        for utterance, said in _table(truth).items():
            ranked = sorted(lists[utterance], reverse=True)
            texts = [text for _, text in ranked]
            yield ScoredList(utterance.split("-")[0], said, texts, [score for score, _ in ranked])
