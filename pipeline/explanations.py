"""What explains a turn's digits well enough for them to be published."""

import re
from collections.abc import Iterator, Sequence

from earmark.pipeline.digits import MONTHS, Run, runs
from earmark.pipeline.entity_types import SECRET_TYPES
from earmark.pipeline.expiry import is_plainly_a_day, plain_days
from earmark.pipeline.subjects import HARMLESS
from earmark.pipeline.tags import Tag, covered
from earmark.pipeline.turn_digits import (
    CODES,
    GROUP_DIGITS,
    NATIONAL_PHONE_DIGITS,
    SSN_DIGITS,
    UNEXPLAINED_DIGITS,
    ZIP_DIGITS,
    TurnDigits,
)

_SHORT_AMOUNT_DIGITS = 3
_LOCAL_PHONE_DIGITS = 7
_NEAR_WORDS = 3  # between a cue and its value
_RETYPED_CONFIDENCE = 0.8

_CODES_LIKE_AMOUNTS = ("card_security_code", "pin", "card_expiry")

# Model-written.
_PRESENTING = frozenset({"is", "it's", "that's", "says", "like"})
_SUMS = frozenset("total amount balance bill payment fee charge price cost".split())
_SIGN = re.compile("[$£€%]")
_UNIT = re.compile(
    r"\b(?:dollars?|pounds?|euros?|cents?|pence|quid|bucks|per ?[cs]ent|[mb]illion)\b"
)
_COUNTED = re.compile(r"(?:working |business )?(?:days?|weeks?|months?|years?|minutes?|hours?)\b")
_CLOCK = re.compile(r"(?:\b|\d)[ap]\.? ?m$|o'clock|\bpast\b|morning|afternoon|evening|night")
_WITH_CENTS = re.compile(r"\d{1,4}\.\d\d")
_RANGE = re.compile(r"\w+ to \w+")
_LABEL = re.compile(
    r"\b(?:(?:my|the|your|it's|for|about) order|flight|room|apartment|flat|suite|extension|gate"
    r"|(?P<amount>transfer|refund|deposit|withdraw|owe|charged|(?:balance|total) (?:is|was|of)))$"
)
_DAYS = re.compile(r"\d(?:st|nd|rd|th)\b|first|second|third|[a-z]th\b|days?\b|\bago\b")
# Nobody gives a quantity digit by digit, and a long one is written with commas or is round.
_NO_QUANTITY = re.compile(
    r"\b\d{5,}(?<!00)\b|^(?:(?:\d|zero|oh|one|two|three|four|five|six|seven|eight|nine)\b ?){3}"
)


def plainly_harmless(turn: TurnDigits) -> list[Tag]:
    """Days of the calendar, and answers to a harmless question, whatever the tagger says."""
    if turn.event.sensitive:
        return []
    found = list(_answers(turn)) if turn.runs and turn.event.final else []
    for start, end in () if MONTHS.isdisjoint(turn.words) else plain_days(turn.words):
        if turn.secret_at(start) != "card_expiry" or not (turn.is_due or turn.other_words <= 3):
            found.append(Tag(start, end, "date", _RETYPED_CONFIDENCE))
    return found


def _answers(turn: TurnDigits) -> Iterator[Tag]:
    """The digits that follow the name of a harmless type, or a question for one."""
    call, subjects = turn.call, turn.subjects
    groups: list[Run] = []
    for run in turn.runs:
        # One garbled word does not end a number, but a zip is whole at five digits.
        is_next = groups and run.start <= groups[-1].end + 1
        is_after_zip = is_next and groups[-1].digits >= ZIP_DIGITS and turn.follows_a_zip(run)
        if is_next and not is_after_zip and run.start - 1 not in subjects.cue_words:
            last = groups.pop()
            run = run._replace(start=last.start, digits=last.digits + run.digits)
        groups.append(run)
    is_reply = call.subject == HARMLESS and turn.event.speaker == "caller"
    for number, group in enumerate(each for each in groups if each.digits):
        kind = subjects.named_before(group.start, _NEAR_WORDS)
        if is_reply and not number and subjects.is_carried_to(group.start):
            kind = call.asked
        if kind and group.digits <= NATIONAL_PHONE_DIGITS and not _holds_a_code(turn, group):
            yield Tag(group.start, group.end, kind, _RETYPED_CONFIDENCE)


def without_false_secrets(
    turn: TurnDigits, tags: Sequence[Tag], harmless: Sequence[Tag]
) -> Sequence[Tag]:
    """The tags, less the built-in secrets that the words around them rule out."""
    if not any(tag.secret for tag in tags):
        return tags
    found = {tag for tag in tags if not _is_mistaken_count(turn, tag)}
    secret_at = {index: tag for tag in found if tag.secret for index in range(tag.start, tag.end)}
    retyped = []
    for span in harmless:
        own = covered([span])
        secrets = {secret_at[index] for index in own if index in secret_at}
        are_inside = all(
            t.type in SECRET_TYPES and covered([t]) & turn.in_runs <= own for t in secrets
        )
        if secrets and are_inside and not _has_a_secrets_length(turn, span):
            retyped.append(span)
    taken = covered(retyped)
    return [*retyped, *(tag for tag in tags if tag in found and taken.isdisjoint(covered([tag])))]


def _is_mistaken_count(turn: TurnDigits, tag: Tag) -> bool:
    is_doubted = tag.type in SECRET_TYPES and turn.is_small_talk
    return is_doubted and MONTHS.isdisjoint(turn.words[tag.start : tag.end])


def _has_a_secrets_length(turn: TurnDigits, span: Tag) -> bool:
    """Four digits may be a PIN or a card's first group, whatever was asked."""
    digits = sum(run.digits for run in runs(turn.words[span.start : span.end]))
    return span.type != "date" and (digits <= GROUP_DIGITS or digits == SSN_DIGITS)


