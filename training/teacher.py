"""What texts mean to a network: a frozen one's meanings are what training keeps to."""

from collections.abc import Sequence
from copy import deepcopy

import torch
from torch import Tensor

from earmark.pipeline.encoder import on_device
from earmark.pipeline.network import Network
from earmark.pipeline.packing import batches
from earmark.pipeline.spans import pack_passages, whole_text
from earmark.pipeline.vocabulary import Vocabulary
from earmark.training.hardware import token_budget


def meanings(network: Network, vocabulary: Vocabulary, texts: Sequence[str]) -> Tensor:
    passages = [whole_text(vocabulary, text) for text in texts]
    found = torch.empty(len(texts), network.shape.width, device=network.device)
    for batch in batches([each.tokens for each in passages], token_budget(network.device)):
        inputs = on_device(network.device, *pack_passages([passages[index] for index in batch]))
        found[batch] = network.vectors(*inputs).meanings
    return found


class Teacher:
    def __init__(self, network: Network, vocabulary: Vocabulary) -> None:
        self.network, self._vocabulary = deepcopy(network), vocabulary
        self.network.requires_grad_(False)
        self._known: dict[str, Tensor] = {}

    @torch.no_grad()
    def meanings(self, texts: Sequence[str]) -> Tensor:
        new = [text for text in dict.fromkeys(texts) if text not in self._known]
        found = meanings(self.network, self._vocabulary, new)
        self._known.update(zip(new, found, strict=True))
        return torch.stack([self._known[text] for text in texts]) if texts else found
