"""What is done to the tagger's spans before their values are read. `[words:type]` is a tag."""

import re
from datetime import datetime

import pytest
from helpers import ROOT, event

from earmark.pipeline.call_state import CallState
from earmark.pipeline.edges import mended
from earmark.pipeline.entity_types import SECRET_TYPES
from earmark.pipeline.hearing import Hearing, Setting
from earmark.pipeline.questions import typed_as_asked
from earmark.pipeline.repairing import Repairs
from earmark.pipeline.rivals import Rivals
from earmark.pipeline.tags import Tag

BRITAIN = Setting("en-GB", datetime(2027, 1, 6))
AMERICA = BRITAIN._replace(locale="en-US")


def tagged(marked):
    words, tags = [], []
    for inside, kind, outside in re.findall(r"\[(.+?):(\w+)\]|(\S+)", marked):
        if kind:
            end = len(words) + len(inside.split())
            tags.append(Tag(len(words), end, kind, 0.9, kind in SECRET_TYPES))
        words += (inside or outside).split()
    return words, tags


def spans(tags):
    return [tag[:3] for tag in tags]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("it's [nineteen:number] pounds fifty", "it's [nineteen pounds fifty:money]"),
        ("[a hundred:number] and [six pounds:money]", "[a hundred and six pounds:money]"),
        ("up by two point five per cent", "up by [two point five per cent:percent]"),
        ("[june 3:date] sorry june 4", "[june 3 sorry june 4:date]"),
        ("in june 4 people left", "in june 4 people left"),
        ("june 29 please", "[june 29:date] please"),
        ("it's xk [4471 902:reference_number]", "it's [xk 4471 902:reference_number]"),
        ("hm [4471 902:reference_number]", "hm [4471 902:reference_number]"),
        ("on 11 march 22", "on [11 march 22:date]"),
        ("hmm [4471 902:reference_number]", "hmm [4471 902:reference_number]"),
        ("see you to [morrow:person]", "see you [to morrow:date]"),
        ("[june ninth 4:30 pm:date]", "[june ninth:date] [4:30 pm:time]"),
        ("[£5 and £9 and £5:money]", "[£5:money] and [£9:money] and [£5:money]"),
        ("[the ninth of june:date_of_birth] 1960", "[the ninth of june 1960:date_of_birth]"),
        ("[07700:phone_number] [9:00:time] 321", "[07700 9:00 321:phone_number]"),
        ("[k 77:reference_number] [one four:number]", "[k 77 one four:reference_number]"),
        ("[june 4:date] no wait [june 6:date]", "[june 4 no wait june 6:date]"),
        ("[leeds:location] sorry [york:location]", "leeds sorry [york:location]"),
        ("ten minutes to [two pm:time]", "[ten minutes to two pm:time]"),
        ("at [25:time] to [3 pm:time]", "at [25 to 3 pm:time]"),
        ("come at nine in the evening", "come at [nine in the evening:time]"),
        ("just fifteen pence", "just [fifteen pence:money]"),
        ("[missus kowal:person] um [kowalski:person]", "missus kowal um [kowalski:person]"),
        ("[k 77:reference_number] two lamps", None),
        ("[k 77:reference_number] for me", None),
        ("[five pounds:money] but [six pounds:money]", None),
        ("you may first want a second", None),
        ("[four one one one:card_number] pounds", None),
        ("[5213 4467:reference_number] 9081 2236", None),
    ],
)
def test_edges_are_mended(before, after):
    assert spans(mended(*tagged(before), BRITAIN)) == spans(tagged(after or before)[1])


def test_a_pound_is_a_weight_in_america():
    assert mended(*tagged("it weighs forty pounds"), AMERICA) == []


