"""Writes a model folder: int8 weights, and ONNX graphs traced from the torch network."""

import json
import logging
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec
import onnx
import safetensors.numpy
import safetensors.torch
import torch
from numpy.typing import NDArray
from torch import Tensor

from earmark.pipeline import model_folder
from earmark.pipeline.encoder import Batch, on_device
from earmark.pipeline.model_folder import Settings
from earmark.pipeline.network import Network
from earmark.pipeline.prefix_tree import PrefixTree, pack_trees
from earmark.pipeline.quantisation import quantise
from earmark.pipeline.spans import pack_passages, passage
from earmark.pipeline.vocabulary import Vocabulary
from earmark.training.onnx_graphs import LanguageGraph, TaggerGraph
from earmark.training.onnx_modules import in_int8

_AXES: dict[str, dict[int, str]] = {
    **{name: {0: "tokens"} for name in ("pieces", "positions", "evidence", "rows", "cells")},
    **{name: {0: "sequences", 1: "width"} for name in ("grid", "seen_from", "seen_until")},
    "context": {0: "sequences"},
    "spans": {1: "span_count"},
    "clauses": {1: "clause_count"},
    "types": {0: "type_count"},
    "leniency": {0: "type_count"},
    "nodes": {0: "node_count"},
    "edges": {1: "edge_count"},
}


def write_settings(folder: Path, settings: Settings) -> None:
    text = msgspec.json.format(msgspec.json.encode(settings))
    (folder / model_folder.SETTINGS).write_bytes(text + b"\n")


def write_tables(folder: Path, **tables: Mapping[str, NDArray[Any]]) -> None:
    arrays = {
        f"{name}.{key}": array for name, table in tables.items() for key, array in table.items()
    }
    (folder / model_folder.TABLES).write_bytes(safetensors.numpy.save(arrays))


def write_network(folder: Path, network: Network, vocabulary: Vocabulary) -> None:
    stored = quantise(network)
    (folder / model_folder.WEIGHTS).write_bytes(safetensors.torch.save(stored))
    shutil.copyfile(vocabulary.path, folder / model_folder.VOCABULARY)
    cpu, shape = torch.device("cpu"), network.shape
    samples = [["one", "short", "turn"], ["and", "one", "that", "is", "longer"]]
    passages = [passage(vocabulary, each) for each in samples]
    passages[0].clauses = [(0, 1), (1, 2), (2, 3)]
    batch, spans, clauses = on_device(cpu, *pack_passages(passages))
    types, leniency = torch.zeros(7, shape.space), torch.zeros(7)
    inputs = {"spans": spans, "clauses": clauses, "types": types, "leniency": leniency}
    _export(in_int8(TaggerGraph, shape, stored), batch, inputs, folder / model_folder.TAGGER_GRAPH)
    trees = [PrefixTree(()) for _ in samples]
    for tree, words in zip(trees, samples, strict=True):
        tree.add(vocabulary.pieces(words))
    batch, nodes, edges = on_device(cpu, *pack_trees(trees))
    inputs = {"nodes": nodes, "edges": edges}
    _export(
        in_int8(LanguageGraph, shape, stored), batch, inputs, folder / model_folder.LANGUAGE_GRAPH
    )


def _export(network: Network, batch: Batch, more: dict[str, Tensor], path: Path) -> None:
    def free(name: str) -> dict[int, Any]:
        return dict.fromkeys(_AXES[name], torch.export.Dim.DYNAMIC)

    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    program = torch.onnx.export(
        network,
        (batch, *more.values()),
        input_names=[*Batch._fields, *more],
        dynamic_shapes=(Batch._make(map(free, Batch._fields)), *map(free, more)),
        opset_version=21,
        verbose=False,
    )
    assert program is not None
    model = program.model_proto
    graph = model.graph
    # The exporter's notes hold stack traces, and with them the paths of this machine.
    for item in (graph, *graph.node, *graph.input, *graph.output, *graph.value_info):
        del item.metadata_props[:]
    _borrow_weights(graph, path.with_name(model_folder.WEIGHTS))
    path.write_bytes(model.SerializeToString())


def _borrow_weights(graph: onnx.GraphProto, weights: Path) -> None:
    """Points the graph's int8 matrices at their bytes in the safetensors file."""
    stored = weights.read_bytes()
    data_start = 8 + int.from_bytes(stored[:8], "little")
    header = json.loads(stored[8:data_start])
    for tensor in graph.initializer:
        del tensor.metadata_props[:]
        if tensor.name in header:
            start, end = header[tensor.name]["data_offsets"]
            onnx.external_data_helper.set_external_data(
                tensor, weights.name, data_start + start, end - start
            )
            tensor.ClearField("raw_data")
