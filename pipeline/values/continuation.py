"""Values that a speaker goes on with in their next turn."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from earmark.pipeline.digits import FILLERS
from earmark.pipeline.hearing import Guess, Hearing, Setting
from earmark.pipeline.values.amounts import plain
from earmark.pipeline.values.corrections import CORRECTING_WORDS
from earmark.pipeline.values.dates import Fields
from earmark.pipeline.values.fit import COMMON_WORDS
from earmark.pipeline.values.money import MINOR_UNITS, UNITS, names_currency
from earmark.pipeline.values.numerals import SCALES, Numeral, grouped, is_number_word, numeral
from earmark.pipeline.values.phones import length_fit
from earmark.pipeline.values.reading import READERS, read_value

_AMOUNTS = ("money", "percent", "number")
_DATES = ("date", "date_of_birth")
_LINKS = frozenset({"and", "then", "of", "the", "in", "oh", "to", "for", ".", "+", ":", "/"})
_CLOSERS = frozenset("please thanks thank ok okay yes yeah that's is i".split())
_MOST_WORDS = 40
# One digit more would make a card number, which must never be pieced together.
_LONGEST_CODE = 12
# "Two hundred" and then "six dollars" may as well be two amounts.
_WITHOUT_AND = 0.6
_HALF_HEARD_WELL = 0.95


def is_complete(type: str, value: str, setting: Setting) -> bool:
    """False where the speaker's next turn could plausibly go on with the value."""
    if type in _AMOUNTS:
        return "." in value
    if type in _DATES:
        return bool(Fields.parse(value).year)
    if type == "phone_number":
        return len(value) >= _LONGEST_CODE + value.startswith("+") or (
            length_fit(value, setting.locale) == 1
        )
    return type != "reference_number" or len(value) >= _LONGEST_CODE


def continued(
    type: str, earlier: str, unit: str | None, words: Sequence[str], setting: Setting
) -> Guess | None:
    """The whole value, if the words that open the next turn go on from the earlier one."""
    if is_complete(type, earlier, setting):
        return None
    opening = _opening(type, words)
    if not opening:
        return None
    if type in _AMOUNTS:
        return _amount(type, earlier, unit, opening, setting)
    if type in _DATES:
        return _date(type, Fields.parse(earlier), opening, setting)
    return _code(type, earlier, opening, setting)


def continued_over(
    type: str, earlier: Guess, hearings: Sequence[Hearing], setting: Setting
) -> list[Guess]:
    """The whole values that the hypotheses of the next turn give, likeliest first."""
    shares: dict[tuple[str, str | None], float] = defaultdict(float)
    total = sum(posterior for _, posterior in hearings)
    for words, posterior in hearings:
        if whole := continued(type, earlier.value, earlier.unit, words, setting):
            shares[whole.value, whole.unit] += whole.probability * posterior / total
    # Half a phone number or birth date was doubted for being a half, which it no longer is.
    trust = earlier.probability if type in _AMOUNTS else max(earlier.probability, _HALF_HEARD_WELL)
    guesses = [Guess(value, share * trust, unit) for (value, unit), share in shares.items()]
    return sorted(guesses, key=lambda guess: -guess.probability)


def types_that_continue(type: str, words: Sequence[str]) -> list[str]:
    """What a value may prove to be: "two hundred" is money once "and six dollars" follows."""
    if type == "number":
        units = {"money": UNITS, "percent": {"percent"}}
        return [*(t for t in units if not units[t].isdisjoint(_opening(t, words))), type]
    return [type]


def opening_length(type: str, words: Sequence[str]) -> int:
    """How many of the words `continued` reads."""
    opening = _opening(type, words)
    lengths = range(1, min(len(words), _MOST_WORDS) + 1)
    return next((n for n in lengths if _pieces(type, words[:n]) == opening), len(lengths))


def _pieces(type: str, words: Sequence[str]) -> list[str]:
    reader = READERS[type]
    assert reader.lexicon
    return reader.lexicon.pieces(reader.prepare([word for word in words if word not in FILLERS]))


def _opening(type: str, words: Sequence[str]) -> list[str]:
    """The leading words that can belong to the type, unless they count something else."""
    lexicon = READERS[type].lexicon
    assert lexicon
    pieces = _pieces(type, words[:_MOST_WORDS])
    opening: list[str] = []
    for piece in pieces:
        is_letters = type == "reference_number" and (len(piece) == 1 or piece.isupper())
        if not (piece in lexicon.words or piece in _LINKS or is_number_word(piece) or is_letters):
            break
        opening.append(piece)
    while opening and opening[-1] in COMMON_WORDS - {"oh"} and len(opening) < len(pieces):
        opening.pop()
    following = pieces[len(opening) : len(opening) + 1]
    if not CORRECTING_WORDS.isdisjoint(following):
        return []
    has_unit = not (UNITS | {"percent"}).isdisjoint(opening[-1:])
    return opening if has_unit or _CLOSERS.issuperset(following) or following == ["and"] else []


def _best(type: str, words: list[str], setting: Setting) -> Guess | None:
    return next(iter(read_value(type, [Hearing(words, 1.0)], setting)), None)


def _room(value: str) -> int:
    number = numeral(value)
    return number.room if number else 0


def _amount(
    type: str, earlier: str, unit: str | None, words: list[str], setting: Setting
) -> Guess | None:
    if not earlier.isdecimal():
        return None
    odds = 1.0
    if words[0] in SCALES or words[0] in ("point", "½"):
        whole = [earlier, *words]
    elif words[-1] in MINOR_UNITS and (UNITS - MINOR_UNITS).isdisjoint(words):
        whole = [earlier, "and", *words[words[0] == "and" :]]
    else:
        rest = words[words[0] == "and" :]
        sign = rest[:1] if rest and rest[0] in UNITS else []
        first, *others = grouped(rest[len(sign) :]) or [""]
        if not isinstance(first, Numeral) or not 0 < first.value < _room(earlier):
            return None
        after = [item if isinstance(item, str) else item.digits for item in others]
        whole = [*sign, plain(Decimal(earlier) + first.value), *after]
        odds = 1 if words[0] == "and" else _WITHOUT_AND
    guess = _best(type, whole, setting)
    if guess is None or guess.value == earlier:
        return None
    # A currency named now outranks the earlier one, which may have been the locale's default.
    return Guess(
        guess.value,
        guess.probability * odds,
        guess.unit if names_currency(words) else unit or guess.unit,
    )


def _date(type: str, earlier: Fields, words: list[str], setting: Setting) -> Guess | None:
    guess = _best(type, [*earlier.words(), *words], setting)
    whole = Fields.parse(guess.value) if guess else earlier
    adds_to_it = whole != earlier and earlier.over(whole) == whole
    return guess if guess and adds_to_it and guess.probability > 0.5 else None


def _code(type: str, earlier: str, words: list[str], setting: Setting) -> Guess | None:
    alone = _best(type, words, setting)
    if alone and alone.value == earlier:
        return None
    starts_again = alone and len(earlier) > 2 and alone.value.startswith(earlier)
    if alone and type == "phone_number" and length_fit(alone.value, setting.locale) == 1:
        return alone if starts_again else None
    guess = alone if starts_again else _best(type, [earlier.upper(), *words], setting)
    if guess is None or guess.value == earlier or not guess.value.startswith(earlier):
        return None
    if type == "phone_number" and length_fit(guess.value, setting.locale) <= 0.01:
        return None
    return guess if len(guess.value.lstrip("+")) <= _LONGEST_CODE else None
