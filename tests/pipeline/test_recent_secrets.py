"""Model-written calls in which a secret is said after the subject has moved on."""

import re
from random import Random

import msgspec
import pytest
from helpers import conversation

from earmark.pipeline.call_state import CallState
from earmark.training.spoken import digit_by_digit

HOLD = ["let me find my wallet", ">take your time", "okay i'm back", ">go ahead"]
PAID = [">card number", "4539 1488 0343 6467", ">the expiry", "06/28", ">security code", "731"]
ZIP = [">and the billing zip", "90210"]


@pytest.mark.parametrize(
    ("turns", "secret"),
    [
        ([">what's your social security number", *HOLD, "the number is 266-33-9274"], "9274"),
        ([">what's the card number", "4539 1488", *HOLD, "so the rest is 0343 6467"], "6467"),
        ([">the three digits on the back", "can you text me a receipt", ">yes", "it's 260"], "260"),
        ([">and the zip and security code", "the zip is 90210 code is 434"], "434"),
        ([">what's your zip code", "90210 and 566 is the security code"], "566"),
        ([">i need the card number and the billing zip", "okay it's 4539"], "4539"),
        ([">can i get your social name and zip code", "561 83 1986"], "561"),
        ([">what's your pin", ">and your date of birth", "7418"], "7418"),
        ([">i'm sending a code to your mobile", "533954"], "533954"),
        ([">your pin", "7481", ">and your zip code", "sorry that should be 7418"], "7418"),
        ([">the expiry", "06/27", ">and your email", "sorry it's june 2028"], "2028"),
        ([*PAID, *ZIP, ">just to confirm i have 4539 1488"], "1488"),
        ([*PAID, *ZIP, ">that was declined", "oh the date should be june 2028"], "2028"),
        ([*PAID, ">i don't think that went through", "so this one is fifty twenty seven"], "fifty"),
        ([*PAID, *ZIP, ">let me read that back it's july 2029"], "2029"),
        ([*PAID, ">the payment was successful", "and you got the date as july 2029"], "2029"),
        ([">your card number", "4539", "1488", "0343", "and my number ends 6467"], "6467"),
        ([">can i get the pin and the billing zip code", "3831 40507"], "3831"),
        ([">i need your pin and your street address", "7016 12 oak street"], "7016"),
        ([">your social", *HOLD, "the number is 266.33.9274"], "9274"),
        ([*PAID, *ZIP, ">so that's six twenty eight and seven thirty one"], "thirty"),
        (["i want to make a payment", ">sure go ahead", "my number is 5444 8591"], "8591"),
        ([">and the security code", "let me see it is $4.21"], "21"),
        ([*ZIP, ">and your tax id", "okay so it is 494 52 6678"], "6678"),
        ([">what's your debit card account number", "5601"], "5601"),
        ([">the card on file", "it has a new date june 30", ">so i have june 30th for you"], "30"),
    ],
)
def test_a_secret_is_masked_when_it_is_no_longer_the_subject(enricher, turns, secret):
    last = enricher.enrich(conversation(*turns))[-1]
    (record,) = enricher.close_calls()
    values = [each.value or "" for each in (*last.entities, *record.entities)]
    assert not [text for text in (last.text, last.display, *values) if secret in text]


@pytest.mark.parametrize(
    "turns",
    [
        [*PAID, *ZIP],
        [">i need the card number and the billing zip", "90210"],
        [">your pin", "4821", ">and a good phone number", "415 555 0142"],
        [">your pin", "4821", ">and a good phone number", "415"],
        [">your pin", "4821", ">what's your account number", "51883026"],
        [">your pin", "4821", ">and your address", "sorry it's 1420 oak street"],
        [">your pin", "4821", ">and your date of birth", "sorry it's march 3rd 1980"],
        [">your pin", *HOLD, "i don't have it but my order number is 55120"],
        ["i'd like to pay my bill", ">how much would you like to pay", "250"],
        [">that comes to three hundred and twelve pounds forty shall i take the long number"],
        [*PAID, ">your payment was successful", ">your receipt number is 482913"],
        [*PAID, ">that went through on your visa", ">it will ship to 1420 oak street"],
        [*PAID, ">don't worry that's gone through", ">your new balance is 125.50"],
        ["i want to pay my bill", ">what's the account number", "58213907", ">so that's 58213907"],
        ["i want to pay my bill", ">the first slot i have is 6:30 on tuesday"],
        [">your pin", "4821", ">what's your postcode", "LS12 4AB"],
        [">your social", "078 05 1120", ">what's your zip code", "47365-6073"],
        [">last four of your social", "4821", *HOLD, ">what time works for you", "how about 7:15"],
        ["i forgot my pin", ">we will mail you a new pin", ">and the order number", "647456"],
        [*PAID, ">read me the order number from your confirmation email", "76647780"],
        [*PAID, ">what's your birthday", "03/14/1985"],
        [">and the security code", "hang on the total is $665"],
        [">your pin", *HOLD * 4, ">what's a good phone number", "5550 1423"],
    ],
)
def test_other_values_stay_readable_soon_after_a_secret(enricher, turns):
    assert enricher.enrich(conversation(*turns))[-1].text == turns[-1].lstrip(">")


def test_no_interruption_uncovers_an_ssn(enricher):
    random = Random(0)
    asides = [*HOLD, "will you email me", ">and then your zip code", "how much is it", ">yes"]
    for call in range(60):
        digits = "".join(random.choices("123456789", k=9))
        said = random.choice([digits, digit_by_digit(digits)])
        lead = random.choice(["", "okay it's ", "all right so my number is "])
        between = random.choices(asides, k=random.randint(1, 8))
        turns = conversation(">your social security number", *between, lead + said, call=str(call))
        assert re.fullmatch(rf"{lead}\[\w+\]", enricher.enrich(turns)[-1].text), (between, said)


def test_state_that_was_stored_without_a_recent_secret_opens():
    stored = msgspec.to_builtins(CallState(subject="pin", asked="pin"))
    del stored["recent_secret"]
    assert msgspec.convert(stored, CallState) == CallState(subject="pin", asked="pin")
