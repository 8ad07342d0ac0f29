import pytest
from helpers import fields, jsonl

from earmark.evaluation import EvaluationError
from earmark.evaluation.faults import Remark
from earmark.evaluation.noise import estimates
from earmark.evaluation.passes import score_file
from earmark.evaluation.scoring import Scorer
from earmark.schemas import limits

GOOD = fields("hello", truth={"text": "hello"})


@pytest.mark.parametrize(
    ("truth", "message"),
    [
        ({"entities": [{"type": "person", "start": 2, "end": 6}]}, "no span of a text of 5"),
        ({"entities": [{"type": "person", "start": 2}]}, "both `start` and `end`"),
        ({"text_entities": [{"type": "person", "start": 0, "end": 1}]}, "no span of a text of 0"),
        ({"entities": [{"type": "persn"}]}, "`persn` is no known type"),
        ({"entities": [{"type": "4111111111111111"}]}, "a label is no known type"),
        ({"intents": ["four nine two seven"]}, "a label is no known intent"),
        ({"entities": [{"type": "money", "value": 14}]}, r"truth.entities\[0\].value"),
        ({"intents": ["refnd"]}, "`refnd` is no known intent"),
        ({"secret": "pin", "secret_type": "sesame"}, "`secret_type` is none of card_expiry"),
        ({"intents": ["refund"] * 2001}, "more than 2,000 labels"),
        ("hello", "Expected `object"),
    ],
)
def test_a_faulty_label_is_reported_with_its_line(file_of, truth, message):
    with pytest.raises(EvaluationError, match=f"calls.jsonl, line 3: .*{message}"):
        file_of(jsonl([GOOD]) + b"\n" + jsonl([fields("hello", truth=truth)]))


@pytest.mark.parametrize(
    "events", [[], [fields("a")], [GOOD | {"truth": {"label": "a"}}], [GOOD | {"final": False}]]
)
def test_a_file_with_no_labels_is_an_error(file_of, events):
    with pytest.raises(EvaluationError, match="has no labels"):
        file_of(events)


def test_an_endless_line_is_refused_once(file_of):
    with pytest.raises(EvaluationError, match=r"^[^;]*line 1: larger than[^;]*$"):
        file_of(b"x" * (3 * limits.MAX_RECORD_BYTES))


def test_a_file_from_windows_reads_like_a_clean_one(file_of, labelled_calls):
    clean = jsonl(labelled_calls[:50])
    expected = list(file_of(clean).events())
    assert list(file_of(b"\xef\xbb\xbf" + clean.replace(b"\n", b"\r\n\r\n")).events()) == expected


def test_repeats_and_partials_change_nothing(file_of, labelled_calls, enricher):
    events = [each for each in labelled_calls if each["call_id"] < "call-2"]
    noisy = [copy for each in events for copy in (each | {"final": False}, each, each)]
    once, twice = (score_file(file_of(each), lambda: enricher).counts for each in (events, noisy))
    assert once.table == twice.table
    assert once.total()["speech", "utterances"] == sum(bool(each["truth"]) for each in events)


def test_a_secret_that_another_turn_shows_is_withheld(file_of, enricher):
    total = {"entities": [{"type": "money", "value": "12"}]}
    events = [
        fields("that will be $4,927 in total", speaker="agent", truth=total),
        fields("that will be $4,927 in total", call="other", truth=total),
        fields("my pin is 4 9 2 7", utterance=1, truth={"secret": "4927", "secret_type": "pin"}),
    ]
    faults = score_file(file_of(events), lambda: enricher).faults
    assert [each.call_id for each in faults if each.utterance_id] == ["c", "other"]
    assert [each.call_id for each in faults if "927" in str(each)] == ["other"]


def test_a_secret_that_only_the_call_record_shows_is_a_leak(file_of, enricher):
    events = [
        fields("that will be $4,927 in total", speaker="agent"),
        fields("my pin is 4 9 2 7", utterance=1, truth={"secret": "4927", "secret_type": "pin"}),
    ]
    counts, faults = score_file(file_of(events), lambda: enricher)
    found = estimates(counts)
    assert faults == [("c", "", "", None, [Remark("masks", "leaked", "pin")])]
    assert (found["masks.pin.tp"].value, found["speech.leaks"].value) == (1, 1)


def test_only_the_latest_calls_are_held_open(file_of, labelled_calls, enricher, monkeypatch):
    monkeypatch.setattr("earmark.evaluation.scoring.MAX_OPEN_CALLS", 3)
    file = file_of(sorted(labelled_calls, key=lambda each: each["call_id"]))
    scorer = Scorer(enricher, file.names.secret_types)
    closed = sum(each.tally["speech", "call_values"] for each in scorer.judgements(file.events()))
    assert (closed, len(list(scorer.close_calls()))) == (37, 3)
