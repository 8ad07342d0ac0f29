"""The CUDA back end: the torch network with bf16 matrices."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import nn

from earmark.pipeline.backends import Nearness
from earmark.pipeline.encoder import on_device
from earmark.pipeline.model_folder import ModelFolder
from earmark.pipeline.packing import Floats, Ints, Packed
from earmark.pipeline.quantisation import load_network


@contextmanager
def _reporting_memory() -> Iterator[None]:
    try:
        yield
    except torch.OutOfMemoryError:
        raise MemoryError("the GPU is out of memory") from None


class TorchBackend:
    name = "torch-bf16"
    token_budget = 16_384

    def __init__(self, folder: ModelFolder, device: str, threads: int) -> None:
        torch.set_num_threads(threads)
        self.device, self._device = device, torch.device(device)
        network = load_network(folder)
        for name, module in network.named_modules():
            if isinstance(module, nn.Linear) and not name.startswith("tagger.type"):
                module.bfloat16()
        self._network = network.to(self._device).eval()

    def _in_bf16(self) -> torch.autocast:
        return torch.autocast(self._device.type, torch.bfloat16)

    @_reporting_memory()
    @torch.inference_mode()
    def nearness(self, packed: Packed, spans: Ints, clauses: Ints, types: Floats) -> Nearness:
        with self._in_bf16():
            vectors = self._network.vectors(*on_device(self._device, packed, spans, clauses))
        near = self._network.nearness(vectors, torch.from_numpy(types).to(self._device))
        return Nearness(*(each.cpu().numpy() for each in near))

    @_reporting_memory()
    @torch.inference_mode()
    def log_probabilities(self, packed: Packed, nodes: Ints, edges: Ints) -> Floats:
        with self._in_bf16():
            scores = self._network.log_probabilities(*on_device(self._device, packed, nodes, edges))
        return scores.cpu().numpy()
