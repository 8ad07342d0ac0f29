"""The words of dates, and what recognisers write in their place. Model-written."""

from earmark.pipeline.values.lexicon import Lexicon, table
from earmark.pipeline.values.numerals import ORDINALS

# Not the `calendar` module's names, which follow the process's locale.
MONTH_NAMES = """january february march april may june july august september october november
    december""".split()
MONTH_NUMBERS = {name: number for number, name in enumerate(MONTH_NAMES, 1)}
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()

_PHRASES = {name[:3]: name for name in MONTH_NAMES if name != "may"} | table(
    """september: sept; tomorrow: to morrow; yesterday: yester day, last night; day: days;
    today: to day, tonight, this morning, this afternoon, this evening; week: weeks; month: months;
    year: years; two week: a fortnight, fortnight; one day: a day; one week: a week;
    one month: a month; one year: a year; two: a couple of; december 25th: christmas day;
    december 24th: christmas eve; december 31st: new year's eve; january 1st: new year's day"""
)
_SOUND_ALIKES = table(
    """first: best, thirst, fast; second: seconds; third: heard, turd;
    fourth: force, forth, forced; five: v; sixth: sixt; eighth: ace, ache, eights;
    ninth: night, nights, knights; tenth: tense, tents, temp; may: mei, mai"""
)
_RELATIVE = "today tomorrow yesterday next last coming past day week month year ago time".split()
LEXICON = Lexicon(
    {*MONTH_NAMES, *ORDINALS, *WEEKDAYS, *_RELATIVE, "slash", "dash", "dot"},
    _PHRASES,
    _SOUND_ALIKES,
)
