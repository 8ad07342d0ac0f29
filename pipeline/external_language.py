"""Scores hypotheses with any causal language model that `transformers` can load."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import torch
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForCausalLM, AutoTokenizer
from transformers.utils import logging

from earmark.pipeline.candidates import Candidates
from earmark.pipeline.model_folder import ModelError

_WINDOW = 256
_CPU_TOKENS, _GPU_TOKENS = 384, 4096


class _Window(NamedTuple):
    tokens: list[int]
    scored_from: int
    totals: list[float]
    hypothesis: int


def _as_written(words: Sequence[str]) -> str:
    """Such models learnt from prose, so every hypothesis gets the same capitals and full stop."""
    text = re.sub(r"\bi\b", "I", " ".join(words))
    return f"{text[:1].upper()}{text[1:]}."


class ExternalScorer:
    def __init__(self, name: str, device: str, threads: int) -> None:
        torch.set_num_threads(threads)
        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        on_cpu = device == "cpu"
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            model = AutoModelForCausalLM.from_pretrained(
                name, dtype=torch.float32 if on_cpu else torch.bfloat16, trust_remote_code=False
            )
        except (OSError, ValueError) as error:
            reason = str(error).strip().splitlines()[0]
            raise ModelError(f"cannot load {name} as a causal language model: {reason}") from None
        self._model: torch.nn.Module = model
        self._model.to(device)
        self._device, self._budget = device, _CPU_TOKENS if on_cpu else _GPU_TOKENS
        self._window = min(_WINDOW, getattr(model.config, "max_position_embeddings", _WINDOW))
        start = (self._tokenizer.bos_token_id, self._tokenizer.eos_token_id)
        self._start = next((token for token in start if token is not None), None)
        if self._start is None or not self._is_causal():
            raise ModelError(f"{name} is not a causal language model")

    @torch.inference_mode()
    def _is_causal(self) -> bool:
        logits = self._model(torch.tensor([[1, 2], [1, 3]], device=self._device)).logits
        return torch.allclose(logits[0, 0], logits[1, 0], rtol=0.01, atol=0.01)

    def _windows(self, each: Candidates, totals: list[float]) -> Iterator[_Window]:
        texts = [_as_written(words) for words in each.words]
        encoded = self._tokenizer(texts, add_special_tokens=False, verbose=False).input_ids
        for index, text in enumerate(encoded):
            tokens: list[Any] = [self._start, *text]
            done = 1
            while done < len(tokens):
                first = max(done - self._window // 4, 0)
                yield _Window(tokens[first : first + self._window], done - first, totals, index)
                done = first + self._window

    @torch.inference_mode()
    def scores(self, lists: Sequence[Candidates]) -> list[list[float]]:
        found = [[0.0] * len(each.words) for each in lists]
        windows = [w for pair in zip(lists, found, strict=True) for w in self._windows(*pair)]
        windows.sort(key=lambda window: len(window.tokens))
        while windows:
            count = max(self._budget // len(windows[-1].tokens), 1)
            batch = windows[-count:]
            del windows[-count:]
            # Padding comes after each text, where a causal model cannot see it.
            rows = [torch.tensor(window.tokens) for window in batch]
            tokens = pad_sequence(rows, batch_first=True).to(self._device)
            logits = self._model(tokens[:, :-1]).logits.flatten(0, 1).float()
            losses = cross_entropy(logits, tokens[:, 1:].flatten(), reduction="none")
            for window, row in zip(batch, losses.view(len(batch), -1).tolist(), strict=True):
                scored = row[window.scored_from - 1 : len(window.tokens) - 1]
                window.totals[window.hypothesis] -= sum(scored)
        return found
