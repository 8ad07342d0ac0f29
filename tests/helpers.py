import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import msgspec
import pytest

from earmark.pipeline.model_folder import BUNDLED, SETTINGS
from earmark.schemas import HypothesisEvent

ROOT = Path(__file__).parent.parent
EARMARK = [sys.executable, "-P", "-m", "earmark.cli"]

_EXCHANGES = [
    ("who am i speaking with", "it's maria lopez|it's maria low pez|its marie a lopez"),
    ("and your date of birth", "third of may nineteen eighty|third of may ninety eighty"),
    ("how much was the charge", "forty two dollars|forty to dollars|for two dollars"),
    ("where are you flying to", "to chicago on friday|two chicago on friday"),
    ("can i take the card number", "four nine two nine eight eight|for nine two nine eight ate"),
    ("is there anything else", "no thank you|know thank you|no think you"),
]
_ASIDES = "well so okay right sorry please actually then now yes hello thanks".split()


def fields(*texts, call="c", utterance="0", **more):
    hypotheses = [{"text": text} for text in texts]
    return {"call_id": call, "utterance_id": str(utterance), "hypotheses": hypotheses, **more}


def event(*texts, **more):
    return msgspec.convert(fields(*texts, **more), HypothesisEvent)


def reweighted_model(parent, weights):
    """A copy of the bundled model with other rescoring weights."""
    folder = shutil.copytree(BUNDLED, parent / "model")
    settings = json.loads((folder / SETTINGS).read_bytes())
    (folder / SETTINGS).write_text(json.dumps(settings | {"own": weights}))
    return folder


def traffic(calls, exchanges=4, seed=0):
    """Interleaved calls of questions and N-best answers, as plain dicts."""
    random, events = Random(seed), []
    for turn in range(exchanges):
        for call in range(calls):
            for offset, speaker in enumerate(("agent", "caller")):
                texts = _EXCHANGES[(call + turn) % len(_EXCHANGES)][offset].split("|")
                aside = " ".join(random.sample(_ASIDES, random.randint(0, 6)))
                texts = [f"{aside} {text}".strip() for text in texts]
                events.append(
                    fields(
                        *texts, call=f"call-{call}", utterance=2 * turn + offset, speaker=speaker
                    )
                )
    return events


def jsonl(events):
    return b"".join(json.dumps(each).encode() + b"\n" for each in events)


def run(*arguments, stdin=b"", **more):
    return subprocess.run(
        [*EARMARK, *map(str, arguments)], input=stdin, capture_output=True, **more
    )


def parsed(output):
    return [json.loads(line) for line in output.splitlines()]


def of_kind(kind, outputs):
    return [each for each in outputs if each["kind"] == kind]


def answers_of(result):
    return of_kind("utterance", parsed(result.stdout))


def wait_until(condition, what, seconds=120, pause=0.05):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(pause)


def need(missing):
    """Skips a test whose programs are missing, but fails it in CI."""
    if missing:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"this test needs {' and '.join(missing)} on the PATH")


def answers_in(enricher, events, calls):
    return [response.answer for response in enricher.respond(events, calls)]


def conversation(*turns, **more):
    """Events for turns, the agent's marked by a leading `>`."""
    return [
        event(
            turn.lstrip(">"), utterance=n, speaker="agent" if turn[0] == ">" else "caller", **more
        )
        for n, turn in enumerate(turns)
    ]
