"""The CUDA back end: the torch network with bf16 matrices.

A batch's upload, kernels and download are all queued on one stream. Python waits only when it
asks for the result, and then only for that batch.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel

from earmark.pipeline.backends import Nearness, Pending, Types
from earmark.pipeline.encoder import Batch
from earmark.pipeline.model_folder import ModelFolder
from earmark.pipeline.packing import Floats, Ints, Packed
from earmark.pipeline.quantisation import load_network

# Not cuDNN's, which builds a graph for each new shape: no two batches have the same.
ATTENTION = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


@contextmanager
def _reporting_memory() -> Iterator[None]:
    try:
        yield
    except torch.OutOfMemoryError:
        raise MemoryError("the GPU is out of memory") from None


class TorchBackend:
    name = "torch-bf16"
    batch_size = 1024
    # A full batch of short turns makes two or more of these, so one is packed while another runs.
    token_budget = 8192

    def __init__(self, folder: ModelFolder, device: str, threads: int) -> None:
        torch.set_num_threads(threads)
        self.device, self._device = device, torch.device(device)
        self._driver = torch.get_device_module(self._device)
        network = load_network(folder)
        for name, module in network.named_modules():
            if isinstance(module, nn.Linear) and not name.startswith("tagger.type"):
                module.bfloat16()
        self._network = network.to(self._device).eval()

    @_reporting_memory()
    @torch.inference_mode()
    def nearness(
        self, packed: Packed, spans: Ints, clauses: Ints, types: Types
    ) -> Pending[Nearness]:
        *inputs, type_vectors = self._upload(packed, spans, clauses, types.vectors)
        with self._in_bf16():
            vectors = self._network.vectors(*inputs)
        arrays = self._download(self._network.nearness(vectors, type_vectors))
        return lambda: Nearness(*arrays())

    @_reporting_memory()
    @torch.inference_mode()
    def log_probabilities(self, packed: Packed, nodes: Ints, edges: Ints) -> Pending[Floats]:
        with self._in_bf16():
            scores = self._network.log_probabilities(*self._upload(packed, nodes, edges))
        arrays = self._download([scores])
        return lambda: arrays()[0]

    @contextmanager
    def _in_bf16(self) -> Iterator[None]:
        with torch.autocast(self._device.type, torch.bfloat16), sdpa_kernel(ATTENTION):
            yield

    def _upload(self, packed: Packed, *more: Ints | Floats) -> tuple[Any, ...]:
        """A `Batch` and each further array, in one transfer. Floats go last, to keep alignment."""
        arrays = [*packed, *more]
        sizes = [array.nbytes for array in arrays]
        # Torch reuses a pinned block only once the copy from it has finished.
        staged = torch.empty(sum(sizes), dtype=torch.uint8, pin_memory=self._device.type == "cuda")
        np.concatenate([array.ravel().view(np.uint8) for array in arrays], out=staged.numpy())
        parts = staged.to(self._device, non_blocking=True).split(sizes)
        tensors = [
            part.view(getattr(torch, array.dtype.name)).view(array.shape)
            for part, array in zip(parts, arrays, strict=True)
        ]
        return Batch(*tensors[: len(packed)]), *tensors[len(packed) :]

    def _download(self, tensors: Iterable[Tensor]) -> Pending[list[Floats]]:
        # These land in pinned memory, and hold nothing until the event has passed.
        copies = [tensor.to("cpu", non_blocking=True) for tensor in tensors]
        copied = self._driver.Event()
        copied.record(self._driver.current_stream(self._device))

        def wait() -> list[Floats]:
            copied.synchronize()
            return [copy.numpy() for copy in copies]

        return wait
