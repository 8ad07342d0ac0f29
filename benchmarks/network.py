"""The encoder alone on a CPU, and the CUDA path, each beside `transformers` on the same device."""

from collections.abc import Iterator
from unittest.mock import patch

import peers
from inputs import Events
from measuring import Run, Target, apart, milliseconds, table

from earmark.pipeline import Enricher, reading
from earmark.pipeline.backends import Backend, Types, choose_device, open_backend, run_passages
from earmark.pipeline.candidates import candidates_of
from earmark.pipeline.model_folder import BUNDLED, VOCABULARY, ModelFolder
from earmark.pipeline.spans import whole_text
from earmark.pipeline.vocabulary import Vocabulary

_CPU_BATCH, _GPU_BATCH = 64, 256


def _in_torch(device: str) -> Backend:
    from earmark.pipeline.backends.pytorch import TorchBackend

    return TorchBackend(ModelFolder(), device, threads=1)


def _own_encoder(events: Events, torch_device: str | None) -> float:
    """From text to one vector, for every hypothesis, as for the peer."""
    folder, vocabulary = ModelFolder(), Vocabulary(BUNDLED / VOCABULARY)
    backend = _in_torch(torch_device) if torch_device else open_backend(folder, "cpu", 1)
    types = Types.exact(folder.table("vectors")["types"][:1, :-1].copy())

    def work(events: Events) -> None:
        passages = [whole_text(vocabulary, text) for text in peers.texts(events)]
        list(run_passages(backend, passages, types))

    return milliseconds(work, events, backend.device)


def _own_pipeline(events: Events, device: str) -> float:
    # Left to itself, an Enricher on the CPU would not run the CUDA path's code.
    with patch.object(reading, "open_backend", return_value=_in_torch(device)):
        return milliseconds(Enricher(threads=1).enrich, events, device)


def _own_model(events: Events, device: str) -> float:
    """The peer's work, and intents besides: no values, masks or call state."""
    with patch.object(reading, "open_backend", return_value=_in_torch(device)):
        reader = reading.Reader(ModelFolder(), device, threads=1)

    def work(events: Events) -> None:
        for start in range(0, len(events), reader.batch_size):
            batch = events[start : start + reader.batch_size]
            reader.read(batch, list(map(candidates_of, batch)))

    return milliseconds(work, events, device)


def encoder(run: Run) -> list[Target]:
    rows = []
    for name, events in run.sets().items():
        sample = events[: run.size(200)]
        padded, by_length = (
            apart(peers.padded_encoder, sample, "cpu", _CPU_BATCH, by_length=each)
            for each in (False, True)
        )
        rows.append((name, apart(_own_encoder, sample, None), padded, by_length))
    columns = ["input", "Earmark", "padded fp32 torch", "the same, sorted by length"]
    table("The encoder alone: CPU ms an event", columns, rows)
    return [
        Target(f"{name}: the encoder, times as fast as padded torch", padded / own, 4)
        for name, own, padded, _ in rows
    ]


def gpu(run: Run) -> Iterator[Target]:
    device = choose_device(run.device)
    for name, events in run.sets().items():
        usual = apart(peers.usual_stack, events, device, _GPU_BATCH)
        pairs = {
            "rescoring and tagging": (apart(_own_model, events, device), usual),
            "the whole pipeline": (apart(_own_pipeline, events, device), usual),
            "the encoder alone": (
                apart(_own_encoder, events, device),
                apart(peers.padded_encoder, events, device, _GPU_BATCH, by_length=True),
            ),
        }
        table(
            f"The CUDA path on {device}: {name}, ms an event",
            ["work", "Earmark", "batched transformers", "times as fast"],
            ((work, own, peer, peer / own) for work, (own, peer) in pairs.items()),
        )
        if device != "cpu":
            own, peer = pairs["rescoring and tagging"]
            yield Target(f"{name}: times as fast as transformers on {device}", peer / own, 3)
