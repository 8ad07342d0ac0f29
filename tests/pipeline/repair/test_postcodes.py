import pytest


@pytest.mark.parametrize(
    ("locale", "heard", "code"),
    [
        ("en-US", "six oh six one four", "60614"),
        ("en-US", "one double oh two five", "10025"),
        ("en-US", "ten thousand one", "10001"),
        ("en-US", "three oh three for ate", "30348"),
        ("en-US", "60614-2210", "60614-2210"),
        ("en-US", "six oh six one four no sorry one five", "60615"),
        ("en-GB", "EC1A 1BB", "EC1A 1BB"),
        ("en-GB", "l s twenty seven eight b w", "LS27 8BW"),
        ("en-GB", "mike one for bravo tango", "M1 4BT"),
        ("en-GB", "s for sugar e one seven p for peter b for bob", "SE1 7PB"),
        ("en-GB", "double u one a zero a x", "W1A 0AX"),
        ("en-GB", "and one nine gee you", "N1 9GU"),
        ("en-GB", "angie 7 2 are dee", "NG7 2RD"),
        ("en-GB", "o x one to jay dee", "OX1 2JD"),
        ("en-CA", "k one a zero b one", "K1A 0B1"),
        ("en-AU", "two thousand", "2000"),
        ("en-IE", "d zero two x two eight five", "D02 X285"),
    ],
)
def test_a_postcode_takes_its_regions_shape(guesses, locale, heard, code):
    assert guesses("postcode", heard, locale=locale)[0].value == code


@pytest.mark.parametrize(
    ("locale", "heard"), [("en-US", "six oh six"), ("en-GB", "l s"), ("en-GB", "um")]
)
def test_too_little_gives_no_guess(guesses, locale, heard):
    assert guesses("postcode", heard, locale=locale) == []


def test_a_catalogue_settles_letters_that_sound_alike(guesses, catalogue):
    codes = catalogue("BS8 1TH\nM1 4BT\n")
    best = guesses("postcode", "b f eight one t h", locale="en-GB", catalogue=codes)[0]
    assert (best.value, best.match) == ("BS8 1TH", "phonetic")


def test_a_code_that_a_crowded_catalogue_lacks_is_kept(guesses, catalogue):
    codes = catalogue("\n".join(str(code) for code in range(60601, 60661) if code != 60614))
    best = guesses("postcode", "six oh six one four", catalogue=codes)[0]
    assert (best.value, best.match) == ("60614", None)


def test_a_repeat_that_was_cut_short_gives_the_whole_code(guesses):
    found = guesses("postcode", "lima sierra 2 7 8 bravo whiskey", "l s 2 7", locale="en-GB")
    assert found[0].value == "LS27 8BW"


def test_a_clear_new_code_beats_a_known_one(guesses):
    assert guesses("postcode", "60614", "60615")[0].value == "60615"
