"""Reads the tables that values need, which would otherwise hold up some caller for 0.1 s."""

from earmark.pipeline.repair.channel import channel
from earmark.pipeline.repair.name_lexicon import lexicon_for
from earmark.pipeline.repair.postcode_shapes import shapes_for
from earmark.pipeline.repair.tables import fitted, ordinary_words
from earmark.pipeline.values.regions import local_currency_name, month_comes_first

# Any event may name its own locale, and every region shares one of these two's name tables.
_LOCALES = ("en-US", "en-GB")


def load_tables(locale: str) -> None:
    for each in {locale, *_LOCALES}:
        for load in (lexicon_for, shapes_for, month_comes_first, local_currency_name):
            load(each)
    ordinary_words()
    fitted("weights")
    channel("phones")
    channel("symbols")
