"""Words as the model reads them: lower case, with no sentence punctuation."""

import re

_LETTERS = r"[\w\u0300-\u036f]+"
_JOINER = r"(?:['\u2019.@]|(?<=\d)[,:/](?=\d))"
# What recognisers write for a sound that is no word: <unk>, [noise].
_NO_MARKER = r"(?<!\w)(?!(?<=[<\[])(?i:unk|sil|noise|laughter|inaudible)[>\]])"
_WORD = re.compile(rf"[$£€+]?{_NO_MARKER}{_LETTERS}(?:{_JOINER}{_LETTERS})*%?|[&%$£€]")
# As most recognisers write. Its words lie between its spaces, where they are far quicker to find.
_UNPUNCTUATED = re.compile(r"\w++(?:[ '.]\w++)*+", re.ASCII)


def split_words(text: str) -> list[str]:
    if _UNPUNCTUATED.fullmatch(text):
        return text.lower().split()
    return [word.lower().replace("\u2019", "'") for word in _WORD.findall(text)]


def word_offsets(text: str) -> list[tuple[int, int]]:
    """Where each of `split_words(text)` stands in the text, in code points."""
    if _UNPUNCTUATED.fullmatch(text):
        end = -1
        return [(end + 1, end := end + 1 + len(word)) for word in text.split()]
    return [match.span() for match in _WORD.finditer(text)]


def count_words(text: str) -> int:
    return len(_WORD.findall(text))
