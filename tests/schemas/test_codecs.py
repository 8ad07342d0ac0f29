import json
from random import Random

import msgpack
import pytest
from helpers import event, fields

from earmark.schemas import (
    BadRecordError,
    Encoding,
    Hypothesis,
    Word,
    decode_enriched_event,
    decode_hypothesis_event,
    encode,
    limits,
)
from earmark.schemas.locales import resolve_locale

SAID = fields("open sesame")


def as_json(**changes):
    return json.dumps(SAID | changes).encode()


def nested(levels):
    return as_json()[:-1] + b', "x": ' + b"[" * levels + b"]" * levels + b"}"


def with_word(**word):
    return {"hypotheses": [{"text": "open sesame", "words": [{"word": "sesame", **word}]}]}


BAD = {
    "cut off": (as_json()[:-9], "cut off"),
    "cut-off MessagePack": (msgpack.packb(SAID)[:-3], "cut off"),
    "not JSON": (b"{open sesame}", "not valid JSON"),
    "the start of an array": (b"[", "not a JSON object"),
    "lines ended by CR": (as_json() + b"\r" + as_json(), "LF or CRLF"),
    "a list": (b'["open sesame"]', "not a JSON object"),
    "empty": (b"", "empty"),
    "invalid UTF-8": (as_json().replace(b"open", b"op\xff"), "UTF-8"),
    "invalid UTF-8 in MessagePack": (msgpack.packb(SAID).replace(b"open", b"ope\xff"), "UTF-8"),
    "half a surrogate pair": (as_json(call_id="\ud800 sesame"), "JSON"),
    "no call": (json.dumps({"utterance_id": "1", "hypotheses": []}).encode(), "call_id"),
    "empty id": (as_json(call_id=""), "call_id"),
    "wrong type": (as_json(hypotheses="open sesame"), "$.hypotheses"),
    "wrong speaker": (as_json(speaker="open sesame"), "speaker"),
    "no hypotheses": (as_json(hypotheses=[]), "end_of_call"),
    "NaN": (as_json(start=float("nan")), "NaN"),
    "minus infinity": (as_json(start=float("-inf")), "Infinity"),
    "NaN in MessagePack": (msgpack.packb(SAID | {"end": float("nan")}), "finite"),
    "NaN confidence": (msgpack.packb(SAID | with_word(confidence=float("nan"))), "confidence"),
    "percent confidence": (as_json(**with_word(confidence=98)), "confidence"),
    "huge float": (as_json(start=1.5).replace(b"1.5", b"1e999"), "range"),
    "huge integer": (as_json(start=10**400), "range"),
    "bad time": (as_json(time="sesame"), "RFC 3339"),
    "time with no offset": (as_json(time="2027-01-04T09:12:05"), "offset"),
    "French": (as_json(locale="fr-FR"), "unsupported language"),
    "no language tag": (as_json(locale="open sesame"), "language tag"),
    "just too deep": (nested(limits.MAX_NESTING), "nested"),
    "far too deep": (nested(500_000), "nested"),
    "far too deep in MessagePack": (b"\x81\xa1x" + b"\x91" * 500_000 + b"\x00", "nested"),
    "a list that claims 4 billion items": (b"\x81\xa1x\xdd\xff\xff\xff\xff", "cut off"),
    "too large": (as_json(x="x" * limits.MAX_RECORD_BYTES), "larger than"),
    "too many hypotheses": (as_json(hypotheses=[{"text": "sesame"}] * 201), "200 hypotheses"),
    "too many words": (as_json(hypotheses=[{"text": "a " * 10_001}]), "words in a hypothesis"),
    "too many in all": (as_json(hypotheses=[{"text": "a " * 9_000}] * 6), "words in an event"),
}


@pytest.mark.parametrize(("record", "cause"), BAD.values(), ids=BAD)
def test_a_bad_record_names_its_cause_and_no_speech(record, cause):
    with pytest.raises(BadRecordError) as raised:
        decode_hypothesis_event(record)
    assert cause in str(raised.value)
    assert "sesame" not in str(raised.value)


def test_unknown_fields_are_ignored_up_to_the_nesting_limit():
    assert decode_hypothesis_event(nested(limits.MAX_NESTING - 1)) == event("open sesame")


def test_null_means_absent_and_a_leap_second_is_a_time():
    leap = "2016-12-31T23:59:60Z"
    record = msgpack.packb(SAID | {"speaker": None, "final": None, "time": leap, 7: "unknown"})
    assert decode_hypothesis_event(record) == event("open sesame", time=leap)


@pytest.mark.parametrize("encoding", Encoding)
def test_events_survive_both_encodings(encoding, enricher):
    heard = event("i paid £5 😀", time="2027-01-04T09:12:05-08:00", speaker="agent", start=1)
    assert decode_hypothesis_event(encode(heard, encoding)) == heard
    (answer,) = enricher.enrich([heard])
    assert decode_enriched_event(encode(answer, encoding)) == answer
    assert msgpack.unpackb(encode(answer)) == json.loads(encode(answer, Encoding.JSON))
    assert answer.time == "2027-01-04T09:12:05-08:00"


def test_consumers_skip_other_kinds_and_refuse_other_versions():
    assert decode_enriched_event(b'{"version": 1, "kind": "weather"}') is None
    with pytest.raises(BadRecordError, match="version"):
        decode_enriched_event(b'{"version": 2, "kind": "utterance"}')


def test_events_built_in_python_are_checked_too():
    with pytest.raises(ValueError, match="score"):
        Hypothesis("hello", float("inf"))
    with pytest.raises(ValueError, match="confidence"):
        Word("hello", confidence=-1)


@pytest.mark.parametrize(
    ("tag", "locale"),
    [(None, "en-GB"), ("en", "en-GB"), ("EN_us", "en-US"), ("en-Latn-AU", "en-AU")],
)
def test_locales(tag, locale):
    assert resolve_locale(tag, "en-GB") == locale


@pytest.mark.parametrize("encoding", Encoding)
def test_damaged_records_are_read_or_refused_but_never_crash(encoding):
    random, reasons = Random(0), []
    intact = encode(event("hi", time="2027-01-04T09:12:05Z", **with_word(start=1.5)), encoding)
    for _ in range(5000):
        record = bytearray(intact)
        for _ in range(random.randint(1, 3)):
            start = random.randrange(len(record))
            record[start : start + random.randint(0, 2)] = random.randbytes(random.randint(0, 2))
        try:
            decode_hypothesis_event(bytes(record))
        except BadRecordError as error:
            reasons.append(str(error))
    assert len(reasons) > 2500
    assert "sesame" not in "".join(reasons)
