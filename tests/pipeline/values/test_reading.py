from datetime import datetime

import pytest

from earmark.pipeline.hearing import Hearing, Setting
from earmark.pipeline.values import read_value
from earmark.schemas.words import split_words

WEDNESDAY = datetime.fromisoformat("2026-03-04T23:30:00-08:00")


def guesses(kind, text, locale="en-US", now=WEDNESDAY):
    """Hypotheses are separated by |, with posteriors that fall with rank."""
    texts = text.split("|")
    total = sum(1 / rank for rank in range(1, len(texts) + 1))
    hearings = [Hearing(split_words(t), 1 / rank / total) for rank, t in enumerate(texts, 1)]
    return read_value(kind, hearings, Setting(locale, now))


def cases(table):
    """Rows of `type [locale]: words = value`, where the value `none` is no guess at all."""
    rows = [row.strip() for row in table.strip().splitlines()]
    return pytest.mark.parametrize("row", rows)


def check(row):
    head, _, rest = row.partition(": ")
    kind, *locale = head.split()
    text, _, expected = rest.partition(" = ")
    found = guesses(kind, text, *locale)
    assert (f"{found[0].value} {found[0].unit or ''}".strip() if found else "none") == expected


@cases("""
    number: a hundred and five = 105
    number: nineteen hundred and six = 1906
    number: one million two hundred thousand and four = 1200004
    number: 1,204 = 1204
    number: 2.5 million = 2500000
    number: minus three point oh five = -3.05
    number: two and a half thousand = 2500
    number: a million and a half = 1500000
    number: half a million = 500000
    number: two dozen = 24
    number: a dozen = 12
    number: one seventy five = 175
    number: four oh seven = 407
    number: zero = 0
    percent: twelve and a half per cent = 12.5
    percent: 4.75% = 4.75
    percent: half a percent = 0.5
    percent: nought point five percent = 0.5
    money: seventeen hundred twenty dollars = 1720 USD
    money: a dollar fifty = 1.50 USD
    money: eighty cents = 0.80 USD
    money: $1,031.20 = 1031.20 USD
    money: $2.5m = 2500000 USD
    money: $30 and 5 cents = 30.05 USD
    money: two $15 = 15 USD
    money: fourteen ninety nine = 14.99 USD
    money: two sixty five dollars = 265 USD
    money: five grand = 5000 USD
    money en-GB: two hundred and nine pounds seventy = 209.70 GBP
    money en-GB: ten pounds oh five = 10.05 GBP
    money en-GB: 50p = 0.50 GBP
    money en-GB: £7, 30 = 7.30 GBP
    money en-GB: 2,300 and 4 pounds = 2304 GBP
    money en-GB: a tenner = 10 GBP
""")
def test_amounts(row):
    check(row)


@cases("""
    money en-GB: sixty = 60 GBP
    money en-GB: sixty dollars = 60 USD
    money en-AU: sixty dollars = 60 AUD
    money en-CA: sixty u s dollars = 60 USD
    money en-IE: sixty cents = 0.60 EUR
    money en-IN: two lakh fifty thousand rupees = 250000 INR
    money en-ZA: sixty = 60 ZAR
    money en-001: sixty = none
    money: sixty quid = 60 GBP
    date_of_birth: five six nineteen seventy two = 1972-05-06
    date_of_birth en-GB: five six nineteen seventy two = 1972-06-05
    date_of_birth en-AU: 5/6/72 = 1972-06-05
    date_of_birth en-ZZ: 5/6/72 = 1972-06-05
    date_of_birth: the fifth of the sixth seventy two = 1972-06-05
    date_of_birth: 25 6 1972 = 1972-06-25
""")
def test_locale_decides_order_and_currency(row):
    check(row)


@cases("""
    date: the twenty third of june twenty twenty four = 2024-06-23
    date: may twenty two thousand nine = 2009-05-20
    date: may twenty two two thousand nine = 2009-05-22
    date: 2026-04-09 = 2026-04-09
    date: Sept. 3rd, 2025 = 2025-09-03
    date: monday the ninth of march = --03-09
    date: february twenty ninth = --02-29
    date: march 26 = --03-26
    date: march twenty twenty six = 2026-03
    date: the fifteenth = ---15
    date: in october = --10
    date: nineteen ninety four = 1994
    date: 30th of February 2025 = 2025-02
    date: the third quarter of 2025 = none
    date: the first week of may = none
    date_of_birth: March 1946 = 1946-03
    date_of_birth: march nineteen eighty = 1980-03
    date_of_birth: march nineteen eighty four = 1984-03
    date_of_birth: march nineteenth eighty four = 1984-03-19
    date_of_birth: august twelfth = --08-12
    date_of_birth: july fourth oh six = 2006-07-04
    date_of_birth: july fourth thirty one = 1931-07-04
    date_of_birth: oh seven oh four one nine eight two = 1982-07-04
    date_of_birth: July 4th 2031 = none
""")
def test_dates_get_no_invented_parts(row):
    check(row)


