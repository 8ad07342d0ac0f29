"""An entity's words in each hypothesis of the list, less whatever masking would hide there."""

from collections.abc import Sequence
from functools import cached_property

from earmark.pipeline.call_state import CallState
from earmark.pipeline.digits import runs
from earmark.pipeline.hearing import Hearing
from earmark.pipeline.masking import with_secrets
from earmark.pipeline.pooling import Alignment
from earmark.pipeline.tags import Tag, covered
from earmark.schemas import HypothesisEvent

_LEAST_POSTERIOR = 0.002


def _digits(words: Sequence[str]) -> int:
    return sum(run.possible_digits for run in runs(words))


class Rivals:
    """Masks the chosen hypothesis, as `tags`, and keeps the call as it was before for the rest."""

    def __init__(
        self,
        hearings: Sequence[Hearing],
        tags: Sequence[Tag],
        event: HypothesisEvent,
        call: CallState,
    ) -> None:
        self._chosen, *self._others = hearings
        self._event, self._unmasked = event, tags
        self._before = call.for_masking()
        self.tags = with_secrets(self._chosen.words, tags, event, call)
        self._secrets = [tag for tag in self.tags if tag.secret]
        self._hidden: dict[int, set[int]] = {}

    @cached_property
    def _aligned(self) -> list[tuple[Hearing, Alignment]]:
        return [
            (rival, Alignment(self._chosen.words, rival.words))
            for rival in self._others
            if rival.posterior >= _LEAST_POSTERIOR
        ]

    def hearings(self, tag: Tag) -> list[Hearing]:
        """The chosen hypothesis's first. The tag is one of `tags`, and no secret."""
        own = self._chosen.words[tag.start : tag.end]
        found = [Hearing(own, self._chosen.posterior)]
        for number, (rival, alignment) in enumerate(self._aligned):
            start, end = alignment.carried(tag.start, tag.end)
            said = rival.words[start:end]
            if said == own or self._may_show(number, tag, start, end):
                found.append(Hearing(said, rival.posterior))
        return [hearing for hearing in found if hearing.words]

    def _may_show(self, number: int, tag: Tag, start: int, end: int) -> bool:
        words, rival = self._chosen.words, self._aligned[number][0].words
        if not self._secrets:
            digits = _digits(rival[start:end])
            same_sentence = (rival[:start], rival[end:]) == (words[: tag.start], words[tag.end :])
            if not digits or (same_sentence and digits <= _digits(words[tag.start : tag.end])):
                return True
        if number not in self._hidden:
            self._hidden[number] = self._masked_in(*self._aligned[number])
        return self._hidden[number].isdisjoint(range(start, end))

    def _masked_in(self, rival: Hearing, alignment: Alignment) -> set[int]:
        """The words that would be masked, had this hypothesis been chosen and tagged alike."""
        carried = []
        for tag in sorted({*self._unmasked, *self._secrets}):
            start, end = alignment.carried(tag.start, tag.end)
            if start < end:
                carried.append(tag._replace(start=start, end=end))
        masked = with_secrets(rival.words, carried, self._event, self._before.for_masking())
        return covered(tag for tag in [*masked, *carried] if tag.secret)
