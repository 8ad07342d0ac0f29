import re
from random import Random

import msgspec
import pytest
from helpers import answers_in, conversation, event
from msgspec.structs import replace

from earmark.pipeline import Enricher, identity
from earmark.pipeline.call_state import CallState
from earmark.pipeline.digits import runs
from earmark.pipeline.entity_types import SECRET_TYPES
from earmark.pipeline.masking import with_secrets
from earmark.pipeline.presentation import MaskedText
from earmark.pipeline.tags import Tag
from earmark.schemas import Hypothesis
from earmark.schemas.words import split_words
from earmark.training.spoken import cardinal, digit_by_digit

_IDS = ("_id", "config", "replaces", "utterances")
NAMES = "zero one two three four five six seven eight nine".split()
MISHEARD = {"zero": "oh", "two": "to", "four": "for", "eight": "ate"}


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
        ([">your card", ">it takes ten working days"], "it takes ten working days"),
        ([">your card", ">that went through", ">you have two messages"], "you have two messages"),
        ([">your card", ">that never went through", "forty one"], "[card_number]"),
        ([">and the ekspiry", "june"], "[card_expiry]"),
        ([">the securety code", "four one"], "[card_security_code]"),
        ([">your pin", "thanks", "4821", "i'd like to add two lines"], "i'd like to add two lines"),
        ([">your pin", "i think it has two in it"], "i think it has [pin] in it"),
        ([">your pin", "4821", "no there is a 7 in it"], "no there is a [pin] in it"),
        ([">your pin", "4821", ">so you gave me 4821 there"], "so you gave me [pin] there"),
        ([">your pin", "4821", ">you are in room 412"], "you are in room 412"),
        ([">your pin", "it's for room 412"], "it's for room [pin]"),
        ([">say the four digit code on the front"], "say the four digit code on the front"),
        ([">your card comes in 7 to 10 days"], "your card comes in 7 to 10 days"),
        ([">the new pin comes by march 10"], "the new pin comes by march 10"),
        (["my plan expires on the first of june"], "my plan expires on the first of june"),
        ([">what's the meter reading", "it says 04719"], "it says 04719"),
        ([">the meter reading", "04719 and the code is 731"], "04719 and the code is [digits]"),
        ([">thanks for the zip go ahead", "4539 1488"], "[digits]"),
        ([">your reference is 5512 go ahead", "4539 1488"], "[digits]"),
        ([">we texted a code to your mobile", "482913"], "[pin]"),
        (["refund 250 please"], "refund 250 please"),
    ],
)
def test_rules_stand_behind_the_tagger(turns, last):
    assert by_rules_alone(conversation(*turns))[-1] == last


def last_with_tag(turns, start, kind):
    """The last turn as published, if the tagger gives that type to its words from `start` on."""
    *earlier, last = conversation(*turns)
    call, text = CallState(), last.hypotheses[0].text
    for each in earlier:
        with_secrets(each.hypotheses[0].text.split(), [], each, call)
    tag = Tag(start, len(text.split()), kind, 0.9, kind in SECRET_TYPES)
    return MaskedText(text, with_secrets(text.split(), [tag], last, call)).text


@pytest.mark.parametrize(
    ("turns", "start", "kind"),
    [
        ([">your social", "my number is 078 05 1120"], 3, "phone_number"),
        ([">your pin", "it's my birth year 1982"], 4, "date_of_birth"),
        ([">which card", "the account number is 4539 1488"], 4, "reference_number"),
        ([">the security code not the zip", "462"], 0, "postcode"),
        ([">the card number and then your phone number", "4539 1488"], 0, "phone_number"),
        ([">card number", "4539", "how much was it", "1488"], 0, "number"),
        (["my zip is 30309", "731"], 0, "number"),
        (["let me see what is written here 3826"], 7, "phone_number"),
        (["try 280053", ">okay that one has worked it was 280053"], 7, "reference_number"),
        (["x 4711 004"], 0, "reference_number"),
        ([">your card", "it is on the ninth of twenty eight"], 3, "date"),
        ([">account number", "4539 1488 oh hold on 0343 6467"], 5, "reference_number"),
        ([">your order number", "4821"], 0, "pin"),
        ([">your order number", "078 05 1120"], 0, "ssn"),
    ],
)
def test_a_harmless_word_nearby_does_not_uncover_a_secret(turns, start, kind):
    assert not re.search(r"\d|eight", last_with_tag(turns, start, kind))


