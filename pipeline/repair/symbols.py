"""Letters and digits as people spell them out, at one character each.

A capital is a letter made certain by a spelling word. A word that may stand for several symbols,
or for none, has a private-use character, so that the channel can learn what it stands for.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import count, dropwhile, product
from string import ascii_letters, ascii_lowercase, digits

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from earmark.pipeline.digits import FILLERS
from earmark.pipeline.repair.sounds import broad, plain, sound

# All these lists are model-written.
SPELLING_WORDS = {
    word: word[0].upper()
    for word in """alpha alfa bravo charlie delta echo foxtrot golf hotel india indigo juliet
    juliett juliette kilo lima mike november oscar papa quebec romeo sierra tango uniform victor
    whiskey whisky xray yankee zulu zebra""".split()
}


def _by_word(table: str) -> dict[str, str]:
    return {word: symbols for symbols, *words in map(str.split, table.split(",")) for word in words}


_LETTER_NAMES = _by_word(
    """a ay aye hey, b be bee, c see sea cee, d dee, f ef eff, g gee, h aitch haitch, i eye, j jay,
    k kay okay, l ell elle, n en, p pee pea, q queue cue que, r are our, s ess, t tee tea,
    u you ewe, v vee, y why, z zed zedd zee said, 1 won, 3 free tree, 6 sex, 8 ate,
    0 nought naught nil"""
)
# Each word's meanings, the usual one first.
_UNSURE = _by_word("n and, o0 oh, 2 to too, 4 for fore")
# In a code, but not in a name, where "am" and "in" are more often letters run together.
_MISHEARD = _by_word(
    """a8 eh, da day, zd dead, ea he, c she, fs if off, sx ask ash ass as us yes, s is, h age hatch
    page, h8 each hate, lr all, l well ill el hell, mn am, m em, n in an, r ar or were, ri aah,
    tk key, pb pay, u use, vd they, x acts axe ex, y wine wife white, z bed set zag that, i by,
    u2 do, 1 on, 4 full fall, 5 fine, 8e eat at, g jeez geez, dvb the"""
)
_PRIVATE = map(chr, count(0xE080))
_DOUBTFUL = {word: next(_PRIVATE) for word in _UNSURE | _MISHEARD}
_SOUNDS_LIKE = {symbol: next(_PRIVATE) for symbol in ascii_lowercase + digits}
_STARTS_WITH = {letter: next(_PRIVATE) for letter in ascii_lowercase}
# What each character that `read_symbols` can give may stand for.
MEANINGS = (
    {symbol: symbol.lower() for symbol in ascii_letters + digits}
    | {_DOUBTFUL[word]: meanings for word, meanings in (_UNSURE | _MISHEARD).items()}
    | {mark: symbol for symbol, mark in (*_SOUNDS_LIKE.items(), *_STARTS_WITH.items())}
)
LIKELY_STRAYS = frozenset([*_STARTS_WITH.values(), *(_DOUBTFUL[w] for w in ("the", "is", "that"))])
_USUALLY = str.maketrans({s: "" if s in LIKELY_STRAYS else m[0] for s, m in MEANINGS.items()})
_AS_DIGITS = str.maketrans(
    {"o": "0", _DOUBTFUL["and"]: ""}
    | {s: digit for s, meanings in MEANINGS.items() for digit in meanings if digit.isdecimal()}
    | dict.fromkeys(LIKELY_STRAYS, "")
)
_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_NUMBERS = {word: n for n, word in enumerate(_SMALL)} | {w: 10 * n for n, w in enumerate(_TENS, 2)}
_SCALES = {"hundred": 100, "thousand": 1000}
_REPEATS = {"double": 2, "triple": 3, "treble": 3}
_SILENT = (FILLERS - {"er", "mm", "ah"}) | set(
    """space dash hyphen capital letter number apostrophe my its thats postcode postal post
    code zip zipcode please thanks yes yeah then spelt spelled""".split()
)
_LEAD_INS = _SILENT | {"is", "it", "that", "the", "no"}
_CORRECTION = re.compile(r" (?:no )*(?:sorry|i mean|i meant|no wait|actually|rather)(?: no)* ")


def split_at_corrections(words: Sequence[str]) -> list[list[str]]:
    return [part.split() for part in _CORRECTION.split(f" {' '.join(words)} ")]


def corrected[T](attempts: Sequence[Sequence[T]]) -> list[T]:
    """Each attempt replaces as much of the end of the one before as it is long."""
    result: list[T] = []
    for attempt in attempts:
        result[max(0, len(result) - len(attempt)) :] = attempt
    return result


def with_figures(words: Sequence[str]) -> list[str]:
    """Number words as figures: "ninety four one hundred and seven" gives 94 and 107."""
    result: list[str] = []
    room = 0  # a smaller number than this belongs to the one before
    for word in words:
        if word in _SCALES and result and result[-1].isdecimal() and len(result[-1]) < 5:
            room, number = _SCALES[word], int(result[-1])
            result[-1] = str(number // room * room + number % room * room or number * room)
        elif word in _NUMBERS:
            number = _NUMBERS[word]
            result.append(str(int(result.pop()) + number if 0 < number < room else number))
            room = 10 if number >= 20 else 0
        elif word != "and" or room < 100:
            result.append(word)
            room = 0
    return result


def without_examples(words: Sequence[str]) -> list[str]:
    """Turns "f as in frank" and "f for frank" into the certain letter "F"."""
    result: list[str] = []
    place = 0
    while place < len(words):
        word, following = words[place], words[place + 1 : place + 4]
        letter, used = _LETTER_NAMES.get(word, "o" if word == "oh" else word), 1
        if len(following) == 3 and following[0] == "as" and following[1] == "in":
            word, used = following[2][0].upper(), 4
        elif word == "x" and following and following[0] == "ray":
            word, used = "X", 2
        elif len(following) > 1 and following[0] in ("for", "4", "four", "like", "as"):
            example = following[1]
            # In "s 4 sierra" the 4 may be a digit, but a word that merely starts alike is not.
            is_digit = following[0] in ("4", "four") and example in SPELLING_WORDS
            is_word = len(example) > 2 and example.isalpha() and example not in _NUMBERS
            if is_word and example[0] == letter and not is_digit:
                word, used = letter.upper(), 3
        result.append(word)
        place += used
    return result


def is_symbol(word: str) -> bool:
    return len(word) == 1 or word in _LETTER_NAMES or word in _REPEATS or word in SPELLING_WORDS


def read_symbols(words: Sequence[str], by_sound: bool = True) -> str:
    """The symbols in plain words. Without `by_sound`, unknown words are letters run together."""
    symbols, repeats = [], 1
    words = with_figures(words)
    for place, word in enumerate(words, 1):
        if word in _REPEATS:
            repeats = _REPEATS[word]
        elif word not in _SILENT:
            found = SPELLING_WORDS.get(word) or _LETTER_NAMES.get(word)
            if not found and (word in _UNSURE or (by_sound and word in _MISHEARD)):
                found = _DOUBTFUL[word]
            elif not found:
                found = _by_sound(word) if by_sound and word.isalpha() else word
            # A code may end in UU, but hardly starts with it.
            is_w = repeats == 2 and found == "u" and (place < len(words) or not by_sound)
            symbols.append("w" if is_w else found[0] * repeats + found[1:])
            repeats = 1
    return "".join(symbols)


def read_code(words: Sequence[str]) -> str:
    """The symbols of a code such as a postcode, with the speaker's corrections applied."""
    words = list(dropwhile(_LEAD_INS.__contains__, words))
    attempts = split_at_corrections(words)
    return "".join(corrected([read_symbols(without_examples(part)) for part in attempts]))


