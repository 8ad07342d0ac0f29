"""Rules behind the tagger for users' secret types, which it knows from a few examples at most."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from earmark.pipeline.definitions import Definition
from earmark.pipeline.model_folder import SecretLead
from earmark.pipeline.tags import Tag, covered
from earmark.pipeline.type_vectors import described
from earmark.schemas.words import split_words

_SHORTEST_KEYWORD = 4
_LONGEST_LEAD = 3
_VERBS = ("is", "was")
_CONFIDENCE = 0.5


def secret_leads(types: Mapping[str, Definition]) -> Iterator[SecretLead]:
    """A lead runs from a word of the type's name or description up to an example's secret."""
    for name, each in types.items():
        length = max((end - start for e in each.examples for start, end in e.spans), default=1)
        for words in dict.fromkeys(_leads(name, each) if each.secret else ()):
            yield SecretLead(words, name, length)


class AnnouncedSecrets:
    def __init__(self, leads: Iterable[SecretLead]) -> None:
        self._leads = {lead.words: lead for lead in leads}

    def added_to(self, tags: list[Tag], words: Sequence[str]) -> list[Tag]:
        if not self._leads:
            return tags
        hidden, found = covered([tag for tag in tags if tag.secret]), list(tags)
        for start in range(1, len(words)):
            leads = (tuple(words[max(start - n, 0) : start]) for n in range(1, _LONGEST_LEAD + 1))
            known = next((self._leads[lead] for lead in leads if lead in self._leads), None)
            if known and start not in hidden:
                end = min(start + known.length, len(words))
                found.append(Tag(start, end, known.type, _CONFIDENCE, secret=True))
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
