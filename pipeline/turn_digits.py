"""A turn's digits in their setting: the words around them, and what the call is waiting for."""

from collections.abc import Sequence
from functools import cached_property

from earmark.pipeline.call_state import CallState
from earmark.pipeline.digits import FILLERS, MONTHS, Run, runs
from earmark.pipeline.entity_types import DIGITS
from earmark.pipeline.subjects import Subjects
from earmark.pipeline.tags import Tag, covered
from earmark.schemas import HypothesisEvent

UNEXPLAINED_DIGITS = 3
GROUP_DIGITS = 4
ZIP_DIGITS = 5
SSN_DIGITS = 9
NATIONAL_PHONE_DIGITS = 11
CODES = frozenset({"number", "phone_number", "reference_number"})
# A card may have lost a few digits on the way.
_WHOLE_ANSWERS = {"card_number": NATIONAL_PHONE_DIGITS + 1, "pin": 4, "ssn": SSN_DIGITS}
# Model-written. A sentence with one of these may be putting a number right, a digit at a time.
_RETRACTING = frozenset("no sorry meant actually misread correction wrong instead".split())
_OF_DIGITS = _RETRACTING | set(
    """not mean said say digit digits number numbers first last middle start starts begins end ends
    ending""".split()
)


def whole_answer(subject: str | None) -> int:
    """The digits after which the subject's question counts as answered."""
    return _WHOLE_ANSWERS.get(subject or "", UNEXPLAINED_DIGITS)


class TurnDigits:
    """`is_due` says that a secret has been asked for, or begun, and is not yet complete."""

    def __init__(self, words: Sequence[str], event: HypothesisEvent, call: CallState) -> None:
        self.words, self.event, self.call = words, event, call
        is_begun = call.is_about_a_secret and bool(call.asked or call.given_digits)
        is_owed = is_begun and call.given_digits < whole_answer(call.subject)
        self.subjects = Subjects(words, call.subject, is_owed and event.speaker == "caller")
        self.is_due = is_owed or self.subjects.names_a_secret or event.sensitive
        self.runs = list(runs(words, self.subjects.counts))
        self.in_runs = covered(self.runs)
        self.is_bare = bool(self.runs) and self.other_words <= 2

    @cached_property
    def other_words(self) -> int:
        return sum(
            index not in self.in_runs and word not in FILLERS and word not in MONTHS
            for index, word in enumerate(self.words)
        )

    def secret_at(self, index: int) -> str | None:
        """The kind of secret that a number at this word is taken for, if any."""
        return self.subjects.secret_at(index) or (DIGITS if self.event.sensitive else None)

    def phrase(self, span: Tag | Run) -> str:
        return " ".join(self.words[span.start : span.end])

    def word_before(self, run: Run) -> str:
        return self.words[run.start - 1] if run.start else ""

    @property
    def speaks_of_digits(self) -> bool:
        return not _OF_DIGITS.isdisjoint(self.words)

    @property
    def takes_back(self) -> bool:
        return not _RETRACTING.isdisjoint(self.words)

    def follows_a_zip(self, run: Run) -> bool:
        named = self.subjects.named_before(run.start, len(self.words)) or self.call.asked
        return named == "postcode"

    @cached_property
    def is_small_talk(self) -> bool:
        """No more than a small number inside a sentence, with no secret due: "add two lines"."""
        if self.is_due or self.other_words <= 3 or self.speaks_of_digits:
            return False
        plain = [run for run in self.runs if run.digits]
        are_lone = all(run.start + 1 == run.end < len(self.words) for run in plain)
        return are_lone and sum(run.digits for run in plain) < UNEXPLAINED_DIGITS
