import math
from functools import partial
from random import Random
from statistics import median

import pytest
from helpers import event, fields

from earmark.evaluation import EvaluationError
from earmark.evaluation.masking_guard import loosened, probes
from earmark.evaluation.passes import score_file
from earmark.evaluation.thresholds import Thresholds
from earmark.evaluation.tuning import Tuner
from earmark.pipeline import Enricher
from earmark.pipeline.candidates import candidates_of
from earmark.pipeline.model_folder import BUNDLED, ModelFolder
from earmark.pipeline.reading import Reader

SECRETS = {*ModelFolder().settings.secret_types, "digits"}
TYPES = """
ticket: {description: a raffle ticket, examples: ["the one that i drew was [4 1 7 3] i think"]}
prize: {description: a thing that was won, examples: ["i won the [kettle]"]}
passcode: {description: the account's telephone password, secret: true}
"""
make = partial(Enricher, device="cpu", threads=1)


def too_strict(folder, kind, texts, types=None):
    """A model that misses most entities of this kind, though only just."""
    reader = Reader(ModelFolder(), "cpu", 1, types=types)
    events = [event(text) for text in texts]
    readings = reader.read(events, list(map(candidates_of, events)))
    beliefs = [tag.confidence for each in readings for tag in each.tags if tag.type == kind]
    margin = median(math.log(belief / (1 - belief)) for belief in beliefs)
    Thresholds(BUNDLED, types).write(folder, {kind: -margin - 1})
    return folder


def tune(file, model, out):
    base = partial(make, model=model)
    counts = score_file(file, base).counts
    return Tuner(file, base, Thresholds(model, None), counts, 1).tune(out, print)


@pytest.fixture
def types(tmp_path):
    (tmp_path / "types.yaml").write_text(TYPES)
    return tmp_path / "types.yaml"


def test_a_threshold_that_is_too_strict_is_eased(file_of, labelled_calls, tmp_path):
    events = [each for each in labelled_calls if each["utterance_id"] == "1"]
    model = too_strict(tmp_path / "strict", "person", [e["hypotheses"][0]["text"] for e in events])
    (person,) = tune(file_of(events), model, tmp_path / "tuned").values()
    assert person.shift > 0
    assert person.after > person.before
    old, new = (ModelFolder(path).table("vectors")["types"] for path in (model, tmp_path / "tuned"))
    assert (new - old)[new != old].tolist() == pytest.approx([person.shift])
    assert {path.name for path in tmp_path.iterdir()} == {"calls.jsonl", "strict", "tuned"}


def test_labels_that_reward_showing_digits_do_not_loosen_masking(file_of, tmp_path):
    # Without the passcode, which any four digits could be.
    (types := tmp_path / "ticket.yaml").write_text(TYPES.partition("passcode")[0])
    random, label = Random(0), {"type": "ticket", "start": 24, "end": 31}
    numbers = [" ".join(random.choices("123456789", k=4)) for _ in range(24)]
    texts = [f"the one that i drew was {number} i think" for number in numbers]
    events = [
        fields(text, call=f"c{n}", truth={"entities": [label]}) for n, text in enumerate(texts)
    ]
    model = too_strict(tmp_path / "strict", "ticket", texts, types)
    file = file_of(events, model)
    assert "loosen masking" in tune(file, model, tmp_path / "tuned")["ticket"].note
    before, after = (make(each).enrich(file.events()) for each in (model, tmp_path / "tuned"))
    assert all("[" in new.text for old, new in zip(before, after, strict=True) if "[" in old.text)


def test_the_probes_catch_a_type_that_explains_secrets_away(tmp_path):
    Thresholds(BUNDLED, None).write(tmp_path / "loose", {"person": 100})
    assert "person" in next(loosened(make(), make(tmp_path / "loose"), probes(), SECRETS))


def test_a_folder_keeps_added_types_as_they_were(types, tmp_path):
    Thresholds(BUNDLED, types).write(folder := tmp_path / "model", {})
    events = [event("i won the toaster"), event("the passcode is because", call="d")]
    added, stored = make(types=types).enrich(events), make(folder).enrich(events)
    assert "prize" in [each.type for each in stored[0].entities]
    assert stored[1].text == "the passcode is [passcode]"
    assert [each.entities for each in stored] == [each.entities for each in added]


def test_too_few_labels_are_an_error(file_of, labelled_calls, tmp_path):
    with pytest.raises(EvaluationError, match="10 labels"):
        tune(file_of(labelled_calls[40:45]), BUNDLED, tmp_path / "tuned")
    assert not (tmp_path / "tuned").exists()
