"""What one would otherwise run, in milliseconds an event. Call each with `measuring.apart`.

On a CPU they run in fp32 on one thread, and on a GPU in bf16 with large batches.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from inputs import Events
from measuring import milliseconds

SPACY_MODEL = "en_core_web_lg"
_NER, _GPT2 = "dslim/bert-base-NER", "distilbert/distilgpt2"
_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_END = "<|endoftext|>"


def texts(events: Events) -> list[str]:
    return [each.text for event in events for each in event.hypotheses]


def _chunks(lines: list[str], size: int) -> list[list[str]]:
    return [lines[start : start + size] for start in range(0, len(lines), size)]


def _loaded(kind: str, name: str, device: str) -> tuple[Any, Any]:
    import torch
    import transformers

    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    dtype = torch.float32 if device == "cpu" else torch.bfloat16
    model = getattr(transformers, kind).from_pretrained(name, dtype=dtype)
    return model.to(device), transformers.AutoTokenizer.from_pretrained(name)


def usual_stack(events: Events, device: str = "cpu", batch: int | None = None) -> float:
    """BERT's NER on each first hypothesis, and distilgpt2 on each list of several.

    With `batch`, both take so many texts at once, sorted by length.
    """
    from transformers import pipeline

    bert, words = _loaded("AutoModelForTokenClassification", _NER, device)
    ner = pipeline(
        "token-classification", bert, tokenizer=words, aggregation_strategy="first", device=device
    )
    gpt2, pieces = _loaded("AutoModelForCausalLM", _GPT2, device)
    pieces.pad_token = _END

    def work(events: Events) -> None:
        firsts = (event.hypotheses[0].text for event in events)
        ner(sorted(filter(None, firsts), key=len), batch_size=batch or 16)
        listed = [event for event in events if len(event.hypotheses) > 1]
        by_list = [texts([event]) for event in listed]
        for group in _chunks(sorted(texts(listed), key=len), batch) if batch else by_list:
            given = pieces([_END + text for text in group], padding=True, return_tensors="pt")
            chances = gpt2(**given.to(device), use_cache=False).logits[:, :-1].log_softmax(-1)
            chances.gather(2, given.input_ids[:, 1:, None]).cpu()

    return milliseconds(work, events, device)


def padded_encoder(events: Events, device: str, batch: int, *, by_length: bool) -> float:
    """The encoder that Earmark's was made from, on every hypothesis."""
    model, tokenizer = _loaded("AutoModel", _ENCODER, device)

    def work(events: Events) -> None:
        for group in _chunks(sorted(texts(events), key=len) if by_length else texts(events), batch):
            given = tokenizer(group, padding=True, truncation=True, return_tensors="pt")
            model(**given.to(device)).last_hidden_state[:, 0].cpu()

    return milliseconds(work, events, device)


def has_spacy() -> bool:
    return bool(find_spec("spacy") and find_spec(SPACY_MODEL))


def spacy_ner(events: Events) -> float:
    """On each first hypothesis, with the model's other components off."""
    nlp = import_module("spacy").load(SPACY_MODEL, enable=["ner"])
    return milliseconds(lambda part: list(nlp.pipe(e.hypotheses[0].text for e in part)), events)
