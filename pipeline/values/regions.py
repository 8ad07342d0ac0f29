"""What a locale decides, from Unicode's locale data. Each is looked up once."""

from functools import lru_cache

from babel import Locale, UnknownLocaleError
from babel.numbers import get_currency_name, get_territory_currencies


def region(locale: str) -> str:
    return locale.rpartition("-")[2]


@lru_cache(maxsize=256)
def month_comes_first(locale: str) -> bool:
    try:
        return str(Locale("en", region(locale)).date_formats["long"].pattern).startswith("M")
    except UnknownLocaleError:
        return False


@lru_cache(maxsize=256)
def local_currency(locale: str) -> str | None:
    return next(iter(get_territory_currencies(region(locale))), None)


@lru_cache(maxsize=256)
def local_currency_name(locale: str) -> str:
    """The name without its country: "dollar" in Australia."""
    return get_currency_name(local_currency(locale) or "", locale="en").lower().rpartition(" ")[2]
