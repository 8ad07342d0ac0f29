"""Checks machine-made name tags against a larger tagger, which reads the text's capitals."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import torch
from transformers import AutoModelForTokenClassification, AutoTokenizer

from earmark.training.examples import Span, Transcript
from earmark.training.hardware import fastest_precision

NAME_TYPES = ("person", "organization", "location")
_TAGGER = "dslim/bert-base-NER"
_TYPES = dict(zip(("PER", "ORG", "LOC"), NAME_TYPES, strict=True))
_BATCH = 24
_FIRST_KEY = 1_000_000


@cache
def _tagger() -> tuple[Any, Any]:
    model = AutoModelForTokenClassification.from_pretrained(_TAGGER)
    return AutoTokenizer.from_pretrained(_TAGGER), model


@torch.inference_mode()
def find_names(sentences: Sequence[Sequence[str]]) -> list[list[Span]]:
    """The names in each sentence of words as written."""
    tokenizer, model = _tagger()
    found: list[list[Span]] = [[] for _ in sentences]
    order = sorted(range(len(sentences)), key=lambda index: len(sentences[index]))
    for first in range(0, len(order), _BATCH):
        batch = order[first : first + _BATCH]
        texts = [list(sentences[index]) for index in batch]
        inputs = tokenizer(texts, is_split_into_words=True, padding=True, return_tensors="pt")
        with fastest_precision(model.device):
            rows = model(**inputs).logits.argmax(-1).tolist()
        for row, (index, labels) in enumerate(zip(batch, rows, strict=True)):
            # A word has the label of its first piece.
            of_words = dict(zip(inputs.word_ids(row)[::-1], labels[::-1], strict=True))
            spans = found[index]
            for word in range(len(sentences[index])):
                label = model.config.id2label[of_words.get(word, 0)]
                if kind := _TYPES.get(label[2:]):
                    if (
                        label[0] == "I"
                        and spans
                        and (spans[-1].type, spans[-1].end) == (kind, word)
                    ):
                        spans[-1] = spans[-1]._replace(end=word + 1)
                    else:
                        spans.append(Span(kind, word, word + 1, _FIRST_KEY + word))
    return found


def reconciled(sentence: Transcript, second: Sequence[Span]) -> Transcript:
    """The second opinion settles types and edges. What only one of the two found is unsure."""

    def overlaps(span: Span, others: Sequence[Span]) -> bool:
        return any(span.start < other.end and other.start < span.end for other in others)

    names = [span for span in sentence.spans if span.type in NAME_TYPES]
    spans = [span for span in sentence.spans if span.type not in NAME_TYPES]
    spans += [span._replace(sure=False) for span in names if not overlaps(span, second)]
    for span in second:
        # It takes a firm that is named after its founders for a person.
        firms = [each for each in names if each.type == "organization" and each[1:3] == span[1:3]]
        agreed = span.type == "person" or overlaps(span, names)
        spans.append(firms[0] if firms else span._replace(sure=agreed))
    return replace(sentence, spans=spans)
