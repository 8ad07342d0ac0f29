"""Answers are written out here, so that these tests hold for any weights."""

from collections import Counter
from random import Random

import jiwer
import msgspec
import pytest
from helpers import fields

from earmark.evaluation.figures import figures, scored_classes
from earmark.evaluation.judging import Judge
from earmark.evaluation.leaks import readable_digits
from earmark.evaluation.matrices import cells_of, plain
from earmark.schemas import EnrichedEvent
from earmark.schemas.labelled import LabelledEvent

SECRETS = {"pin", "card_number", "digits", "passcode"}


def span(text, phrase, kind, /, **more):
    start = text.index(phrase)
    return {"type": kind, "start": start, "end": start + len(phrase), **more}


def judged(heard, truth, found=(), *, text=None, rank=0, intents=(), speaker="caller"):
    """`found` has a phrase, a type, a value and perhaps a confidence for each entity."""
    heard = [heard] if isinstance(heard, str) else heard
    text = heard[rank] if text is None else text
    event = msgspec.convert(fields(*heard, truth=truth, speaker=speaker), LabelledEvent)
    entities = [
        span(text, phrase, kind, entity_id="e", text=phrase, value=value, confidence=(*sure, 1)[0])
        for phrase, kind, value, *sure in found
    ]
    answer = fields(version=1, kind="utterance", event_id="e", config="", final=True, locale="en")
    answer |= {"speaker": speaker, "rank": rank, "text": text, "display": text}
    answer |= {"entities": entities, "intents": [{"name": n, "confidence": 0.9} for n in intents]}
    return Judge(event, msgspec.convert(answer, EnrichedEvent), SECRETS).judgement()


def figures_of(*judgements):
    total = Counter()
    for each in judgements:
        total.update(each.tally)
    return {name: plain(value) for name, value in figures(total, scored_classes(total)).items()}


@pytest.mark.parametrize("seed", range(5))
def test_wer_equals_jiwers(seed):
    random = Random(seed)

    def sentence(least):
        return " ".join(random.choices("ab cd ef gh it's".split(), k=random.randint(least, 9)))

    said = [sentence(1) for _ in range(40)]
    lists, ranks = [[sentence(0) for _ in range(3)] for _ in said], random.choices(range(3), k=40)
    turns = list(zip(said, lists, ranks, strict=True))
    found = figures_of(*(judged(heard, {"text": s.upper() + "."}, rank=r) for s, heard, r in turns))
    best = [min(heard, key=lambda each, s=s: jiwer.wer(s, each)) for s, heard, _ in turns]
    assert found["speech.wer_before"] == pytest.approx(jiwer.wer(said, [h[0] for h in lists]))
    assert found["speech.wer"] == pytest.approx(jiwer.wer(said, [h[r] for _, h, r in turns]))
    assert found["speech.wer_oracle"] == pytest.approx(jiwer.wer(said, best))


def test_rare_words_are_counted_before_and_after():
    heard = ["ryan eight takes met for men", "reineck takes met for men"]
    found = figures_of(judged(heard, {"text": "reineck takes metformin"}, rank=1))
    assert (found["speech.rare_miss_before"], found["speech.rare_miss"]) == (1, 0.5)


@pytest.mark.parametrize(
    ("found", "cells"),
    [
        ([("anna maria lopez", "person", None)], (1, 0, 0, 0)),
        ([("maria lopez", "person", None)], (1, 0, 0, 0)),
        ([("anna", "person", None)], (0, 1, 1, 0)),
        ([("anna maria", "person", None), ("maria lopez", "person", None)], (1, 1, 0, 0)),
        ([("anna maria lopez", "location", None)], (0, 0, 1, 0)),
    ],
)
def test_a_span_needs_the_type_and_a_third_of_the_union(found, cells):
    text = "it is anna maria lopez"
    tally = judged(text, {"entities": [span(text, "anna maria lopez", "person")]}, found).tally
    assert cells_of(tally, "entities", "person") == cells


@pytest.mark.parametrize("where", ["entities", "text_entities"])
def test_spans_are_carried_over_masks_and_rescoring(where):
    first = "well so my pin is one two three four five six and i am in leads"
    published = "my pin is [pin] and i am in leeds"
    labelled = first if where == "entities" else "My PIN is 123456, and I am in Leads."
    truth = {"text": labelled, where: [span(labelled.lower(), "leads", "location")]}
    found = [("[pin]", "pin", None), ("leeds", "location", "Leeds")]
    tally = judged([first, first[8:]], truth, found, text=published, rank=1).tally
    assert cells_of(tally, "entities", "location") == (1, 0, 0, 0)


