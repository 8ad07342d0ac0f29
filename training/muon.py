"""Muon (Jordan et al., 2024): momentum whose every direction gets a step of the same size.

Torch's own does its products in bf16, which is very slow on a CPU that lacks it.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

_MOMENTUM = 0.9
_NEWTON_SCHULZ = [(3.4445, -4.7750, 2.0315)] * 5
# Gives the steps the size of AdamW's, so that the two can share learning rates.
_ADAM_SIZE = 0.2


def _orthogonal(matrices: Tensor) -> Tensor:
    if matrices.shape[1] > matrices.shape[2]:
        return _orthogonal(matrices.mT).mT
    matrices = matrices / (torch.linalg.matrix_norm(matrices, keepdim=True) + 1e-12)
    for linear, cubic, quintic in _NEWTON_SCHULZ:
        gram = matrices @ matrices.mT
        powers = gram.baddbmm(gram, gram, beta=cubic, alpha=quintic)
        matrices = matrices.baddbmm(powers, matrices, beta=linear)
    return matrices


class Muon(torch.optim.Optimizer):
    def __init__(self, groups: Iterable[dict[str, Any]]) -> None:
        super().__init__(groups, {"lr": 0.0})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            # Matrices of one shape are taken together, since a GPU's time goes on each call.
            by_shape = defaultdict(list)
            for matrix in (each for each in group["params"] if each.grad is not None):
                momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
                momentum.lerp_(matrix.grad, 1 - _MOMENTUM)
                by_shape[matrix.shape].append((matrix, matrix.grad.lerp(momentum, _MOMENTUM)))
            for shape, pairs in by_shape.items():
                matrices, directions = zip(*pairs, strict=True)
                moves = _orthogonal(torch.stack(directions))
                for matrix, move in zip(matrices, moves, strict=True):
                    matrix.sub_(move, alpha=group["lr"] * _ADAM_SIZE * max(shape) ** 0.5)
