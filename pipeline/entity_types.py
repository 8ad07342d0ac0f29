"""The built-in entity types. The tagger knows a type by its description alone."""

DESCRIPTIONS = {
    "person": "the name of a person",
    "organization": "a company, institution or other organization",
    "location": "a city, state, country or region",
    "address": "a street address with house number",
    "date": "a calendar date or day",
    "date_of_birth": "the birthday when someone was born",
    "time": "a time of day on the clock",
    "money": "an amount of money",
    "percent": "a percentage",
    "number": "a count or quantity of things",
    "phone_number": "a telephone number to call",
    "email": "an email address",
    "postcode": "a postcode or zip code",
    "reference_number": "an order, policy or account reference",
    "card_number": "the long number on a payment card",
    "card_expiry": "the month and year when a card expires",
    "card_security_code": "the cvv security code on the back",
    "pin": "a secret pin or passcode",
    "ssn": "a social security number",
}

SECRET_TYPES = frozenset({"card_number", "card_expiry", "card_security_code", "pin", "ssn"})
# Digits with nothing to explain them, which rules find and mask.
DIGITS = "digits"
