"""The network's matrices as int8, which is how a model folder stores them."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from earmark.pipeline.network import Network

# Without VNNI, x86 adds pairs of 8-bit products in 16 bits. Seven-bit weights cannot overflow.
_LINEAR_RANGE = 63
_EMBEDDING_RANGE = 127
_SCALE = "_scale"


def _rounded(matrix: Tensor, most: int) -> tuple[Tensor, Tensor]:
    scale = matrix.abs().amax(1).clamp(min=1e-8) / most
    return (matrix / scale[:, None]).round().to(torch.int8), scale


def quantise(network: Network) -> dict[str, Tensor]:
    """The state dict, with a scale for each row of each int8 matrix.

    A linear layer's matrix is transposed, as ONNX Runtime takes it.
    """
    weights = {name: value.cpu() for name, value in network.state_dict().items()}
    for name, module in network.named_modules():
        key = f"{name}.weight"
        if isinstance(module, nn.Linear):
            rounded, weights[key + _SCALE] = _rounded(weights[key], _LINEAR_RANGE)
            weights[key] = rounded.T.contiguous()
        elif module is network.encoder.pieces:
            weights[key], weights[key + _SCALE] = _rounded(weights[key], _EMBEDDING_RANGE)
    return weights


def load_quantised(network: Network, stored: Mapping[str, Tensor]) -> None:
    weights = {name: value for name, value in stored.items() if not name.endswith(_SCALE)}
    for name, module in network.named_modules():
        key = f"{name}.weight"
        if key + _SCALE in stored:
            rows = stored[key].T if isinstance(module, nn.Linear) else stored[key]
            weights[key] = rows * stored[key + _SCALE][:, None]
    network.load_state_dict(weights)
