"""The whole names that may lie behind what was said or spelt."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import log

from rapidfuzz.fuzz import ratio

from earmark.pipeline.repair.channel import channel
from earmark.pipeline.repair.name_lexicon import Lexicon, Names
from earmark.pipeline.repair.ranking import pooled
from earmark.pipeline.repair.tables import ordinary_words

Name = tuple[str, ...]
_MOST_NAMES = 12
_AS_HEARD = 3
_STAND_IN = 0.1  # the weight of a name that only sounds like what was heard
_LONGEST_FIRST_NAME = 11
_SPELLINGS_SEARCHED = 2
_CROSSED = 2
_SAME_PART = 40  # how alike, out of 100, two hearings of one part are at least


def from_speech(heard: Mapping[str, float], lexicon: Lexicon) -> list[Name]:
    """Hearings as they stand, and first names and surnames from different ones put together."""
    hearings = [(words.split(), weight) for words, weight in heard.items()]
    firsts: list[tuple[Sequence[str], float]] = []
    lasts: list[tuple[Sequence[str], float]] = []
    for words, weight in hearings:
        if len(words) == 2:
            firsts.append((words[:1], weight))
            lasts.append((words[1:], weight))
        elif len(words) > 2 and not all(_is_namelike(word, lexicon) for word in words):
            firsts += [(part, weight / 2) for part in (words[:1], words[:-1], words[-2:-1])]
            lasts += [(part, weight / 2) for part in (words[-1:], words[1:], words[1:2])]
    options = product(_options(firsts, lexicon.first), _options(lasts, lexicon.last))
    pairs = {(first, last): a + b for (first, a), (last, b) in options}
    lone = [(words, weight) for words, weight in hearings if len(words) == 1]
    names: list[Name] = [tuple(words) for words, _ in hearings[:_AS_HEARD]]
    if len(hearings[0][0]) == 1:
        for kind in (lexicon.first, lexicon.last):
            names += [(name,) for name, _ in _options(lone, kind)[:2]]
    return names + sorted(pairs, key=pairs.__getitem__, reverse=True)[: _MOST_NAMES - _AS_HEARD]


def _is_namelike(word: str, lexicon: Lexicon) -> bool:
    return lexicon.is_common(word) or word not in ordinary_words()


def _options(heard: Sequence[tuple[Sequence[str], float]], kind: Names) -> list[tuple[str, float]]:
    weighted = [
        (joined, weight)
        for words, weight in heard
        if (joined := "".join(words)) in kind or len(words) == 1
    ]
    for words, weight in heard[:4]:
        weighted += [(name, weight * _STAND_IN) for name in kind.sounding_like(words)]
    totals = pooled(weighted, len(weighted))
    scores = [(name, log(total) + kind.log_chance(name) / 2) for name, total in totals.items()]
    return sorted(scores, key=lambda pair: -pair[1])[:4]


def letters_of(symbols: str) -> str:
    """The likeliest letter for each symbol: in a name, "8" was an A or an H."""
    if symbols.isalpha():
        return symbols.lower()
    readings = channel("symbols").readings
    return "".join(next(s for _, s in readings[symbol] if s.isalpha()) for symbol in symbols)


def from_spelling(heard: Mapping[str, float], lexicon: Lexicon) -> list[Name]:
    """Spellings as they stand, and common names near them, split at every likely place."""
    as_heard = [tuple(map(letters_of, symbols.split())) for symbols in heard][:_AS_HEARD]
    wholes = list(dict.fromkeys(map("".join, as_heard)))[:_SPELLINGS_SEARCHED]
    splits = [
        (whole[:place], whole[place:])
        for whole in wholes
        for place in range(2, min(_LONGEST_FIRST_NAME, len(whole) - 2) + 1)
    ]
    firsts = lexicon.first.spelt_like([*(first for first, _ in splits), *wholes])
    lasts = lexicon.last.spelt_like([*(last for _, last in splits), *wholes])
    scores: dict[Name, float] = {}
    for place, (first_names, last_names) in enumerate(zip(firsts, lasts, strict=True)):
        found: list[tuple[Name, float]]
        if place < len(splits):
            found = [((f, s), a + b) for f, a in first_names.items() for s, b in last_names.items()]
        else:
            found = [((name,), a) for name, a in (*first_names.items(), *last_names.items())]
        for name, score in found:
            if score > scores.get(name, -1000):
                scores[name] = score
    # However rare its parts, the spelling as it stands is a candidate, with its best split.
    exact = [split for split in splits if "".join(split) == wholes[0]]
    as_heard += sorted(exact, key=lexicon.log_chance)[-1:]
    return as_heard + sorted(scores, key=scores.__getitem__, reverse=True)[:_MOST_NAMES]


def with_known_parts(
    proposed: Sequence[Name], known: Mapping[Name, float], lexicon: Lexicon
) -> list[Name]:
    """Names from earlier in the call, with one part as it was heard this time."""
    believed = sorted(known, key=known.__getitem__, reverse=True)[:_CROSSED]
    likeliest = sorted(proposed[_AS_HEARD:], key=lexicon.log_chance, reverse=True)[:1]
    crossed: list[Name] = []
    for old, new in product(believed, [proposed[0], *proposed[_AS_HEARD:][:_CROSSED], *likeliest]):
        if len(old) > 1 and len(new) > 1:
            crossed += [(*old[:-1], new[-1]), (new[0], *old[1:])]
        elif len(old) > 1:
            first, last = ratio(new[0], old[0]), ratio(new[0], old[-1])
            if max(first, last) >= _SAME_PART:
                crossed.append((*new, *old[1:]) if first > last else (*old[:-1], *new))
    return crossed
