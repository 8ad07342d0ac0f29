from random import Random

import pytest

from earmark.schemas.words import split_words, word_offsets


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Hello, World!", ["hello", "world"]),
        ("It\u2019s $1,200.50, or 5%.", ["it's", "$1,200.50", "or", "5%"]),
        ("yes,no non-stop", ["yes", "no", "non", "stop"]),
        ("sam.ng@example.com at 14:30", ["sam.ng@example.com", "at", "14:30"]),
        ("😀 Zoe\u0308 ...", ["zoe\u0308"]),
    ],
)
def test_splitting(text, words):
    assert split_words(text) == words


def test_offsets_find_every_word_and_no_letter_or_digit_is_left_out():
    random = Random(0)
    for _ in range(2000):
        text = "".join(random.choices("aİß9 .,'$%-@:/😀\u0301\n", k=random.randint(0, 20)))
        offsets = word_offsets(text)
        assert [text[start:end].lower() for start, end in offsets] == split_words(text)
        covered = {index for start, end in offsets for index in range(start, end)}
        assert covered >= {index for index, each in enumerate(text) if each.isalnum()}


def test_a_closing_mark_changes_no_word():
    """Text with no such mark takes a quicker way."""
    random = Random(1)
    for _ in range(3000):
        text = "".join(random.choices("aaB77_'.   ", k=random.randrange(12)))
        assert split_words(text) == split_words(f"{text}!")
        assert word_offsets(text) == word_offsets(f"{text}!")
