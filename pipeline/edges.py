"""Mends the tagger's spans by what their words read as: a unit left out, a number in two pieces."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rapidfuzz.fuzz import ratio

from earmark.pipeline.cues import is_nod
from earmark.pipeline.digits import FILLERS, runs
from earmark.pipeline.entity_types import DESCRIPTIONS
from earmark.pipeline.hearing import Hearing, Setting
from earmark.pipeline.repair.name_words import TITLES
from earmark.pipeline.repair.tables import ordinary_words
from earmark.pipeline.tags import Tag, covered
from earmark.pipeline.values import read_value
from earmark.pipeline.values.corrections import CORRECTING_WORDS, is_correcting
from earmark.pipeline.values.evident import evident_spans
from earmark.pipeline.values.reading import READERS

_CODES = frozenset({"phone_number", "reference_number"})
NAMES = frozenset({"person", "organization", "location"})
# With a vowel, they may be a short word that no list has: "id", "acc".
_INITIALS = re.compile(r"(?!h?m+$)[b-df-hj-np-tv-xz]{2,3}")
_EVIDENT_CONFIDENCE = 0.8
_READS_WELL = 0.8
_LONGEST_CODE = 12
_LONGEST_GAP = 5


def mended(words: Sequence[str], tags: Sequence[Tag], setting: Setting) -> list[Tag]:
    """Secrets and users' own types stay as they are."""
    fixed = [tag for tag in tags if tag.secret or tag.type not in DESCRIPTIONS]
    spans = _Spans(words, [tag for tag in tags if not tag.secret and tag.type in DESCRIPTIONS],
                   covered(tag for tag in tags if tag.secret), setting)  # fmt: skip
    spans.add_evident()
    spans.complete_codes()
    spans.add_opening_letters()
    spans.apply_corrections()
    return sorted([*fixed, *spans.tags])


