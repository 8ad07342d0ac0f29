"""What a rival may not change, however much the language model prefers it."""

import json
import shutil
from random import Random

import pytest
from helpers import event

from earmark.pipeline import Enricher
from earmark.pipeline.candidates import candidates
from earmark.pipeline.model_folder import BUNDLED, SETTINGS
from earmark.pipeline.same_numbers import with_same_numbers
from earmark.schemas import Hypothesis
from earmark.training.spoken import digit_by_digit


@pytest.fixture(scope="module")
def contrary_model(tmp_path_factory):
    """It always prefers the last hypothesis."""
    folder = shutil.copytree(BUNDLED, tmp_path_factory.mktemp("contrary") / "model")
    settings = json.loads((folder / SETTINGS).read_bytes())
    (folder / SETTINGS).write_text(json.dumps(settings | {"own": {"ranked": {"recogniser": -9}}}))
    return folder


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
    (answer,) = contrary.enrich([event(favourite, rival)])
    (record,) = contrary.close_calls()
    assert answer.text.endswith(shown)
    assert [each.value for each in (*answer.entities, *record.entities) if each.value] == []


def test_a_rival_cannot_take_back_the_question_for_a_secret(contrary):
    question = event("what's your pin number", "what's your phone number", speaker="agent")
    _, answer = contrary.enrich([question, event("443961", utterance=2)])
    assert answer.text == "[pin]"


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
        ("no thanks", *(f"thanks {'so ' * n}much" for n in range(25))),
    ],
)
def test_without_scores_a_negation_is_neither_dropped_nor_added(contrary, texts):
    assert contrary.enrich([event(*texts)])[0].rank == 0


def test_rivals_take_the_favourites_numbers_and_keep_their_own_words():
    texts = ["pay to 4 oh 4 by 5", "paid for 44 buy five five", "pay to four", "pay"]
    same = with_same_numbers(candidates(list(map(Hypothesis, texts))))
    assert list(map(" ".join, same.words)) == [texts[0], "paid for 4 oh 4 buy 5", *texts[2:]]


@pytest.mark.parametrize("write", [str, " ".join, digit_by_digit])
def test_the_language_model_neither_adds_a_digit_nor_drops_one(enricher, write):
    random, events = Random(0), []
    for length in [*range(5, 12)] * 3:
        digits, place = "".join(random.choices("123456789", k=length)), random.randrange(length)
        for rival in (digits[: place + 1] + digits[place:], digits[:place] + digits[place + 1 :]):
            texts = [f"my order number is {write(each)}" for each in (digits, rival)]
            events.append(event(*texts, call=rival))
    assert [each.rank for each in enricher.enrich(events)] == [0] * len(events)
