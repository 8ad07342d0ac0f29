"""Generated calls and catalogues for what EVI lacks. Their error rates are assumptions."""

from collections.abc import Iterator
from random import Random
from string import ascii_uppercase, digits

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extract

from earmark.pipeline.repair.name_lexicon import lexicon_for
from earmark.pipeline.repair.postcode_shapes import shapes_for
from earmark.pipeline.repair.sounds import plain, sound
from earmark.pipeline.repair.tables import columns, ordinary_words, pronunciations
from earmark.training.repair.calls import LOCALE, Call, hearings_of

_DIGIT_NAMES = "oh one two three four five six seven eight nine".split()
_ZIP_ERRORS = 0.04
_CROWDED = 10_000  # a catalogue of postcodes this large lists whole neighbourhoods


def generated_calls(type: str, real_calls: int, random: Random) -> Iterator[Call]:
    if type == "postcode":
        return (_zip_code_call(random) for _ in range(real_calls // 4))
    return _name_calls(real_calls // 8, random)


def _zip_code_call(random: Random) -> Call:
    code, turns = "".join(random.choices(digits, k=5)), []
    for _ in range(random.choice([1, 1, 2])):
        heard = variation("postcode", code, [], random) if random.random() < _ZIP_ERRORS else code
        spoken = " ".join(_DIGIT_NAMES[int(digit)] for digit in heard)
        turns.append(hearings_of([random.choice([heard, spoken])]))
    return Call(code, turns, "en-US")


def _name_calls(count: int, random: Random) -> Iterator[Call]:
    """EVI has only common British names of two parts, from a recogniser that offers several."""
    firsts, lasts = (
        [name for name in columns(f"{kind}_names")[0] if name not in ordinary_words()]
        for kind in ("first", "last")
    )
    words = list(pronunciations())[::3]
    sounds = [pronunciations()[word] for word in words]

    def misheard(part: str) -> str:
        """As the dictionary's words that sound nearest, sometimes two of them."""
        phones = sound(part)
        cut = len(phones) // 2 if len(phones) > 4 and random.random() < 0.4 else 0
        near = [
            extract(piece, sounds, scorer=Levenshtein.distance, limit=3)
            for piece in (phones[:cut], phones[cut:])
            if piece
        ]
        return " ".join(words[random.choice(choices)[2]] for choices in near)

    def rare_surname() -> str:
        name = random.choice(lasts)
        return random.choice([name, name[:-2] + random.choice(lasts)[-3:]])  # in no table at all

    def call(parts: list[str], *turns: str) -> Call:
        return Call(" ".join(parts).title(), [hearings_of([turn]) for turn in turns], locale)

    for _ in range(count):
        locale = random.choice([LOCALE, "en-US"])
        common = lexicon_for(locale)
        first, last = random.choice(common.first.common[:600]), random.choice(common.last.common)
        yield call([first, last], f"{first} {last}")
        yield call([last], last)
        parts = [*random.sample(common.first.common[:600], 2), last]
        yield call(parts, " ".join(parts))
        for given in (random.sample(firsts, random.choice([0, 1, 2])), [rare_surname()], [first]):
            parts = [*given, rare_surname()]
            yield call(parts, " ".join(parts))
        parts = [first, rare_surname()][random.choice([0, 1, 1]) :]
        yield call(parts, " ".join("".join(parts)))
        initials = random.sample("abcdejklmprst", random.choice([1, 2]))
        yield call([*initials, last], " ".join([*initials, last]))
        # Written as other words that sound much the same. Only a catalogue or a spelling helps.
        for rare in (random.choice(firsts), rare_surname()):
            parts = [rare, rare_surname()]
            heard = f"{random.choice([rare, misheard(rare)])} {misheard(parts[1])}"
            yield call(parts, heard)._replace(starts_misheard=True)
        # Written as a commoner name that is spelt much the same, and then spelt out.
        for heard, others in ((first, firsts), (last, lasts[::4])):
            meant = random.choice(extract(heard, others, scorer=Levenshtein.distance, limit=4))[0]
            parts = [meant if part == heard else part for part in (first, last)]
            spelt = random.choice([meant, meant, "".join(parts)])
            yield call(parts, f"{first} {last}", " ".join(spelt))._replace(starts_misheard=True)


def variation(type: str, value: str, values: list[str], random: Random) -> str:
    """Another value that is easily taken for this one: a relative, or a neighbour."""
    if type == "person":
        first, last = value.split()[0], value.split()[-1]
        others = {other.split()[0] for other in random.choices(values, k=10)} | {"Pat", "Sam"}
        nearest = min(sorted(others - {first}), key=lambda name: Levenshtein.distance(name, first))
        return f"{nearest} {last}"
    shapes = shapes_for("en-US" if value.isdecimal() else LOCALE)
    while True:
        place = random.randrange(len(value))
        symbol = random.choice(digits if value[place].isdigit() else ascii_uppercase)
        other = value[:place] + symbol + value[place + 1 :]
        if other != value and shapes.look_up(plain(other)):
            return other


def simulated_catalogue(type: str, truths: list[str], size: int, random: Random) -> list[str]:
    """Four fifths of the true values, among others that are made of their halves."""
    distinct = sorted(set(truths))
    entries = set(random.sample(distinct, len(distinct) * 4 // 5))
    others = set()
    for _ in range(size - len(entries)):
        entry, other = random.choices(distinct, k=2)
        if type == "person":
            entry = f"{entry.split()[0]} {other.split()[-1]}"
        elif size >= _CROWDED:
            symbols = digits if entry.isdecimal() else "ABDEFGHJLNPQRSTUWXYZ"
            entry = entry[:-2] + "".join(random.choices(symbols, k=2))
        else:
            for _ in range(8):
                entry = variation(type, entry, distinct, random)
        others.add(entry)
    return sorted(entries | others.difference(distinct))
