import pytest

from earmark.pipeline.hearing import Hearing, Setting
from earmark.pipeline.repair import Catalogue, repair, weigh_together
from earmark.schemas.words import split_words


@pytest.fixture
def guesses():
    """The guesses for the last of some turns. Bars part the hypotheses of a turn."""

    def run(kind, *turns, locale="en-US", catalogue=None):
        mentions = []
        for turn in turns:
            texts = enumerate(turn.split("|"), 1)
            hearings = [Hearing(split_words(text), 1 / rank) for rank, text in texts]
            known = weigh_together(kind, mentions)
            mentions.append(repair(kind, hearings, Setting(locale, None), catalogue, known))
        return mentions[-1]

    return run


@pytest.fixture
def catalogue(tmp_path):
    def make(content, name="entries.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return Catalogue(path)

    return make
