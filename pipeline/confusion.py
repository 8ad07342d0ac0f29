"""A confusion network: an N-best list aligned into slots of competing words (Mangu et al.)."""

from collections import defaultdict
from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

Rivals = dict[int, dict[tuple[str, ...], float]]


class ConfusionNetwork:
    """Hypotheses are aligned to the first, so give the likeliest first.

    Odd slots hold that one's words, and even slots what others put between them.
    """

    def __init__(self, hypotheses: Sequence[Sequence[str]], posteriors: Sequence[float]) -> None:
        self._hypotheses, pivot = hypotheses, hypotheses[0]
        # For each hypothesis, the slots in which it differs from the pivot.
        self._changes = [self._changed_slots(pivot, words) for words in hypotheses]
        self._posteriors = posteriors
        self._rivals, self._pivot = self._tally(posteriors)

    def _tally(self, posteriors: Sequence[float]) -> tuple[Rivals, dict[int, float]]:
        """In each disputed slot, the posteriors of the rivals' words and of the pivot's."""
        rivals: Rivals = defaultdict(dict)
        for changes, posterior in zip(self._changes, posteriors, strict=True):
            for slot, words in changes.items():
                rivals[slot][words] = rivals[slot].get(words, 0.0) + posterior
        return rivals, {slot: 1 - sum(each.values()) for slot, each in rivals.items()}

    @staticmethod
    def _changed_slots(pivot: Sequence[str], words: Sequence[str]) -> dict[int, tuple[str, ...]]:
        changes: dict[int, tuple[str, ...]] = {}
        for edit, place, own, *_ in Levenshtein.editops(pivot, words).as_list():
            slot = 2 * place + (edit != "insert")
            changes[slot] = () if edit == "delete" else (*changes.get(slot, ()), words[own])
        return changes

    def least_expected_error(self, sharpness: float = 1) -> int:
        """The hypothesis whose words are likeliest, slot by slot, by the posteriors to a power."""
        rivals, pivot = self._rivals, self._pivot
        if sharpness != 1:
            total = sum(powers := [each**sharpness for each in self._posteriors])
            rivals, pivot = self._tally([each / total for each in powers])
        gains = [
            sum(rivals[slot][words] - pivot[slot] for slot, words in changes.items())
            for changes in self._changes
        ]
        return gains.index(max(gains))

    def word_posteriors(self, hypothesis: int) -> list[float]:
        changes, posteriors = self._changes[hypothesis], []
        for slot in range(2 * len(self._hypotheses[0]) + 1):
            if slot in changes:
                posteriors += [self._rivals[slot][changes[slot]]] * len(changes[slot])
            elif slot % 2:
                posteriors.append(self._pivot.get(slot, 1.0))
        return posteriors
