import csv
import json

import numpy as np
import pytest

from earmark.pipeline.hearing import Guess
from earmark.pipeline.repair import ranking, tables
from earmark.pipeline.repair.ranking import Ballot
from earmark.training.repair.calls import read_calls
from earmark.training.repair.channels import channels
from earmark.training.repair.weights import examples_of, fit
from earmark.training.repair.word_tables import word_tables


@pytest.fixture
def evi(tmp_path):
    """Eight calls, in which the recogniser always takes K for Z."""
    (tmp_path / "data").mkdir()
    (tmp_path / "data/records.en.csv").write_text("scenario_id,postcode,name\n1,M1 4KT,Ann Lee\n")
    turns = {"postcode": ["my postcode is m 1 4 z t"], "name": ["an lee", "ann lee"]}
    with (tmp_path / "data/dialogues.en.tsv").open("w", newline="") as file:
        writer = csv.writer(file, delimiter="\t")
        writer.writerow(["dialogue_id", "scenario_id", "item", "nbest"])
        writer.writerows([n, 1, item, json.dumps(turns[item])] for n in range(8) for item in turns)
    return tmp_path


def test_word_tables_come_from_their_sources(tmp_path, monkeypatch):
    census = tmp_path / "census-names/src/nlu/third_party/census_data"
    census.mkdir(parents=True)
    for file in ("dist.female.first", "dist.male.first"):
        (census / file).write_text("ZELDA 1.000 1.000 1\n")
    (census / "dist.all.last").write_text("QUILL 1.000 1.000 1\nZYLL 0.000 1.000 9000\n")
    (tmp_path / "wnut17").mkdir()
    (tmp_path / "wnut17/wnut17train.conll").write_text("kettle\tO\nZelda\tB-person\n" * 3)
    built = word_tables(tmp_path)

    assert built["ordinary_words"] == [["kettle"]]
    said = dict(zip(*built["pronunciations"], strict=True))
    assert said["knight"] == said["night"] != said["note"]
    rarity = dict(zip(*built["last_names"][:2], strict=True))
    assert (rarity["quill"], rarity["zyll"]) == ("46", "115")  # tenths of -ln(share)
    monkeypatch.setattr(tables, "FOLDER", tmp_path)
    tables.write_columns("first_names", built["first_names"])
    assert tables.columns("first_names") == built["first_names"]


def test_a_confusion_that_was_seen_costs_less(evi):
    table = channels(evi)["symbols"]
    z = table["heard"].index("z")
    seen, unseen = (table["swap"][table["said"].index(letter)][z] for letter in "kj")
    assert seen < unseen - 3


@pytest.mark.parametrize("kind", ["person", "postcode"])
def test_examples_have_the_evidence_that_the_bundled_weights_expect(evi, kind):
    examples = list(examples_of(kind, read_calls(evi, kind), with_memory=True))
    assert sum(right is not None for _, right in examples) > 1
    for ballot, _ in examples:
        assert set(ballot.evidence) == set(ranking.judge(ballot.judge).evidence)


def test_fitted_weights_give_the_frequencies_of_the_examples(monkeypatch):
    evidence = {"bias": 1.0, "loud": [15.0, 10.0]}
    ballot = Ballot("toy", [Guess("first", 1.0), Guess("second", 1.0)], evidence)
    weights = fit([(ballot, right) for right in [0] * 700 + [1] * 200 + [None] * 100])
    monkeypatch.setattr(ranking, "fitted", lambda name: {"toy": weights})
    assert np.allclose([guess.probability for guess in ballot.guesses()], [0.7, 0.2], atol=0.03)
