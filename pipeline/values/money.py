"""Amounts of money, with their ISO 4217 currency."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from earmark.pipeline.hearing import Setting
from earmark.pipeline.values.amounts import (
    AMOUNT_PHRASES,
    AMOUNT_WORDS,
    Amount,
    corrected_amounts,
    gap_fit,
    is_restart,
    plain,
    trimmed,
)
from earmark.pipeline.values.corrections import attempts
from earmark.pipeline.values.fit import Reading, edge_fit
from earmark.pipeline.values.lexicon import Lexicon, table
from earmark.pipeline.values.numerals import SCALES, Numeral, grouped, is_number_word
from earmark.pipeline.values.regions import local_currency, local_currency_name

_SIGNS = {"$": "dollar", "£": "pound", "€": "euro"}
# What each name means outside a country whose own currency has it.
_CURRENCIES = table(
    """USD: dollar, usd; GBP: pound, gbp; EUR: euro, eur; CAD: cad; AUD: aud; NZD: nzd; SGD: sgd;
    HKD: hkd; INR: rupee; JPY: yen; CNY: yuan; ZAR: rand; CHF: franc; MXN: peso; NGN: naira;
    KES: shilling"""
)
MINOR_UNITS = frozenset({"cent", "pence"})
UNITS = frozenset({*_SIGNS, *_CURRENCIES, *MINOR_UNITS})
_PHRASES = table(
    """dollar: dollars, bucks, buck; pound: pounds, quid, pounds sterling, sterling, british pounds;
    euro: euros; rupee: rupees; franc: francs; peso: pesos; shilling: shillings;
    cent: cents, paise; pence: p, penny, pennies; one dollar: a dollar, a buck;
    one pound: a pound, a quid; one euro: a euro; five pound: a fiver; ten pound: a tenner;
    usd: us dollars, u s dollars, american dollars, united states dollars; cad: canadian dollars;
    aud: australian dollars; nzd: new zealand dollars; sgd: singapore dollars;
    hkd: hong kong dollars"""
)
LEXICON = Lexicon(
    AMOUNT_WORDS | UNITS,
    AMOUNT_PHRASES | _PHRASES,
    table("cent: sense, scents, sent, since; pence: pens, pants, pee; dollar: dolors"),
)


def read_money(words: Sequence[str], setting: Setting) -> Iterator[Reading]:
    tries = [_with_unit_last(attempt) for attempt in attempts(words)]
    units = [word for attempt in tries for word in attempt if word in UNITS]
    currency = _currency(units, setting.locale)
    for amount, fit in _sums(tries) if currency else ():
        yield Reading(money_value(amount), fit, currency)


def names_currency(words: Sequence[str]) -> bool:
    return not (UNITS - MINOR_UNITS).isdisjoint(LEXICON.pieces(words))


def money_value(amount: Decimal) -> str:
    value = plain(amount)
    return value + "0" if value[-2:-1] == "." else value


def _currency(units: list[str], locale: str) -> str | None:
    local = local_currency(locale)
    major = next((unit for unit in reversed(units) if unit in _CURRENCIES), None)
    if major is None and units:
        major = "pound" if units[-1] == "pence" else "dollar" if local == "GBP" else None
    return local if major in (None, local_currency_name(locale)) else _CURRENCIES[major or ""]


def _with_unit_last(words: list[str]) -> list[str]:
    """ "$ 1.5 million" as "1.5 million dollar". A count before the sign is no part of it."""
    sign = next((i for i, word in enumerate(words) if word in _SIGNS), None)
    if sign is None:
        return words
    unit, end = _SIGNS[words[sign]], sign + 2
    if not any(map(is_number_word, words[sign + 1 : end])):
        return [*words[:sign], unit, *words[sign + 1 :]]
    end += 2 * (words[end : end + 1] == ["point"])
    scale = {"m": "million", "b": "billion"}.get("".join(words[end : end + 1]))
    if scale:
        words = [*words[:end], scale, *words[end + 1 :]]
    while end < len(words) and words[end] in SCALES:
        end += 1
    minus = ["minus"] if words[sign - 1 : sign] == ["minus"] else []
    rest = _with_unit_last(words[end:])
    if rest and rest[0] in _CURRENCIES:  # "$40 dollars", "$40 CAD"
        unit = rest.pop(0)
    return [*minus, *words[sign + 1 : end], unit, *rest]


def _sums(tries: list[list[str]]) -> Iterator[Amount]:
    earlier = [_parts(attempt) for attempt in tries[:-1]]
    major, minor = _parts(tries[-1])
    has_unit = not UNITS.isdisjoint(tries[-1])
    if earlier and has_unit and not _has_amount(major):  # "ten dollars forty no fifty cents"
        major = earlier[-1][0]
    if _has_amount(major):
        wholes = list(corrected_amounts([*(before for before, _ in earlier), major]))
        wholes += [] if _has_amount(minor) else _price(major, has_unit)
        wholes = [(whole, fit * (gap_fit(major) if has_unit else 1)) for whole, fit in wholes]
    else:
        # In "dollars and ten cents" the dollars were lost.
        is_lost = not _CURRENCIES.keys().isdisjoint(tries[-1])
        wholes = [(Decimal(0), edge_fit(major))] if _has_amount(minor) and not is_lost else []
    corrects_minor = bool(earlier) and not has_unit and _has_amount(earlier[-1][1])
    for whole, fit in wholes:
        if corrects_minor and 0 < whole < 100:  # "ten pounds forty no fifty"
            yield from _sums([[*earlier[-1][0], *["pound"] * bool(earlier[-1][0]), *major, "cent"]])
            fit *= 0.3
        for rest, rest_fit in _rest(minor, abs(whole)):
            yield whole + rest.copy_sign(whole), fit * rest_fit


def _has_amount(words: list[str]) -> bool:
    return bool(trimmed(words)[0])


def _parts(words: list[str]) -> tuple[list[str], list[str]]:
    """The words for whole units and for hundredths."""
    for index, word in enumerate(words):
        if word in _CURRENCIES:
            return words[:index], words[index + 1 :]
    if MINOR_UNITS.isdisjoint(words):
        return words, []
    cut = max((index for index, word in enumerate(words) if word == "and"), default=0)
    return words[:cut], words[cut:]


def _rest(words: list[str], whole: Decimal) -> Iterator[Amount]:
    """What the words after the currency's name add to the amount."""
    if words[:1] == ["½"]:
        words = ["fifty", *words[1:]]
    is_named = not MINOR_UNITS.isdisjoint(words)
    core, fit = trimmed([word for word in words if word not in UNITS])
    if not core:
        yield Decimal(0), fit * (0.02 if is_named else 1)  # the cents were lost
        return
    for amount, amount_fit in corrected_amounts([core]):
        if not _CURRENCIES.keys().isdisjoint(words):
            if amount == whole:  # said twice
                yield Decimal(0), fit
            elif words[0] == "and" and whole % 100 == 0 and amount < 100 and amount < whole:
                yield amount, fit * 0.03  # a recogniser's "£200 and £50"
        elif len(core) == 2 and core[0] in ("zero", "0") and amount < 10:  # "ten pounds oh five"
            yield amount / 100, fit
        elif whole == 0 or (amount < 100 and whole % 1 == 0):
            yield amount / 100, fit * amount_fit * (1 if is_named or amount >= 10 else 0.05)
    if UNITS.isdisjoint(words):
        yield Decimal(0), fit * edge_fit(grouped(core))


def _price(words: list[str], has_unit: bool) -> list[Amount]:
    """ "Twelve ninety nine" as a shop would mean it."""
    core, fit = trimmed(words)
    match grouped(core):
        case [Numeral() as whole, Numeral(digits="0"), Numeral(digits=digit)] if len(digit) == 1:
            return [(Decimal(f"{whole.digits}.0{digit}"), fit * 0.5)]
        case [Numeral() as whole, Numeral() as part] if len(part.digits) == 2:
            if not is_restart(whole, part) or not has_unit:
                odds = 0.05 if has_unit and whole.value < 10 else 0.6
                return [(Decimal(f"{whole.digits}.{part.digits}"), fit * odds)]
    return []
