import re
from random import Random

import msgspec
import pytest
from helpers import event

from earmark.pipeline import identity
from earmark.pipeline.call_state import CallState
from earmark.pipeline.digits import runs
from earmark.pipeline.masking import with_secrets
from earmark.pipeline.presentation import MaskedText
from earmark.pipeline.tags import Tag
from earmark.schemas.words import split_words

NAMES = "zero one two three four five six seven eight nine".split()
MISHEARD = {"zero": "oh", "two": "to", "four": "for", "eight": "ate"}


def conversation(*turns, **more):
    """Events for turns, the agent's marked by a leading `>`."""
    return [
        event(
            turn.lstrip(">"), utterance=n, speaker="agent" if turn[0] == ">" else "caller", **more
        )
        for n, turn in enumerate(turns)
    ]


def by_rules_alone(events):
    """What is published if the tagger finds nothing."""
    call = CallState()
    texts = [each.hypotheses[0].text for each in events]
    return [
        MaskedText(text, with_secrets(split_words(text), [], each, call)).text
        for text, each in zip(texts, events, strict=True)
    ]


@pytest.mark.parametrize(
    ("text", "digits"),
    [
        ("twenty five sixty", [4]),
        ("double seven um triple two", [5]),
        ("one to three", [3]),
        ("i want to two", [1]),
        ("oh nine or 4111", [2, 4]),
    ],
)
def test_digits_are_counted_as_a_listener_would(text, digits):
    assert [run.digits for run in runs(text.split())] == digits


@pytest.mark.parametrize(
    ("turns", "last"),
    [
        (["It is 4111-1111-1111-1111, thanks."], "It is [card_number], thanks."),
        ([">and the three digits on the back", "it's for to ate"], "it's [card_security_code]"),
        ([">when does it expire", "march twenty nine"], "[card_expiry]"),
        ([">your card please", "forty one", ">okay", "eleven"], "[card_number]"),
        (["my pin is 4821", ">so that's 48 21"], "so that's [pin]"),
        (["seven three nine that was what it said there"], "[digits] that was what it said there"),
        (["seven", "three", "nine"], "[digits]"),
        (["My PIN is 4821. Am I verified?"], "My PIN is [pin]. Am I verified?"),
        ([">and the security code", "4:21"], "[card_security_code]"),
        ([">and the security code", "$421"], "[card_security_code]"),
        (["here is my card.4111111111111111"], "here is my [card_number]"),
        ([">your pin", "it is four yes eight yes two yes one"], "it is [pin]"),
        ([">your pin", "and the next digit would be eight"], "and the next digit would be [pin]"),
        (["it starts with forty five", "the next lot are thirty two"], "the next lot are [digits]"),
        ([">your social or your date of birth", "078 05 1120"], "[ssn]"),
        ([">and the expiry", "december"], "[card_expiry]"),
        ([">read me the sixteen digits"], "read me the sixteen digits"),
        ([">your card", ">what were the last four again"], "what were the last four again"),
        ([">your card", "is it fifty nine dollars"], "is it fifty nine dollars"),
        (["put $250 on the card"], "put $250 on the card"),
        (["i joined in 2019 and it was fine"], "i joined in 2019 and it was fine"),
        (["my card is the blue one i think"], "my card is the blue one i think"),
        ([">your card", ">thanks and how many bags", "twelve"], "twelve"),
    ],
)
def test_rules_stand_behind_the_tagger(turns, last):
    assert by_rules_alone(conversation(*turns))[-1] == last


def test_a_long_run_is_a_card_whatever_it_is_tagged_as():
    words = split_words("order 4111 1111 1111 1111")
    tags = with_secrets(words, [Tag(1, 5, "reference_number", 0.99)], event("x"), CallState())
    assert [tag[:3] for tag in tags] == [(1, 5, "card_number")]


@pytest.mark.parametrize(
    ("text", "tag"),
    [
        ("maybe it is 8203", Tag(3, 4, "number", 0.9)),
        ("5520 with 7381", Tag(0, 3, "phone_number", 0.9)),
    ],
)
def test_the_tagger_alone_cannot_explain_digits_with_little_around_them(text, tag):
    tags = with_secrets(text.split(), [tag], event(text), CallState())
    assert not re.search(r"\d", MaskedText(text, tags).text)


def test_a_partial_holds_back_a_run_that_may_grow():
    words, phone = split_words("ring me 4111 1111 11"), Tag(2, 5, "phone_number", 0.99)
    assert with_secrets(words, [phone], event("x"), CallState()) == [phone]
    assert with_secrets(words, [phone], event("x", final=False), CallState())[0].type == "digits"


def test_sensitive_masks_every_number(enricher):
    (answer,) = enricher.enrich([event("i paid $40 for two tickets", sensitive=True)])
    assert not re.search(r"\d|two", answer.text)


@pytest.mark.parametrize(
    "text",
    [
        "i paid two hundred and forty pounds on my card",
        "my phone number is four one five five five five oh one three two",
        "the order number is 58213977",
        "i was born on the 3rd of may 1984",
    ],
)
def test_ordinary_values_stay_readable(enricher, text):
    assert enricher.enrich([event(text)])[0].text == text


def spoken_card(random):
    digits = [random.randrange(10) for _ in range(random.choice((15, 16, 19)))]
    style = random.choice(("figures", "words", "misheard"))
    groups = []
    while digits:
        size = random.randint(3, 8)
        group, digits = digits[:size], digits[size:]
        words = [NAMES[digit] for digit in group]
        if style == "misheard":
            words = [MISHEARD.get(w, w) if random.random() < 0.4 else w for w in words]
        groups.append("".join(map(str, group)) if style == "figures" else " ".join(words))
    return random.choice((" ", " - ", ", um, ", "|")).join(groups).split("|")


@pytest.mark.parametrize("question", ["can i take the long card number", "go ahead"])
def test_no_card_number_shows_in_answers_or_state(enricher, question):
    random = Random(question)
    digit = rf"(?:\d|\b(?:{'|'.join([*NAMES, *MISHEARD.values()])})\b)"
    for _ in range(150):
        turns = spoken_card(random)
        events = conversation(f">{question}", *turns, f">so that is {' '.join(turns)}")
        call = CallState()
        answers = enricher.answer(events, [call] * len(events))
        shown = [
            text for a in answers for text in (a.text, a.display, *(e.text for e in a.entities))
        ]
        shown += [" ".join(words) for words in call.last_words.values()]
        assert not any(re.search(rf"(?:{digit}\W*){{3}}", text) for text in shown), turns


def test_stored_state_cannot_be_searched_for_a_secret(enricher, monkeypatch):
    def stored(pin):
        call = CallState()
        enricher.answer([event(f"my pin is {pin}")], [call])
        return call

    first, other = stored("4821"), stored("seven oh one three")
    monkeypatch.setattr(identity, "_KEY", b"that of another process")
    assert stored("4821").settled[0].seal != first.settled[0].seal
    for call in (first, other):
        call.settled = [msgspec.structs.replace(each, seal=b"") for each in call.settled]
    assert first == other


def test_masked_finals_under_one_id_are_repeats_only_if_their_secrets_match(enricher, monkeypatch):
    pins = [event(f"my pin is {pin}") for pin in (4821, 4821, 9377)]
    assert len({answer.event_id for answer in enricher.enrich(pins)}) == 2
    assert enricher.dropped == 1
    monkeypatch.setattr(identity, "_KEY", b"that of another process")
    monkeypatch.setattr(identity, "_KEY_ID", b"else")
    assert enricher.enrich(pins[:1]) == []
