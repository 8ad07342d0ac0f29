import pytest
from helpers import event

from earmark.pipeline import Enricher
from earmark.pipeline.announced_secrets import AnnouncedSecrets, secret_leads
from earmark.pipeline.backends import open_backend
from earmark.pipeline.definitions import Definition, DefinitionError, read_types
from earmark.pipeline.model_folder import BUNDLED, VOCABULARY, ModelFolder
from earmark.pipeline.reading import RESERVED_TYPES
from earmark.pipeline.type_vectors import VectorMaker
from earmark.pipeline.vocabulary import Vocabulary

GADGETS = """\
gadget:
  examples:
    - my [air fryer] has stopped working
    - can you repair a [tumble dryer]
    - the [dishwasher] you sent is leaking
    - i bought a [kettle] last week
    - nothing is wrong i only have a question
"""


@pytest.fixture
def written(tmp_path):
    def write(text):
        (tmp_path / "file.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / "file.yaml"

    return write


def found(enricher, text, kind):
    return [each.text for each in enricher.enrich([event(text)])[0].entities if each.type == kind]


def test_a_description_alone_makes_a_type(written):
    enricher = Enricher(types=written("animal: {description: a kind of animal or pet}"))
    assert found(enricher, "i want to insure my rabbit from friday", "animal") == ["rabbit"]
    assert found(enricher, "i want to pay my bill", "animal") == []


def test_examples_alone_make_a_type(written, enricher):
    taught = Enricher(types=written(GADGETS))
    assert found(taught, "i think the microwave is broken", "gadget") == ["microwave"]
    assert taught.config != enricher.config


def test_a_users_type_may_overlap_a_built_in_one(written):
    types = "destination: {examples: ['fly me to [rome]', 'a train to [leeds] please']}"
    (answer,) = Enricher(types=written(types)).enrich([event("i need a flight to chicago")])
    assert {(e.type, e.text) for e in answer.entities} == {
        ("location", "chicago"),
        ("destination", "chicago"),
    }


def test_a_secret_type_is_masked_everywhere(written):
    types = """\
passphrase:
  description: the account's telephone password
  secret: yes
  examples: ["my password is [bluebell]", "the password should be [marmalade]"]
"""
    enricher = Enricher(types=written(types), explain=True)
    (answer,) = enricher.enrich([event("my password is pineapple", "my password is pine apple")])
    assert answer.text == "my password is [passphrase]"
    assert "apple" not in repr([answer, enricher.close_calls()])


def test_what_a_secrets_lead_announces_is_masked_though_the_tagger_misses_it(written):
    types = "code_word: {description: a password, secret: yes, examples: ['a password of [x y]']}"
    rules = AnnouncedSecrets(secret_leads(read_types(written(types))))
    for lead in ("password of", "my password was", "the code word is"):
        words = f"{lead} red kite thanks".split()
        assert [words[tag.start : tag.end] for tag in rules.added_to([], words)] == [
            ["red", "kite"]
        ]
    assert rules.added_to([], "a bill of some kind for my password".split()) == []


def test_a_file_as_windows_saves_it_reads_the_same(written):
    plain = read_types(written(GADGETS))
    for encoding in ("utf-8-sig", "utf-16"):
        assert read_types(written(GADGETS.replace("\n", "\r\n\r\n").encode(encoding))) == plain


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a:\n  description: x\n  colour: red", "line 3: an unknown field"),
        ("a: {description: x}\nA: {description: y}", "line 2: this name is given twice"),
        ("a: {description: x}\nperson: {description: y}", "line 2: `person` is a built-in"),
        ("a:\n  secret: true", "line 1: `a` needs a description or examples"),
        ("a:\n  description: x\n  secret: maybe", "line 3: `secret` is true or false"),
        ("a:\n  examples:\n  - no marks", "line 3: no example marks"),
        ("a:\n  examples:\n  - one [open", "line 3: the square brackets do not pair"),
        ("a:\n\tdescription: x", "line 2: not valid YAML"),
        ("- a\n- b", "line 1: expected names"),
        ("", "defines nothing"),
        (b"a: caf\xe9 x", "not UTF-8"),
        pytest.param("a: " + "[" * 5000, "nested too deeply", id="deep"),
    ],
)
def test_a_fault_is_named_with_its_line(written, text, cause):
    with pytest.raises(DefinitionError, match=cause):
        read_types(written(text), RESERVED_TYPES)


def intents(enricher, text):
    return [each.name for each in enricher.enrich([event(text, call=f"about {text}")])[0].intents]


def test_built_in_intents(enricher):
    assert intents(enricher, "hello i'd like my money back for this") == ["refund"]
    assert set(intents(enricher, "tell me my balance and then i want to pay it")) == {
        "balance",
        "payment",
    }
    for text in ("yes that's right", "who won the football", "seven oh two", ""):
        assert intents(enricher, text) == []


def test_a_users_intents_replace_the_built_in_ones(written):
    own = "renew: {description: renew a library book}\nhours: {examples: [when do you close]}"
    enricher = Enricher(intents=written(own))
    assert intents(enricher, "can i keep this book for longer") == ["renew"]
    assert intents(enricher, "what time do you close today") == ["hours"]
    assert intents(enricher, "i want to pay my bill") == []


def test_explanations_are_rejected_spans_and_hide_secrets():
    (answer,) = Enricher(explain=True).enrich([event("the blue card is 4111 1111 1111 1111 okay")])
    assert answer.non_entities
    for each in answer.non_entities:
        assert each.distance >= each.threshold
        assert answer.text[each.start : each.end] == each.text
    assert "111" not in repr([each.text for each in answer.non_entities])


def test_a_type_that_is_near_every_turn_needs_more_evidence_unless_it_is_secret():
    folder, words = ModelFolder(BUNDLED), Vocabulary(BUNDLED / VOCABULARY)
    maker = VectorMaker(open_backend(folder, "cpu", 1), words, folder.settings.shape.space)
    types = {
        "action": Definition("a requested action", []),
        "task": Definition("a requested action", [], secret=True),
        "drug": Definition("the name of a medicine", []),
    }
    vague, secret, distinct = maker.new_types(types)[:, -1]
    assert vague + 1 < secret < distinct
