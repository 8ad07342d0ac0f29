"""Earnings-21: whole calls, cut into sentences and paired with seven recognisers' output."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from earmark.schemas.words import split_words, word_offsets
from earmark.training.examples import Example, Span, Transcript, join_neighbours
from earmark.training.pairing import aligned_edges, character_error_rate, nearer_form, pair_spans
from earmark.training.second_opinion import NAME_TYPES, find_names, reconciled
from earmark.training.spoken import in_words

_OUTPUTS = (
    "amazon/{}.nlp",
    "google/{}.nlp",
    "microsoft/{}.nlp",
    "speechmatics/{}.nlp",
    "rev/espnet/nlp/{}.nlp",
    "rev/kaldi/ctm/{}.ctm",
    "kaldi_org/librispeech/ctm/{}.ctm",
)
_TYPES = {
    "PERSON": "person",
    "ORG": "organization",
    "GPE": "location",
    "LOC": "location",
    "MONEY": "money",
    "PERCENT": "percent",
    "DATE": "date",
    "YEAR": "date",
    "TIME": "time",
    "CARDINAL": "number",
}
_CAPITALISED = re.compile("[A-Z][a-z]")
_MAX_WORDS = 70
_MAX_ERROR_RATE = 0.6

# Upstream's tags are machine-made. This model-made list undoes their commonest mistakes.
_NOT_NAMES = re.compile(
    r"covid.*|(non )?gaap|ebitda?|[qh]\d|c[o0]2|\w+&[aem]|rfid|smes?|kinda|gotcha|rv|ffo|oems?"
    r"|ecommerce|eps|noi|cfo|ceo|fid|[a-z]+pex|cafex|digital|group|board|tam|nii|fx|dsos|igg|roe"
    r"|investor relations|ip|app|npl|esg|itc|asp|dtc|mems|the|cap|you're|premises|select|combo"
    r"|the government|the board of directors|paris aligned|north|south|sea|abl|mobs|dap"
    r"|(\w{1,2} )?(&|and) [aelmdk]|q &"
    r"|corona ?virus|mrs?|ms|dr|gigawatts|roi|roic|irr|ifrs|ppe|wifi|vp"
)
_CALENDAR = re.compile(
    r"\b(january|february|march|april|june|july|august|september|october|november|december"
    r"|(mon|tues|wednes|thurs|fri|satur|sun)day|yesterday|tomorrow)\b"
)


def read(folder: Path) -> Iterator[Example]:
    root = folder / "earnings21"
    for path in sorted((root / "transcripts/nlp_references").glob("*.nlp")):
        tags = json.loads((root / f"transcripts/wer_tags/{path.stem}.wer_tag.json").read_bytes())
        sentences = _sentences(path, {key: tag["entity_type"] for key, tag in tags.items()})
        outputs = [root / "output" / pattern.format(path.stem) for pattern in _OUTPUTS]
        versions = [_paired(sentences, _recognised(each)) for each in outputs if each.exists()]
        for sentence, *heard in zip(sentences, *versions, strict=True):
            if len(sentence.words) <= _MAX_WORDS:
                yield Example(sentence, [each for each in heard if each])


def _sentences(path: Path, tag_types: dict[str, str]) -> list[Transcript]:
    sentences = []
    as_written: list[list[str]] = [[]]
    words: list[str] = []
    places: dict[str, list[int]] = defaultdict(list)
    for line in path.read_text("utf-8").splitlines()[1:]:
        token, _, _, _, punctuation, _, _, tags = line.split("|")
        for start, end in [] if token.startswith("<") else word_offsets(token):
            for tag in re.findall(r"\d+", tags):
                places[tag].append(len(words))
            words += split_words(token[start:end])
            as_written[-1].append(token[start:end] + (punctuation if end == len(token) else ""))
        if words and (punctuation in (".", "?", "!") or (punctuation and len(words) > 40)):
            spans = [
                Span(_TYPES[tag_types[tag]], found[0], found[-1] + 1, int(tag))
                for tag, found in places.items()
                if tag_types[tag] in _TYPES
            ]
            sentences.append(Transcript(words, spans))
            as_written.append([])
            words, places = [], defaultdict(list)
    doubtful = [
        index
        for index, each in enumerate(sentences)
        if any(span.type in NAME_TYPES for span in each.spans)
        or any(_CAPITALISED.match(word) for word in as_written[index][1:])
    ]
    for index, names in zip(doubtful, find_names([as_written[i] for i in doubtful]), strict=True):
        sentences[index] = reconciled(sentences[index], names)
    return _consistent([_cleaned(each) for each in sentences])


def _cleaned(sentence: Transcript) -> Transcript:
    sentence = join_neighbours(sentence, ("money", "percent", "date", "number"))
    taken = {
        word
        for span in sentence.spans
        if span.type != "number"
        for word in range(span.start, span.end)
    }
    spans = []
    for span in sentence.spans:
        phrase = sentence.phrase(span)
        if span.type in NAME_TYPES:
            if not _NOT_NAMES.fullmatch(phrase):
                spans.append(span)
        elif span.type == "date":
            spans.append(span._replace(sure=bool(_CALENDAR.search(phrase))))
        elif span.type == "time":
            if re.search(r"\d", phrase):
                spans.append(span._replace(sure=False))
        elif span.type != "number":
            spans.append(span)
        elif taken.isdisjoint(range(span.start, span.end)) and phrase != "one":
            spans.append(span._replace(sure=not re.fullmatch(r"20\d\d?|19|half", phrase)))
    return replace(sentence, spans=spans)


def _consistent(sentences: list[Transcript]) -> list[Transcript]:
    """Gives a name the type that it mostly has in its call."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for span in sentence.spans:
            if span.type in NAME_TYPES:
                votes[sentence.phrase(span)][span.type] += 1

    def settled(sentence: Transcript, span: Span) -> Span:
        if span.type not in NAME_TYPES:
            return span
        return span._replace(type=votes[sentence.phrase(span)].most_common(1)[0][0])

    return [replace(each, spans=[settled(each, span) for span in each.spans]) for each in sentences]


def _recognised(path: Path) -> Transcript:
    lines = path.read_text("utf-8").splitlines()
    if path.suffix == ".nlp":
        tokens = [line.split("|")[0] for line in lines[1:] if not line.startswith("<")]
        return Transcript(split_words(" ".join(tokens)))
    rows = [row for row in map(str.split, lines) if not row[4].startswith("<")]
    timed = Transcript([row[4] for row in rows], confidences=[float(row[5]) for row in rows])
    return timed.rewritten([split_words(word) for word in timed.words])


def _paired(sentences: list[Transcript], call: Transcript) -> Iterator[Transcript | None]:
    """The recogniser's version of each sentence, or None where it is beyond recognition."""
    spoken = [in_words(sentence) for sentence in sentences]
    writes_digits = sum(word[0].isdigit() for word in call.words) > len(call.words) / 200
    references = sentences if writes_digits else spoken
    places = aligned_edges([word for each in references for word in each.words], call.words)
    cuts = [0]
    for reference in references:
        cuts.append(cuts[-1] + len(reference.words))
    for (start, end), sentence in zip(pairwise(cuts), sentences, strict=True):
        part = slice(places[start], places[end])
        heard = Transcript(call.words[part], (), call.confidences and call.confidences[part])
        said = nearer_form(sentence, heard)
        usable = character_error_rate(said.words, heard.words) <= _MAX_ERROR_RATE
        yield pair_spans(said, heard) if usable else None
