"""The seam between the pipeline and whatever runs the network."""

import ctypes
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib.util import find_spec
from itertools import chain
from typing import NamedTuple, Protocol

import numpy as np

from earmark.pipeline.model_folder import ModelFolder
from earmark.pipeline.packing import Floats, Ints, Packed, batches, within_memory
from earmark.pipeline.spans import Passage, pack_passages
from earmark.schemas import EarmarkError

# Waits for a result that the device may still be working on.
type Pending[Result] = Callable[[], Result]


class DeviceError(EarmarkError):
    """A device that was asked for and cannot be used."""


class Nearness(NamedTuple):
    spans: Floats  # [spans, types]
    thresholds: Floats  # [sequences, types]
    meanings: Floats  # [clauses, width]
    as_types: Floats  # [clauses, space]: each clause read as a type's description


class Types(NamedTuple):
    """What to look for. For a span that is far from them all, a back end may give an estimate."""

    vectors: Floats  # [types, space]
    leniency: Floats  # [types]: the logits by which each threshold is eased

    @classmethod
    def exact(cls, vectors: Floats) -> Types:
        """With no threshold in the way, so that every span's nearness is worked out in full."""
        return cls(vectors, np.full(len(vectors), np.inf, np.float32))


class Backend(Protocol):
    """Its methods raise `MemoryError` if a batch is too large for the device."""

    name: str
    device: str
    batch_size: int  # the default, in events
    token_budget: int

    def nearness(
        self, packed: Packed, spans: Ints, clauses: Ints, types: Types
    ) -> Pending[Nearness]: ...

    def log_probabilities(self, packed: Packed, nodes: Ints, edges: Ints) -> Pending[Floats]: ...


def one_ahead[Result](
    started: Iterable[tuple[list[int], Pending[Result]]],
) -> Iterator[tuple[list[int], Result]]:
    """Each batch's result, once the next has started: a GPU runs one while Python reads another."""
    last = None
    for each in chain(started, [None]):
        if last:
            yield last[0], last[1]()
        last = each


def run_passages(
    backend: Backend, passages: Sequence[Passage], types: Types
) -> Iterator[tuple[int, Nearness]]:
    """Each passage's index and its own rows, a batch at a time."""

    def run(batch: list[int]) -> Pending[Nearness]:
        return backend.nearness(*pack_passages([passages[index] for index in batch]), types)

    groups = batches([each.tokens for each in passages], backend.token_budget)
    for batch, near in one_ahead(within_memory(run, groups)):
        span = clause = 0
        for row, index in enumerate(batch):
            spans = near.spans[span : (span := span + len(passages[index].candidates))]
            own = slice(clause, clause := clause + 1 + len(passages[index].clauses))
            threshold = near.thresholds[row : row + 1]
            yield index, Nearness(spans, threshold, near.meanings[own], near.as_types[own])


def choose_device(device: str) -> str:
    """`cpu`, or a GPU that can be used."""
    if not re.fullmatch(r"auto|cpu|cuda(:\d+)?", device):
        raise DeviceError("the device must be auto, cpu, cuda or cuda:N")
    if device == "cpu" or (device == "auto" and not _has_gpu(0)):
        return "cpu"
    if not find_spec("torch"):
        raise DeviceError("CUDA needs torch: install Earmark with its [torch] extra")
    if not _has_gpu(int(device.partition(":")[2] or 0)):
        raise DeviceError(f"there is no usable GPU at {device}")
    return "cuda" if device == "auto" else device


def open_backend(folder: ModelFolder, device: str, threads: int) -> Backend:
    if (device := choose_device(device)) == "cpu":
        from earmark.pipeline.backends.onnx_runtime import OnnxBackend

        return OnnxBackend(folder, threads)
    from earmark.pipeline.backends.pytorch import TorchBackend

    return TorchBackend(folder, device, threads)


def _has_gpu(index: int) -> bool:
    # Importing torch takes seconds, so look for NVIDIA's driver first.
    try:
        ctypes.CDLL("libcuda.so.1")
        import torch
    except OSError, ImportError:
        return False
    return torch.cuda.is_available() and index < torch.cuda.device_count()
