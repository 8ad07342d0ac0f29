"""How training suits itself to a CPU or a GPU."""

from contextlib import AbstractContextManager

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from earmark.pipeline.backends.pytorch import ATTENTION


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
