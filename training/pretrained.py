"""A new network: a pretrained encoder's weights, and heads ready to train."""

from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from torch import Tensor, nn
from transformers import BertModel

from earmark.pipeline.model_folder import Shape
from earmark.pipeline.network import Network, Tagger
from earmark.pipeline.packing import MAX_POSITIONS
from earmark.pipeline.quantisation import from_nibbles, to_nibbles
from earmark.pipeline.vocabulary import Vocabulary

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_CLUSTERS = 512
_LAYER_PARTS = {
    "attention_out": "attention.output.dense",
    "attention_norm": "attention.output.LayerNorm",
    "expand": "intermediate.dense",
    "contract": "output.dense",
    "norm": "output.LayerNorm",
}


def pretrained_vocabulary() -> Vocabulary:
    return Vocabulary(Path(hf_hub_download(ENCODER, "vocab.txt")))


@torch.no_grad()
def pretrained_network(sample: Tensor) -> Network:
    """`sample` holds the pieces of some typical text."""
    bert = BertModel.from_pretrained(ENCODER)
    config, source = bert.config, bert.state_dict()
    network = Network(
        Shape(
            vocabulary=config.vocab_size,
            width=config.hidden_size,
            inner_width=config.intermediate_size,
            heads=config.num_attention_heads,
            layers=config.num_hidden_layers,
        )
    )
    weights = network.encoder.state_dict()
    # Embeddings are never trained, so they start as they will be stored. Their mean goes with
    # the positions, where it costs none of the four bits.
    pieces = source["embeddings.word_embeddings.weight"]
    weights["pieces.weight"] = from_nibbles(*to_nibbles(pieces - pieces.mean(0)))
    positions = source["embeddings.position_embeddings.weight"][:MAX_POSITIONS]
    weights["positions.weight"] = positions + pieces.mean(0)
    weights["evidence.weight"][:] = source["embeddings.token_type_embeddings.weight"][0]
    for part in ("weight", "bias"):
        weights[f"norm.{part}"] = source[f"embeddings.LayerNorm.{part}"]
        for layer in range(config.num_hidden_layers):
            ours, theirs = f"layers.{layer}", f"encoder.layer.{layer}"
            for name, their_name in _LAYER_PARTS.items():
                weights[f"{ours}.{name}.{part}"] = source[f"{theirs}.{their_name}.{part}"]
            weights[f"{ours}.query_key_value.{part}"] = torch.cat(
                [source[f"{theirs}.attention.self.{n}.{part}"] for n in ("query", "key", "value")]
            )
    network.encoder.load_state_dict(weights)
    for cues in (network.tagger.cues, network.language_model.cues):
        cues.out.weight.zero_()
        cues.out.bias.zero_()
    _start_tagger(network.tagger)
    _start_language_model(network, sample.bincount(minlength=config.vocab_size).float())
    return network


def _start_tagger(tagger: Tagger) -> None:
    """Meanings start as the encoder's sentence vectors, and a span near types of like meaning."""
    nn.init.eye_(tagger.meaning.weight)
    nn.init.normal_(tagger.lengths.weight, std=0.02)
    nn.init.orthogonal_(tagger.inside.weight)
    tagger.type_in.weight.copy_(tagger.inside.weight)
    for layer in (tagger.meaning, tagger.inside, tagger.type_in):
        layer.bias.zero_()
    for layer in (tagger.first, tagger.last, tagger.mix_out, tagger.type_mix):
        layer.weight.mul_(0.5)


def _start_language_model(network: Network, piece_counts: Tensor) -> None:
    """Groups the pieces into classes, and starts the head as a unigram model."""
    head, embeddings = network.language_model, network.encoder.pieces.weight
    above = list(network.encoder.layers)[network.shape.shared_layers :]
    for own, pretrained in zip(head.layers, above, strict=False):
        own.load_state_dict(pretrained.state_dict())
    # WordPiece ids run from common to rare, which ranks the pieces that the corpora lack.
    counts = piece_counts + 1e4 / (torch.arange(len(piece_counts)) + 1.0).clamp(min=2000)
    singles = network.shape.classes - _CLUSTERS
    common, rare = counts.argsort(descending=True).split([singles, len(counts) - singles])
    classes = torch.empty(len(counts), dtype=torch.long)
    classes[common] = torch.arange(singles)
    classes[rare] = singles + _clusters(embeddings[rare])
    totals = torch.full((network.shape.classes,), 1e-3).index_add(0, classes, counts)
    shares = counts / totals[classes]
    head.piece_class.copy_(classes)
    head.log_share.copy_(shares.log())
    head.log_unigram.copy_((counts / counts.sum()).log())
    centred = embeddings - embeddings.mean(0)
    head.classes.weight.zero_().index_add_(0, classes, centred * shares[:, None])
    head.classes.bias.copy_((totals / totals.sum()).log())


def _clusters(vectors: Tensor) -> Tensor:
    """Spherical k-means."""
    vectors = nn.functional.normalize(vectors - vectors.mean(0))
    nearest = torch.randint(_CLUSTERS, (len(vectors),))
    for _ in range(15):
        centres = torch.zeros(_CLUSTERS, vectors.shape[1]).index_add(0, nearest, vectors)
        nearest = (vectors @ nn.functional.normalize(centres).T).argmax(1)
    return nearest
