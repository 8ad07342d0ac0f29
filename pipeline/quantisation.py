"""The network's matrices as small integers, which is how a model folder stores them."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from earmark.pipeline.encoder import RangedLinear
from earmark.pipeline.model_folder import ModelFolder
from earmark.pipeline.network import Network

# Without VNNI, x86 adds pairs of 8-bit products in 16 bits. Seven-bit weights cannot overflow.
_LINEAR_RANGE = 63
_LEVELS, _MIDDLE = 16, 7.5
_SCALE = "_scale"


def to_nibbles(matrix: Tensor) -> tuple[Tensor, Tensor]:
    """Two 4-bit numbers to a byte, and each row's scale. Clipping outliers lowers the error."""

    def levels(scale: Tensor) -> Tensor:
        return (matrix / scale[:, None] + _MIDDLE).round().clamp(0, _LEVELS - 1)

    def error(scale: Tensor) -> Tensor:
        return ((levels(scale) - _MIDDLE) * scale[:, None] - matrix).square().sum(1)

    widest = matrix.abs().amax(1).clamp(min=1e-8) / _MIDDLE
    scales = torch.linspace(1, 0.5, 11)[:, None] * widest
    scale = scales.gather(0, torch.stack([error(each) for each in scales]).argmin(0)[None])[0]
    high, low = levels(scale).chunk(2, dim=1)
    return (high * _LEVELS + low).to(torch.uint8), scale


def from_nibbles(packed: Tensor, scale: Tensor) -> Tensor:
    both = packed.float()
    high = (both / _LEVELS).floor()
    return (torch.cat([high, both - high * _LEVELS], dim=1) - _MIDDLE) * scale[:, None]


def quantise(network: Network) -> dict[str, Tensor]:
    """The state dict, with a scale for each row of each integer matrix.

    A linear layer's matrix is transposed, as ONNX Runtime takes it. A ranged one's is for inputs
    that have been divided by their ranges.
    """
    weights = {name: value.cpu() for name, value in network.state_dict().items()}
    for name, module in network.named_modules():
        key = f"{name}.weight"
        if isinstance(module, RangedLinear):
            weights[key] = weights[key] * weights[f"{name}.input_range"]
        if isinstance(module, nn.Linear):
            scale = weights[key].abs().amax(1).clamp(min=1e-8) / _LINEAR_RANGE
            rounded = (weights[key] / scale[:, None]).round().to(torch.int8)
            weights[key], weights[key + _SCALE] = rounded.T.contiguous(), scale
        elif module is network.encoder.pieces:
            weights[key], weights[key + _SCALE] = to_nibbles(weights[key])
    return weights


def load_quantised(network: Network, stored: Mapping[str, Tensor]) -> None:
    weights = {name: value for name, value in stored.items() if not name.endswith(_SCALE)}
    for name, module in network.named_modules():
        key = f"{name}.weight"
        if isinstance(module, nn.Linear):
            weights[key] = stored[key].T * stored[key + _SCALE][:, None]
            weights[key] /= stored.get(f"{name}.input_range", 1.0)
        elif module is network.encoder.pieces:
            weights[key] = from_nibbles(stored[key], stored[key + _SCALE])
    network.load_state_dict(weights)


def load_network(folder: ModelFolder) -> Network:
    network = Network(folder.settings.shape)
    load_quantised(network, {name: torch.tensor(w) for name, w in folder.weights().items()})
    return network
