"""Runs every snippet of docs/connect.md, in order, and with them the examples."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import wave
from array import array
from contextlib import contextmanager
from pathlib import Path
from runpy import run_path

import pytest
from helpers import ROOT, event, need, parsed, wait_until

from earmark.client import Subscriber


class Page:
    """The page's blocks, each of which can be taken once."""

    def __init__(self, broker, folder):
        text = (ROOT / "docs/connect.md").read_text().replace("127.0.0.1:9092", broker)
        self.blocks = re.findall(r"```\w*\n(.*?)```", text, re.S)
        self._folder = folder
        shutil.copytree(ROOT / "examples", folder / "examples")
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        self._environment = os.environ | {"PATH": path, "EARMARK_THREADS": "1"}

    def take(self, words):
        block = next(each for each in self.blocks if words in each)
        self.blocks.remove(block)
        return block

    def run(self, *command):
        options = {"cwd": self._folder, "env": self._environment, "text": True}
        return subprocess.run(command, capture_output=True, **options)

    def shell(self, words):
        return self._output(self.run("sh", "-ec", self.take(words)))

    def python(self, words):
        return self._output(self.run(sys.executable, "-c", self.take(words)))

    @staticmethod
    def _output(result):
        assert result.returncode == 0, result.stderr
        return result.stdout

    @contextmanager
    def running(self, words):
        """A block that goes on until it is stopped. Gives what it has written so far."""
        log = self._folder / f"{len(self.blocks)}.log"
        with log.open("wb") as output:
            options = {"cwd": self._folder, "env": self._environment, "start_new_session": True}
            command = ["sh", "-ec", self.take(words)]
            process = subprocess.Popen(command, stdout=output, stderr=output, **options)

        def written():
            assert process.poll() is None, log.read_text()
            return log.read_text()

        try:
            yield written
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            print(log.read_text())


def lines_with(words, written):
    wait_until(lambda: words in written() and written().endswith("\n"), words)
    return [json.loads(line) for line in written().splitlines() if line.startswith("{")]


def test_the_page_goes_from_a_recogniser_to_a_consumer(broker, tmp_path):
    need([each for each in ("flite", "javac") if not shutil.which(each)])
    page = Page(broker, tmp_path)
    *answers, record = parsed(page.shell("earmark enrich"))
    assert [each["text"] for each in answers][-1] == "[card_security_code]"
    assert record["call_id"] == "deepgram_call"
    wrong = page.run("earmark", "enrich", "--from", "google", "examples/deepgram_call.jsonl")
    assert (wrong.returncode, wrong.stdout) == (1, "")
    assert wrong.stderr.startswith(page.take("line 1:"))

    with page.running("earmark worker") as worker:
        wait_until(lambda: "reading" in worker(), "the worker to join")
        page.python("publisher.forward")
        page.python("AsyncPublisher")
        with page.running("earmark tail") as tail:
            followed = lines_with('"kind":"call"', tail)
        assert [(each["call_id"], each["kind"]) for each in followed] == [
            ("c-81", "utterance"),
            ("c-81", "call"),
        ]
        assert page.python("subscriber.run") == page.take("c-81 [")
        assert page.python("AsyncSubscriber") == page.take("c-82 [")

        page.shell("flite")
        with page.running("fill_form.py") as forms:
            filled = lines_with('"c-83", "state": "complete"', forms)
        spoken = [each for each in filled if each["call_id"] == "c-83"]
        assert [each["state"] for each in spoken] == ["open", "complete"]
        assert spoken[-1] == json.loads(page.take('"state": "complete"'))
        with Subscriber(broker, calls=["c-83"], kinds=["utterance"]) as subscriber:
            heard = [each for each in subscriber.events(quiet=1) if each.text]
        assert len(heard) > 5
        assert [each.final for each in heard] == [False] * (len(heard) - 1) + [True]

        with page.running("PrintEntities.java") as java:
            wait_until(lambda: all(f"c-8{n}" in java() for n in (1, 2, 3)), "Java", seconds=400)
            printed = lines_with("1980-05-03", java)
        found = {(each["call_id"], each["type"], each["value"]) for each in printed}
        assert found >= {("c-81", "card_security_code", None), ("c-82", "money", "40")}
    assert page.blocks == []


def test_the_feeder_tells_two_channels_apart(tmp_path):
    need([each for each in ["flite"] if not shutil.which(each)])

    def spoken(text):
        subprocess.run(["flite", "-voice", "slt", "-t", text, "-o", tmp_path / "a.wav"], check=True)
        with wave.open(str(tmp_path / "a.wav")) as wav:
            return array("h", wav.readframes(wav.getnframes()))

    question, answer = spoken("How much did you pay?"), spoken("Forty two dollars.")
    frames = [(0, each) for each in question] + [(each, 0) for each in answer]
    with wave.open(str(tmp_path / "call.wav"), "wb") as wav:
        wav.setparams((2, 2, 16_000, 0, "NONE", ""))
        wav.writeframes(array("h", [sample for frame in frames for sample in frame]).tobytes())
    with wave.open(str(tmp_path / "call.wav")) as wav:
        events = run_path(ROOT / "examples/feed_wav.py")["recognise"](wav, "c")
        asked, answered = (each for each in events if each.final)
    assert (asked.speaker, answered.speaker) == ("agent", "caller")
    assert "how much" in asked.hypotheses[0].text
    assert "dollars" in answered.hypotheses[0].text
    assert len(answered.hypotheses) > 1


@pytest.mark.parametrize(
    ("turns", "last"),
    [
        (["i paid forty dollars", "sorry i mean fifty dollars"], "50"),
        (["i paid forty dollars", "and my neighbour was charged nine dollars"], "40"),
    ],
    ids=["replaced", "another value"],
)
def test_the_form_takes_a_value_back_only_when_it_is_replaced(enricher, capsys, turns, last):
    forms = run_path(ROOT / "examples/fill_form.py")["Forms"]()
    for answer in enricher.enrich(event(text, utterance=n) for n, text in enumerate(turns)):
        forms.handle(answer)
    assert [each["amount"] for each in parsed(capsys.readouterr().out)] == ["40", last]