class _Spans:
    def __init__(
        self, words: Sequence[str], tags: list[Tag], secret: set[int], setting: Setting
    ) -> None:
        self._words, self._secret, self._setting = words, secret, setting
        self._owners = {index: tag for tag in tags for index in range(tag.start, tag.end)}

    @property
    def tags(self) -> list[Tag]:
        return sorted(set(self._owners.values()))

    def _said(self, tag: Tag) -> Sequence[str]:
        return self._words[tag.start : tag.end]

    def _legibility(self, tag: Tag) -> float:
        hearing = Hearing(self._said(tag), 1.0)
        return sum(guess.probability for guess in read_value(tag.type, [hearing], self._setting))

    def _touching(self, start: int, end: int) -> list[Tag]:
        return sorted({self._owners[i] for i in range(start, end) if i in self._owners})

    def _drop(self, tag: Tag) -> None:
        for index in range(tag.start, tag.end):
            del self._owners[index]

    def _put(self, tag: Tag) -> None:
        if self._secret.isdisjoint(range(tag.start, tag.end)):
            for other in self._touching(tag.start, tag.end):
                self._drop(other)
            self._owners |= dict.fromkeys(range(tag.start, tag.end), tag)

    def add_evident(self) -> None:
        spans = list(evident_spans(self._words, self._setting.locale))
        for (start, _, _), (following, _, _) in pairwise(spans):
            fused = self._owners.get(start)
            if fused and fused.end > following and CORRECTING_WORDS.isdisjoint(self._said(fused)):
                self._drop(fused)
        for start, end, kind in spans:
            new, touching = Tag(start, end, kind, _EVIDENT_CONFIDENCE), self._touching(start, end)
            if touching and self._stands(touching[0], new):
                continue
            kinds = (kind, "date_of_birth") if kind == "date" else (kind,)
            if alike := next((tag for tag in touching if tag.type in kinds), None):
                new = alike._replace(start=start, end=end)
                both = alike._replace(start=min(start, alike.start), end=max(end, alike.end))
                new = both if self._legibility(both) >= _READS_WELL else new
            # A relative date is a date even when there is no time to count it from.
            if kind == "date" or self._legibility(new) >= _READS_WELL:
                self._put(new)

    def _stands(self, tag: Tag, evident: Tag) -> bool:
        """Whether the tag takes in the evident span, and makes sense as it is."""
        if tag.start > evident.start or tag.end < evident.end or tag.type == "number":
            return False
        if tag[:3] == evident[:3]:
            return True
        if tag.type in NAMES or tag.type not in READERS:
            return tag[:2] != evident[:2]
        is_relative = tag.type == "date" and not self._setting.now
        return is_relative or self._legibility(tag) > 0

    def complete_codes(self) -> None:
        """A code takes in the digits on either side, whatever a recogniser wrote them as."""
        if _CODES.isdisjoint(tag.type for tag in self._owners.values()):
            return
        for run in runs(self._words):
            touching = self._touching(run.start, run.end)
            code = next((tag for tag in touching if tag.type in _CODES), None)
            if code is None or run.possible_digits > _LONGEST_CODE:
                continue
            start, end = _without_words(self._words, run.start, run.end)
            whole = code._replace(start=min(start, code.start), end=max(end, code.end))
            others = [tag for tag in touching if tag != code]
            if whole == code or any(t.start < whole.start or t.end > whole.end for t in others):
                continue
            is_listed = not {"and", "then"}.isdisjoint(self._words[whole.start : whole.end])
            # Any digits make a reference, so only a number's length can show that it is whole.
            if code.type == "reference_number" and (is_listed or _is_counted(self._words, whole)):
                continue
            if self._legibility(whole) >= max(_READS_WELL, self._legibility(code) - 0.05):
                self._put(whole)

    def add_opening_letters(self) -> None:
        """The "xk" of "xk 4471" is no word, so it belongs to the reference."""
        for tag in {each for each in self._owners.values() if each.type == "reference_number"}:
            before, first = self._words[tag.start - 1], self._words[tag.start]
            if tag.start and first.isdecimal() and tag.start - 1 not in self._owners:
                is_word = before in ordinary_words() or before in TITLES or is_nod([before])
                if _INITIALS.fullmatch(before) and not is_word:
                    self._put(tag._replace(start=tag.start - 1))

    def apply_corrections(self) -> None:
        """ "The ninth, no wait, the tenth" is one entity."""
        tags = self.tags
        for index in range(1, len(tags)):
            first, second = tags[index - 1], tags[index]
            gap = self._words[first.end : second.start]
            are_alike = first.type == second.type or "number" in (first.type, second.type)
            if first.type == second.type in NAMES and self._is_false_start(first, second):
                self._drop(first)
                continue
            if not (are_alike and len(gap) <= _LONGEST_GAP and is_correcting(gap)):
                continue
            kind = first.type if second.type == "number" else second.type
            confidence = max(first.confidence, second.confidence)
            both = Tag(first.start, second.end, kind, confidence)
            if kind in READERS and kind not in NAMES and self._legibility(both):
                self._put(both)
                tags[index] = self._owners[second.start]
            elif first.type == second.type and kind in NAMES:
                self._drop(first)

    def _is_false_start(self, first: Tag, second: Tag) -> bool:
        """ "Kowal, um, Kowalski"."""
        begun, whole = self._words[first.end - 1], "".join(self._said(second))
        if not TITLES.issuperset(self._said(first)[:-1]):
            begun = "".join(self._said(first))
        is_next = FILLERS.issuperset(self._words[first.end : second.start])
        return is_next and len(begun) < len(whole) and ratio(begun, whole[: len(begun)]) >= 75


def _without_words(words: Sequence[str], start: int, end: int) -> tuple[int, int]:
    """The run less the "to" or "for" at its edges."""
    plain = FILLERS | {"to", "too", "for", "free", "won", "ate"}
    while start < end and words[start] in plain:
        start += 1
    while start < end and words[end - 1] in plain:
        end -= 1
    return start, end


def _is_counted(words: Sequence[str], tag: Tag) -> bool:
    """Whether the last number may count what follows, as in "order 5512, two lamps"."""
    return any(word.endswith("s") and len(word) > 3 for word in words[tag.end : tag.end + 1])
