"""Values across turns. A turn is the caller's or `agent: `, with `|` between hypotheses."""

from random import Random

import msgspec
import pytest
from helpers import answers_in, event

from earmark.pipeline import Enricher
from earmark.pipeline import enricher as enricher_module
from earmark.pipeline.call_state import CallState
from earmark.pipeline.memory import MOST_FACTS
from earmark.schemas import CallRecord, Encoding, decode_enriched_event, encode

WEDNESDAY = "2027-01-06T15:00:00+00:00"


def call_of(turns, **more):
    return [
        event(
            *turn.removeprefix("agent: ").split("|"),
            utterance=number,
            speaker="agent" if turn.startswith("agent: ") else "caller",
            time=WEDNESDAY,
            **more,
        )
        for number, turn in enumerate(turns)
    ]


def standing(answers):
    """What a live consumer holds once it has honoured `replaces`."""
    entities = [entity for answer in answers for entity in answer.entities]
    replaced = [old for entity in entities for old in entity.replaces]
    assert len(replaced) == len(set(replaced))
    assert set(replaced) <= {entity.entity_id for entity in entities}
    return {entity.value for entity in entities if entity.entity_id not in replaced}


CONTINUED = [
    (["i want to move three thousand", "and eighty dollars"], "3080"),
    (["it came to sixty dollars", "agent: mhm", "and fifteen cents"], "60.15"),
    (["agent: your date of birth please", "august third", "nineteen ninety two"], "1992-08-03"),
    (["the order number is k seven seven one", "four four"], "K77144"),
    (["can you come at nine thirty", "in the evening"], "21:30"),
    (["agent: your first name", "helen", "agent: and your surname", "wright"], "Helen Wright"),
    (["agent: what's your email", "ana dot ruiz", "at example dot com"], "ana.ruiz@example.com"),
    (["my email is jo", "at example", "agent: mhm", "dot org"], "jo@example.org"),
    (["agent: your email", "tom at example dot co", "dot uk"], "tom@example.co.uk"),
    (["transfer 500", "and 25 dollars"], "525"),
]
CORRECTED = [
    (["agent: your zip", "73301", "agent: i have 73301", "no it's 78704"], "78704"),
    (["i sent seventy dollars", "sorry i meant seventeen"], "17"),
    (["i sent seventy dollars", "agent: okay", "it was twelve dollars not seventy"], "12"),
    (
        ["i sent seventy dollars", "agent: one moment", "not seventy dollars it was ten dollars"],
        "10",
    ),
    (
        ["i sent seventy dollars", "agent: one moment", "i said seventy but i meant ten dollars"],
        "10",
    ),
    (["i can do seven p m", "agent: seven p m then", "no make it eight"], "20:00"),
    (["it was eighty dollars", "agent: eighteen dollars", "no eighty"], "80"),
    (["i get back on june fourth", "agent: sure", "oh wait no june sixth"], "--06-06"),
    (
        [
            "agent: when were you born",
            "may second nineteen seventy one",
            "agent: may second nineteen seventy one",
            "no the twenty second",
        ],
        "1971-05-22",
    ),
    (["my name is paul barker", "agent: thank you mr barker", "no it's harper"], "Paul Harper"),
    (
        [
            "agent: and the policy number",
            "b d four four one nine",
            "agent: b d four four one nine",
            "no that's not right",
            "agent: sorry the policy number again",
            "p t four four one nine",
        ],
        "PT4419",
    ),
    (
        [
            "my zip code is three oh one four four",
            "agent: how can i help",
            "my router keeps dropping",
            "agent: let me look",
            "agent: i can't find you",
            "ah i gave you the wrong zip it should be three oh one five two",
        ],
        "30152",
    ),
]


@pytest.mark.parametrize(("turns", "value"), CONTINUED + CORRECTED)
def test_a_revised_value_is_published_whole_and_alone(enricher, turns, value):
    assert standing(enricher.enrich(call_of(turns))) == {value}
    (record,) = enricher.close_calls()
    assert [entity.value for entity in record.entities] == [value]


@pytest.mark.parametrize(
    ("turns", "values"),
    [
        (["i paid sixty dollars", "agent: and the fee", "fifteen cents"], {"60", "0.15"}),
        (["agent: did you spend ninety dollars", "no all i bought cost four dollars"], {"90", "4"}),
        (["i paid ten dollars", "the wrong lamp came and it cost six dollars"], {"10", "6"}),
        (["agent: this is maria", "sorry it's helen wright"], {"Maria", "Helen Wright"}),
        (["my name is ann smith", "my husband is dan smith"], {"Ann Smith", "Dan Smith"}),
        (
            [
                "my zip code is three oh one four four",
                "agent: is the billing zip the same",
                "no it's three oh one five two",
            ],
            {"30144", "30152"},
        ),
        (
            ["the order number is k seven seven one four", "the other order number is k 7715"],
            {"K7714", "K7715"},
        ),
    ],
)
def test_another_value_of_the_same_type_replaces_nothing(enricher, turns, values):
    assert standing(enricher.enrich(call_of(turns))) == values
    assert {entity.value for entity in enricher.close_calls()[0].entities} == values


