"""The parts of a name in one hearing, whether said or spelt, and a name's written form."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import dropwhile, groupby

from rapidfuzz.distance.Levenshtein import distance
from rapidfuzz.fuzz import ratio
from rapidfuzz.process import extractOne

from earmark.pipeline.digits import FILLERS
from earmark.pipeline.repair.name_lexicon import PARTICLES, Lexicon
from earmark.pipeline.repair.sounds import plain, sound
from earmark.pipeline.repair.symbols import (
    SPELLING_WORDS,
    at_face_value,
    corrected,
    is_symbol,
    read_symbols,
    split_at_corrections,
    without_examples,
)

# All these lists are model-written.
TITLES = frozenset(
    """mr mister mrs missus misses miss ms mx dr doctor prof professor sir madam dame rev
    reverend""".split()
)
_LEAD_INS = TITLES | frozenset(
    """my name names first last full surname is its it this im yes yeah hi hello thats that the
    called said to with for was me""".split()
)
_SPELT_LEAD_INS = frozenset(word for word in _LEAD_INS if len(word) > 2) | {"my", "is"}
_SIGN_OFFS = frozenset("here speaking calling please thanks thank you again and from is".split())
_SPELLING_CUES = frozenset(
    "thats spelt spelled spelling space surname name which first last".split()
)
_IRISH = re.compile(
    "o(?=(brien|connor|connell|neill?|neal|sullivan|donnell|reilly|keefe|leary|malley|shea|rourke"
    "|hara|donoghue|donovan|callaghan|grady|toole|dwyer|gorman|mahony|halloran|driscoll|dowd)$)"
)
_HINT = re.compile(
    r"(?<=\w) with (?:(?:a )?(?:two|2|double) (?P<twice>[a-z])(?: ?s)?"
    r"|an? (?P<once>[a-z]{1,2}|[a-z] [a-z]))\b(?P<end> (?:on|at) the end)?"
)
_MARKS = {"apostrophe": "'", "hyphen": "-", "dash": "-"}
MOST_PARTS = 5
_ECHO = 55  # how alike, out of 100, a word and the letters that spell it are at least


def is_spelt(words: Sequence[str]) -> bool:
    """Initials alone are no spelling: "j r hartley"."""
    words = list(dropwhile((_LEAD_INS | FILLERS).__contains__, words))
    letters = [word for word in words if len(word) == 1]
    if len(letters) == 2 and len(words) <= 4 and words[:2] == letters and len(words[-1]) > 3:
        return False
    if sum(map(is_symbol, words)) >= 3:
        return True
    if len(letters) == 2 and set(letters) <= {"a", "i"} and max(map(len, words)) > 3:
        return False  # "i have a question"
    scraps = sum(len(word) == 2 for word in words)
    return len(letters) >= 2 or (len(words) >= 4 and len(letters) + scraps >= 3)


def with_hint_applied(words: list[str], lexicon: Lexicon) -> list[str]:
    """Turns "smith with a y" into "s m y t h", and "philip with two l's" into "p h i l l i p"."""
    hint = _HINT.search(" ".join(words)) if "with" in words else None
    if not hint:
        return words
    before, after = hint.string[: hint.start()].split(), hint.string[hint.end() :].split()
    letters = hint["twice"] * 2 if hint["twice"] else hint["once"].replace(" ", "")
    word = before[-1]
    variants = [
        variant
        for start in range(len(word) + 1)
        for end in range(start, start + 3)
        if (variant := word[:start] + letters + word[end:]) in lexicon.last
    ]
    if variants and (letters not in word or hint["end"]):
        before[-1] = min(
            variants,
            key=lambda v: (distance(sound(v), sound(word)), v == word, -lexicon.log_chance([v])),
        )
    return [*before[:-1], *before[-1], *after] if letters in before[-1] else before + after


def said_parts(words: Sequence[str], lexicon: Lexicon) -> list[str]:
    """Without titles, stray edges, fillers, false starts and what was corrected."""
    if "sorry" in words or "mean" in words or "actually" in words:
        return corrected([_said_parts(part, lexicon) for part in split_at_corrections(words)])
    return _said_parts(words, lexicon)


def _said_parts(words: Sequence[str], lexicon: Lexicon) -> list[str]:
    parts: list[str] = []
    hesitated = False
    for place, word in enumerate(words):
        if word in FILLERS:
            hesitated = True
        elif word.isalpha() and (parts or word not in _LEAD_INS) and word not in _SPELLING_CUES:
            if parts and _is_false_start(parts[-1], word, hesitated or len(words) > 2, lexicon):
                parts.pop()
            elif parts and parts[-1] in ("mc", "mac", "o") and parts[-1] + word in lexicon.last:
                word = parts.pop() + word
            if word != "is" or place == len(words) - 1:
                parts.append(word)
            hesitated = False
    while len(parts) > 1 and parts[-1] in _SIGN_OFFS:
        parts.pop()
    if len(parts) > 3 and parts[:2] == parts[-2:]:
        parts = parts[-2:]
    return parts[:MOST_PARTS]


def _is_false_start(start: str, word: str, has_room: bool, lexicon: Lexicon) -> bool:
    """There is one in "rein uh reineck", but none in "john johnson"."""
    if not word.startswith(start) or len(start) == 1:
        return False
    return has_room if start == word else not lexicon.first.is_common(start)


def spelt_parts(words: Sequence[str], lexicon: Lexicon) -> list[str]:
    """Symbols for each stretch. A spelling takes the place of the word that it spells."""

    def role(word: str) -> str:
        if word in _SPELLING_CUES or word in TITLES:
            return "gap"
        if (
            len(word) < 3
            or word == "and"
            or word in _MARKS
            or is_symbol(word)
            or not word.isalpha()
        ):
            return "symbols"
        return "word" if len(word) > 4 or lexicon.first.is_common(word) else "symbols"

    if sum(word in SPELLING_WORDS for word in words) > 2:
        words = [_as_spelling_word(word) for word in words]
    attempts = [without_examples(part) for part in split_at_corrections(words)]
    parts: list[str] = []
    said: list[str] = []
    for kind, group in groupby(dropwhile(_SPELT_LEAD_INS.__contains__, corrected(attempts)), role):
        stretch = list(group)
        if kind == "word":
            said += [w for w in stretch if not _echoes(w, parts[-1:])]
        elif kind == "symbols":
            named, letters = _split_off_echo(stretch)
            parts += _replace_echo([*said, *named], letters)
            said = []
    return [part for part in parts + said if part]


def _split_off_echo(stretch: list[str]) -> tuple[list[str], str]:
    """Short names pass for scraps of spelling: "shaw s h a w", "mike m i k e"."""
    in_spelling_words = sum(word in SPELLING_WORDS for word in stretch) > 1
    for count in () if in_spelling_words else (2, 1):
        named, letters = stretch[:count], read_symbols(stretch[count:], by_sound=False)
        if all(len(word) > 2 for word in named) and _echoes("".join(named), [letters]):
            return named, letters
    return [], read_symbols(stretch, by_sound=False)


def _as_spelling_word(word: str) -> str:
    """Among other spelling words, "juliets" and "yanki" are letters too."""
    near = extractOne(word, SPELLING_WORDS.keys(), scorer=ratio, score_cutoff=72)
    return near[0] if near else word


def _echoes(word: str, spellings: Sequence[str]) -> bool:
    return any(ratio(word, at_face_value(letters)) >= _ECHO for letters in spellings)


def _replace_echo(said: list[str], letters: str) -> list[str]:
    face, said = at_face_value(letters), said[-MOST_PARTS:]
    spans = [(i, j) for i in range(len(said)) for j in range(i + 1, len(said) + 1)]
    start, end = max(spans, key=lambda s: ratio("".join(said[s[0] : s[1]]), face), default=(0, 0))
    if not _echoes("".join(said[start:end]), [letters]):
        return [*said, letters]
    return [*said[:start], letters, *said[end:]]


def punctuated_spelling(words: Sequence[str]) -> dict[str, str]:
    """The plain and written forms of a spelling such as "d apostrophe a r c y"."""
    if _MARKS.keys().isdisjoint(words):
        return {}
    form = "".join(
        mark or at_face_value(read_symbols(without_examples(list(stretch)), by_sound=False))
        for mark, stretch in groupby(words, _MARKS.get)
    )
    return {plain(form): form.strip("'-")}


def written(parts: Sequence[str], heard_as: Mapping[str, str]) -> str:
    """`heard_as` gives back the accents and apostrophes that the recogniser wrote."""
    if "".join(parts) in heard_as:
        parts = ["".join(parts)]
    return " ".join(
        part if part in PARTICLES and 0 < place < len(parts) - 1 else _capitals(part, heard_as)
        for place, part in enumerate(parts)
    )


def _capitals(part: str, heard_as: Mapping[str, str]) -> str:
    word = heard_as.get(part, part)
    if "-" in word:
        return "-".join(_capitals(piece, {}) for piece in word.split("-"))
    if _IRISH.match(word):
        return f"O'{word[1:].capitalize()}"
    if word.startswith("mc") and len(word) > 3:
        return f"Mc{word[2:].capitalize()}"
    if word[1:2] == "'":
        return word[:2].upper() + word[2:].capitalize()
    return unicodedata.normalize("NFC", word).capitalize()
