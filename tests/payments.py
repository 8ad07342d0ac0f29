"""Live payment calls for the fault suite, and an audit of what came of them."""

import re
import threading
import time
from contextlib import AbstractContextManager
from itertools import count
from random import Random
from typing import NamedTuple

import msgpack
import msgspec
from helpers import fields

from earmark.pipeline import Enricher
from earmark.schemas import HypothesisEvent, encode

_UNITS = "one two three four five six seven eight nine".split()
_TENS = "twenty thirty fifty sixty seventy eighty ninety".split()
_NAMES = ["maria lopez", "john carter", "priya raman", "sam wilson"]
# Outside its secrets, no call has these words or three digits. Logs have, so there it takes more.
_NUMBER_WORD = f"(?:{'|'.join(_UNITS + _TENS)})"
_SPOKEN_SECRET = re.compile(rf"\b{_NUMBER_WORD}\W+{_NUMBER_WORD}\b|\b(?:\d{{4}} ?){{3}}\d{{4}}\b")
_PIECE_OF_SECRET = re.compile(rf"\b(?:{_NUMBER_WORD}|\d{{3,}}|\d \d)\b")


def payment_call(call_id, random):
    """Its card number has pieces of two digits, which only the call's state shows to be secret."""

    def digits(length):
        return " ".join(random.choices(_UNITS, k=length))

    def pair():
        return f"{random.choice(_TENS)} {random.choice(_UNITS)}"

    turns = [
        ("agent", "who am i speaking with"),
        ("caller", f"it's {random.choice(_NAMES)}"),
        ("caller", "i want to pay forty dollars"),
        ("agent", "can i take the long card number"),
        *(("caller", each) for each in (pair(), pair(), digits(4), pair(), pair(), digits(4))),
        ("agent", "and the security code"),
        ("caller", digits(3)),
        ("agent", "that has gone through"),
    ]
    for number, (speaker, text) in enumerate(turns):
        ids = {"call": call_id, "utterance": number, "speaker": speaker}
        if random.random() < 0.2:
            yield fields(text, **ids, final=False)
        yield fields(text, f"uh {text}", **ids, end_of_call=number == len(turns) - 1)


class Callers(AbstractContextManager):
    """Keeps calls going from a thread. On exit, it finishes those that have begun."""

    def __init__(self, site, events_a_second, at_once=40):
        self.events, self.deliveries, self.cut_off = [], [], []
        self._site, self._interval = site, 1 / events_a_second
        self._random, self._numbers = Random(0), count()
        self._calls = [self._new_call() for _ in range(at_once)]
        self._hurried, self._stopping = 0, False
        self._thread = threading.Thread(target=self._talk, daemon=True)
        self._thread.start()

    def burst(self, events):
        """Makes sure that workers have batches in hand."""
        self._hurried = events

    def __exit__(self, *_):
        self._stopping = True
        self._thread.join()

    def _new_call(self):
        return payment_call(f"live{next(self._numbers)}", self._random)

    def _talk(self):
        topic = self._site.settings.input
        with self._site.producer(enable_idempotence=True) as producer:
            while self._calls:
                call = self._random.choice(self._calls)
                if not (event := next(call, None)):
                    self._calls.remove(call)
                    self._calls += [] if self._stopping else [self._new_call()]
                    continue
                key, value = event["call_id"].encode(), msgpack.packb(event)
                self.events.append(event)
                self.deliveries.append(producer.send(topic, value, key))
                if self._random.random() < 0.01:
                    self.cut_off.append(producer.send(topic, value[:-1], key))
                if self._hurried:
                    self._hurried -= 1
                elif not self._stopping:
                    time.sleep(self._interval)


class Audit(NamedTuple):
    expected: int  # finals' answers, call records and dead letters
    lost: int
    unexpected: int
    unequal: int
    repeats: int
    calls_out_of_order: int
    leaks: int


def audit(site, events, cut_off=()):
    """Compares the topics with a calm run of the same events, in this process."""
    finals = [msgspec.convert(each, HypothesisEvent) for each in events if each.get("final", True)]
    answered = Enricher(device="cpu", threads=1).outputs(finals)
    calm = {each.event_id: msgpack.unpackb(encode(each)) for each in answered}
    outputs = [each for each in site.answers() if each.get("final", True)]
    found = {each["event_id"]: each for each in outputs}
    letters = site.values(site.settings.dead_letter)
    bad = {(sent.partition, sent.offset) for sent in (each.get() for each in cut_off)}
    reported = {(each["source"]["partition"], each["source"]["offset"]) for each in letters}
    states = [each.value for each in site.records(site.settings.changelog) if each.value]
    kept = [site.answers(), letters, [msgpack.unpackb(each) for each in states]]
    calm_order, order = _ids_by_call(calm), _ids_by_call(found)
    return Audit(
        expected=len(calm) + len(bad),
        lost=len(calm.keys() - found.keys()) + len(bad - reported),
        unexpected=len(found.keys() - calm.keys()) + len(reported - bad),
        unequal=sum(each != calm.get(each["event_id"], each) for each in outputs),
        repeats=len(outputs) - len(found),
        calls_out_of_order=sum(ids != order.get(call) for call, ids in calm_order.items()),
        leaks=leaks(kept) + len(_SPOKEN_SECRET.findall(site.logs())),
    )


def leaks(values):
    return sum(bool(_PIECE_OF_SECRET.search(text)) for text in _strings(values))


def _ids_by_call(outputs):
    calls = {}
    for event_id, output in outputs.items():
        calls.setdefault(output["call_id"], []).append(event_id)
    return calls


def _strings(value):
    """Every text in it, but for ids and topics: a hexadecimal one may happen to be all digits."""
    if isinstance(value, str) and not re.fullmatch(r"[0-9a-f]{17,}|\w+\.in", value):
        yield value
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)
