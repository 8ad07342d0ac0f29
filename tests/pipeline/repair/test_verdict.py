import pytest

from earmark.pipeline.hearing import Guess
from earmark.pipeline.repair import weigh_together


@pytest.mark.parametrize(
    ("kind", "mentions", "value"),
    [
        ("phone_number", [{"126": 0.5, "120": 0.4}, {"128": 0.5, "120": 0.4}], "120"),
        ("phone_number", [{"5550126": 0.9}, {"5550120": 0.9}], "5550120"),
        ("date_of_birth", [{"1980-04-03": 0.9}, {"1918-04-03": 0.4}], "1980-04-03"),
        ("date_of_birth", [{"--04-03": 0.9}, {"1980-04": 0.9}], "1980-04-03"),
        ("date_of_birth", [{"1980-04-03": 0.8}, {"--04-03": 0.9}], "1980-04-03"),
        ("person", [{"Alan Green": 0.9}, {"Alan Greene": 0.8, "Alan Green": 0.1}], "Alan Greene"),
        ("postcode", [{"M1 4BT": 0.9}, {"N1 4PT": 0.1}], "M1 4BT"),
        ("postcode", [{"M1 4BT": 0.9}, {}], "M1 4BT"),
    ],
)  # fmt: skip
def test_mentions_are_weighed_together(kind, mentions, value):
    guesses = [[Guess(*each) for each in mention.items()] for mention in mentions]
    verdict = weigh_together(kind, guesses)
    assert verdict[0].value == value
    assert sum(guess.probability for guess in verdict) <= 1


def test_agreement_adds_confidence_short_of_certainty():
    mention = [Guess("14", 0.7, "USD")]
    (verdict,) = weigh_together("money", [mention] * 5)
    assert verdict.unit == "USD"
    assert 0.9 < verdict.probability < 1


def test_no_mention_gives_no_verdict():
    assert weigh_together("person", [[], []]) == []
