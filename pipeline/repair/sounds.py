"""A word's plain letters, and its phones at one character each."""

import re

from anyascii import anyascii

from earmark.pipeline.repair.tables import pronunciations
from earmark.pipeline.word_cache import cached_by_word

# Vowels are capitals. Those that accents merge share a character.
PHONES = {
    "AA": "O", "AE": "A", "AH": "V", "AO": "O", "AW": "W", "AY": "Y", "EH": "E", "ER": "R",
    "EY": "H", "IH": "I", "IY": "J", "OW": "Q", "OY": "X", "UH": "U", "UW": "U",
    "CH": "c", "DH": "q", "HH": "h", "JH": "j", "NG": "~", "SH": "x", "TH": "q", "ZH": "x",
} | {letter.upper(): letter for letter in "bdfgklmnprstvwyz"}  # fmt: skip
_SILENT_E = "(?=[^aeiouwxy]es?$)"
# Model-written. The first rule that fits a place wins; a letter with none stands for itself.
_RULES = [
    ("^kn", "n"), ("^wr", "r"), ("^ps", "s"), ("^mc", "mVk"), ("^x", "z"), ("mb$", "m"),
    ("t?sch", "x"), ("t?ch(?![rl])|cz", "c"), ("tion", "xVn"), ("sh|sz|zh", "x"), ("th", "q"),
    ("ph", "f"), ("wh", "w"), ("ck|ch|cq", "k"), ("qu", "kw"), ("dge?", "j"),
    ("ng(?![aeiou])", "~"), ("eigh$", "J"), ("[ae]igh", "H"), ("igh", "Y"), ("[ao]ugh", "O"),
    ("s?c(?=[eiy])", "s"),
    ("g(?=e$|[ei][aou])", "j"), ("c|q", "k"), ("x", "ks"), ("(?<=[^aeiou])le$", "Vl"),
    ("(?<=..[^aeiou])e(?=s?$)", ""), ("[eiuy]r(?![aeiouy])|(?<=...)ou?r$", "R"),
    ("ee|ea|ie|ey$|[iy]$", "J"), ("ai|ay|ae|ey", "H"), ("ei", "Y"), ("oo|ou|ew|ue|eu", "U"),
    ("oa|oe|ow|o$", "Q"), ("oi|oy", "X"), ("au|aw|a(?=r)", "O"), (f"a{_SILENT_E}", "H"),
    (f"[iy]{_SILENT_E}", "Y"), (f"o{_SILENT_E}", "Q"), (f"u{_SILENT_E}", "U"),
    ("ah?$|(?<=...)[aeo](?=[nlm]$)", "V"), ("y(?=[aeiou])", "y"), ("i(?=[aou])", "J"),
    ("(?<=.)h(?![aeiouy])|(?<=[bdgjkr])h", ""), ("a", "A"), ("e", "E"), ("[iy]", "I"), ("o", "O"),
    ("u", "V"), ("0", "zIrQ"), ("1", "wVn"), ("2", "tU"), ("3", "qrJ"), ("4", "fOr"), ("5", "fYv"),
    ("6", "sIks"), ("7", "sEvVn"), ("8", "Ht"), ("9", "nYn"),
]  # fmt: skip
_RULE = re.compile("|".join(f"({pattern})" for pattern, _ in _RULES))
_DOUBLED = re.compile(r"([a-z])\1")
_NOT_PLAIN = re.compile(r"[^a-z0-9]")
_UNSOUNDED_R = re.compile(r"(?<=[A-Z])r(?![A-Z])")
_BROAD = str.maketrans("AVREIJHYOQUWXz~", "AAAAIIEEOOOOOsn")


@cached_by_word
def plain(text: str) -> str:
    """Lower-case ASCII letters and digits only: the form in which values are compared."""
    if text == "&":
        return "and"
    if not text.isascii():
        text = anyascii(text)
    return text.lower() if text.isalnum() else _NOT_PLAIN.sub("", text.lower())


@cached_by_word
def sound(word: str) -> str:
    """The phones of a plain word, from the dictionary or else by letter-to-sound rules."""
    return pronunciations().get(word) or _DOUBLED.sub(
        r"\1", _RULE.sub(lambda found: _RULES[(found.lastindex or 0) - 1][1], word)
    )


@cached_by_word
def broad(phones: str) -> str:
    """Phones with the finer distinctions gone, for finding what sounds roughly alike."""
    return _UNSOUNDED_R.sub("", phones).translate(_BROAD)
