import numpy as np
import pytest

from earmark.pipeline.intents import Intents, Texts, intent_vectors
from earmark.pipeline.wording import Wording


def test_of_two_intents_with_one_meaning_the_wording_decides():
    def text(words):
        return Texts([words.split()], np.array([[1, 0]], np.float32))

    texts = [text("change my tariff"), text("change my address")]
    intents = Intents(["tariff", "address"], intent_vectors(texts), texts)
    turns = [text("change my tariffs"), text("my addres should change")]
    assert [intents.of([turn])[0].name for turn in turns] == ["tariff", "address"]


def test_wording_counts_a_rare_word_above_a_common_one_and_an_unknown_one_not_at_all():
    wording = Wording([["my", "bill"], ["my", "card"], ["my", "loan"], []])
    assert wording.cosines(["my", "bill", "please"])[0] == pytest.approx(1)
    assert wording.cosines(["card"])[1] > wording.cosines(["my"])[1] > 0
    assert not wording.cosines(["hello"]).any()
