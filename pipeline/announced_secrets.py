"""Rules behind the tagger for users' secret types, which it knows from a few examples at most."""

from collections.abc import Iterator, Mapping, Sequence

from earmark.pipeline.definitions import Definition
from earmark.pipeline.tags import Tag, covered
from earmark.pipeline.type_vectors import described
from earmark.schemas.words import split_words

_SHORTEST_KEYWORD = 4
_LONGEST_LEAD = 3
_VERBS = ("is", "was")
_CONFIDENCE = 0.5


class AnnouncedSecrets:
    """A lead runs from a word of the type's name or description up to an example's secret."""

    def __init__(self, types: Mapping[str, Definition]) -> None:
        self._leads: dict[tuple[str, ...], tuple[str, int]] = {}
        for name, each in types.items():
            if each.secret:
                lengths = (end - start for e in each.examples for start, end in e.spans)
                self._leads |= dict.fromkeys(_leads(name, each), (name, max(lengths, default=1)))

    def added_to(self, tags: list[Tag], words: Sequence[str]) -> list[Tag]:
        if not self._leads:
            return tags
        hidden, found = covered([tag for tag in tags if tag.secret]), list(tags)
        for start in range(1, len(words)):
            leads = (tuple(words[max(start - n, 0) : start]) for n in range(1, _LONGEST_LEAD + 1))
            known = next((self._leads[lead] for lead in leads if lead in self._leads), None)
            if known and start not in hidden:
                name, length = known
                found.append(Tag(start, min(start + length, len(words)), name, _CONFIDENCE, True))
        return sorted(found)


def _leads(name: str, definition: Definition) -> Iterator[tuple[str, ...]]:
    about = split_words(described(name, definition.description))
    keywords = {word for word in about if len(word) >= _SHORTEST_KEYWORD}
    yield from ((*split_words(described(name, "")), verb)[-_LONGEST_LEAD:] for verb in _VERBS)
    for example in definition.examples:
        for start, _ in example.spans:
            before = example.words[max(start - _LONGEST_LEAD, 0) : start]
            if places := [place for place, word in enumerate(before) if word in keywords]:
                yield tuple(before[places[-1] :])
                yield from ((before[places[-1]], verb) for verb in _VERBS)
