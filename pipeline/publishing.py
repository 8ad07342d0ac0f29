"""An answer's entities, display and explanation, placed in its masked text."""

from collections.abc import Iterator, Sequence

from earmark.pipeline.confidence import published_value
from earmark.pipeline.hearing import Setting
from earmark.pipeline.presentation import MaskedText, display
from earmark.pipeline.resolving import Resolved
from earmark.pipeline.tags import Rejection, Tag, covered
from earmark.pipeline.values import written
from earmark.pipeline.values.fit import COMMON_WORDS
from earmark.schemas import Entity, NonEntity, Word

# People are better served by the words that were heard than by a value that is likely wrong.
_LEAST_DISPLAYED = 0.4
_PERIODS = frozenset("day days week weeks fortnight month months year years".split())
_OPENERS = " \t\n(\"'\u201c,"
_ASIDES = COMMON_WORDS - set("a oh the to too for you be are per and".split())


def entity(found: Resolved, masked: MaskedText, details: list[Word | None] | None) -> Entity:
    tag = found.tag
    start, end = masked.place(tag.start, tag.end)
    first, last = (details[tag.start], details[tag.end - 1]) if details else (None, None)
    return Entity(
        entity_id=found.entity_id,
        type=tag.type,
        start=start,
        end=end,
        text=masked.text[start:end],
        **published_value(tag.confidence, found.guesses),
        start_time=first.start if first else None,
        end_time=last.end if last else None,
        replaces=found.replaces,
    )


def displayed(
    found: Sequence[Resolved], words: Sequence[str], masked: MaskedText, setting: Setting
) -> str:
    return display(masked.text, _written_forms(found, words, masked, setting))


def _written_forms(
    found: Sequence[Resolved], words: Sequence[str], masked: MaskedText, setting: Setting
) -> Iterator[tuple[int, int, str]]:
    for each in found:
        if not (each.guesses and each.is_said_whole):
            continue
        (start, end, kind, *_), best = each.tag, each.guesses[0]
        # "Thanks, Anna" must not become "Thanks, Anna Smith".
        is_lengthened = kind == "person" and best.value.count(" ") >= end - start
        is_relative = kind == "date" and not _PERIODS.isdisjoint(words[start:end])
        form = None if is_lengthened or is_relative else written(kind, best, setting)
        if form and best.probability >= _LEAST_DISPLAYED:
            while end - start > 1 and _is_aside(words[start], form):
                start += 1
            while end - start > 1 and _is_aside(words[end - 1], form):
                end -= 1
            first, last = masked.place(start, end)
            first -= form.startswith("(") and masked.text[first - 1 : first] == "("
            # A mark that touches the words, as in "-5" or "mary-jane@", is written well already.
            if not masked.text[first - 1 : first].strip(_OPENERS):
                yield first, last, form


def _is_aside(word: str, form: str) -> bool:
    """Such as the "about" of "about ten dollars", which the written form does not say."""
    return word in _ASIDES and word not in form.lower()


def explained(
    rejections: Sequence[Rejection], tags: Sequence[Tag], masked: MaskedText
) -> list[NonEntity]:
    hidden, found = covered(tag for tag in tags if tag.secret), []
    # Exact distances would be a checksum of the secret.
    places = 1 if hidden else 4
    for each in rejections:
        if hidden.isdisjoint(covered([each])):
            start, end = masked.place(each.start, each.end)
            distance, threshold = round(each.distance, places), round(each.threshold, places)
            found.append(
                NonEntity(each.type, start, end, masked.text[start:end], distance, threshold)
            )
    return found
