"""The seam between the pipeline and whatever runs the network."""

import ctypes
import re
from importlib.util import find_spec
from typing import NamedTuple, Protocol

from earmark.pipeline.model_folder import ModelFolder
from earmark.pipeline.packing import Floats, Ints, Packed
from earmark.schemas import EarmarkError


class DeviceError(EarmarkError):
    """A device that was asked for and cannot be used."""


class Nearness(NamedTuple):
    spans: Floats  # [spans, types]
    thresholds: Floats  # [sequences, types]
    as_types: Floats  # [sequences, space]: each sequence read as a type's description


class Backend(Protocol):
    name: str
    token_budget: int

    def nearness(self, packed: Packed, spans: Ints, types: Floats) -> Nearness: ...

    def log_probabilities(self, packed: Packed, nodes: Ints, edges: Ints) -> Floats: ...


def open_backend(folder: ModelFolder, device: str, threads: int) -> Backend:
    if not re.fullmatch(r"auto|cpu|cuda(:\d+)?", device):
        raise DeviceError("the device must be auto, cpu, cuda or cuda:N")
    if device == "cpu" or (device == "auto" and not _has_gpu(0)):
        from earmark.pipeline.backends.onnx_runtime import OnnxBackend

        return OnnxBackend(folder, threads)
    if not find_spec("torch"):
        raise DeviceError("CUDA needs torch: install Earmark with its [torch] extra")
    if not _has_gpu(int(device.partition(":")[2] or 0)):
        raise DeviceError(f"there is no usable GPU at {device}")
    from earmark.pipeline.backends.pytorch import TorchBackend

    return TorchBackend(folder, "cuda" if device == "auto" else device, threads)


def _has_gpu(index: int) -> bool:
    # Importing torch takes seconds, so look for NVIDIA's driver first.
    try:
        ctypes.CDLL("libcuda.so.1")
        import torch
    except (OSError, ImportError):
        return False
    return torch.cuda.is_available() and index < torch.cuda.device_count()
