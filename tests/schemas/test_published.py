import json

import jsonschema
import msgspec
import publish_schemas
import pytest
from helpers import ROOT

from earmark.schemas import DeadLetter, Encoding, Position, decode_hypothesis_event, encode
from earmark.schemas.recognisers import Envelope, Recogniser
from earmark.schemas.topics import output_headers

FILES = {"utterance": "enriched-event", "call": "call-record", "dead_letter": "dead-letter"}


def published(name):
    return json.loads((publish_schemas.FOLDER / name).read_text())


def test_the_published_files_are_those_that_the_types_give():
    files = {path.name: path.read_text() for path in publish_schemas.FOLDER.iterdir()}
    assert files == publish_schemas.documents(), "run scripts/publish_schemas.py"


def test_real_records_fit_their_schemas_and_broken_ones_do_not(enricher):
    lines = (ROOT / "cli/demo_calls.jsonl").read_bytes().splitlines()
    letter = DeadLetter(reason="bad", source=Position("in", 0, 0), call_id=None)
    outputs = [*enricher.outputs(map(decode_hypothesis_event, lines)), letter]
    records = [("hypothesis-event", json.loads(line)) for line in lines]
    records += [(FILES[each.kind], msgspec.msgpack.decode(encode(each))) for each in outputs]
    assert {name for name, _ in records} == {"hypothesis-event", *FILES.values()}
    for name, record in records:
        validator = jsonschema.Draft7Validator(published(f"{name}.schema.json"))
        validator.validate(record | {"a_later_field": 1})
        assert not validator.is_valid(record | {"call_id": 7})


@pytest.mark.parametrize(
    ("name", "headers"),
    [
        ("InputHeaders", Envelope(recogniser=Recogniser.RIVA, final=False, end=1).as_headers()),
        ("OutputHeaders", output_headers(Encoding.JSON, Position("in", 0, 9), [])),
    ],
)
def test_asyncapi_describes_the_real_headers(name, headers):
    schema = published("asyncapi.json")["components"]["schemas"][name]
    strict = schema | {"additionalProperties": False}
    jsonschema.validate({key: value.decode() for key, value in headers}, strict)