@pytest.mark.parametrize(
    ("turns", "start", "kind"),
    [
        ([">your account number", "it's 51883026"], 1, "card_number"),
        ([">and the billing zip", "30309"], 0, "card_security_code"),
        (["it was october third 1988"], 4, "ssn"),
        ([">your pin", "4821", "could you send two of them"], 3, "pin"),
    ],
)
def test_plain_words_overrule_the_taggers_secret(turns, start, kind):
    assert last_with_tag(turns, start, kind) == turns[-1]


@pytest.mark.parametrize("question", [">your card number", ">your social", "i'll pay by card"])
@pytest.mark.parametrize("kind", ["pin", "card_security_code"])
def test_a_group_taken_for_a_shorter_secret_leaves_the_rest_due(question, kind):
    call = CallState()
    asking, group, rest = conversation(question, "4539", "my number ends 148 8034")
    with_secrets(asking.hypotheses[0].text.split(), [], asking, call)
    with_secrets(["4539"], [Tag(0, 1, kind, 0.9, secret=True)], group, call)
    tags = with_secrets(
        rest.hypotheses[0].text.split(), [Tag(3, 5, "phone_number", 0.9)], rest, call
    )
    assert [(tag.start, tag.end, tag.secret) for tag in tags] == [(3, 5, True)]


def test_a_cards_groups_are_named_as_the_card(enricher):
    turns = conversation(">what's your card number", "seven four six", "one five six")
    assert [each.text for each in enricher.enrich(turns)[1:]] == ["[card_number]"] * 2


def test_a_card_given_as_an_account_number_is_never_completed(enricher):
    turns = conversation(">what's your account number", "4539 1488", "0343 6467")
    assert not re.search(r"\d", enricher.enrich(turns)[-1].text)
    assert [each.value for each in enricher.close_calls()[0].entities if each.value] == []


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
        "the house was built in eighteen eighty one and needs a new roof",
    ],
)
def test_ordinary_values_stay_readable(enricher, text):
    assert enricher.enrich([event(text)])[0].text == text


@pytest.mark.parametrize(
    ("question", "text", "shown"),
    [
        ("okay", "it renews on june ninth", True),
        ("okay", "it was the 30th of june 1984", True),
        ("okay", "it runs to june 29th", False),
        ("okay", "it runs to june twenty twenty nine", False),
        ("and the expiry", "it runs to june ninth", False),
    ],
)
def test_a_day_is_no_expiry_unless_it_could_be_one(question, text, shown):
    call, words = CallState(), text.split()
    with_secrets(question.split(), [], event(question, speaker="agent"), call)
    (tag,) = with_secrets(words, [Tag(3, len(words), "card_expiry", 0.9, True)], event(text), call)
    assert tag.type == ("date" if shown else "card_expiry")


@pytest.mark.parametrize("question", ["and what date is on it", "when does it run out", "thanks"])
@pytest.mark.parametrize("answer", ["{}", "it says {} on this one"])
@pytest.mark.parametrize("expiry", ["march 27", "june twenty eight", "may 2031"])
def test_a_month_and_year_after_a_card_are_its_expiry(enricher, question, answer, expiry):
    card = ">can i take the long card number", "4111 1111 1111 1111"
    turns = conversation(*card, f">{question}", answer.format(expiry))
    assert enricher.enrich(turns)[-1].text == answer.format("[card_expiry]")


def test_the_agent_reads_an_expiry_back_in_secret(enricher):
    card = ">can i take the long card number", "4111 1111 1111 1111"
    turns = conversation(*card, "the other thing it says is march 27", ">so that one was march 27")
    assert all("27" not in answer.text for answer in enricher.enrich(turns))


def test_an_expiry_is_expected_after_a_card_that_nobody_announced():
    call = CallState()
    for group in ("4929", "8812", "5561", "0374"):
        with_secrets([group], [], event(group), call)
    (tag,) = with_secrets(["june", "28th"], [Tag(0, 2, "date", 0.9)], event("x"), call)[-1:]
    assert tag.secret


def spoken_group(group, style, random):
    if style == "figures":
        return group
    if style == "pairs":
        pairs = re.findall("..?", group)
        return " ".join(cardinal(int(p)) if p[0] != "0" else digit_by_digit(p) for p in pairs)
    said = digit_by_digit(group)
    if style == "doubles":
        return re.sub(r"\b(\w+) \1\b", r"double \1", said)
    misheard = style == "misheard"
    return " ".join(
        MISHEARD.get(w, w) if misheard and random.random() < 0.4 else w for w in said.split()
    )


