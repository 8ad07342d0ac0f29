"""Decides which words are secrets. Rules stand behind the tagger, which can miss one."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from earmark.pipeline.call_state import CallState
from earmark.pipeline.digits import MONTHS, Run, digit_count, runs
from earmark.pipeline.entity_types import DESCRIPTIONS, DIGITS, SECRET_TYPES
from earmark.pipeline.explanations import explained_words, plainly_harmless, without_false_secrets
from earmark.pipeline.recent_secrets import Watch
from earmark.pipeline.subjects import HARMLESS
from earmark.pipeline.tags import RULE_CONFIDENCE, Tag, covered
from earmark.pipeline.turn_digits import (
    CODES,
    GROUP_DIGITS,
    NATIONAL_PHONE_DIGITS,
    UNEXPLAINED_DIGITS,
    TurnDigits,
    whole_answer,
)
from earmark.schemas import HypothesisEvent

_CARD_DIGITS, _USUAL_CARD_DIGITS = 13, 16
# Turns after which an unmentioned subject lapses. A harmless one covers an answer and a read-back.
_SECRET_TURNS, _HARMLESS_TURNS = 4, 2
_QUESTION_WORDS = 5  # after its cue
_LONGEST_ASIDE = 8
_WORDED_TYPES = frozenset({"person", "organization", "location", "address", "email"})

# "that one", "the last four", "six digits"
_NO_DIGIT = re.compile(r"\bone\b|^(?:last|first|next) | digits?$")
_YEAR = re.compile(r"(?:19|20)\d\d(?:'?s)?|(?:nineteen|twenty|two thousand(?: and)?) \w+(?: \w+)?")
_OLD_YEAR = re.compile(r"1[678]\d\d|(?:six|seven|eigh)teen \w+(?: \w+)?")
_BEFORE_OLD_YEAR = frozenset({"in", "of", "since", "year"})
_BEFORE_YEAR = MONTHS | set(
    "in of since for by until through from to fiscal year quarter half early late mid and".split()
)


def with_secrets(
    words: Sequence[str], tags: Sequence[Tag], event: HypothesisEvent, call: CallState
) -> list[Tag]:
    """The tags in order, with every secret among them. A final turn updates the call's memory."""
    turn = TurnDigits(words, event, call)
    harmless = plainly_harmless(turn)
    tags = without_false_secrets(turn, tags, harmless)
    found, loose = _secrets(turn, tags, covered(harmless))
    watch = Watch(turn)
    found += list(watch.secrets(tags, _plain_numbers(turn, found, harmless)))
    loose_digits = sum(run.possible_digits if turn.is_bare else run.digits for run in loose)
    loose_digits += call.loose_digits.get(event.speaker, 0) if loose else 0
    if loose_digits >= UNEXPLAINED_DIGITS:
        found += (Tag(run.start, run.end, DIGITS, RULE_CONFIDENCE) for run in loose)
    secrets = _merged(found)
    if event.final:
        _remember(turn, secrets, loose_digits)
        watch.note(secrets)
    hidden = covered(secrets)
    others = (tag for tag in tags if not tag.secret)
    return sorted([*secrets, *(tag for tag in others if hidden.isdisjoint(covered([tag])))])


def _merged(secrets: Sequence[Tag]) -> list[Tag]:
    """One mask for secrets that overlap, named by the surest."""
    merged: list[Tag] = []
    for tag in sorted(secrets):
        if merged and tag.start < merged[-1].end:
            last = merged.pop()
            surest = max(last, tag, key=lambda each: each.confidence)
            tag = surest._replace(start=last.start, end=max(last.end, tag.end))
        # An exact confidence would be a checksum, against which to try every PIN.
        merged.append(tag._replace(secret=True, confidence=round(tag.confidence, 1)))
    return merged


