import pytest

PEOPLE = """Niamh Doherty
Aoife Gallagher
Rhys Vaughan
Ingrid Kowalczyk
Mary-Jane O'Hare
Tobias Featherstone
Dafydd Llewellyn
"""


@pytest.mark.parametrize(
    ("heard", "name"),
    [
        ("helen carter", "Helen Carter"),
        ("oluwaseun adeyemi", "Oluwaseun Adeyemi"),
        ("doctor patel", "Patel"),
        ("um my name is laura finch", "Laura Finch"),
        ("mrs kowal uh kowalski", "Kowalski"),
        ("peter walsh no sorry paul walsh", "Paul Walsh"),
        ("john johnson", "John Johnson"),
        ("k m thackeray", "K M Thackeray"),
        ("maria del carmen garcia", "Maria del Carmen Garcia"),
        ("kevin o brien", "Kevin O'Brien"),
        ("fiona mcdonald", "Fiona McDonald"),
        ("Renée Côté", "Renée Côté"),
        ("merry brown|mary brown", "Mary Brown"),
        ("carry wilson|carrie will sun|carrie wilson", "Carrie Wilson"),
        ("n g", "Ng"),
        ("double l o y d", "Lloyd"),
        ("b for bravo r o w n e", "Browne"),
        ("a d as in david e y e m i", "Adeyemi"),
        ("papa alpha tango echo lima", "Patel"),
        ("see a r t e are", "Carter"),
        ("double u e b b", "Webb"),
        ("j a n e h a r p e r", "Jane Harper"),
        ("nguyen that's n g u y e n", "Nguyen"),
        ("tom clark that's c l a r k e", "Tom Clarke"),
        ("d apostrophe a r c y", "D'Arcy"),
        ("l l o y d hyphen w e b b", "Lloyd-Webb"),
        ("smith with a y", "Smyth"),
    ],
)
def test_a_name_is_read_without_a_catalogue(guesses, heard, name):
    assert guesses("person", heard)[0].value == name


@pytest.mark.parametrize(
    ("heard", "name", "match"),
    [
        ("neeve dockerty", "Niamh Doherty", "phonetic"),
        ("eefa gallagher", "Aoife Gallagher", "phonetic"),
        ("reece vaughn", "Rhys Vaughan", "phonetic"),
        ("ingrid co val chick", "Ingrid Kowalczyk", "phonetic"),
        ("to buy us feather stone", "Tobias Featherstone", "phonetic"),
        ("mary jane o'hare", "Mary-Jane O'Hare", "exact"),
        ("r h y s v a u g h a m", "Rhys Vaughan", "phonetic"),
    ],
)
def test_a_catalogue_repairs_a_name(guesses, catalogue, heard, name, match):
    best = guesses("person", heard, catalogue=catalogue(PEOPLE))[0]
    assert (best.value, best.match) == (name, match)


@pytest.mark.parametrize("heard", ["samuel doherty", "ingrid larsen", "tobias", "wei zhang"])
def test_a_catalogue_forces_no_match(guesses, catalogue, heard):
    best = guesses("person", heard, catalogue=catalogue(PEOPLE))[0]
    assert (best.value, best.match) == (heard.title(), None)


def test_unlike_entries_are_not_even_alternatives(guesses, catalogue):
    found = guesses("person", "oluwaseun adeyemi", catalogue=catalogue(PEOPLE))
    assert [guess.value for guess in found if guess.match] == []


@pytest.mark.parametrize(
    ("turns", "name"),
    [
        (["alan green", "g r e e n e"], "Alan Greene"),
        (["catherine jones", "k a t h r y n"], "Kathryn Jones"),
        (["alan smith", "smith with a y"], "Alan Smyth"),
        (["sarah connor", "sarah"], "Sarah Connor"),
        (["sarah", "sarah connor"], "Sarah Connor"),
        (["helen carter", "ellen carter|helen carter"], "Helen Carter"),
        (["helen carter", "rahul mehta"], "Rahul Mehta"),
        (["helen carter", "james carter"], "James Carter"),
        (["helen carter", "david"], "David"),
    ],
)
def test_earlier_turns_help_but_do_not_overrule(guesses, turns, name):
    assert guesses("person", *turns)[0].value == name


def test_a_clear_name_is_surer_than_a_disputed_one(guesses):
    clear = guesses("person", "helen carter")[0]
    disputed = guesses("person", "helen carter|ellen carter|helen porter|alan carver")[0]
    assert clear.probability > 0.85 > disputed.probability
