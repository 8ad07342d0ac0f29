"""Candidates for a person's name, and the evidence for each."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import compress, repeat

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from earmark.pipeline.hearing import Guess, Hearing
from earmark.pipeline.repair.catalogue_index import Entry, Index, plain_words
from earmark.pipeline.repair.channel import CUT_OFF, LONGEST, Costs, channel
from earmark.pipeline.repair.name_candidates import (
    Name,
    from_speech,
    from_spelling,
    letters_of,
    with_known_parts,
)
from earmark.pipeline.repair.name_lexicon import Lexicon, lexicon_for
from earmark.pipeline.repair.name_words import (
    is_spelt,
    punctuated_spelling,
    said_parts,
    spelt_parts,
    with_hint_applied,
    written,
)
from earmark.pipeline.repair.ranking import (
    Ballot,
    Evidence,
    Floats,
    belief_in,
    fit_of,
    lift,
    pooled,
    recalled,
)
from earmark.pipeline.repair.sounds import broad, plain, sound
from earmark.pipeline.repair.tables import ordinary_words

# A lone word may be a name that was cut short, so it is never certain.
LONE_CEILING = 0.85
_LEAST_HEARD = 0.6  # of an entry's length: a first name alone is no match for a whole one
_LEAST_LIKENESS = 0.5  # below it, an entry is not even an alternative
_SHARE_FLOOR = 0.01
_EVERYDAY = 1500  # ranks among ordinary words


def name_ballot(
    hearings: Sequence[Hearing], locale: str, index: Index | None, known: Sequence[Guess]
) -> Ballot | None:
    lexicon = lexicon_for(locale)
    # Reversed, so that the likeliest hearing's accents win. A possessive is no part of a name.
    forms = {word: plain(word.removesuffix("'s") if len(word) > 6 else word)
             for words, _ in reversed(hearings) for word in words}  # fmt: skip
    plain_hearings = [
        (with_hint_applied([forms[word] for word in words if forms[word]], lexicon), posterior)
        for words, posterior in hearings
    ]
    spelt = sum(p if is_spelt(words) else -p for words, p in plain_hearings[:3]) > 0
    read = spelt_parts if spelt else said_parts
    heard = pooled(
        ((" ".join(read(words, lexicon))[:LONGEST].strip(), p) for words, p in plain_hearings),
        len(hearings),
    )
    if not heard:
        return None
    if spelt:
        units = pooled((parts.replace(" ", ""), weight) for parts, weight in heard.items())
        faces = [letters_of(symbols) for symbols in units]
    else:
        units = pooled(("".join(map(sound, ws.split())), weight) for ws, weight in heard.items())
        faces = [words.replace(" ", "") for words in heard]
    if not units:
        return None

    earlier = {tuple(plain_words(guess.value)): guess.probability for guess in reversed(known)}
    earlier.pop((), None)
    proposed = (from_spelling if spelt else from_speech)(heard, lexicon)
    from_memory = {*earlier, *with_known_parts(proposed, earlier, lexicon)}
    names: dict[str, Name] = {}
    for name in sorted({*proposed, *from_memory}, key=lambda n: (lexicon.log_chance(n), n)):
        names["".join(name)] = name  # of two splits of the same letters, the likelier
    sounds = [] if spelt else list(units)
    listed = _listed(index, list(names), faces, sounds) if index else {}
    names |= {key: tuple(entry.words) for key, entry in listed.items()}

    candidates = list(names.values())
    log_prior = np.array([lexicon.log_chance(name) for name in candidates])
    is_listed = np.array([key in listed for key in names])
    costs = _costs(candidates, from_memory, list(units), spelt)
    evidence = fit_of(costs, units) | _shape_evidence(candidates, lexicon)
    evidence |= _written_evidence(names, heard, faces) | _known_evidence(candidates, earlier)
    first_words = plain_hearings[0][0]
    likeness = _likeness(candidates, faces, sounds)
    evidence |= {
        "likeness": likeness,
        "listed and alike": is_listed * likeness**2,
        "prior": log_prior,
        "catalogue": lift(is_listed * index.chance, log_prior) if index else 0.0,
        "listed": is_listed,
        "not listed": ~is_listed if index else 0.0,
        "hearings": np.log(len(hearings)),
        "single letters": sum(len(word) == 1 for word in first_words) / max(len(first_words), 1),
        "spelling words": sum(map(str.isupper, next(iter(heard)))) > 1,
    }

    heard_as = {p: word for word, p in forms.items() if p != word and not word.endswith("'s")}
    heard_as |= {plain(w): w.lower() for g in known for w in g.value.split() if not w.isascii()}
    heard_as |= punctuated_spelling(first_words)
    guesses = [
        listed[key].guess(exact=key == faces[0])
        if key in listed
        else Guess(written(name, heard_as), 1.0 if name[1:] else LONE_CEILING)
        for key, name in names.items()
    ]
    return Ballot("spelt name" if spelt else "said name", guesses, evidence)


def _costs(names: list[Name], from_memory: set[Name], heard: list[str], spelt: bool) -> Costs:
    """A name from earlier in the call may come back as its surname alone."""
    said = [name if spelt else tuple(map(sound, name)) for name in names]
    again = [place for place, name in enumerate(names) if name in from_memory and name[1:]]
    costs = channel("symbols" if spelt else "phones").costs(
        [*map("".join, said), *(said[place][-1] for place in again)], heard
    )
    costs[again] = np.minimum(costs[again], costs[len(names) :] + CUT_OFF)
    return costs[: len(names)]


def _listed(index: Index, keys: list[str], faces: list[str], sounds: list[str]) -> dict[str, Entry]:
    near = index.spelt_like(faces)
    if sounds:
        near |= index.sounding_like(sounds)
    longest = max(map(len, faces))
    near = {key: entry for key, entry in near.items() if longest >= _LEAST_HEARD * len(key)}
    alike = _likeness([entry.words for entry in near.values()], faces, sounds) >= _LEAST_LIKENESS
    return index.exactly(keys + faces[:3]) | dict(compress(near.items(), alike))


def _likeness(names: Sequence[Sequence[str]], faces: list[str], sounds: list[str]) -> Floats:
    """To the nearest hearing, out of one, in spelling or in broad sound."""
    scorer = Levenshtein.normalized_similarity
    likeness: Floats = cdist(list(map("".join, names)), faces, scorer=scorer).max(axis=1)
    if sounds:
        said = [broad("".join(map(sound, name))) for name in names]
        by_sound = cdist(said, list(map(broad, sounds)), scorer=scorer)
        likeness = np.maximum(likeness, by_sound.max(axis=1))
    return likeness


def _shape_evidence(names: list[Name], lexicon: Lexicon) -> Evidence:
    ordinary = ordinary_words()
    unknown = [[part for part in name if part not in lexicon.last] for name in names]
    return {
        "lone": [len(name) == 1 for name in names],
        "many parts": [len(name) > 2 for name in names],
        "first name's prior": [lexicon.first.log_chance(name[0]) for name in names],
        "surname's prior": [lexicon.last.log_chance(name[-1]) for name in names],
        "unknown parts": [len(parts) for parts in unknown],
        "unknown letters": [len("".join(parts)) for parts in unknown],
        "everyday words": [
            sum(ordinary.get(part, math.inf) < _EVERYDAY for part in name) for name in names
        ],
        "ordinary words": [
            sum(part in ordinary and not lexicon.is_common(part) for part in name) for name in names
        ],
    }


def _written_evidence(
    names: Mapping[str, Name], heard: Mapping[str, float], faces: list[str]
) -> Evidence:
    """What the recogniser's choice of spelling says, beyond the sound."""
    shares: dict[str, float] = defaultdict(float)
    for words, weight in heard.items():
        for word in words.lower().split():
            shares[word] += weight
    ends = np.array([(shares.get(n[0], 0.0), shares.get(n[-1], 0.0)) for n in names.values()])
    edits = cdist(list(names), faces, scorer=Levenshtein.distance)
    leading = faces[:3]

    def share(agrees: Callable[[str, str], bool], end: int) -> list[float]:
        parts = [name[end] for name in names.values()]
        agreed = {part: sum(map(agrees, leading, repeat(part))) for part in set(parts)}
        return [agreed[part] / len(leading) for part in parts]

    return {
        "as heard": edits[:, 0] == 0,
        "alone as heard": (edits[:, 0] == 0) * (len(heard) == 1),
        "letters changed": np.minimum(edits.min(axis=1), 6),
        "letters added": [max(-6, min(len(key) - len(faces[0]), 6)) for key in names],
        "letters heard": len(faces[0]),
        "first name written": np.log(ends[:, 0] + _SHARE_FLOOR),
        "surname written": np.log(ends[:, 1] + _SHARE_FLOOR),
        "begins as heard": share(str.startswith, 0),
        "ends as heard": share(str.endswith, -1),
        "parts agreed": ends.sum(axis=1),
    }


def _known_evidence(names: list[Name], earlier: Mapping[Name, float]) -> Evidence:
    believed = np.array(list(earlier.values()))
    whole = np.array([earlier.get(name, 0.0) for name in names])
    evidence = recalled(whole, believed, _SHARE_FLOOR) | {
        "best known whole": max((p for name, p in earlier.items() if name[1:]), default=0)
    }
    for label, end in (("first name", 0), ("surname", -1)):
        parts, known_parts = [name[end] for name in names], [name[end] for name in earlier]
        same = belief_in(parts, known_parts, believed, 0.0)
        alike = belief_in(list(map(sound, parts)), list(map(sound, known_parts)), believed, 0.4)
        evidence[f"{label} known"] = np.log1p(same / _SHARE_FLOOR)
        evidence[f"{label} sounds known"] = np.log1p(alike / _SHARE_FLOOR)
    return evidence
