import shutil

import msgspec
import numpy as np
import pytest
import torch
from helpers import traffic

from earmark.pipeline import Enricher, reading
from earmark.pipeline.backends import DeviceError, Types, one_ahead, open_backend
from earmark.pipeline.backends.pytorch import TorchBackend
from earmark.pipeline.model_folder import BUNDLED, VOCABULARY, ModelError, ModelFolder
from earmark.pipeline.prefix_tree import PrefixTree, pack_trees
from earmark.pipeline.spans import pack_passages, passage
from earmark.pipeline.vocabulary import CLS, SEP, Vocabulary
from earmark.schemas import HypothesisEvent

needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")
TORCH_DEVICES = ["cpu", pytest.param("cuda", marks=needs_gpu)]
SENTENCES = ["i want to pay", "i want to pay my bill", "i want two", "we want to pay"]


def paths():
    vocabulary = Vocabulary(BUNDLED / VOCABULARY)
    return sorted((CLS, *vocabulary.pieces(text.split()), SEP) for text in SENTENCES)


def scores(backend, sorted_paths):
    tree = PrefixTree(())
    routes = [tree.add(path) for path in sorted_paths]
    edges = backend.log_probabilities(*pack_trees([tree]))()
    return np.concatenate([edges[route] for route in routes])


def test_a_batch_that_runs_out_of_gpu_memory_is_split(monkeypatch):
    events = msgspec.convert(traffic(calls=3), list[HypothesisEvent])
    backend = TorchBackend(ModelFolder(), "cpu", threads=1)
    monkeypatch.setattr(reading, "open_backend", lambda *_: backend)
    roomy, cramped, refused = Enricher().enrich(events), Enricher(), []

    upload = backend._upload

    def on_small_device(packed, *more):
        if len(packed.grid) > 2:
            refused.append(len(packed.grid))
            raise torch.OutOfMemoryError
        return upload(packed, *more)

    monkeypatch.setattr(backend, "_upload", on_small_device)
    assert [each.display for each in cramped.enrich(events)] == [each.display for each in roomy]
    assert max(refused) > 8


@pytest.mark.parametrize("device", TORCH_DEVICES)
def test_int8_and_bf16_give_the_same_answers(enricher, monkeypatch, device):
    events = msgspec.convert(traffic(calls=12), list[HypothesisEvent])
    backend = TorchBackend(ModelFolder(), device, threads=1)
    monkeypatch.setattr(reading, "open_backend", lambda *_: backend)
    in_torch = Enricher()

    def gist(answer):
        return answer.text, [(each.type, each.start, each.end) for each in answer.entities]

    pairs = list(zip(enricher.enrich(events), in_torch.enrich(events), strict=True))
    assert sum(bool(one.entities) for one, _ in pairs) > 30
    assert sum(gist(one) == gist(other) for one, other in pairs) >= 0.97 * len(pairs)
    assert in_torch.config != enricher.config


@pytest.mark.parametrize("device", TORCH_DEVICES)
def test_int8_and_bf16_give_the_same_probabilities(device):
    int8, bf16 = open_backend(ModelFolder(), "cpu", 1), TorchBackend(ModelFolder(), device, 1)
    assert scores(int8, paths()) == pytest.approx(scores(bf16, paths()), abs=0.25)


def test_the_spans_that_the_cpu_skips_hold_no_entity():
    events = msgspec.convert(traffic(calls=25), list[HypothesisEvent])
    texts = {each.hypotheses[0].text for each in events}
    texts |= {"mary smith of acme in ohio paid 12 dollars", "it's 4 8 2 1", "7", "oh nine 27"}
    vocabulary, folder = Vocabulary(BUNDLED / VOCABULARY), ModelFolder()
    batch = pack_passages([passage(vocabulary, text.split()) for text in sorted(texts)])
    backend, vectors = open_backend(folder, "cpu", 1), folder.table("vectors")["types"][:, :-1]
    exact = backend.nearness(*batch, Types.exact(vectors.copy()))()
    for leniency in (0.0, 3.0):
        types = Types(vectors.copy(), np.full(len(vectors), leniency, np.float32))
        quick = backend.nearness(*batch, types)()
        thresholds = exact.thresholds[batch[0].rows[batch[1][0]]] - leniency
        found = exact.spans > thresholds
        assert found.sum() > 30
        assert ((quick.spans > thresholds) == found).all()
        assert quick.spans[found] == pytest.approx(exact.spans[found], abs=1e-3)
        assert np.isclose(quick.spans, exact.spans).mean() < 0.8


def test_no_span_is_skipped_for_a_type_with_a_low_threshold(tmp_path):
    (tmp_path / "types").write_text('thing: {examples: ["[it]"], secret: true}')
    events = msgspec.convert(traffic(calls=25), list[HypothesisEvent])
    quick, exact = (
        [each.text for each in Enricher(types=tmp_path / "types", explain=explain).enrich(events)]
        for explain in (False, True)
    )
    assert quick == exact
    assert any("[thing]" in text for text in quick)


def test_the_next_batch_starts_before_a_result_is_awaited():
    steps = []

    def start(number):
        steps.append(f"start {number}")
        return [number], lambda: steps.append(f"wait {number}") or -number

    assert list(one_ahead(map(start, (1, 2, 3)))) == [([1], -1), ([2], -2), ([3], -3)]
    assert steps == ["start 1", "start 2", "wait 1", "start 3", "wait 2", "wait 3"]


@needs_gpu
def test_starting_a_batch_does_not_wait_for_the_gpu():
    backend, tree = TorchBackend(ModelFolder(), "cuda", 1), PrefixTree(())
    tree.add(paths()[0])
    text = passage(Vocabulary(BUNDLED / VOCABULARY), SENTENCES[0].split())
    types = Types.exact(ModelFolder().table("vectors")["types"][:, :-1])
    torch.cuda.set_sync_debug_mode("error")
    try:
        edges = backend.log_probabilities(*pack_trees([tree]))
        near = backend.nearness(*pack_passages([text]), types)
    finally:
        torch.cuda.set_sync_debug_mode("default")
    assert (len(edges()), len(near().spans)) == (len(tree.edges), len(text.candidates))


def test_a_prefix_tree_scores_as_its_paths_do_apart():
    backend = open_backend(ModelFolder(), "cpu", 1)
    apart = np.concatenate([scores(backend, [path]) for path in paths()])
    assert scores(backend, paths()) == pytest.approx(apart, abs=0.15)


def test_a_prefix_tree_reads_each_distinct_prefix_once():
    tree = PrefixTree(())
    for path in paths():
        tree.add(path)
    assert len(tree.pieces) == len({path[:n] for path in paths() for n in range(1, len(path))})


@pytest.mark.parametrize(("device", "cause"), [("tpu", "must be"), ("cuda:99", "no usable GPU")])
def test_a_device_that_is_not_there_is_named(device, cause):
    with pytest.raises(DeviceError, match=cause):
        Enricher(device=device)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("settings.json", b'{"version": 3}', "model format 3"),
        ("settings.json", b"{", "damaged"),
        ("weights.safetensors", b"short", "damaged"),
        ("tagger.onnx", b"not a graph", "damaged"),
        ("vocabulary.txt", b"one\ntwo\n", "damaged"),
        ("vocabulary.txt", None, "has no vocabulary.txt"),
    ],
)
def test_a_faulty_model_folder_is_named(tmp_path, name, content, cause):
    folder = shutil.copytree(BUNDLED, tmp_path / "model")
    if content:
        (folder / name).write_bytes(content)
    else:
        (folder / name).unlink()
    with pytest.raises(ModelError, match=cause):
        Enricher(folder)