def _secrets(
    turn: TurnDigits, tags: Sequence[Tag], harmless: set[int]
) -> tuple[list[Tag], list[Run]]:
    """The tagger's secrets and the rules', which may overlap, and the digits that are left over."""
    only_cues = turn.subjects.cue_words - turn.in_runs
    tagged = [_as_asked(turn, t) for t in tags if t.secret and not covered([t]) <= only_cues]
    found = [*tagged, *_worded_secrets(turn, tags, harmless)]
    if not turn.runs:
        return found, []
    found += (
        Tag(r.start, r.end, "card_number", 1.0) for r in turn.runs if r.digits >= _CARD_DIGITS
    )
    found += [*_interrupted_card(turn), *_rest_of_a_card(turn, tags)]
    types = {index: tag.type for tag in tagged for index in range(tag.start, tag.end)}
    loose = []
    for run in runs(turn.words, explained_words(turn, tags) | harmless | turn.subjects.counts):
        # The rest of a secret that the tagger found in part joins its mask.
        touched = next((types[i] for i in range(run.start, run.end) if i in types), None)
        kind = touched or (None if turn.is_small_talk else turn.secret_at(run.start))
        if not touched and not _counts(turn, run):
            continue
        if kind:
            follows_month = turn.word_before(run) in MONTHS
            if kind == "card_number" and follows_month and run.digits <= GROUP_DIGITS:
                kind = "card_expiry"
            with_month = kind == "card_expiry" and follows_month
            found.append(Tag(run.start - with_month, run.end, kind, RULE_CONFIDENCE))
        elif not _is_year(turn, run):
            loose.append(run)
    return found, loose


def _plain_numbers(
    turn: TurnDigits, secrets: Sequence[Tag], harmless: Sequence[Tag]
) -> Iterator[Run]:
    """Those that are still readable, and that no unit, label or calendar explains."""
    settled = covered([*secrets, *(tag for tag in harmless if tag.type == "date")])
    for run in runs(turn.words, settled | explained_words(turn, []) | turn.subjects.counts):
        if run.digits and (turn.word_before(run) in MONTHS or not _is_year(turn, run)):
            yield run


def _as_asked(turn: TurnDigits, tag: Tag) -> Tag:
    """A bare group that looks like a short code is part of the longer secret that is due."""
    call = turn.call
    is_bare = turn.is_bare and not turn.subjects.cue_words
    if call.asked and is_bare and _may_be_a_group(turn, tag.type):
        return tag._replace(type=call.asked)
    return tag


def _may_be_a_group(turn: TurnDigits, kind: str) -> bool:
    """Whether a secret of that kind is shorter than the subject's, which is still incomplete."""
    whole = whole_answer(turn.call.subject)
    is_date = kind == "card_expiry" and not (turn.is_bare and MONTHS.isdisjoint(turn.words))
    is_shorter = kind in SECRET_TYPES and whole_answer(kind) < whole
    return is_shorter and not is_date and turn.call.given_digits < whole


def _interrupted_card(turn: TurnDigits) -> Iterator[Tag]:
    """Two runs of whole groups that make sixteen digits, with an aside between them."""
    long = (run for run in turn.runs if run.digits >= GROUP_DIGITS)
    for first, second in pairwise(long):
        # The aside may open with an "oh" that is no zero.
        is_whole = first.digits + second.digits - _USUAL_CARD_DIGITS in (0, 1)
        is_whole = is_whole and second.digits % GROUP_DIGITS == 0
        gap = range(first.end, second.start)
        if is_whole and len(gap) <= _LONGEST_ASIDE and turn.subjects.cue_words.isdisjoint(gap):
            for run in (first, second):
                yield Tag(run.start, run.end, "card_number", RULE_CONFIDENCE)


def _rest_of_a_card(turn: TurnDigits, tags: Sequence[Tag]) -> Iterator[Tag]:
    """Bare digits that take a code of the speaker's last turn to the length of a card."""
    earlier = turn.call.unfinished.get(turn.event.speaker)
    if not (earlier and earlier.guess and earlier.type in CODES and turn.is_bare):
        return
    begun, run = earlier.guess.value, turn.runs[0]
    is_open = begun.isdecimal() and len(begun) % GROUP_DIGITS == 0
    is_new = not any(tag.vouched for tag in tags) and not turn.speaks_of_digits
    if is_open and is_new and len(begun) + run.digits >= _CARD_DIGITS:
        yield Tag(run.start, run.end, "card_number", RULE_CONFIDENCE)


