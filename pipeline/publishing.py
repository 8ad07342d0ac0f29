"""An answer's entities, display and explanation, placed in its masked text."""

from collections.abc import Iterator, Sequence

from earmark.pipeline.confidence import published_value
from earmark.pipeline.hearing import Setting
from earmark.pipeline.presentation import MaskedText, display
from earmark.pipeline.resolving import Resolved
from earmark.pipeline.tags import Rejection, Tag, covered
from earmark.pipeline.values import written
from earmark.schemas import Entity, NonEntity, Word

# People are better served by the words that were heard than by a value that is likely wrong.
_LEAST_DISPLAYED = 0.4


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
        is_likely = each.guesses and each.guesses[0].probability >= _LEAST_DISPLAYED
        is_likely = is_likely and each.is_said_whole
        if is_likely and (form := written(each.tag.type, each.guesses[0], setting)):
            yield *masked.place(each.tag.start, each.tag.end), form


def explained(
    rejections: Sequence[Rejection], tags: Sequence[Tag], masked: MaskedText
) -> list[NonEntity]:
    hidden, found = covered(tag for tag in tags if tag.secret), []
    for each in rejections:
        if hidden.isdisjoint(covered([each])):
            start, end = masked.place(each.start, each.end)
            distance, threshold = round(each.distance, 4), round(each.threshold, 4)
            found.append(
                NonEntity(each.type, start, end, masked.text[start:end], distance, threshold)
            )
    return found