def explained_words(turn: TurnDigits, tags: Sequence[Tag]) -> set[int]:
    """The words whose digits may be published."""
    if turn.event.sensitive:
        return set()
    explained = covered([t for t in tags if not t.secret and _explains(turn, t)])
    for index, word in enumerate(turn.words):
        # A recogniser may write a bare "four twenty one" as $421.
        if _SIGN.search(word) and not (turn.is_bare and turn.secret_at(index)):
            explained.add(index)
    for run in turn.runs:
        following = " ".join(turn.words[run.end : run.end + 2])
        is_duration = _COUNTED.match(following) and (
            run.possible_digits < UNEXPLAINED_DIGITS
            or (run.digits <= GROUP_DIGITS + 1 and _RANGE.fullmatch(turn.phrase(run)))
        )
        is_amount = run.digits <= _SHORT_AMOUNT_DIGITS and _UNIT.match(following)
        if is_duration or is_amount or _is_labelled(turn, run):
            explained |= covered([run])
        if _holds_a_code(turn, run):
            explained -= covered([run])
    return explained


def _holds_a_code(turn: TurnDigits, run: Run) -> bool:
    """A zip and three digits more, or a code that was heard as an amount."""
    if turn.event.speaker != "caller":
        return False
    if turn.follows_a_zip(run) and run.digits - ZIP_DIGITS == UNEXPLAINED_DIGITS:
        return True
    is_code = turn.call.asked in _CODES_LIKE_AMOUNTS and turn.is_due
    if not is_code or run.digits < UNEXPLAINED_DIGITS:
        return False
    if turn.is_bare:
        return not turn.subjects.cue_words
    is_owed = turn.call.recent_secret and turn.call.recent_secret.stage == "owed"
    is_presented = turn.word_before(run) in _PRESENTING and run.digits <= GROUP_DIGITS
    return (
        bool(is_owed)
        and is_presented
        and _SUMS.isdisjoint(turn.words[max(run.start - _NEAR_WORDS, 0) : run.start])
    )


def _is_labelled(turn: TurnDigits, run: Run) -> bool:
    """ "Room four twelve", "refund 250"."""
    if turn.is_due or not (turn.event.final and run.digits):
        return False
    label = _LABEL.search(" ".join(turn.words[max(run.start - 2, 0) : run.start]))
    if label and label["amount"]:
        phrase = turn.phrase(run)
        is_short = run.digits <= GROUP_DIGITS or bool(_WITH_CENTS.fullmatch(phrase))
        return is_short and not (turn.secret_at(run.start) or _NO_QUANTITY.search(phrase))
    return bool(label) and run.digits <= NATIONAL_PHONE_DIGITS


def _explains(turn: TurnDigits, tag: Tag) -> bool:
    phrase, subject = turn.phrase(tag), turn.subjects.at(tag.start)
    if tag.type in ("money", "percent", "number") and _UNIT.search(phrase):
        return True
    if tag.type == "time" and _CLOCK.search(phrase) and not turn.is_bare:
        return True
    if not turn.event.final and tag.end == len(turn.words):
        return False  # the run may yet grow into a card number
    if subject == HARMLESS and _is_unasked(turn, tag):
        subject = None
    if subject == HARMLESS or (tag.vouched and not subject):
        return True
    digits = sum(run.possible_digits for run in runs(turn.words[tag.start : tag.end]))
    if subject:
        # A date on its own in a payment is an expiry, however badly its question was heard.
        is_day = _DAYS.search(phrase) and digits < UNEXPLAINED_DIGITS
        is_day = is_day or not MONTHS.isdisjoint(phrase.split())
        # So is "march 27" in any sentence, from the caller or straight after the card.
        is_due = subject == "card_number" or turn.event.speaker == "caller"
        is_told = turn.other_words > 2 and (not is_due or _DAYS.search(phrase) or not digits)
        is_told = is_told and not (turn.is_due and turn.call.given_digits and digits)
        is_clear = bool(is_told) or is_plainly_a_day(phrase.split())
        is_date = tag.type in ("date", "date_of_birth") and bool(is_day)
        return is_date and is_clear and subject != "card_expiry"
    if digits > NATIONAL_PHONE_DIGITS:
        return False  # a card number that lost a few digits on the way
    if tag.type == "number" and _NO_QUANTITY.search(phrase):
        return False
    if tag.type == "phone_number" and digits < _LOCAL_PHONE_DIGITS:
        return False
    is_code = tag.type == "reference_number" and digits >= GROUP_DIGITS and turn.is_bare
    if is_code or tag.type == "phone_number" or covered([tag]) <= turn.in_runs:
        # Digits look alike, so it takes a sentence around them for the tagger to be believed.
        small = tag.type == "number" and digits < UNEXPLAINED_DIGITS
        # Just after digits that were masked, these may be their read-back, or the rest of them.
        is_wary = max(turn.call.loose_digits.values(), default=0) >= UNEXPLAINED_DIGITS
        is_believed = turn.other_words > 3 and not (is_wary and tag.type in CODES)
        return is_believed or (small and not turn.is_bare)
    return True


def _is_unasked(turn: TurnDigits, tag: Tag) -> bool:
    """A few bare digits after the harmless value has been given: their question was lost."""
    call, speaker = turn.call, turn.event.speaker
    if not (call.given_digits and turn.is_bare and turn.subjects.is_carried_to(tag.start)):
        return False
    earlier = call.unfinished.get(speaker)
    goes_on = earlier and earlier.type == tag.type
    is_short = sum(run.digits for run in turn.runs) <= GROUP_DIGITS
    return speaker == "caller" and is_short and not goes_on
