import msgspec
import pytest
from helpers import answers_in, event, traffic

from earmark.pipeline import Enricher
from earmark.pipeline.call_state import REMEMBERED_FINALS, CallState
from earmark.schemas import Hypothesis, HypothesisEvent, Word


def found(answer):
    return [(entity.type, entity.text) for entity in answer.entities]


@pytest.mark.parametrize(
    ("text", "entities"),
    [
        ("hi my name is tariq okonkwo", [("person", "tariq okonkwo")]),
        ("HI MY NAME IS TARIQ OKONKWO", [("person", "TARIQ OKONKWO")]),
        ("Thanks 😀, this is Renée Dubois.", [("person", "Renée Dubois")]),
        (
            "we were charged ninety dollars in denver",
            [("money", "ninety dollars"), ("location", "denver")],
        ),
        ("could you say that again please", []),
        ("", []),
    ],
)
def test_entities_point_into_the_text(enricher, text, entities):
    (answer,) = enricher.enrich([event(text)])
    assert answer.text == text
    assert found(answer) == entities
    assert all(text[each.start : each.end] == each.text for each in answer.entities)


def test_the_other_speakers_question_decides_the_type(enricher):
    def type_after(question):
        asked = event(question, call=question, speaker="agent")
        answers = enricher.enrich(
            [asked, event("the fourth of june two thousand and five", call=question)]
        )
        return answers[1].entities[0].type

    assert type_after("and your date of birth") == "date_of_birth"
    assert type_after("when did you place the order") == "date"


def test_the_language_model_can_overrule_the_recogniser(enricher):
    heard = [
        Hypothesis("I wood like to book a table.", -1.0),
        Hypothesis("I would like to book a table.", -1.2),
    ]
    (answer,) = enricher.enrich([HypothesisEvent("c", "0", heard)])
    assert (answer.rank, answer.text) == (1, heard[1].text)


def test_a_wide_lead_in_the_recognisers_score_stands(enricher):
    heard = [Hypothesis("i wood like a table", 1e308), Hypothesis("i would like a table", -1e308)]
    assert enricher.enrich([HypothesisEvent("c", "0", heard)])[0].rank == 0


def test_case_and_punctuation_never_decide(enricher):
    assert enricher.enrich([event("THANK. you", "Thank you.", "thank you")])[0].rank == 0


def test_a_long_utterance_is_read_to_its_end(enricher):
    padding = "well as i was saying before it still does not work and " * 150
    ending = "my name is tariq okonkwo and i {} like to book a table"
    heard = [Hypothesis(padding + ending.format(w), s) for w, s in (("wood", -1), ("would", -1.2))]
    (answer,) = enricher.enrich([HypothesisEvent("c", "0", heard)])
    assert answer.text == heard[1].text
    assert found(answer) == [("person", "tariq okonkwo")]


def test_entities_take_their_times_from_the_words(enricher):
    words = [
        Word(w, n, n + 0.5, 0.99) for n, w in enumerate(["my", "name", "is", "Ann", "Smith", "."])
    ]
    heard = HypothesisEvent("c", "0", [Hypothesis("Um, my name is Ann Smith.", words=words)])
    (answer,) = enricher.enrich([heard])
    assert [(each.start_time, each.end_time) for each in answer.entities] == [(3, 4.5)]
    assert answer.display == "my name is Ann Smith."


def test_an_answer_does_not_depend_on_its_batch(enricher):
    events = msgspec.convert(traffic(calls=12, exchanges=6), list[HypothesisEvent])
    # A repeat and a spelt-out secret both spoil the guess of the next turn's context.
    events.insert(50, events[0])
    events[60:60] = [
        event("the card expires four slash thirty", call="late"),
        event("thank you and your name", call="late", speaker="agent"),
    ]
    alone = Enricher(device="cpu", threads=2, batch_size=1).enrich(events)
    assert len(alone) == len(events) - 1
    assert enricher.enrich(events) == alone


def test_repeats_and_late_partials_are_dropped_but_a_reused_id_is_answered(enricher):
    answers = enricher.enrich(
        [
            event("i need", final=False),
            event("i need two", final=False),
            event("i need two seats"),
            event("i need two seats"),
            event("i need two", final=False),
            event("i need six seats"),
            event("i need six seats"),
            event("i need two seats", start=40.0),
            event("i need two seats", stream_id="again"),
            event("i need two seats", speaker="agent"),
        ]
    )
    assert enricher.dropped == 3
    assert len({answer.event_id for answer in answers}) == len(answers) == 7


def test_a_partial_that_starts_after_its_ids_final_ended_is_a_new_utterance(enricher):
    partials = [event("so", final=False, start=start) for start in (1.2, 90)]
    answers = enricher.enrich([event("so then", start=1, end=2), *partials])
    assert [answer.start for answer in answers] == [1, 90]


def test_a_finals_id_does_not_come_from_its_text(enricher):
    (one,), (other,) = (
        answers_in(enricher, [event(text)], [CallState()]) for text in ("yes", "no")
    )
    assert one.event_id == other.event_id


def test_partials_leave_the_call_as_it_was(enricher):
    call = CallState()
    answers_in(
        enricher, [event("my card number is four one", final=False, end_of_call=True)], [call]
    )
    assert call == CallState()


def test_a_long_calls_state_is_bounded_and_its_ids_stay_distinct(enricher):
    call, count = CallState(), REMEMBERED_FINALS + 10
    events = [event("", utterance=n) for n in range(count)] + [event("hello", utterance=0)]
    answers = answers_in(enricher, events, [call] * len(events))
    assert len(call.settled) == REMEMBERED_FINALS
    assert len({answer.event_id for answer in answers}) == len(events)


def test_the_end_of_a_call_is_answered_and_its_conversation_forgotten(enricher):
    call = CallState()
    events = [event("and your pin", speaker="agent"), event(end_of_call=True)]
    _, last = answers_in(enricher, events, [call, call])
    assert (last.text, last.end_of_call) == ("", True)
    assert (call.subject, call.last_words) == (None, {})
