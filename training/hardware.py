"""How training suits itself to a CPU or a GPU."""

import os
from contextlib import AbstractContextManager

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from earmark.pipeline.backends.pytorch import ATTENTION

_MOST_WORKERS = 8


def fastest_precision(device: torch.device) -> torch.autocast:
    """bf16 where the hardware has it, which doubles a CPU's speed, and else fp32."""
    native = device.type == "cuda" or bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast(device.type, torch.bfloat16, enabled=native)


def fastest_attention(device: torch.device) -> AbstractContextManager[object]:
    """On short turns, a CPU's fused attention takes longer than all the matrices do."""
    return sdpa_kernel(ATTENTION if device.type == "cuda" else [SDPBackend.MATH])


def token_budget(device: torch.device) -> int:
    """A CPU is quickest within its cache. A GPU waits on Python for each batch, of any size."""
    return 24_000 if device.type == "cuda" else 900


def drawing_workers(device: torch.device) -> int:
    """The processes that draw steps for a GPU. A CPU needs its cores for the network."""
    return min((os.cpu_count() or 1) // 2, _MOST_WORKERS) if device.type == "cuda" else 0
