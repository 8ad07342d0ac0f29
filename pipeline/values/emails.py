"""Email addresses, spoken, spelt or written."""

import re
from collections.abc import Iterator, Sequence

from earmark.pipeline.hearing import Setting
from earmark.pipeline.values.corrections import attempts
from earmark.pipeline.values.fit import COMMON_WORDS, Reading
from earmark.pipeline.values.letters import SPELLING_ALPHABET
from earmark.pipeline.values.lexicon import Lexicon, table
from earmark.pipeline.values.numerals import ORDINALS, grouped, numeral

_PHRASES = table(
    """.: dot, period, point, full stop; _: underscore, under score; -: dash, hyphen, minus;
    +: plus; @: at sign, at symbol; w: double you; gmail: gee mail;
    . com: dot calm, dot come, dot comm, dot con, dotcom; . org: dot orc, dot ork;
    . uk: dot you k; um: all one word, one word, all lower case, all lowercase, lowercase"""
)
_LEXICON = Lexicon(phrases=_PHRASES)
_AT_SOUND_ALIKES = frozenset({"that", "add", "hat", "yet", "it", "and"})
_OPENERS = COMMON_WORDS - {"a", "i", "an", "will", "hello", "hi", "me", "order"} | {
    "email",
    "address",
}
_USUAL_ENDINGS = frozenset("com org net edu gov uk ie au nz ca in za us io co info".split())
_ADDRESS = re.compile(r"[a-z0-9_]+(?:[.+-][a-z0-9_]+)*@(?:[a-z0-9]+[.-])*[a-z0-9]+\.([a-z]{2,12})")
# However clearly it was heard, a name may be spelt another way.
_UNSPELT = 0.25


def read_email(words: Sequence[str], setting: Setting) -> Iterator[Reading]:
    local: list[str] = []
    domain: list[str] = []
    fit = 1.0
    for attempt in attempts(words):
        while len(attempt) > 1 and attempt[0] in _OPENERS and attempt[1] not in ("at", "dot"):
            if attempt[0] == "at" and local:
                break
            attempt = attempt[1:]
        pieces = _LEXICON.pieces(attempt)
        at, fit = _at_sign(pieces)
        if at is not None:
            local, domain = pieces[:at] or local, pieces[at + 1 :]
        elif domain and pieces[:1] == ["."] and "." in domain:  # "dot com no dot org"
            domain = [*domain[: domain.index(".")], *pieces]
        elif domain and pieces[-1:] and pieces[-1] in _USUAL_ENDINGS:
            domain = pieces
        else:
            local = pieces
    while len(domain) > 2 and _is_stray(domain):
        domain.pop()
    address = f"{_joined(local)}@{_joined(domain)}"
    if len(address) <= 254 and (match := _ADDRESS.fullmatch(address)):
        is_spelt = all(len(piece) == 1 or numeral(piece) for piece in local)
        fit *= 1 if match[1] in _USUAL_ENDINGS else 0.1
        yield Reading(address, fit * (1 if is_spelt else _UNSPELT))


def _at_sign(pieces: list[str]) -> tuple[int | None, float]:
    last_dot = max((i for i, piece in enumerate(pieces) if piece == "."), default=len(pieces))
    for signs, fit in (({"@"}, 1), ({"at"}, 1), (_AT_SOUND_ALIKES, 0.1)):
        places = [index for index, piece in enumerate(pieces[:last_dot]) if piece in signs]
        if places:
            return places[-1], fit
    return None, 1


def _is_stray(domain: list[str]) -> bool:
    """Whether the last word comes after the ending, and is not one of its letters."""
    return domain[-2] != "." and (len(domain[-1]) > 1 or domain[-2] in _USUAL_ENDINGS)


def _joined(pieces: list[str]) -> str:
    # "mike" alone is a name; among other spelt letters it is an m.
    is_spelt = sum(piece in SPELLING_ALPHABET for piece in pieces) > 2
    beside = ["", *pieces, ""]
    said = [
        piece[0] if is_spelt and piece in SPELLING_ALPHABET
        else _oh(piece, beside[index], beside[index + 2])
        for index, piece in enumerate(pieces)
    ]  # fmt: skip
    # Upper case hides ordinals from grouping: "first dot last" is no "1.last".
    items = grouped([word.upper() if word in ORDINALS else word for word in said])
    return "".join(item if isinstance(item, str) else item.digits for item in items).lower()


def _oh(piece: str, before: str, after: str) -> str:
    if piece != "oh":
        return piece
    return "zero" if numeral(before) or numeral(after) else "o"
