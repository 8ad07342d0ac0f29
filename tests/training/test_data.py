import json
from random import Random

import pytest

from earmark.pipeline.definitions import BUILT_IN_INTENTS, read_intents
from earmark.pipeline.entity_types import DESCRIPTIONS
from earmark.pipeline.ngrams import ngrams
from earmark.training.corpora import dialogues, evi, librispeech, sphinx, written
from earmark.training.examples import Transcript, from_chunks
from earmark.training.mixture import Mixture
from earmark.training.pairing import match_spans, pair_spans
from earmark.training.spoken import in_words


def labelled(transcript):
    return sorted((s.type, " ".join(transcript.words[s.start : s.end])) for s in transcript.spans)


def test_an_earnings_call_is_cut_into_sentences_and_paired(sources):
    first, second = sources.examples["earnings"]
    assert labelled(first.recognised[0]) == [("person", "marie a low pez")]
    assert ("money", "$5 million") in labelled(second.transcript)
    assert labelled(second.recognised[0]) == [
        ("location", "texas"),
        ("money", "five million dollars"),
        ("organization", "seamen"),
    ]
    assert second.recognised[0].confidences == [0.9] * 7


@pytest.mark.parametrize(
    ("name", "entities"),
    [
        ("restaurant8k", [("person", "ann lee")]),
        ("nlupp", [("money", "$5")]),
        ("hwu64", [("_date", "tomorrow"), ("date", "tomorrow")]),
    ],
)
def test_slots_become_spans(corpora, name, entities):
    (example,) = getattr(dialogues, f"read_{name}")(corpora / name)
    assert labelled(example.transcript) == entities


def test_a_dialogue_turn_knows_its_question_and_the_types_it_lacks(corpora):
    _, (speaker, turn) = dialogues.read_sgd(corpora / "sgd")
    assert (speaker, turn.context) == ("USER", ["which", "city"])
    assert labelled(turn.transcript) == [("_city", "paris"), ("location", "paris")]
    assert turn.schema == {"_city": ["City of the hotel"]}
    assert "organization" in turn.unknown


def test_conll_evi_and_librispeech(corpora):
    (sentence,) = written.read(corpora.glob("wnut17/*"))
    assert labelled(sentence.transcript)[-2:] == [("location", "oslo"), ("person", "bo ek")]
    _, answer = next(evi.read(corpora / "evi"))
    assert labelled(answer.transcript) == [("person", "anne smyth")]
    assert len(list(evi.read(corpora / "evi"))) == 20  # "pardon" resembles no name
    first = next(librispeech.read(corpora / "librispeech-nbest"))
    assert (first.texts[1], first.scores) == (first.said, [-1.5, -2.5])


def test_an_answer_is_judged_by_the_letters_that_miss_its_true_value(tmp_path):
    lists = {
        "name": ["Anne Smyth", "my name is ann smith", "a n n s m i t h"],
        "dob": ["2nd of May 1990 V", "the 2nd of the 5th 95", "May 2 1995", "02 05 1995"],
        "postcode": ["W2 0AB", "w 2 0 a b"],
    }
    rows = "".join(f"s\t{item}\t{json.dumps(texts)}\n" for item, texts in lists.items())
    (tmp_path / "data").mkdir()
    (tmp_path / "data/dialogues.en.tsv").write_text(f"scenario_id\titem\tnbest\n{rows}")
    record = "scenario_id,name,dob,postcode\ns,Ann Smith,1995-05-02,W2 0AB\n"
    (tmp_path / "data/records.en.csv").write_text(record)
    found = {each.asked_for: each.errors for each in evi.read_lists(tmp_path)}
    assert found == {"person": [2, 0, 0], "date_of_birth": [2, 0, 0, 0]}


def test_a_dropped_span_has_no_partner():
    said = from_chunks([("thanks", None), ("bo", "person"), ("for calling us", None)])
    assert pair_spans(said, Transcript("thanks for calling us".split())).spans == []


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("$1.5 million", "one point five million dollars"),
        ("12%", "twelve percent"),
        ("21st 1984", "twenty first nineteen eighty four"),
        ("7:05", "seven oh five"),
    ],
)
def test_numbers_are_spoken_and_keep_their_span(text, said):
    spoken = in_words(from_chunks([("q3", None), (text, "number"), ("up", None)]))
    assert labelled(spoken) == [("number", said)]


def test_lessons_cover_every_type_with_spans_inside_their_text(sources):
    mixture, random, types = Mixture(sources, read_intents(BUILT_IN_INTENTS)), Random(0), set()
    for _ in range(3000):
        for transcript in mixture.lesson(random).transcripts:
            assert all(0 <= s.start < s.end <= len(transcript.words) for s in transcript.spans)
            assert len(transcript.confidences or transcript.words) == len(transcript.words)
            types |= {span.type for span in transcript.spans}
    assert types > set(DESCRIPTIONS)


def test_labelled_spans_are_matched_by_character_error_rate():
    said = from_chunks([("bo lind", "person"), ("or", None), ("ann lee", "person")])
    heard = from_chunks([("anne li", "person"), ("or", None), ("beau lynd", "person")])
    assert [span.key for span in match_spans(said, heard).spans] == [1, 0]


def test_wordnet_labels_a_word_with_what_it_is_a_kind_of(sources):
    transcript, described = sources.wordnet.labelled("i saw two herons".split(), Random(0))
    ((kind, phrase),) = labelled(transcript)
    assert phrase == "herons"
    assert "bird" in described[kind] or "feathers" in described[kind]


def test_sphinx_trigrams_prefer_english_word_order(corpora):
    table = sphinx.read(corpora / "cmusphinx")
    texts = ("thank you very much", "much you thank very")
    usual, shuffled = (table.look_up(ngrams([text.split()]).keys)[0].sum() for text in texts)
    assert usual > shuffled + 10