@pytest.mark.parametrize(
    ("question", "before", "after"),
    [
        ("your policy number", "it's [5550142:phone_number]", "it's [5550142:reference_number]"),
        ("your booking reference", "q z four t please", "[q z four t:reference_number] please"),
        ("date of birth and name", "[june 9 1960:date]", "[june 9 1960:date_of_birth]"),
        ("", "born [june 9 1960:date]", "born [june 9 1960:date_of_birth]"),
        ("", "the claim number is q 4471 ok", "the claim number is [q 4471:reference_number] ok"),
        ("", "call me on 312 [5:55:time] 0164", "call me on [312 5:55 0164:phone_number]"),
        ("", "my cell is 555 0123", "my cell is [555 0123:phone_number]"),
        ("", "it's about order 52218", "it's about order [52218:reference_number]"),
        ("", "i want to order 200", None),
        ("", "call me at [five thirty:time]", None),
        ("", "we wed on [june 9 1960:date_of_birth]", "we wed on [june 9 1960:date]"),
        ("when were you born", "on [june 9 1960:date_of_birth]", None),
        ("name and mobile", "jo ek 312 555 0164", "jo ek [312 555 0164:phone_number]"),
        ("your date of birth", "i told you [yesterday:date]", None),
        ("your order number", "i have two orders", None),
        ("your order number", "[four four seven one:pin]", None),
        ("the account number or the card", "5213 4467", None),
        ("", "my account number changed in 2019", None),
    ],
)
def test_a_number_takes_the_type_that_was_asked_for(question, before, after):
    found = typed_as_asked(*tagged(before), question.split(), AMERICA)
    assert spans(found) == spans(tagged(after or before)[1])


@pytest.mark.parametrize(
    ("chosen", "rival", "is_heard"),
    [
        ("the order number is [4471:reference_number]", "the order number is 4479", True),
        ("the order number is [4471:reference_number]", "the pin number is 4479", False),
        ("order number [4471:reference_number]", "order number 4471 2236 9081 5213", False),
        ("ask [tom:person] [4 4 7 1:pin]", "ask tom 9 4 4 7 1", False),
        ("the pin is [ivan sexton:person]", "the pin is five one six two", False),
    ],
)
def test_a_rival_gives_no_digit_that_masking_would_hide(chosen, rival, is_heard):
    words, tags = tagged(chosen)
    hearings = [Hearing(words, 0.6), Hearing(rival.split(), 0.4)]
    rivals = Rivals(hearings, tags, event("x"), CallState())
    assert len(rivals.hearings(tags[0])) == 1 + is_heard


@pytest.mark.parametrize(
    ("text", "values", "display"),
    [
        ("um i paid about sixteen dollars", ["16"], "i paid about $16"),
        ("My balance is -$12.50.", ["-12.50"], None),
        ("The rate is .25% now.", ["0.25"], None),
        ("Call me on (312) 555-0164.", ["3125550164"], None),
        ("My email is jo-ann@red-oak.com.", ["jo-ann@red-oak.com"], None),
        ("My name is Anne-Marie Wright.", ["Anne-Marie Wright"], None),
        ("it arrived on friday", ["2027-01-01"], None),
        ("can you come on friday", ["2027-01-08"], None),
    ],
)
def test_values_and_display(enricher, text, values, display):
    (answer,) = enricher.enrich([event(text, time="2027-01-06T23:59:60-08:00")])
    assert [entity.value for entity in answer.entities] == values
    assert answer.display == (display or text)


def test_alternatives_come_from_the_whole_list(enricher):
    heard = event(*(f"i paid {amount} dollars" for amount in ("sixteen", "sixty", "six")))
    (entity,) = enricher.enrich([heard])[0].entities
    values = {(each.value, each.unit) for each in (entity, *entity.alternatives)}
    assert values == {("16", "USD"), ("60", "USD"), ("6", "USD")}


def test_the_manuals_table_of_values_is_true():
    table = (ROOT / "docs/values.md").read_text().partition("\n## ")[0]
    rows = re.findall(r"^\| `(\w+)`[^|]*\| ([^|]+) \| `([^`]+)`", table, re.M)
    assert len(rows) == 14
    for kind, heard, value in rows:
        best, *_ = Repairs({}).guesses(kind, [Hearing(heard.split(), 1.0)], BRITAIN, [])
        assert best.value == value


@pytest.mark.parametrize(("first", "kept"), [("kowal", 1), ("maria", 2)])
def test_a_false_start_on_a_name_is_dropped(first, kept):
    tags = [Tag(2, 3, "person", 0.9), Tag(4, 5, "person", 0.9)]
    words = ["ask", "for", first, "um", "kowalski"]
    assert mended(words, tags, Setting("en-US", None)) == tags[-kept:]


def test_me_is_no_part_of_a_name():
    best, *_ = Repairs({}).guesses("person", [Hearing(["me", "anna", "bell"], 1.0)], AMERICA, [])
    assert best.value == "Anna Bell"
