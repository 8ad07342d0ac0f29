import json
import os
import pty
import socket
import subprocess
from codecs import BOM_UTF8
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import StringIO
from uuid import uuid4

import pytest
from helpers import EARMARK, answers_of, event, fields, jsonl, parsed, run, traffic, wait_until
from rich.console import Console

from earmark.cli.terminal import show


def on_a_terminal(*arguments, stream):
    """What the command writes to that stream when it is a terminal."""
    ours, theirs = pty.openpty()
    streams = {"stdout": subprocess.DEVNULL, stream: theirs}
    environment = {k: v for k, v in os.environ.items() if k != "NO_COLOR"} | {"TERM": "xterm"}
    with subprocess.Popen([*EARMARK, *arguments], env=environment, **streams) as command:
        os.close(theirs)
        written = b""
        with suppress(OSError):
            while chunk := os.read(ours, 65536):
                written += chunk
    os.close(ours)
    assert command.returncode == 0
    return written.decode()


def test_bad_lines_are_reported_by_number_and_their_neighbours_answered():
    said = fields("open sesame")
    bad = [
        json.dumps(said).encode()[:-5],
        json.dumps(said | {"final": "sesame"}).encode(),
        json.dumps(said).encode().replace(b"open", b"\xff\xfe"),
        json.dumps(said | {"start": float("nan")}).encode(),
        json.dumps(said | {"time": "sesame"}).encode(),
        json.dumps(said | {"locale": "de-DE"}).encode(),
        b'{"x": ' + b"[" * 100_000,
        json.dumps(fields("sesame " * 4_500_000)).encode(),
    ]
    good = [jsonl([fields("hello", utterance=n)]) for n in range(len(bad) + 1)]
    lines = b"".join(a + b + b"\n" for a, b in zip(good, bad, strict=False)) + good[-1]
    result = run("enrich", "-", stdin=lines)

    assert result.returncode == 1
    assert [answer["utterance_id"] for answer in answers_of(result)] == list("012345678")
    errors = result.stderr.decode().splitlines()
    assert [error.partition(":")[0] for error in errors] == [f"line {n}" for n in range(2, 18, 2)]
    assert b"sesame" not in result.stderr


def test_a_bom_crlf_and_blank_lines_change_nothing(tmp_path):
    clean, saved = jsonl(traffic(calls=2)), tmp_path / "saved.jsonl"
    saved.write_bytes(BOM_UTF8 + b"\r\n" + clean.replace(b"\n", b"\r\n \t\r\n").rstrip())
    answers = run("enrich", saved, check=True).stdout
    assert len(answers.splitlines()) == 16 + 2
    assert answers == run("enrich", "-", stdin=BOM_UTF8 + clean, check=True).stdout


def test_a_line_on_a_pipe_is_answered_before_the_next_comes():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([*EARMARK, "enrich", "-"], **pipes) as command:
        for number, text in enumerate(["hello", "goodbye"]):
            command.stdin.write(jsonl([fields(text, utterance=number)]))
            assert json.loads(command.stdout.readline())["text"] == text


def test_every_call_of_a_file_gets_one_record():
    events = [fields("hello", call="open"), fields("i paid ten dollars", end_of_call=True)]
    outputs = parsed(run("enrich", "-", stdin=jsonl(events), check=True).stdout)
    assert [(each["call_id"], each.get("reason")) for each in outputs] == [
        ("open", None),
        ("c", None),
        ("c", "end_of_call"),
        ("open", "end_of_input"),
    ]
    assert [(each["value"], each["unit"]) for each in outputs[2]["entities"]] == [("10", "USD")]


def test_a_changed_catalogue_is_picked_up_and_a_broken_one_is_not(tmp_path):
    people = tmp_path / "people.csv"
    people.write_text("id,value\n1,Maeve Quinlan\n")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | {"bufsize": 0}
    arguments = [*EARMARK, "enrich", "-", "--catalog", f"person={people}"]
    with subprocess.Popen(arguments, **pipes) as command:

        def ask():
            command.stdin.write(jsonl([fields("my name is maeve quinlan", call=uuid4().hex)]))
            answer = json.loads(command.stdout.readline())
            return answer["entities"][0]["id"], answer["config"]

        first = ask()
        people.write_text("id,value\n22,Maeve Quinlan\n")
        wait_until(lambda: ask()[0] == "22", "the new entry")
        second = ask()
        people.write_text("id,value\n333,\n")
        ask()
        assert b"line 2 has no value" in command.stderr.readline()
        assert ask() == second
        command.communicate()
    assert first[0] == "1"
    assert first[1] != second[1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--catalog", "people.txt"], "TYPE=FILE"),
        (["--catalog", "person=a", "--catalog", "person=b"], "has two"),
        (["--catalog", "pin=pins.txt"], "`pin` can have no catalogue"),
        (["--catalog", "person=missing.txt"], "No such file"),
        (["--timezone", "Mars/Olympus"], "not a time zone"),
    ],
)
def test_a_bad_option_names_its_cause(options, cause):
    result = run("enrich", "-", *options)
    assert result.returncode
    assert cause in result.stderr.decode()
    assert b"Traceback" not in result.stderr


def test_a_long_file_shows_progress_on_a_terminal(tmp_path):
    path = tmp_path / "long.jsonl"
    path.write_bytes(jsonl(traffic(calls=60)))
    assert "100%" in on_a_terminal("enrich", path, stream="stderr")


def test_options_come_from_the_environment_too():
    environment = os.environ | {"EARMARK_LOCALE": "en-gb"}
    result = run("enrich", "-", stdin=jsonl([fields("hello")]), env=environment, check=True)
    assert parsed(result.stdout)[0]["locale"] == "en-GB"


def test_the_demo_shows_rescoring_entities_and_masks_in_colour():
    shown = on_a_terminal("demo", "--pause", "0", stream="stdout")
    assert "rescored from" in shown
    assert "\x1b[1;4;36mpriya raman" in shown
    assert "[card_number]" in shown
    assert "one one" not in shown
    assert "2027-01-03" in shown
    assert shown.count("closed by") == 2


def test_speech_cannot_drive_the_terminal(enricher):
    (answer,) = enricher.enrich(
        [event("\x1b]0;title\x07 [red]hi[/red] \x9bJ", call="[bold]\x1b[J")]
    )
    output = StringIO()
    show(Console(file=output), answer)
    assert output.getvalue().rstrip().isprintable()
    assert "[red]hi[/red]" in output.getvalue()


@pytest.mark.parametrize("listening", [False, True], ids=["refusing", "silent"])
def test_an_unreachable_broker_gets_one_line(listening):
    commands = [["worker"], ["tail"], ["replay", "-"], ["demo"]]
    with socket.socket() as server, ThreadPoolExecutor(len(commands)) as pool:
        server.bind(("127.0.0.1", 0))
        if listening:
            server.listen()
        broker = f"127.0.0.1:{server.getsockname()[1]}"
        results = list(pool.map(lambda command: run(*command, "--broker", broker), commands))
    wanted = (1, f"earmark: cannot reach a Kafka broker at {broker}\n")
    assert [(each.returncode, each.stderr.decode()) for each in results] == [wanted] * len(commands)