def _remember(turn: TurnDigits, secrets: Sequence[Tag], loose_digits: int) -> None:
    call, subjects, before = turn.call, turn.subjects, turn.call.subject
    call.subject = subjects.at(len(turn.words))
    # A stray number in a sentence must not keep a payment going for the rest of the call.
    going_on = any(turn.is_bare or tag.confidence > RULE_CONFIDENCE for tag in secrets)
    if going_on and secrets[-1].type != DIGITS and not subjects.cue_words:
        if not _may_be_a_group(turn, secrets[-1].type):
            call.subject = secrets[-1].type
    elif loose_digits > NATIONAL_PHONE_DIGITS and not subjects.cue_words:
        # Only a card has so many, and its expiry will be next.
        call.subject, going_on = "card_number", True
    renewed = subjects.cue_words or (going_on and call.subject != HARMLESS)
    call.quiet_turns = 0 if renewed else call.quiet_turns + bool(turn.words)
    if call.quiet_turns >= (_HARMLESS_TURNS if call.subject == HARMLESS else _SECRET_TURNS):
        call.subject = None
    if turn.words:
        call.loose_digits[turn.event.speaker] = min(loose_digits, _CARD_DIGITS)
        _remember_answer(turn, before)


def _remember_answer(turn: TurnDigits, earlier_subject: str | None) -> None:
    call, subjects = turn.call, turn.subjects
    said = sum(run.digits for run in turn.runs if run.start >= subjects.last_start)
    is_new = call.subject == HARMLESS and bool(subjects.cue_words)
    if is_new or subjects.ends_on_a_secret or call.subject != earlier_subject:
        call.asked, call.given_digits = call.subject if subjects.ends_on_a_secret else None, 0
    if call.subject == HARMLESS:
        is_question = turn.event.speaker == "agent" and not said
        named = subjects.named_before(len(turn.words), _QUESTION_WORDS)
        call.asked = named if is_question else None
    if call.subject and turn.event.speaker == "caller":
        call.given_digits = min(call.given_digits + said, whole_answer(call.subject))


def _worded_secrets(turn: TurnDigits, tags: Sequence[Tag], harmless: set[int]) -> Iterator[Tag]:
    """Numbers with no digit in them: an expiry's month, and dates in a sensitive turn."""
    for index, word in enumerate(turn.words):
        if word in MONTHS and index not in harmless and (word != "may" or not turn.other_words):
            subject = turn.secret_at(index)
            if subject and (subject == "card_expiry" or turn.event.sensitive):
                yield Tag(index, index + 1, subject, RULE_CONFIDENCE)
    if turn.event.sensitive:
        for tag in tags:
            if tag.type in DESCRIPTIONS and tag.type not in _WORDED_TYPES and not tag.secret:
                yield tag._replace(type=DIGITS, confidence=RULE_CONFIDENCE)


def _counts(turn: TurnDigits, run: Run) -> bool:
    """False for what is more likely a plain word, such as "to" or "for"."""
    if not run.digits:
        alert = turn.is_bare or turn.event.sensitive
        return run.possible_digits >= (2 if alert else 3) and bool(
            alert or turn.secret_at(run.start)
        )
    if run.digits > 1 or run.possible_digits > 2 or turn.is_bare or turn.event.sensitive:
        return True
    return not _NO_DIGIT.search(" ".join(turn.words[max(run.start - 1, 0) : run.end + 1]))


def _is_year(turn: TurnDigits, run: Run) -> bool:
    plain = [index for index in range(run.start, run.end) if digit_count(turn.words[index])]
    if not plain:
        return False
    year = run._replace(start=plain[0], end=plain[-1] + 1)
    before, phrase = turn.word_before(year), turn.phrase(year)
    is_recent = before in _BEFORE_YEAR and _YEAR.fullmatch(phrase)
    is_old = before in _BEFORE_OLD_YEAR and not turn.is_bare and _OLD_YEAR.fullmatch(phrase)
    return run.digits <= 4 and bool(is_recent or is_old)
