"""The CPU back end: int8 graphs in ONNX Runtime."""

from pathlib import Path

import onnxruntime
from onnxruntime.capi.onnxruntime_pybind11_state import Fail, InvalidArgument, InvalidProtobuf

from earmark.pipeline.backends import Nearness, Pending, Types
from earmark.pipeline.model_folder import LANGUAGE_GRAPH, TAGGER_GRAPH, ModelError, ModelFolder
from earmark.pipeline.packing import Floats, Ints, Packed

_LOG_ONLY_FATAL = 4
_SLOWER_FUSED = ["BiasGeluFusion"]


class OnnxBackend:
    name = "onnxruntime-int8"
    device = "cpu"
    batch_size = 256
    # Small enough that a layer's activations stay in the core's cache.
    token_budget = 320

    def __init__(self, folder: ModelFolder, threads: int) -> None:
        self._tagger = _session(folder.path / TAGGER_GRAPH, threads)
        self._language = _session(folder.path / LANGUAGE_GRAPH, threads)
        self._skips_spans = folder.settings.version > 1

    def nearness(
        self, packed: Packed, spans: Ints, clauses: Ints, types: Types
    ) -> Pending[Nearness]:
        inputs = packed._asdict() | {"spans": spans, "clauses": clauses, "types": types.vectors}
        if self._skips_spans:
            inputs["leniency"] = types.leniency
        near = Nearness(*self._tagger.run(None, inputs))
        return lambda: near

    def log_probabilities(self, packed: Packed, nodes: Ints, edges: Ints) -> Pending[Floats]:
        inputs = packed._asdict() | {"nodes": nodes, "edges": edges}
        scores: Floats = self._language.run(None, inputs)[0]
        return lambda: scores


def _session(graph: Path, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = _LOG_ONLY_FATAL
    # Shapes differ from batch to batch, so a plan kept for each would only grow.
    options.enable_mem_pattern = False
    # Holding buffers for later tensors of their shape measured 3% slower than freeing them.
    options.enable_mem_reuse = False
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        # Resolved, as the weights must lie in the graph's real folder and installers use links.
        return onnxruntime.InferenceSession(
            graph.resolve(), options, ["CPUExecutionProvider"], disabled_optimizers=_SLOWER_FUSED
        )
    except Fail, InvalidArgument, InvalidProtobuf:
        raise ModelError(f"{graph} or the weights beside it are damaged") from None