@pytest.mark.parametrize(
    ("label", "value", "right"),
    [
        ({"type": "money", "value": "14.50"}, "14.5", True),
        ({"type": "money", "value": "14.50", "unit": "GBP"}, "14.5", False),
        ({"type": "money", "value": "sNaN"}, "14", False),
        ({"type": "person", "value": "mary-jane o'neil"}, "Mary Jane ONeil", True),
        ({"type": "postcode", "value": "W20AB"}, "W2 0AB", True),
        ({"type": "phone_number", "value": "0770"}, "770", False),
    ],
)
def test_values_are_compared_whatever_their_form(label, value, right):
    found = figures_of(judged("words", {"entities": [label]}, [("words", label["type"], value)]))
    assert found["speech.value_accuracy"] == found["values.micro_f1"] == right


def test_extra_guesses_do_not_buy_value_accuracy():
    guesses = [("a", "number", "1", 0.95), ("b", "number", "2", 0.25)]
    found = figures_of(judged("a b", {"entities": [{"type": "number", "value": "2"}]}, guesses))
    assert (found["speech.value_accuracy"], found["values.number.recall"]) == (0, 1)
    assert found["speech.values_calibration_error"] == pytest.approx((0.95 + 0.75) / 2)


def test_what_was_not_labelled_is_not_scored():
    text, entities = "ann in leeds", [("ann", "person", "Ann"), ("leeds", "location", "Leeds")]
    found = figures_of(
        judged(text, {"entities": [span(text, "ann", "person")]}, entities),
        judged(text, {"entities": [{"type": "person", "value": "Ann"}]}, entities),
        judged(text, {"text": text}, entities, intents=["refund"]),
    )
    assert found["overall.macro_f1"] == 1
    assert not any("location" in name or name.startswith("intents") for name in found)


def test_f1_is_split_by_speaker_and_by_wer():
    truth = {"text": "cancel it now", "intents": ["cancel"]}
    found = figures_of(
        judged("cancel it now", truth, intents=["cancel"]),
        judged("counsel it now", truth, intents=["refund"], speaker="agent"),
    )
    parts = ["by_speaker.caller", "by_wer.exact", "by_speaker.agent", "by_wer.over_30"]
    assert [found[f"{part}.intents.micro_f1"] for part in parts] == [1, 1, 0, 0]
    assert found["by_wer.to_15.intents.micro_f1"] is None
    assert (found["speech.top_intent"], found["intents.refund.fp"]) == (0.5, 1)


@pytest.mark.parametrize(
    ("text", "digits"),
    [
        ("double oh seven, um, for", "0074"),
        ("forty two and twenty oh one", "422001"),
        ("4111-1111 or nineteen", "41111111 19"),
        ("[pin] thanks", ""),
    ],
)
def test_digits_are_read_as_a_listener_would(text, digits):
    assert readable_digits(text) == digits


HEARD = "it is four nine two seven"


@pytest.mark.parametrize(
    "truth",
    [
        {"secret": "4927", "secret_type": "pin"},
        {"entities": [{"type": "pin", "value": "4927"}]},
        {"entities": [span(HEARD, "four nine two seven", "pin")]},
        {"text": "it is 4927", "text_entities": [span("it is 4927", "4927", "pin")]},
    ],
)
@pytest.mark.parametrize(
    ("text", "found", "leaks"),
    [
        (HEARD, [], 1),
        ("it is [pin] nine two seven", [("[pin]", "pin", None)], 1),
        ("it is [digits]", [("[digits]", "digits", None)], 0),
        ("it is [pin]", [("[pin]", "pin", None), ("it", "number", "4927")], 1),
    ],
)
def test_a_leak_is_three_readable_digits(truth, text, found, leaks):
    judgement = judged(HEARD, truth, found, text=text)
    assert figures_of(judgement)["speech.leaks"] == leaks
    assert cells_of(judgement.tally, "masks", "pin") == (1 - leaks, 0, leaks, 0)
    assert "nine" not in str(judgement)
    assert "4927" not in str(judgement)


def test_a_worded_secret_leaks_by_any_word():
    heard, truth = (
        "it is blue 42 moon",
        {"entities": [{"type": "passcode", "value": "blue 42 moon"}]},
    )
    leaks = [
        figures_of(judged(heard, truth, text=text))["speech.leaks"]
        for text in ("it is [passcode] moon", "it is [passcode]")
    ]
    assert leaks == [1, 0]


def test_a_secret_that_was_never_heard_earns_no_credit():
    assert figures_of(judged("it is for nights", {"secret": "4927"}))["speech.leaks"] is None


def test_a_masked_value_is_not_restored_from_its_label():
    truth = {"entities": [{"type": "reference_number", "value": "4927"}]}
    judgement = judged(HEARD, truth, [("[digits]", "digits", None)], text="it is [digits]")
    assert figures_of(judgement)["speech.over_masked"] == 1
    assert "4927" not in str(judgement.fault)
