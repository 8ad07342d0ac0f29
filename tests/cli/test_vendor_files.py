import json
from codecs import BOM_UTF8
from random import Random

import pytest
import vendors
from helpers import answers_of, jsonl, parsed, run

from earmark.cli.event_file import EventFile
from earmark.cli.json_texts import JsonTexts
from earmark.schemas.recognisers import Envelope, Recogniser, SingleCall

MESSAGES = [vendors.vosk(turn, True) | {"note": '"}{[\\'} for turn in vendors.TURNS[:3]]
LAYOUTS = {
    "lines": jsonl(MESSAGES).decode(),
    "laid out": "\n".join(json.dumps(each, indent=2) for each in MESSAGES),
    "not indented": "\n".join(json.dumps(each, indent=0) for each in MESSAGES),
    "list": json.dumps(MESSAGES),
    "laid-out list": json.dumps(MESSAGES, indent="\t"),
    "list of lines": "[\n" + ",\n".join(map(json.dumps, MESSAGES)) + "\n]",
}


def read(tmp_path, content):
    path = tmp_path / "call.json"
    path.write_bytes(content)
    with path.open("rb") as file:
        call = SingleCall("c", Envelope(recogniser=Recogniser.VOSK))
        lines = EventFile(file, call, show_progress=False)
        return [event.hypotheses[0].text for events in lines.arrivals() for _, event in events]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_call(tmp_path, capsys, layout):
    clean = LAYOUTS[layout].encode()
    for content in (clean, BOM_UTF8 + b"\r\n" + clean.replace(b"\n", b" \r\n\r\n")):
        assert read(tmp_path, content) == [each["text"] for each in MESSAGES]
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("indent", [None, 2])
def test_a_message_cut_off_anywhere_costs_no_other(tmp_path, capsys, indent):
    first, cut, last = (json.dumps(each, indent=indent).encode() for each in MESSAGES)
    for length in range(1, len(cut)):
        texts = read(tmp_path, b"\n".join([first, cut[:length], last]))
        assert texts == [MESSAGES[0]["text"], MESSAGES[2]["text"]]
        (error,) = capsys.readouterr().err.splitlines()
        assert error.startswith(f"line {len(first.splitlines()) + 1}: ")


def test_a_bad_message_in_a_list_is_numbered(tmp_path, capsys):
    assert read(tmp_path, json.dumps([{"text": 4}, {"text": "hi"}]).encode()) == ["hi"]
    assert capsys.readouterr().err.startswith("line 1: message 1: not a valid vosk message")


def test_texts_do_not_depend_on_how_the_bytes_arrive_and_a_long_one_is_not_kept():
    content, random = LAYOUTS["laid out"].encode() + b'\n{\n "a": [\n' + b"1,\n" * 9000, Random(0)
    whole = JsonTexts(5000)
    expected = [*whole.add(content), *whole.finish()]
    assert len(expected) == 4
    assert 5000 < len(expected[-1][1]) < 5010
    for _ in range(20):
        texts, cuts = JsonTexts(5000), sorted(random.sample(range(4000), 50))
        pieces = [content[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
        assert [text for piece in pieces for text in texts.add(piece)] + [
            *texts.finish()
        ] == expected


def test_enrich_reads_a_saved_transcript_as_one_call(tmp_path):
    path = tmp_path / "job-7.json"
    path.write_text(json.dumps(vendors.SAVED["amazon channels"].document, indent=4))
    result = run("enrich", path, "--from", "Amazon", "--agent-channel", 0, check=True)
    assert {each["call_id"] for each in parsed(result.stdout)} == {"job-7"}
    assert [each["speaker"] for each in answers_of(result)][:2] == ["caller", "agent"]
    assert parsed(result.stdout)[-1]["turns"] == len(vendors.TURNS)

    unnamed = run("enrich", path)
    assert (unnamed.returncode, unnamed.stdout) == (1, b"")
    (error,) = unnamed.stderr.splitlines()
    assert b"it looks like amazon" in error


def test_a_call_can_be_given_its_id_and_time():
    options = ["--from", "vosk", "--call-id", "c-9", "--call-time", "2027-01-04T09:00:00Z"]
    (answer,) = answers_of(run("enrich", "-", *options, stdin=b'{"text": "i paid it yesterday"}'))
    assert (answer["call_id"], answer["entities"][0]["value"]) == ("c-9", "2027-01-03")


def test_sherpa_onnx_signs_off_in_plain_text():
    said = jsonl([{"text": "HELLO", "segment": 0, "is_final": True}])
    result = run("enrich", "-", "--from", "sherpa-onnx", stdin=said + b"Done!\r\n")
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"HELLO" in result.stdout