def test_a_postcode_in_two_halves(enricher):
    turns = ["agent: what's your postcode", "n g seven", "two r d"]
    assert standing(enricher.enrich(call_of(turns, locale="en-GB"))) == {"NG7 2RD"}


def test_halves_are_joined_though_a_catalogue_made_a_value_of_the_first(tmp_path):
    (tmp_path / "codes").write_text("SW19 2RD\nSW19 2AB\n")
    turns = ["agent: what's your postcode", "s w one nine two", "a b"]
    answers = Enricher(catalogs={"postcode": tmp_path / "codes"}).enrich(
        call_of(turns, locale="en-GB")
    )
    assert standing(answers) == {"SW19 2AB"}


def test_a_spelling_mends_the_name(enricher):
    turns = ["agent: your name please", "sara clark", "agent: spell the surname", "c l a r k e"]
    assert standing(enricher.enrich(call_of(turns))) == {"Sara Clarke"}


def test_a_reply_to_a_read_back_moves_the_records_confidence(enricher):
    def confidence(reply):
        turns = ["the order number is k seven seven one four", "agent: k seven seven one four"]
        enricher.enrich(call_of([*turns, reply], call=reply))
        (entity,) = enricher.close_calls()[0].entities
        assert (entity.utterances, entity.speakers) == (["0", "1"], ["caller", "agent"])
        return entity.confidence

    assert confidence("no") < 0.5 < confidence("hold on") < confidence("yes that's it")


def test_two_garbled_birth_dates_make_one(enricher):
    turns = ["agent: your date of birth", "june nineteen eighty four"]
    enricher.enrich(call_of([*turns, "agent: sorry your date of birth again", "the ninth of june"]))
    assert [entity.value for entity in enricher.close_calls()[0].entities] == ["1984-06-09"]


def test_a_partial_may_revise_but_leaves_no_trace(enricher):
    call = CallState()
    (first,) = answers_in(enricher, [event("i sent seventy dollars")], [call])
    before = msgspec.msgpack.encode(call)
    (partial,) = answers_in(
        enricher, [event("sorry i meant ten", utterance=1, final=False)], [call]
    )
    assert partial.entities[0].replaces == [first.entities[0].entity_id]
    assert msgspec.msgpack.encode(call) == before


def test_digits_that_prove_to_open_a_secret_leave_the_record(enricher):
    turns = ["agent: your account number", "5213 4467", "9081 2236"]
    answers = enricher.enrich(call_of(turns[:2]) + call_of(turns, sensitive=True)[2:])
    assert answers[1].entities[0].value == "52134467"
    assert [entity.value for entity in enricher.close_calls()[0].entities] == [None]


def test_a_long_call_keeps_its_name_and_stays_small(enricher):
    call = CallState()
    amounts = [f"then i paid ${number}" for number in range(1, 500)]
    events = call_of(["my name is helen wright", *amounts, *["it was $7"] * 100])
    answers_in(enricher, events, [call] * len(events))
    assert len(call.facts) <= MOST_FACTS
    assert call.facts[0].verdict[0].value == "Helen Wright"
    stored = msgspec.msgpack.encode(call)
    assert len(stored) < 32_000
    assert msgspec.msgpack.decode(stored, type=CallState) == call


def test_the_stalest_call_is_closed_when_too_many_are_open(enricher, monkeypatch):
    monkeypatch.setattr(enricher_module, "MAX_OPEN_CALLS", 2)
    events = [event("hello", call=call, utterance=n) for n, call in enumerate("abac")]
    *_, record = enricher.outputs(events)
    assert (record.call_id, record.reason) == ("b", "too_many_calls")
    assert [record.call_id for record in enricher.close_calls()] == ["a", "c"]
    assert enricher.close_calls() == []


@pytest.mark.parametrize("encoding", Encoding)
def test_a_repeated_end_gives_one_record_which_reads_back(enricher, encoding):
    _, record = enricher.outputs([event("i paid nine dollars", end_of_call=True)] * 2)
    assert isinstance(record, CallRecord)
    assert decode_enriched_event(encode(record, encoding)) == record


def test_any_conversation_gives_answers_that_hold_together(enricher):
    random = Random(4)
    turns = [turn for turns, _ in CONTINUED + CORRECTED for turn in turns]
    words = [*" ".join(turns).replace("agent: ", "").split(), "-$4.5", "4:15", "a@b.co", "um", "%"]

    def noisy(turn):
        said = [random.choice(words) if random.random() < 0.15 else w for w in turn.split()]
        return " ".join(word for word in said if random.random() > 0.1)

    for number in range(150):
        call = ["|".join(noisy(turn) for _ in range(3)) for turn in random.choices(turns, k=6)]
        answers = enricher.enrich(call_of(call, call=str(number)))
        standing(answers)
        for answer in answers:
            for entity in answer.entities:
                assert answer.text[entity.start : entity.end] == entity.text
                assert (
                    0 <= entity.confidence + sum(a.confidence for a in entity.alternatives) < 1.01
                )
    assert len(enricher.close_calls()) == 150


def test_a_postcode_that_is_read_back_stays_a_postcode(enricher):
    turns = ["agent: postcode", "m one four b t", "agent: m one four b t", "no m one four d t"]
    assert standing(enricher.enrich(call_of(turns, locale="en-GB"))) == {"M1 4DT"}