@cases("""
    date: tomorrow = 2026-03-05
    date: the day before yesterday = 2026-03-02
    date: the day after to morrow = 2026-03-06
    date: tomorrow morning = 2026-03-05
    date: in three days = 2026-03-07
    date: in three days time = 2026-03-07
    date: two weeks ago = 2026-02-18
    date: a week on friday = 2026-03-13
    date: a fortnight from today = 2026-03-18
    date: next monday = 2026-03-09
    date: last friday = 2026-02-27
    date: this friday = 2026-03-06
    date: tuesday next week = 2026-03-10
    date: next month = 2026-04
    date: the fifth of next month = 2026-04-05
    date: last june = 2025-06
    date: june third last year = 2025-06-03
    date: three months ago = 2025-12
    date: next week = none
    date: three days = none
    date: in nine trillion days = none
""")
def test_relative_dates_count_from_the_speakers_day(row):
    check(row)


@pytest.mark.parametrize("text", ["tomorrow", "last friday", "the fifth of next month"])
def test_a_relative_date_has_no_value_without_a_time(text):
    assert guesses("date", text, now=None) == []


@cases("""
    time: quarter to five p m = 16:45
    time: ten to four pm = 15:50
    time: five past six in the evening = 18:05
    time: twenty five to eight a m = 07:35
    time: ten to twelve pm = 11:50
    time: ten to midnight = 23:50
    time: twelve fifteen a m = 00:15
    time: twelve noon = 12:00
    time: nine oh five a.m. = 09:05
    time: 715 p.m. = 19:15
    time: 3pm = 15:00
    time: 08:30 = 08:30
    time: 7.45 pm = 19:45
    time: eighteen hundred hours = 18:00
    time: twenty one thirty = 21:30
    time: eleven o'clock at night = 23:00
    time: two at night = 02:00
    time en-GB: half two = 14:30
    time: 27:70 = none
""")
def test_times(row):
    check(row)


@cases("""
    phone_number: six one seven 5:55 oh one four two = 6175550142
    phone_number: 6-1-7, 555-0142 = 6175550142
    phone_number: one eight hundred five five five oh one double nine = 18005550199
    phone_number: six one seven triple five oh one forty two extension nine = 6175550142
    phone_number: five five five oh one four two = 5550142
    phone_number en-GB: plus four four double seven double oh nine hundred 126 = +447700900126
    phone_number en-GB: oh one six three two nine sixty double oh one = 01632960001
    reference_number: three sixty one eighteen oh four = 3611804
    reference_number: nine double four treble one = 944111
    reference_number: m for mike b as in boy four seven = MB47
    reference_number: b for two nine = B429
    reference_number: n as in mike 5 5 1 = M551
    reference_number: o for oscar seven o one = O701
    reference_number: sierra tango dash nine one x ray = ST91X
    reference_number: double a four one = AA41
    reference_number: AT5826 = AT5826
    reference_number: ZX-41 7B = ZX417B
    reference_number: a one two three = A123
    reference_number: jay kay four one nine = JK419
    email: jo dot smith eighty four at g mail dot com = jo.smith84@gmail.com
    email: j for juliet underscore li at example dot co dot u k = j_li@example.co.uk
    email: mike at example dot org = mike@example.org
    email: tango oscar mike at example dot net = tom@example.net
    email: Jo.Smith@example.com = jo.smith@example.com
    email: first dot last at example.com = first.last@example.com
    email: jo at example = none
""")
def test_digit_groups_and_spelling(row):
    check(row)


