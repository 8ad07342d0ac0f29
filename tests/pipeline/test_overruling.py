"""What a rival may not change, however much the language model prefers it."""

from random import Random

import pytest
from helpers import event, reweighted_model
from msgspec.structs import replace

from earmark.pipeline import Enricher
from earmark.pipeline.candidates import candidates
from earmark.pipeline.same_numbers import with_same_numbers
from earmark.schemas import Hypothesis
from earmark.training.spoken import digit_by_digit


@pytest.fixture(scope="module")
def contrary_model(tmp_path_factory):
    """It always prefers the last hypothesis."""
    weights = {kind: {"recogniser": -9} for kind in ("scored", "ranked")}
    return reweighted_model(tmp_path_factory.mktemp("contrary"), weights)


@pytest.fixture
def contrary(contrary_model):
    return Enricher(contrary_model, device="cpu", threads=1)


@pytest.mark.parametrize(
    ("favourite", "rival", "shown"),
    [
        ("my social number is 928973376", "my serial number is 928973376", "is [ssn]"),
        ("my pin number is 443961", "my phone number is 443961", "is [pin]"),
        ("my pin is 4821", "my pin is", "is [pin]"),
        ("the security code is 4 2 1", "the security code is 421 pounds", "[card_security_code]"),
    ],
)
def test_a_rival_cannot_uncover_a_secret(contrary, favourite, rival, shown):
    (alone,) = contrary.enrich([event(rival, call="alone")])
    assert alone.text == rival
    contrary.close_calls()
    # With scores, only masking stands in the rival's way.
    scored = [Hypothesis(favourite, -1), Hypothesis(rival, -2)]
    (answer,) = contrary.enrich([replace(event(""), hypotheses=scored)])
    (record,) = contrary.close_calls()
    assert answer.text.endswith(shown)
    assert [each.value for each in (*answer.entities, *record.entities) if each.value] == []


@pytest.mark.parametrize(
    ("favourite", "rival", "digits", "mask"),
    [
        ("what's your pin number", "what's your phone number", "443961", "[pin]"),
        ("can i have the card pin", "can i have the card", "my number is 818962", "[pin]"),
        ("what's your other number", "what's your order number", "287355681", "[digits]"),
    ],
)
def test_the_next_turn_is_masked_as_after_the_favourite(contrary, favourite, rival, digits, mask):
    def answer_after(*question):
        events = [event(*question, speaker="agent"), event(digits, utterance=2, end_of_call=True)]
        return contrary.enrich([replace(each, call_id=repr(question)) for each in events])[1].text

    assert answer_after(rival) == digits
    assert answer_after(favourite, rival).endswith(mask)


@pytest.mark.parametrize("question", [["what's your password"], ["", "what's your password"]])
def test_a_list_hides_a_users_secret_as_its_favourite_does(tmp_path, question):
    (tmp_path / "types").write_text(
        """passcode:
          description: the account's telephone password
          secret: true
          examples: ["my password is [bluebird]", "the password is [marmalade]", "it's [red tulip]"]
        """
    )
    enricher = Enricher(types=tmp_path / "types")

    def is_masked(asked, *said):
        call = repr((asked, said))
        events = [event(*asked, speaker="agent", call=call), event(*said, utterance=2, call=call)]
        return "[passcode]" in enricher.enrich(events)[1].text

    words = "tangerine winter bluebird sunshine marigold pepper lighthouse biscuit".split()
    alone = [word for word in words if is_masked(question[-1:], word)]
    assert len(alone) > 3
    assert [word for word in alone if is_masked(question, word, f"please {word}")] == alone


def test_a_lists_word_posteriors_cannot_uncover_a_long_number(enricher):
    said = "yes that is 5 8 8 8 3 3 8 3 i think"
    scored = [(said, 0), (said.replace("that", "the"), -1.5), (f"uh {said}", -1.6)]
    events = [
        event("can i take your other number please", speaker="agent"),
        event("let me get my other number", utterance=2),
        replace(event("", utterance=3), hypotheses=[Hypothesis(*each) for each in scored]),
    ]
    assert enricher.enrich(events)[-1].text == "yes that is [digits] i think"


def test_a_rival_that_hides_as_much_may_win_and_each_event_keeps_its_own_favourite(contrary):
    lists = [
        ("my pin number is 443961", "my phone number is 443961"),
        ("hello",),
        ("by pin is 4821", "my pin is 4821"),
        ("pay my bell", "pay my bill"),
    ]
    answers = contrary.enrich([event(*texts, call=texts[0]) for texts in lists])
    expected = ["my pin number is [pin]", "hello", "my pin is [pin]", "pay my bill"]
    assert [each.text for each in answers] == expected


@pytest.mark.parametrize(
    "texts",
    [
        ("i don't want to renew", "i want to renew"),
        ("i want to renew", "i never want to renew"),
        ("no it isn't", "no it is"),
        ("no i do want it", "i don't want it"),
        ("that wasnt me", "that was me"),
        ("two nine three b three one nine", "two nine three"),
        ("no thanks", *(f"thanks {'so ' * n}much" for n in range(25))),
    ],
)
def test_without_scores_negations_and_parts_of_a_number_stay(contrary, texts):
    assert contrary.enrich([event(*texts)])[0].rank == 0


def test_rivals_take_the_favourites_numbers_and_keep_their_own_words():
    texts = ["pay to 4 oh 4 by 5", "paid for 44 buy five five", "pay to four", "pay"]
    same = with_same_numbers(candidates(list(map(Hypothesis, texts))))
    assert list(map(" ".join, same.words)) == [texts[0], "paid for 4 oh 4 buy 5", *texts[2:]]


def test_a_long_number_is_not_copied_into_short_rivals():
    heard = candidates([Hypothesis("7 " * 5000), Hypothesis("it is 7")])
    assert with_same_numbers(heard).words == heard.words


def test_a_leading_oh_is_part_of_the_number(enricher):
    number = digit_by_digit("7991625521")
    texts = [f"my phone number is {lead}{number}" for lead in ("oh ", "")]
    assert enricher.enrich([event(*texts, locale="en-GB")])[0].entities[0].value == "07991625521"


@pytest.mark.parametrize("write", [str, " ".join, digit_by_digit])
def test_the_language_model_neither_adds_a_digit_nor_drops_one(enricher, write):
    random, events = Random(0), []
    for length in [*range(5, 12)] * 3:
        digits, place = "".join(random.choices("123456789", k=length)), random.randrange(length)
        for rival in (digits[: place + 1] + digits[place:], digits[:place] + digits[place + 1 :]):
            texts = [f"my order number is {write(each)}" for each in (digits, rival)]
            events.append(event(*texts, call=rival))
    assert [each.rank for each in enricher.enrich(events)] == [0] * len(events)
