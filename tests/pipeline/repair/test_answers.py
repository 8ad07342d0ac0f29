import pytest

from earmark.pipeline.hearing import Hearing, Setting
from earmark.pipeline.repairing import Repairs
from earmark.pipeline.tags import Tag

NAME, POSTCODE = "could i take your name", "and what's the post code"


def spans(question, answer, *tags):
    texts = enumerate(answer.split("|"), 1)
    hearings = [Hearing(text.split(), 1 / rank) for rank, text in texts]
    setting = Setting("en-GB", None)
    found = Repairs({}).with_answer(hearings, tags, question.split(), setting, lambda kind: [])
    return [tag[:3] for tag in found]


@pytest.mark.parametrize(
    ("question", "answer", "tags", "span"),
    [
        (NAME, "carry will sun|carrie wilson", [], (0, 3, "person")),
        (NAME, "yes it's helen carter thanks", [], (2, 4, "person")),
        ("please spell that name", "w e b b", [], (0, 4, "person")),
        (NAME, "helen cart her|helen carter", [Tag(0, 1, "person", 0.9)], (0, 3, "person")),
        (NAME, "april london", [Tag(1, 2, "location", 0.5)], (0, 2, "person")),
        (POSTCODE, "mike one for bravo tango", [Tag(0, 1, "person", 0.6)], (0, 5, "postcode")),
        (POSTCODE, "and 1 9 g you", [Tag(1, 4, "postcode", 0.9)], (0, 5, "postcode")),
    ],
)
def test_a_garbled_answer_is_taken_whole(question, answer, tags, span):
    assert spans(question, answer, *tags) == [span]


@pytest.mark.parametrize("question", [NAME, POSTCODE])
@pytest.mark.parametrize(
    "answer",
    """hold on; why do you ask; i have a question; sorry what; no; yes of course; one moment;
    can you repeat that; i'd rather not; agent please; i don't know; pardon; just a second;
    will do; my bill; i need a person; are you a robot; okay why; good morning; i see; long story;
    may i ask why; 4 9 2 9 8 8 1 3; seven three nine; for what; oh i see okay; speak to a human;
    bill payment; i am a new customer; you are breaking up; is it a must""".split(";"),
)
def test_what_is_no_answer_is_left_alone(question, answer):
    assert spans(question, answer) == []


@pytest.mark.parametrize(
    "question",
    ["my name is sam how can i help", "the name of the shop", "got your name and your birth date"],
)
def test_a_turn_that_asks_for_something_else_proposes_nothing(question):
    assert spans(question, "carry will sun|carrie wilson") == []


def test_a_secret_or_a_second_entity_is_never_swallowed():
    secret = Tag(1, 4, "pin", 0.4, secret=True)
    assert spans(POSTCODE, "m 1 4 2 b t", secret) == [secret[:3]]
    both = [Tag(0, 1, "person", 0.9), Tag(1, 2, "location", 0.5)]
    assert spans(NAME, "helen london", *both) == [tag[:3] for tag in both]
