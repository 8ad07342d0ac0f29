"""Letters as people spell them out: "m", "mike", "m for mike"."""

from collections.abc import Sequence

from earmark.pipeline.values.lexicon import table
from earmark.pipeline.values.numerals import REPEATS, is_number_word

SPELLING_ALPHABET = frozenset(
    """alpha alfa bravo charlie delta echo foxtrot golf hotel india juliet juliett kilo lima mike
    november oscar papa quebec romeo sierra tango uniform victor whiskey whisky xray yankee
    zulu""".split()
)
LETTER_NAMES = table(
    """a: ay; b: bee, be; c: see, sea; d: dee; f: ef, eff; g: gee; h: aitch, haitch; i: eye;
    j: jay; k: kay; l: el, ell; m: em; n: en; p: pee, pea; q: cue, queue; r: are, ar; s: es, ess;
    t: tee, tea; u: you; v: vee; x: ex; y: why; z: zed, zee"""
)
_LINKS = (["as", "in"], ["as", "for"], ["like", "in"], ["like"], ["as"], ["for"], ["4"])


def without_examples(words: Sequence[str]) -> list[str]:
    """ "m for mike" as "m". The example is the easier to hear, so it settles a disagreement."""
    said: list[str] = []
    for word in words:
        link = next((link for link in _LINKS if said[-len(link) :] == link), [])
        before = said[-len(link) - 1] if link and len(said) > len(link) else ""
        letter = LETTER_NAMES.get(before, "o" if before == "oh" else before)
        if len(letter) == 1 and letter.isalpha() and _is_example(word, letter, link):
            # Upper case keeps "o for oscar" from being read as a zero.
            said[-len(link) - 1 :] = [word[0].upper()]
        else:
            said.append(word)
    return said


def _is_example(word: str, letter: str, link: list[str]) -> bool:
    if len(word) < 3 or not word.isalpha():
        return False
    if link not in (["for"], ["4"]):
        return True
    # "b for two" and "b 4 delta" hold the digit four.
    return word[0] == letter and not is_number_word(word) and word not in REPEATS
