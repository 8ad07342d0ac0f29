import json

import pocketsphinx
import pytest

from earmark.training.sources import read_sources

SAID = "Thanks|,|0 Maria||1 Lopez|.|1 Siemens||2 earned||- $5||3 million||4 in||- Texas|.|5"
TAGS = ["CONTRACTION", "PERSON", "ORG", "MONEY", "CARDINAL", "GPE"]
HEARD = "thanks marie a low pez seamen earned five million dollars in texas"


def _files():
    rows = [token.split("|") for token in SAID.split()]
    reference = "".join(f"{w}|0|||{p}|LC|[]|{[t] if t != '-' else []}\n" for w, p, t in rows)
    call = "earnings21/earnings21"
    yield f"{call}/transcripts/nlp_references/1.nlp", "token|header\n" + reference
    tags = {str(number): {"entity_type": tag} for number, tag in enumerate(TAGS)}
    tags["4"] = {"entity_type": "MONEY"}
    yield f"{call}/transcripts/wer_tags/1.wer_tag.json", json.dumps(tags)
    yield f"{call}/output/rev/kaldi/ctm/1.ctm", "".join(f"1 A 0 1 {w} 0.9\n" for w in HEARD.split())

    slot = {"slot": "city", "start": 5, "exclusive_end": 10}
    frame = {"service": "Hotels", "slots": [], "actions": []}
    turns = [
        {"speaker": "SYSTEM", "utterance": "Which city?", "frames": [frame]},
        {"speaker": "USER", "utterance": "Near Paris.", "frames": [frame | {"slots": [slot]}]},
    ]
    city = {"name": "city", "description": "City of the hotel", "possible_values": []}
    yield "sgd/train/schema.json", json.dumps([{"service_name": "Hotels", "slots": [city]}])
    yield "dstc10/task2/data/val/logs.json", json.dumps([[{"text": "umm is it open"}]])
    yield "novels/one.txt", "Mr. Ash went home. It was late!"
    yield "sgd/train/dialogues_001.json", json.dumps([{"turns": turns}])
    labels = [
        {"slot": "first_name", "valueSpan": {"endIndex": 3}},
        {"slot": "last_name", "valueSpan": {"startIndex": 4, "endIndex": 7}},
    ]
    booking = {"userInput": {"text": "Ann Lee please"}, "labels": labels}
    yield "restaurant8k/span_extraction/restaurant8k/train_0.json", json.dumps([booking])
    banking = {"text": "send $5 now", "slots": {"amount_of_money": {"span": [5, 7]}}}
    yield "nlupp/nlupp/data/banking/fold0.json", json.dumps([banking])
    yield (
        "hwu64/alarm.csv",
        'scenario;intent;answer_annotation\nalarm;set;"wake me [date : tomorrow]"\n',
    )
    yield "banking77/banking_data/train.csv", "text,category\nMy PIN is blocked,pin\n"
    splits = {name: [["hello there", "x"]] for name in ("train", "val", "oos_train", "oos_val")}
    yield "clinc150/data/data_full.json", json.dumps(splits)
    yield (
        "snips/a/b/train_Play_full.json",
        json.dumps({"Play": [{"data": [{"text": "play "}, {"text": "jazz", "entity": "genre"}]}]}),
    )
    yield "wnut17/train.conll", "Bo\tB-person\nEk\tI-person\nin\tO\nOslo\tB-location\n\n@me\tO\n"

    answers = json.dumps(["pardon", "my name is anne smyth"])
    yield "evi/data/dialogues.en.tsv", "scenario_id\titem\tnbest\n" + f"s\tname\t{answers}\n" * 20
    yield "evi/data/records.en.csv", "scenario_id,name\ns,Ann Smith\n"
    for name in ("dist.female.first", "dist.male.first", "dist.all.last"):
        yield f"census-names/src/nlu/third_party/census_data/{name}", "JORDAN 1 1 1\nLEE 1 2 2\n"

    birds = list(enumerate("wren robin finch heron swan crow owl".split(), 2))
    senses = ['00000001 05 n 01 bird 0 000 | an animal with feathers; "a wren sat on the wall"']
    senses += [f"{n:08} 05 n 01 {bird} 0 001 @ 00000001 n 0000 | a bird" for n, bird in birds]
    yield "wordnet/data.noun", "\n".join(senses)
    yield "wordnet/index.noun", "\n".join(f"{bird} n 1 1 @ 1 0 {n:08}" for n, bird in birds)
    for name in ("data.adj", "data.verb", "data.adv", "index.adj", "cntlist.rev"):
        yield f"wordnet/{name}", ""

    def table(value):
        return "".join(f"{speaker}-1-1 {value}\n" for speaker in range(20))

    books = "librispeech-nbest"
    yield f"{books}/ground_truth/dev/text", table("HE WENT HOME")
    for rank, text in ((1, "HE WENT COMB"), (2, "HE WENT HOME")):
        folder = f"{books}/inference/dev/logdir/output.1/{rank}best_recog"
        yield f"{folder}/text", table(text)
        yield f"{folder}/score", table(f"tensor(-{rank}.5)")


@pytest.fixture(scope="session")
def corpora(tmp_path_factory):
    """A few invented lines in the layout of each corpus."""
    root = tmp_path_factory.mktemp("corpora")
    for name, content in _files():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content)
    (root / "cmusphinx").symlink_to(pocketsphinx.get_model_path("en-us"))
    return root


@pytest.fixture(scope="session")
def sources(corpora):
    return read_sources(corpora)
