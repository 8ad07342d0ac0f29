"""Candidates for a person's name, and the evidence for each."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from earmark.pipeline.hearing import Guess, Hearing
from earmark.pipeline.repair.catalogue_index import Entry, Index, plain_words
from earmark.pipeline.repair.channel import LONGEST, channel
from earmark.pipeline.repair.name_candidates import Name, from_speech, from_spelling, letters_of
from earmark.pipeline.repair.name_lexicon import Lexicon, lexicon_for
from earmark.pipeline.repair.name_words import (
    is_spelt,
    said_parts,
    spelt_parts,
    with_hint_applied,
    written,
)
from earmark.pipeline.repair.ranking import Ballot, Evidence, fit_of, lift, pooled
from earmark.pipeline.repair.sounds import plain, sound
from earmark.pipeline.repair.tables import ordinary_words

# A lone word may be a name that was cut short, so it is never certain.
LONE_CEILING = 0.85
_LEAST_HEARD = 0.6  # of an entry's length: a first name alone is no match for a whole one
_SHARE_FLOOR = 0.01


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

    earlier = {tuple(plain_words(guess.value)): guess for guess in reversed(known)}
    earlier.pop((), None)
    proposed = (from_spelling if spelt else from_speech)(heard, lexicon)
    names: dict[str, Name] = {}
    for name in sorted({*proposed, *earlier}, key=lambda n: (lexicon.log_chance(n), n)):
        names["".join(name)] = name  # of two splits of the same letters, the likelier
    listed = _listed(index, list(names), faces, None if spelt else list(units)) if index else {}
    names |= {key: tuple(entry.words) for key, entry in listed.items()}

    said = list(names) if spelt else ["".join(map(sound, name)) for name in names.values()]
    costs = channel("symbols" if spelt else "phones").costs(said, list(units))
    log_prior = np.array([lexicon.log_chance(name) for name in names.values()])
    is_listed = np.array([key in listed for key in names])
    as_heard = np.array([key == faces[0] for key in names])
    ordinary = ordinary_words()
    unknown = [[part for part in name if part not in lexicon.last] for name in names.values()]
    is_lone = np.array([len(name) == 1 for name in names.values()])
    evidence = fit_of(costs, units) | {
        "prior": log_prior,
        "lone": is_lone,
        "unknown parts": [len(parts) for parts in unknown],
        "unknown letters": [len("".join(parts)) / 10 for parts in unknown],
        "ordinary words": [sum(part in ordinary for part in parts) for parts in unknown],
        "many parts": [max(len(name) - 2, 0) for name in names.values()],
        "catalogue": lift(is_listed * index.chance, log_prior) if index else 0.0,
        "not listed": ~is_listed & ~is_lone if index else 0.0,
        "as heard": as_heard,
        "alone as heard": as_heard * (len(heard) == 1),
        "agreed as heard": as_heard * next(iter(heard.values())),
        "hearings": np.log(len(hearings)),
        "length": len(faces[0]) / 10,
    }
    evidence |= _known_evidence(list(names.values()), earlier, log_prior)
    evidence["clear beside known"] = as_heard * (len(heard) == 1) * bool(earlier)
    if spelt:
        first = plain_hearings[0][0]
        tidy = sum(len(word) == 1 for word in first) / max(len(first), 1)
        evidence["tidily spelt"] = as_heard * tidy**4
    else:
        evidence |= _written_evidence(names, heard, faces, lexicon)

    heard_as = {p: word for word, p in forms.items() if p != word and not word.endswith("'s")}
    heard_as |= {plain(w): w.lower() for g in known for w in g.value.split() if not w.isascii()}
    candidates = []
    for key, name in names.items():
        if key in listed:
            candidates.append(listed[key].guess(exact=key == faces[0]))
        else:
            candidates.append(Guess(written(name, heard_as), 1.0 if name[1:] else LONE_CEILING))
    return Ballot("spelt name" if spelt else "said name", candidates, evidence)


def _listed(
    index: Index, keys: list[str], faces: list[str], sounds: list[str] | None
) -> dict[str, Entry]:
    near = index.sounding_like(sounds) if sounds else index.spelt_like(faces)
    longest = max(map(len, faces))
    near = {key: entry for key, entry in near.items() if longest >= _LEAST_HEARD * len(key)}
    return index.exactly(keys + faces[:3]) | near


def _known_evidence(
    names: list[Name], earlier: Mapping[Name, Guess], log_prior: np.ndarray
) -> Evidence:
    whole: dict[str, float] = defaultdict(float)
    part: dict[str, float] = defaultdict(float)
    for name, guess in earlier.items():
        whole["".join(name)] += guess.probability * (len(name) > 1)
        for word in name:
            part[word] += guess.probability
    believed = [whole.get("".join(name), 0.0) for name in names]
    return {
        "known": believed,
        "known and rare": lift(believed, log_prior),
        "known parts": [part.get(name[0], 0.0) + part.get(name[-1], 0.0) for name in names],
        "others known": sum(whole.values()),
    }


def _written_evidence(
    names: Mapping[str, Name], heard: Mapping[str, float], faces: list[str], lexicon: Lexicon
) -> Evidence:
    """What the recogniser's choice of spelling says, beyond the sound."""
    shares: dict[str, float] = defaultdict(float)
    for words, weight in heard.items():
        for word in words.split():
            shares[word] += weight
    ends = np.array([(shares.get(n[0], 0.0), shares.get(n[-1], 0.0)) for n in names.values()])
    first = next(iter(heard)).split()
    return {
        "parts written": np.log(ends + _SHARE_FLOOR).sum(axis=1),
        "parts agreed": ends.sum(axis=1),
        "parts in first": [(n[0] in first) + (n[-1] in first) for n in names.values()],
        "letters changed": np.minimum(
            cdist(list(names), faces, scorer=Levenshtein.distance).min(axis=1), 4
        ),
        "rare as heard": [key == faces[0] and lexicon.is_rare(name) for key, name in names.items()],
    }