@cases("""
    money: sixty no sorry seventy dollars = 70 USD
    money: sixty euros i mean seventy = 70 EUR
    money: seventy not sixty euros = 70 EUR
    money: five thousand no six = 6000 USD
    money en-GB: ten pounds forty no fifty pence = 10.50 GBP
    money: sixty uh seventy dollars = 70 USD
    money: twenty um twenty five dollars = 25 USD
    money: two hundred uh two hundred and six dollars = 206 USD
    money: two hundred and um six dollars = 206 USD
    money: sixty dollars no thanks = 60 USD
    percent: five percent no wait six = 6
    time: nine p m actually make it ten = 22:00
    time: nine thirty a m no p m = 21:30
    date: june third no the fourth = --06-04
    date: june third sorry july = --07-03
    date: tomorrow no today = 2026-03-04
    date: the fifth of uh the sixth of may = --05-06
    date_of_birth: june third nineteen eighty no eighty one = 1981-06-03
    reference_number: k t five two no k t five eight two six = KT5826
    reference_number: k t five eight two six sorry two seven = KT5827
    reference_number: four one um four one nine two six = 41926
    phone_number: six one seven five five six no five oh one four two = 6175550142
    phone_number: six one seven five five five oh one four two no four three = 6175550143
    email: jo at example dot com no dot org = jo@example.org
    email: jo no sorry joanna at example dot com = joanna@example.com
    address: twelve baker street no sorry fourteen = 14 Baker Street
    location: austin no sorry boston = Boston
    organization: bank of uh bank of america = Bank of America
""")
def test_the_later_attempt_wins_and_inherits_what_it_lacks(row):
    check(row)


@cases("""
    date_of_birth en-GB: 3rd of May 1960 2 = 1962-05-03
    date_of_birth en-GB: 3rd of May 1960 for = 1964-05-03
    date_of_birth en-GB: 3rd of May 8th 1962 = 1962-05-03
    date_of_birth en-GB: 20 3rd of May 2000 and 7 = 2007-05-23
    date_of_birth en-GB: 1103 1962 = 1962-03-11
    date_of_birth en-GB: 11031 962 = 1962-03-11
    date_of_birth en-GB: 11:03 19622 = 1962-03-11
    date_of_birth en-GB: tense of oktober 1962 = 1962-10-10
    money: SEVENTY SIXH DOLARS = 76 USD
    money: ninety for dollars = 94 USD
    money: to hundred dollars = 200 USD
    money: fourty dollars = 40 USD
    time: free p m = 15:00
    reference_number: nine to six for won ate three = 9264183
    reference_number: NINE FIVETOO SEVN ONE = 95271
    phone_number: for one five five five five oh one to for = 4155550124
""")
def test_what_recognisers_write(row):
    check(row)


@cases("""
    money: for forty dollars = 40 USD
    money: forty dollars for = 40 USD
    money: to forty dollars = 40 USD
    money: costs forty dollars a = 40 USD
    percent: to six percent off = 6
    number: then twelve boxes = 12
    date: on june third at = --06-03
    date: for tomorrow please = 2026-03-05
    date: by next monday = 2026-03-09
    time: at six thirty p m on = 18:30
    time: for six p m = 18:00
    time: to ten a m = 10:00
    phone_number: to four one five five five five oh one two six please = 4155550126
    reference_number: is k t five eight two six thanks = KT5826
    reference_number: it's five eight two six and = 5826
    email: to jo at example dot com please = jo@example.com
    location: in new york and = New York
""")
def test_a_stray_word_at_an_edge(row):
    check(row)


@cases("""
    address: two twenty one b baker street = 221B Baker Street
    address: one oh five west forty second street = 105 West 42nd Street
    address: 350 fifth avenue apartment 4b = 350 Fifth Avenue Apartment 4B
    organization: a t and t = AT&T
    organization: hsbc = HSBC
    organization: mcdonald's = McDonald's
    organization: make a wish = Make A Wish
    location: the u s = US
    location: U.K. = UK
    location: newcastle upon tyne = Newcastle upon Tyne
    plan: um family uh unlimited no limits = family unlimited no limits
""")
def test_written_names(row):
    check(row)


@cases("""
    money: dollars = none
    money: lovely weather = none
    money: sixty no sorry blorp = none
    money: six blorp blarp nine twelve dollars = none
    date_of_birth: manchester city = none
    phone_number: hello there = none
    time: in the morning = none
    plan: um = none
""")
def test_garbled_words_have_no_value(row):
    check(row)


def test_a_losing_hypothesis_supplies_the_value():
    assert guesses("money", " | mine colours | nine dollars")[0].value == "9"
    assert guesses("date_of_birth", "June 1971 | June 5th 1971")[0].value == "1971-06-05"


def test_a_rival_value_takes_its_share_but_junk_does_not():
    first, second = guesses("money", "fourteen dollars | forty dollars")
    assert (first.value, second.value) == ("14", "40")
    assert first.probability == pytest.approx(2 * second.probability)
    assert guesses("money", "fourteen dollars | sporting collars")[0].probability > 0.9


def test_doubtful_words_lower_the_probability():
    assert guesses("time", "half past three p m")[0].probability > 0.9
    assert guesses("time", "half past three")[0].probability < 0.9
    assert guesses("phone_number", "617 555 0142")[0].probability > 0.9
    assert guesses("phone_number", "617 5555 0142")[0].probability < 0.5
