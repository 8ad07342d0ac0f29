from itertools import product

import pytest
from helpers import fields, jsonl

from earmark.evaluation.labelling import LabelledFile, Names
from earmark.pipeline.model_folder import BUNDLED

_FIRST_NAMES = "maria james priya david susan ahmed laura kevin".split()
_LAST_NAMES = "lopez carter patel nguyen miller".split()


@pytest.fixture(scope="session")
def labelled_calls():
    """Forty interleaved calls: a name, an intent and a PIN in each."""
    calls = []
    for number, name in enumerate(map(" ".join, product(_FIRST_NAMES, _LAST_NAMES))):
        text, pin = f"my name is {name}", str(4017 + 123 * number)
        person = {"type": "person", "start": 11, "end": len(text), "value": name}
        turns = [
            ("agent", "thanks for calling", None),
            ("caller", text, {"text": f"{text} thanks", "entities": [person]}),
            ("caller", "i want my money back", {"intents": ["refund" if number % 4 else "claim"]}),
            ("agent", "and what is your pin", {"entities": []}),
            ("caller", " ".join(pin), {"entities": [{"type": "pin", "value": pin}]}),
        ]
        calls.append(
            [
                fields(said, call=f"call-{number}", utterance=turn, speaker=speaker, truth=truth)
                for turn, (speaker, said, truth) in enumerate(turns)
            ]
        )
    return [event for turn in zip(*calls, strict=True) for event in turn]


@pytest.fixture
def file_of(tmp_path):
    def written(events, model=BUNDLED):
        path = tmp_path / "calls.jsonl"
        path.write_bytes(events if isinstance(events, bytes) else jsonl(events))
        return LabelledFile(path, Names.of(model))

    return written
