"""Seeded: what is spelt reads back as itself, entries are found, and junk never raises."""

from random import Random
from string import ascii_lowercase, digits

import numpy as np
import pytest

from earmark.pipeline.repair.channel import channel
from earmark.pipeline.repair.name_lexicon import lexicon_for
from earmark.pipeline.repair.symbols import MEANINGS, SPELLING_WORDS
from earmark.pipeline.repair.tables import FOLDER, columns, fitted
from earmark.schemas.errors import EarmarkError

DIGITS = "zero one two three four five six seven eight nine".split()
ALPHABET = {letter.lower(): word for word, letter in SPELLING_WORDS.items()}


def spelt(random, value):
    ways = random.choice([["{0}"], ["{1}"], ["{0}", "{0} as in {1}", "{0} for {1}"]])
    return " ".join(
        random.choice([symbol, DIGITS[int(symbol)]])
        if symbol in digits
        else random.choice(ways).format(symbol, ALPHABET[symbol])
        for symbol in value.lower().replace(" ", "")
    )


def test_a_zip_code_reads_back_as_itself(guesses):
    random = Random(0)
    for _ in range(200):
        code = "".join(random.choices(digits, k=5))
        assert guesses("postcode", spelt(random, code))[0].value == code


def test_a_british_postcode_reads_back_as_itself(guesses):
    random = Random(1)
    for _ in range(300):
        area = random.choice("B BS CF E EH G LS M N NG OX SW W YO".split())
        unit = "".join(random.choices("ABDEFGHJLNPQRSTUWXYZ", k=2))
        code = f"{area}{random.randint(1, 29)} {random.randint(0, 9)}{unit}"
        assert guesses("postcode", spelt(random, code), locale="en-GB")[0].value == code


def test_a_spelt_surname_keeps_its_letters(guesses):
    random = Random(2)
    for name in random.sample(columns("last_names")[0], 300):
        value = guesses("person", spelt(random, name))[0].value
        assert "".join(filter(str.isalpha, value)).lower() == name


def test_every_entry_of_a_large_catalogue_is_found_with_its_id(guesses, catalogue):
    random, lexicon = Random(3), lexicon_for("en-US")
    firsts, lasts = lexicon.first.common[:500], columns("last_names")[0]
    names = sorted({f"{random.choice(firsts)} {random.choice(lasts)}" for _ in range(60_000)})
    rows = "".join(f"{number},{name}\n" for number, name in enumerate(names))
    people = catalogue("id,value\n" + rows, "people.csv")
    for number in random.sample(range(len(names)), 200):
        best = guesses("person", names[number], catalogue=people)[0]
        assert (best.value, best.id) == (names[number], str(number))


@pytest.mark.parametrize("kind", ["person", "postcode", "plan"])
def test_any_words_give_ordered_probabilities(guesses, catalogue, kind):
    random, entries = Random(4), catalogue("Helen Carter\nM1 4BT\n李 明\nFibre 500\n")
    words = """a b e o x 0 7 12 1980 double triple for as in with an two and oh the is sorry i mean
    hundred thousand apostrophe hyphen space mike helen carter o'neil's mr um é ß 李 ٣ ² _ $5 & %
    a.b@c 3:15 h van | |""".split()
    words.append("z" * 300)
    for _ in range(700):
        turns = [
            " ".join(random.choices(words, k=random.choice([0, 1, 2, 4, 9, 150]))) for _ in "12"
        ]
        locale = random.choice(["en-US", "en-GB", "en-JM"])
        found = guesses(kind, *turns, locale=locale, catalogue=random.choice([entries, None]))
        chances = [guess.probability for guess in found]
        assert chances == sorted(chances, reverse=True)
        assert 0 <= sum(chances) <= 1
        assert all(guess.value.strip() for guess in found)


def test_any_file_is_read_or_refused_with_a_message(catalogue):
    random, outcomes = Random(5), set()
    pieces = [*'\n\n\n\r,,;\t|" \ufeffé1', "id", "value", "aliases", "Acme", "id,value\n"]
    for _ in range(300):
        content = "".join(random.choices(pieces, k=random.randint(0, 12)))
        try:
            outcomes.add(type(catalogue(content, random.choice(["a.csv", "a.txt"]))).__name__)
        except EarmarkError:
            outcomes.add("refused")
    assert outcomes == {"Catalogue", "refused"}


def test_alignment_agrees_with_the_textbook_recurrence():
    random, table = Random(6), fitted("channels")["symbols"]
    swap, drop, add = (np.array(table[key]) for key in ("swap", "drop", "add"))

    def cheapest(said, heard):
        columns = list(map(table["heard"].index, heard))
        row = np.cumsum([0, *add[columns]])
        for i in map(table["said"].index, said):
            above, row = row, [row[0] + drop[i]]
            for place, j in enumerate(columns):
                row.append(
                    min(above[place] + swap[i, j], above[place + 1] + drop[i], row[-1] + add[j])
                )
        return row[-1]

    said, heard = (
        ["".join(random.choices(symbols, k=random.randint(1, 9))) for _ in range(12)]
        for symbols in (ascii_lowercase + digits, list(MEANINGS))
    )
    expected = [[cheapest(one, other) for other in heard] for one in said]
    assert np.allclose(channel("symbols").costs(said, heard, cut_off=False), expected, atol=1e-3)


def test_the_tables_are_small_and_fit_the_code():
    assert sum(path.stat().st_size for path in FOLDER.iterdir()) < 1_200_000
    assert fitted("channels")["symbols"]["heard"] == "".join(MEANINGS)