def code_in(words: Sequence[str]) -> str:
    """`read_code`, for words as the recogniser wrote them."""
    return read_code([letters for word in words if (letters := plain(word))])


def as_digits(symbols: str) -> str:
    """Where only digits can be meant, "oh" and "to" are no longer in doubt."""
    return symbols.translate(_AS_DIGITS)


def at_face_value(symbols: str) -> str:
    return symbols.translate(_USUALLY)


@lru_cache(maxsize=10_000)
def _by_sound(word: str) -> str:
    """The symbols that a word sounds like: "katie" is KT, and "lemur" is lima."""
    if len(word) <= 2 or (len(word) <= 4 and not re.search("[aeiouy]", word)):
        return word
    choices = _symbol_sounds()
    nearest = process.extractOne(
        _in_two_grains(sound(word)), choices.keys(), scorer=Levenshtein.normalized_distance
    )
    if nearest and nearest[1] <= (0.34 if len(word) == 3 else 0.45):
        return "".join(_SOUNDS_LIKE[symbol.lower()] for symbol in choices[nearest[0]])
    # Callers make up their own spelling words.
    return word if len(word) == 3 else _STARTS_WITH[word[0]]


def _in_two_grains(phones: str) -> str:
    return phones + broad(phones)


@cache
def _symbol_sounds() -> dict[str, str]:
    names = "H bJ sJ dJ J Ef jJ Hc Y jH kH El Em En Q pJ kyU Or Es tJ yU vJ dVbVlyU Eks wY zEd"
    single = dict(zip(names.split(), ascii_lowercase, strict=True))
    single |= {sound(digit): digit for digit in digits}
    pairs = {a + b: single[a] + single[b] for a, b in product(single, repeat=2)}
    spelling = {sound(word): letter for word, letter in SPELLING_WORDS.items()}
    return {_in_two_grains(phones): s for phones, s in (single | spelling | pairs).items()}
