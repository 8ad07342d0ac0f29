from random import Random

import numpy as np
import pytest
from helpers import event, reweighted_model

from earmark.pipeline import Enricher
from earmark.pipeline.candidates import candidates
from earmark.pipeline.confusion import ConfusionNetwork
from earmark.pipeline.model_folder import Combination, Combinations, ModelError
from earmark.pipeline.ngrams import NgramTable, ngrams
from earmark.pipeline.pooling import pooled
from earmark.pipeline.rescoring import dissent
from earmark.pipeline.tags import Tag
from earmark.schemas import Hypothesis


def test_words_that_rivals_agree_on_outvote_the_likeliest_hypothesis():
    texts = ["pay the bell now", "pay the bill now", "pay the bill", "play the bill now"]
    network = ConfusionNetwork([text.split() for text in texts], [0.4, 0.2, 0.2, 0.2])
    assert network.least_expected_error() == 1
    assert network.word_posteriors(1) == pytest.approx([0.8, 1, 0.6, 0.8])


def test_dissent_counts_letters_but_not_spaces_and_heeds_favourites_most():
    heard = candidates(list(map(Hypothesis, ["alone", "a lone", "a line"])))
    assert dissent(heard) / np.log(2) == pytest.approx([2 / 11, 2 / 11, 9 / 11], abs=1e-3)


def test_weights_go_by_whether_a_list_has_scores_and_by_its_length():
    weights = Combinations(Combination(1), Combination(2), Combination(3))

    def used(words, *scores):
        texts = ["so " * words, "no"]
        return weights.of(candidates(list(map(Hypothesis, texts, scores, strict=True)))).recogniser

    assert [used(8, -1, -2), used(9, None, None), used(8, None, None)] == [1, 2, 3]


def test_a_folders_weight_for_dissent_chooses_among_brief_lists(tmp_path):
    weights = {"ranked": {"recogniser": 9}, "brief": {"recogniser": 0, "dissent": 9}}
    folder = reweighted_model(tmp_path, weights)
    texts = ["a loan", "alone", "top up", "a lone"]
    events = [event(*(lead + text for text in texts), call=f"c{lead}") for lead in ("", "so " * 8)]
    assert [each.rank for each in Enricher(folder).enrich(events)] == [2, 0]


def test_every_word_of_any_list_has_a_posterior():
    random = Random(0)
    for _ in range(200):
        lists = [random.choices("abc", k=random.randrange(6)) for _ in range(4)]
        network = ConfusionNetwork(lists, [0.25] * 4)
        for number, words in enumerate(lists):
            posteriors = network.word_posteriors(number)
            assert len(posteriors) == len(words)
            assert all(0.25 <= each <= 1 for each in posteriors)


def test_an_entity_that_only_a_likely_rival_has_is_carried_over():
    words, rival = "ask for tennis shop now".split(), "ask for dennis sharp now".split()
    name = Tag(2, 4, "person", 0.9)
    assert pooled(words, [], rival, [name], 0.5) == [name._replace(confidence=0.45)]
    assert pooled(words, [], rival, [name], 0.1) == []


def test_an_ngram_table_gives_back_what_it_was_given():
    keys = ngrams([["pay", "my", "bill"]]).keys
    weights = np.linspace(-3, 3, len(keys), dtype=np.float32)
    table = NgramTable(NgramTable.of(keys, weights).arrays)
    assert table.look_up(keys)[0] == pytest.approx(weights, abs=0.02)
    assert table.look_up(ngrams([["bill", "pay"]]).keys)[1].tolist() == [True] * 4 + [False] * 5


def test_letter_case_and_punctuation_never_decide(enricher):
    texts = ["i want to pay my bell", "i want to pay my bill", "i want two pay my bill"]
    for style in (str.upper, str.title, "{}!".format):
        for styled in range(3):
            written = [style(t) if n == styled else t for n, t in enumerate(texts)]
            assert enricher.enrich([event(*written, call=repr(written))])[0].rank == 1


def test_another_language_model_can_rescore(enricher):
    other = Enricher(lm="distilbert/distilgpt2", device="cpu")
    lists = [
        event("please clothes the door", "please close the door", ""),
        event(
            *(f"{'and so on ' * 200}thank you {end}" for end in ("ferry munch", "very much")),
            call="d",
        ),
    ]
    assert [answer.rank for answer in other.enrich(lists)] == [1, 1]
    assert other.config != enricher.config


def test_a_folder_with_no_language_model_is_named(tmp_path):
    with pytest.raises(ModelError, match="cannot load"):
        Enricher(lm=str(tmp_path))


def test_silence_gives_way_to_words_unless_the_recogniser_is_sure():
    def kept(*hypotheses):
        return candidates([Hypothesis(*each) for each in hypotheses]).ranks

    assert kept([""], ["ten pounds"]) == kept(["", -1], ["ten pounds", -2]) == [1]
    assert kept([""], ["um"]) == kept(["", -1], ["ten pounds", -9]) == [0, 1]
