from itertools import pairwise
from random import Random

import pytest
from helpers import fields, jsonl, parsed, run

from earmark.training.alignment import align_files
from earmark.training.files import TrainingError, read_events


def manual(text, *entities, call="c", **more):
    spans = [
        {"type": kind, "start": text.index(part), "end": text.index(part) + len(part)}
        for kind, part in entities
    ]
    return {"call_id": call, "text": text, "entities": spans, **more}


@pytest.fixture
def files(tmp_path):
    def write(said, heard):
        (tmp_path / "manual").write_bytes(jsonl(said))
        (tmp_path / "asr").write_bytes(jsonl(heard))
        return tmp_path / "manual", tmp_path / "asr"

    return write


def test_the_command_carries_text_and_spans_to_events_cut_elsewhere(files, tmp_path):
    said = [
        manual("Hello, Zoë Okafor here.", ("person", "Zoë Okafor")),
        manual("I owe $40 to Acme.", ("money", "$40"), ("organization", "Acme")),
    ]
    heard = [
        fields("hello zoe oak", final=False),
        fields("hello zoe oak a four here i owe"),
        fields("forty dollars to acne", utterance=1),
        fields("a call that nobody transcribed", call="other"),
    ]
    result = run("align", *files(said, heard))
    first, second = parsed(result.stdout)
    assert first["truth"]["text"] == "Hello, Zoë Okafor here. I owe"
    assert second["truth"]["text"] == "$40 to Acme."
    assert [
        each["hypotheses"][0]["text"][entity["start"] : entity["end"]]
        for each in (first, second)
        for entity in each["truth"]["entities"]
    ] == ["zoe oak a four", "forty dollars", "acne"]
    (tmp_path / "labelled").write_bytes(result.stdout)
    assert len(read_events(tmp_path / "labelled", {"person", "money", "organization"})) == 2


def test_two_channels_need_not_be_in_the_order_of_the_transcript(files):
    said = [manual("how can i help", speaker="agent"), manual("it is my bill", speaker="caller")]
    heard = [fields("it is my bell"), fields("how can i help", speaker="agent")]
    assert [e.truth.text for e in align_files(*files(said, heard))] == [
        "it is my bill",
        "how can i help",
    ]


def test_every_word_lands_in_one_event_wherever_the_cuts_fall(files):
    random = Random(0)

    def parts(words):
        cuts = sorted(random.choices(range(len(words) + 1), k=12))
        return [" ".join(words[a:b]) for a, b in pairwise([0, *cuts, len(words)])]

    for _ in range(50):
        said = [f"w{number}" for number in range(120)]
        heard = [w if random.random() < 0.8 else "uh" for w in said if random.random() < 0.9]
        events = [fields(text, utterance=n) for n, text in enumerate(parts(heard))]
        aligned = align_files(*files(map(manual, parts(said)), events))
        assert [word for each in aligned for word in each.truth.text.split()] == said
        strays = [set(e.first_text.split()) - {"uh", *e.truth.text.split()} for e in aligned]
        assert sum(map(len, strays)) <= 4


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ({"call_id": "c"}, "missing required field `text`"),
        (manual("hi") | {"entities": [{"type": "a", "start": 0, "end": 9}]}, "no span of a text"),
        (manual("hi") | {"entities": [{"type": "a"}]}, "no `start` and `end`"),
        (manual("hi", call="lost"), "no final event with this `call_id`"),
        (manual("one two " * 40, call="wrong"), "some other speech"),
    ],
)
def test_a_fault_is_named_with_its_line(files, line, cause):
    heard = [fields("hi"), fields("red green " * 40, call="wrong")]
    with pytest.raises(TrainingError, match=f"line 2: .*{cause}"):
        align_files(*files([manual("hi"), line], heard))
