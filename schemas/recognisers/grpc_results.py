"""What Google's and Riva's responses share: finals, then the pieces of one interim."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from earmark.schemas.hypotheses import Hypothesis
from earmark.schemas.recognisers.speech import Message, Speech, has

_GOOGLE_NAMES = "resultendtime resultendoffset languagecode".split()


def _objects(holder: Any, name: str) -> Iterator[Message]:
    listed = holder.get(name)
    return (each for each in listed if isinstance(each, dict)) if type(listed) is list else iter(())


def _alternatives(message: Message) -> Iterator[Message]:
    return (each for r in _objects(message, "results") for each in _objects(r, "alternatives"))


def vendor_of(message: Message) -> str | None:
    """Whose results these are, where the two formats differ."""
    results = list(_objects(message, "results"))
    if has(message.get("id"), "value") or any(has(each, "audioprocessed") for each in results):
        return "riva"
    if has(message, "requestid", "metadata") or any(has(each, *_GOOGLE_NAMES) for each in results):
        return "google"
    for alternative in _alternatives(message):
        for word in _objects(alternative, "words"):
            if has(word, "endtime", "endoffset"):
                return "riva" if isinstance(word.get("endtime"), int | float) else "google"
    return None


def has_results(message: Message) -> bool:
    """Protobuf's JSON leaves out what is empty, so `{}` is a response with no results."""
    results = message.get("results")
    known = ("alternatives", "isfinal", "audioprocessed", "pipelinestates", *_GOOGLE_NAMES)
    return not message or (
        isinstance(results, list)
        and all(not each or has(each, *known) for each in results)
        and all(
            "transcript" in each or each.keys() <= {"confidence", "words", "languagecode"}
            for each in _alternatives(message)
        )
    )


def is_batch(message: Message) -> bool:
    """A batch result has no `isFinal`, but nor has an interim when JSON leaves out false."""
    if any(has(each, "isfinal", "stability") for each in _objects(message, "results")):
        return False
    billed = has(message, "totalbilledtime") or has(message.get("metadata"), "totalbilledduration")
    return billed or any(has(each, "confidence", "words") for each in _alternatives(message))


def with_interims_joined(results: Sequence[Speech]) -> list[Speech]:
    """A channel's interim results are consecutive pieces of audio, not rivals."""
    pieces: dict[int | None, list[Speech]] = {}
    for each in results:
        if not each.final and not each.silent:
            pieces.setdefault(each.channel, []).append(each)
    return [each for each in results if each.final] + [_joined(each) for each in pieces.values()]


def _joined(pieces: list[Speech]) -> Speech:
    if len(pieces) == 1:
        return pieces[0]
    best = [each.hypotheses[0] for each in pieces]
    words = [word for each in best for word in each.words or ()]
    whole = Hypothesis(" ".join(each.text for each in best), words=words or None)
    return replace(pieces[0], hypotheses=[whole], end=pieces[-1].end)
