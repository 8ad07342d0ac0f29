import logging
import re

import pytest

from earmark.pipeline.hearing import Hearing, Setting
from earmark.pipeline.repair import Catalogue
from earmark.pipeline.repairing import Repairs
from earmark.pipeline.tags import Tag
from earmark.schemas.errors import EarmarkError

PLANS = """id,value,aliases
p1,Café Saver,coffee plan|the cafe one
p2,Unlimited Plus,
p3,Fibre 500,
"""


@pytest.mark.parametrize(
    "content",
    [
        PLANS,
        "\ufeff" + PLANS.replace("\n", "\r\n"),
        PLANS.replace("\n", "\r"),
        PLANS.encode("utf-16"),
        PLANS.replace(",", ";"),
        PLANS.replace(",", "\t"),
        PLANS.replace(",", " , "),
        PLANS.replace("\n", "\n\n,,\n"),
        PLANS.replace("id,value,aliases", "ID,Value,Aliases"),
        PLANS.replace("é", "e\u0301"),
        "Our plans\nExported on Monday\n\n" + PLANS,
        PLANS + PLANS,
        'price,aliases,value,id\n9,"coffee plan, the cafe one",Café Saver,p1\n',
    ],
)
def test_a_table_is_read_however_it_was_saved(guesses, catalogue, content):
    best = guesses("plan", "coffee plan", catalogue=catalogue(content, "plans.csv"))[0]
    assert (best.value, best.id, best.match) == ("Café Saver", "p1", "exact")


def test_a_list_keeps_its_commas(guesses, catalogue):
    firms = catalogue("\ufeffAcme, Inc.\r\n\r\n  Globex  \r\n")
    assert guesses("organization", "acme inc", catalogue=firms)[0].value == "Acme, Inc."


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no entries"),
        ("id,value\n", "no entries"),
        ("id,name\n1,Acme\n", "line 1 has columns, but none is named `value`"),
        ("id,value\n1,Acme\n2,Acme, Inc.\n", "line 3 has more cells than the header"),
        ("id,value\n1,Acme\n\n2,\n", "line 4 has no value"),
        ('id,value\n1,Acme\n2,"Globex\n', "line 3 is not valid CSV"),
        ("id,value,value\n", "line 1 has two columns named `value`"),
        ("value\nAcme\nCafé\n".encode("cp1252"), "line 3 is not UTF-8"),
        (b"PK\x03\x04", "line 1 is not text"),
        ("value\n" + "x" * 201, "line 2 has an entry of over 200 characters"),
    ],
)
def test_an_error_names_file_line_and_cause(catalogue, content, cause):
    with pytest.raises(EarmarkError, match=rf"firms\.csv: .*{re.escape(cause)}"):
        catalogue(content, "firms.csv")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(EarmarkError, match=r"absent\.txt: No such file"):
        Catalogue(tmp_path / "absent.txt")


@pytest.mark.parametrize(
    ("heard", "value", "match"),
    [
        ("unlimited plus", "Unlimited Plus", "exact"),
        ("and limited plus", "Unlimited Plus", "phonetic"),
        ("fibre five hundred", "Fibre 500", "exact"),
        ("fiber 500", "Fibre 500", "phonetic"),
        ("cafe savour", "Café Saver", "phonetic"),
    ],
)
def test_an_entry_of_any_type_is_found(guesses, catalogue, heard, value, match):
    best = guesses("plan", heard, catalogue=catalogue(PLANS, "plans.csv"))[0]
    assert (best.value, best.match) == (value, match)
    assert best.probability > 0.5


@pytest.mark.parametrize("heard", ["unlimited max", "fibre nine hundred", "family bundle"])
def test_an_unlisted_value_is_not_forced(guesses, catalogue, heard):
    found = guesses("plan", heard, catalogue=catalogue(PLANS, "plans.csv"))
    assert sum(guess.probability for guess in found) < 0.2


def test_entries_that_tie_give_no_id(guesses, catalogue):
    people = catalogue("id,value\n1,Helen Carter\n2,Helen Carter\n3,Omar Aziz\n", "people.csv")
    assert guesses("person", "helen carter", catalogue=people)[0][3:] == ("exact", None)
    assert guesses("person", "omar aziz", catalogue=people)[0][3:] == ("exact", "3")


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("put me through to omar aziz please", [(4, 6)]),
        ("omar aziz khan called", [(0, 3)]),
        ("i will call back", []),
        ("it may be late", []),
        ("order a b one two three", [(1, 6)]),
    ],
)
def test_only_entries_that_stand_out_propose_a_span(catalogue, text, spans):
    entries = catalogue("Omar Aziz\nOmar Aziz Khan\nWill Call\nMay\nAB123\n")
    assert entries.exact_spans(text.split()) == spans


def refreshed(entries):
    entries.refresh()
    entries._loader.join()
    entries.refresh()


def test_a_changed_file_is_picked_up(catalogue):
    entries = catalogue("Omar Aziz\n")
    before = entries.fingerprint
    entries.path.write_text("Ingrid Kowalczyk\n")
    refreshed(entries)
    assert entries.fingerprint != before
    assert entries.exact_spans("omar aziz or ingrid kowalczyk".split()) == [(3, 5)]


@pytest.mark.parametrize("broken", [b"", b"\xff\x00 junk", None])
def test_a_broken_file_leaves_the_old_entries_until_it_is_mended(catalogue, caplog, broken):
    entries = catalogue("Omar Aziz\n")
    before = entries.fingerprint
    entries.path.unlink() if broken is None else entries.path.write_bytes(broken)
    with caplog.at_level(logging.WARNING):
        refreshed(entries)
    (warning,) = caplog.messages
    assert re.search(r"entries\.txt: .+; the earlier entries stay in use", warning)
    assert (entries.fingerprint, entries.exact_spans(["omar", "aziz"])) == (before, [(0, 2)])
    entries.path.write_text("Ingrid Kowalczyk\n")
    refreshed(entries)
    assert entries.exact_spans(["ingrid", "kowalczyk"]) == [(0, 2)]


def test_what_the_entries_leave_over_goes_to_the_words_as_heard(catalogue):
    repairs = Repairs({"organization": catalogue("Deutsche Bank\n").path})

    def best(text):
        hearings = [Hearing(text.split(), 1.0)]
        found = repairs.guesses("organization", hearings, Setting("en-US", None), [])
        assert sum(guess.probability for guess in found) <= 1
        return found[0].value, found[0].match

    assert best("doyche bank") == ("Deutsche Bank", "phonetic")
    assert best("danske bank") == ("Danske Bank", None)


def test_an_exact_hit_is_proposed_only_where_the_tagger_saw_nothing(catalogue):
    repairs, words = Repairs({"person": catalogue("Omar Aziz\n").path}), ["ask", "omar", "aziz"]
    assert [tag[:3] for tag in repairs.with_exact_hits(words, [])] == [(1, 3, "person")]
    tagged = [Tag(2, 3, "organization", 0.9)]
    assert repairs.with_exact_hits(words, tagged) == tagged