def spoken_card(random, smallest_group):
    digits = "".join(random.choices("0123456789", k=random.choice((15, 16, 19))))
    styles = random.sample(("figures", "words", "misheard", "pairs", "doubles"), 2)
    groups = []
    while digits:
        size = random.randint(smallest_group, 8)
        groups.append(spoken_group(digits[:size], random.choice(styles), random))
        digits = digits[size:]
    return random.choice((" ", " - ", ", um, ", "|", "|", "|>okay|")).join(groups).split("|")


def speech_in(value):
    """Every string but ids and fingerprints, which are hexadecimal."""
    if isinstance(value, dict):
        kept = (v for k, v in value.items() if not k.endswith(_IDS))
        return [text for each in kept for text in speech_in(each)]
    if isinstance(value, list | tuple):
        is_words = all(isinstance(each, str) for each in value)
        return [" ".join(value)] if is_words else [t for each in value for t in speech_in(each)]
    return [value] if isinstance(value, str) else []


@pytest.mark.parametrize(
    ("question", "smallest_group"), [("can i take the long card number", 1), ("go ahead", 3)]
)
def test_no_card_number_shows_in_answers_records_or_state(question, smallest_group):
    random, enricher = Random(question), Enricher(threads=1, explain=True)
    digit = rf"(?:\d|\b(?:{'|'.join([*NAMES, *MISHEARD.values(), 'double'])}|\w+(?:ty|teen))\b)"
    for _ in range(100):
        turns = spoken_card(random, smallest_group)
        read_back = " ".join(turn for turn in turns if turn[0] != ">")
        events = []
        for final in conversation(f">{question}", *turns, f">so that is {read_back}"):
            (heard,) = final.hypotheses
            begun = Hypothesis(" ".join(heard.text.split()[: random.randint(1, 6)]))
            events.append(replace(final, hypotheses=[begun], final=False))
            events.append(replace(final, hypotheses=[heard, Hypothesis(f"it's {heard.text}")]))
        call = CallState()
        shown = [answers_in(enricher, events, [call] * len(events)), call.last_words]
        shown += [
            [each.words for each in call.unfinished.values()],
            enricher.close("c", call, "idle"),
        ]
        # A first digit alone may be taken for an hour.
        texts = [re.sub(r"^\d\d?:00$", "", t) for t in speech_in(msgspec.to_builtins(shown))]
        assert [text for text in texts if re.search(rf"(?:{digit}\W*){{3}}", text)] == [], turns


def test_stored_state_cannot_be_searched_for_a_secret(enricher, monkeypatch):
    def stored(pin):
        call = CallState()
        answers_in(enricher, [event(f"my pin is {pin}")], [call])
        return call

    first, other = stored("4821"), stored("seven oh one three")
    monkeypatch.setattr(identity, "_KEY", b"that of another process")
    assert stored("4821").settled[0].seal != first.settled[0].seal
    for call in (first, other):
        call.settled = [replace(each, seal=b"") for each in call.settled]
        ((mention,),) = (fact.mentions for fact in call.facts)
        assert all(c == round(c, 1) for c in (mention.type_confidence, *call.intents.values()))
        call.facts[0].mentions[0], call.intents = replace(mention, type_confidence=1), {}
    assert first == other


def test_masked_finals_under_one_id_are_repeats_only_if_their_secrets_match(enricher, monkeypatch):
    pins = [event(f"my pin is {pin}") for pin in (4821, 4821, 9377)]
    assert len({answer.event_id for answer in enricher.enrich(pins)}) == 2
    assert enricher.dropped == 1
    monkeypatch.setattr(identity, "_KEY", b"that of another process")
    monkeypatch.setattr(identity, "_KEY_ID", b"else")
    assert enricher.enrich(pins[:1]) == []


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("and the security code", "seven twenty one dollars"),
        ("what is your pin", "7210 pounds"),
        ("what's the zip", "94110 721"),
        ("the zip and the security code please", "94110 721"),
        ("the security code and then your billing zip", "721 94110"),
    ],
)
def test_a_code_in_the_guise_of_an_amount_or_a_zip_is_masked(enricher, question, answer):
    _, heard = enricher.enrich(conversation(f">{question}", answer))
    assert not re.search("721|twenty one", heard.text + heard.display)
    assert not any(entity.value for entity in heard.entities)
