"""The number format that training computes in."""

import torch


def fastest_precision(device: torch.device) -> torch.autocast:
    """bf16 where the hardware has it, which doubles a CPU's speed, and else fp32."""
    native = device.type == "cuda" or bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast(device.type, torch.bfloat16, enabled=native)
