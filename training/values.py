"""Invented values of each entity type, written or spoken in the ways that callers give them."""

import calendar
import string
from collections.abc import Mapping, Sequence
from random import Random

from earmark.training.spoken import cardinal, digit_by_digit, ordinal, year

_ALPHABETS = (
    "alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november oscar "
    "papa quebec romeo sierra tango uniform victor whiskey x-ray yankee zulu",
    "apple boy cat david edward frank george henry ice john king london mary nancy orange peter "
    "queen robert sugar tommy uncle victor william x-ray yellow zebra",
)
_STREETS = "street road avenue lane drive close way court place boulevard crescent terrace gardens"
_TRADES = (
    "energy insurance capital health water telecom transport finance medical power trade housing "
    "securities airlines foods systems logistics research education motors"
)
_BODIES = (
    "group bank company council agency authority association commission institute ministry "
    "department"
)
_COINAGES = "ex ia co on is ica era tech corp net via ly tron gen"
_DOMAINS = "gmail.com yahoo.com hotmail.co.uk outlook.com icloud.com aol.com mail.org live.net"
_HOMOPHONES = {"two": "to", "four": "for", "eight": "ate", "one": "won", "three": "tree"}
_PARTS_OF_AN_HOUR = ("half past", "quarter to", "quarter past", "ten past", "twenty to", "half")
_MONTHS = list(calendar.month_name)[1:]


class Values:
    """One method for each type, named after it. `names` holds word lists, commonest first."""

    def __init__(self, names: Mapping[str, Sequence[str]], random: Random) -> None:
        self._names = names
        self._random = random

    def _pick(self, *options: str) -> str:
        return self._random.choice(options)

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability

    def _listed(self, kind: str) -> str:
        names = self._names[kind]
        return names[int(len(names) * self._random.random() ** 3)]

    def _digits(self, count: int) -> str:
        return "".join(self._random.choices(string.digits, k=count))

    def _letters(self, count: int) -> str:
        return "".join(self._random.choices(string.ascii_lowercase, k=count))

    def _count(self, number: int) -> str:
        return self._pick(str(number), cardinal(number))

    def _say_digits(self, digits: str) -> str:
        if len(digits) in (2, 4) and "0" not in digits[::2] and self._chance(0.25):
            return " ".join(cardinal(int(digits[i : i + 2])) for i in range(0, len(digits), 2))
        words = digit_by_digit(digits).replace("zero", self._pick("zero", "oh")).split()
        for index in range(len(words) - 1):
            if words[index] == words[index + 1] and self._chance(0.5):
                words[index] = "double"
        return " ".join(_HOMOPHONES.get(w, w) if self._chance(0.06) else w for w in words)

    def _read_out(self, *groups: str) -> str:
        style = self._random.random()
        if style < 0.55:
            return " ".join(map(self._say_digits, groups))
        if style < 0.62:
            return " ".join(self._pick(group, self._say_digits(group)) for group in groups)
        if style < 0.72:
            return " ".join("".join(groups))
        return self._pick(" ", " ", "").join(groups)

    def _spell(self, code: str) -> str:
        words = dict(zip(string.ascii_lowercase, self._pick(*_ALPHABETS).split(), strict=True))
        form = self._pick("{0}", "{0}", "{0}", "{1}", "{0} for {1}", "{0} as in {1}")
        if len(code) > 5 and len(form) > 3:
            form = "{1}" if self._chance(0.3) else "{0}"
        digit = self._say_digits if self._chance(0.7) else str
        return " ".join(
            digit(each) if each.isdigit() else form.format(each, words[each])
            for each in code
            if each.isalnum()
        )

    def _word_for(self, letter: str) -> str:
        return self._pick(*_ALPHABETS).split()[string.ascii_lowercase.index(letter)]

    def first_name(self) -> str:
        return self._listed("first")

    def surname(self) -> str:
        return self._listed("last")

    def spelt_name(self) -> str:
        first, last = self.first_name(), self.surname()
        letters = list(self._pick(first, last, first + last))
        if self._chance(0.3):
            place = self._random.randrange(len(letters))
            letters[place] += (
                f" {self._pick('for', 'as in', 'like')} {self._word_for(letters[place])}"
            )
            return " ".join(letters)
        return self._spell("".join(letters))

    def person(self) -> str:
        full = f"{self.first_name()} {self.surname()}"
        return self._pick(full, full, self._listed("person"), self.first_name())

    def organization(self) -> str:
        if self._chance(0.55):
            return self._listed(self._pick("organization", "famous organization"))
        name, trade = self.surname(), self._pick(*_TRADES.split())
        body, coined = self._pick(*_BODIES.split()), name[:4] + self._pick(*_COINAGES.split())
        return self._pick(
            f"{self._pick(name, coined)} {self._pick(trade, body)}",
            f"{name} {self._pick('and', '')} {self.surname()}",
            f"{self._pick('the', '')} {self.location()} {trade} {body}",
            f"the {body} {self._pick('of', 'for')} {trade}",
            f"{self.location()} {trade} {self._pick('service', 'services', body, '')}",
            f"the {trade} and {self._pick(*_TRADES.split())} {body}",
            coined,
            coined,
            self._letters(3),
        )

    def jargon(self) -> str:
        """A product or an abbreviation, which looks like an organization's name and is none."""
        return self._pick(self._letters(3), self.surname()[:4] + self._pick(*_COINAGES.split()))

    def location(self) -> str:
        return self._listed(self._pick("location", "famous location"))

    def address(self) -> str:
        flat = self._pick("", "", "", "flat ", "apartment ")
        house = self._count(self._random.randint(1, self._random.choice((30, 200, 3000))))
        street = f"{house} {self.surname()} {self._pick(*_STREETS.split())}"
        return f"{flat}{self._count(self._random.randint(1, 20))} {street}" if flat else street

    def _calendar_date(self, years: range | None) -> str:
        day, month = self._random.randint(1, 31), self._random.randint(1, 12)
        name, number = _MONTHS[month - 1], self._random.choice(years or range(1))
        if self._chance(0.6):
            nth, plain, nth_month = ordinal(day), cardinal(day), ordinal(month)
            said = self._pick(year(number), year(number), year(number).split(" ", 1)[-1])
            figures = f"{plain} {self._pick('', 'oh ' * (month < 10))}{cardinal(month)} {said}"
        else:
            nth, nth_month = (f"{each}{ordinal(each)[-2:]}" for each in (day, month))
            plain, said = str(day), str(number)
            figures = self._pick("/", " ", "-").join((f"{month:02}", f"{day:02}", said))
        forms = [f"{nth} of {name}", f"the {nth} of {name}", f"{name} {nth}", f"{plain} {name}"]
        if not years:
            return self._pick(*forms, f"{name} the {nth}", f"the {nth}")
        return self._pick(*(f"{f} {said}" for f in (*forms, f"{nth} of the {nth_month}")), figures)

    def date(self) -> str:
        weekday = self._pick(*calendar.day_name)
        return self._pick(
            self._calendar_date(None),
            self._calendar_date(None),
            self._calendar_date(range(2015, 2032)),
            f"{self._pick('', 'last', 'next', 'this')} {weekday}",
            self._pick("yesterday", "tomorrow", "the day after tomorrow", "two days ago"),
            self._pick("today", "yesterday", "tomorrow", self._calendar_date(None)),
            self._pick(f"{weekday} the {ordinal(self._random.randint(1, 28))}", "yesterday"),
        )

    def date_of_birth(self) -> str:
        return self._calendar_date(range(1915, 2020))

    def time(self) -> str:
        hour, minute = self._random.randint(1, 12), self._random.randrange(10, 60, 5)
        half = self._pick("am", "pm", "a m", "p m", "in the morning", "in the afternoon")
        return self._pick(
            f"{hour}:{minute} {self._pick(half, '')}",
            f"{cardinal(hour)} {cardinal(minute)} {self._pick(half, '')}",
            self._count(hour) + " " + self._pick(half, "o'clock"),
            f"{self._pick(*_PARTS_OF_AN_HOUR)} {self._count(hour)} {self._pick(half, '')}",
            self._pick("noon", "midday", "midnight", f"{cardinal(hour + 11)} {cardinal(minute)}"),
        )

    def money(self) -> str:
        whole = self._random.randint(1, self._random.choice((20, 100, 500, 5000)))
        cents = self._random.randint(10, 99)
        change = cardinal(cents)
        sign, unit, small = self._random.choice(
            [("$", "dollars", "cents"), ("£", "pounds", "pence")] * 3 + [("€", "euros", "cents")]
        )
        return self._pick(
            f"{sign}{whole:,}{self._pick('', f'.{cents}')}",
            f"{self._count(whole)} {self._pick(unit, unit, unit, 'quid', 'bucks')}",
            f"{cardinal(whole).replace('hundred ', 'hundred and ')} {unit}",
            f"{cardinal(whole)} {unit} {self._pick(change, f'and {change} {small}')}",
            f"{cardinal(whole)} {unit} and {cardinal(cents // 9)} {small}",
            f"{self._count(whole)} {self._pick(unit, unit[:-1])} "
            + self._pick("", self._count(cents)),
            f"{cardinal(cents)} hundred {self._pick('', cardinal(whole % 99 + 1))} {unit}",
            self._pick(f"{cardinal(whole % 90 + 1)} {change}", self._count(whole)),
        )

    def big_money(self) -> str:
        whole, tenth = self._random.randint(1, self._random.choice((9, 99, 999))), self._digits(1)
        scale = self._pick("million", "million", "billion", "thousand")
        figure = self._pick(str(whole), f"{whole}.{tenth}")
        said = self._pick(
            figure, cardinal(whole), f"{cardinal(whole)} point {digit_by_digit(tenth)}"
        )
        unit = self._pick("dollars", "dollars", "euros", "pounds", "yen", "pesos", "")
        return self._pick(*[f"{said} {scale} {unit}"] * 3, f"{self._pick(*'$$€£')}{figure} {scale}")

    def percent(self) -> str:
        number = self._random.randint(1, 60)
        decimals = digit_by_digit(self._digits(self._random.randint(1, 2)))
        tenths = self._pick("", "", f" point {decimals}", " and a half")
        return self._pick(f"{number}%", f"{cardinal(number)}{tenths} percent")

    def number(self) -> str:
        return self._count(self._random.randint(2, self._random.choice((6, 12, 99, 400))))

    def phone_number(self) -> str:
        digits = self._digits
        return self._pick(
            self._read_out("07" + digits(3), digits(3), digits(3)),
            self._read_out("0" + digits(2), digits(4), digits(4)),
            self._read_out(digits(3), digits(3), digits(4)),
            self._read_out(digits(3), digits(3), digits(4)),
            self._read_out(digits(3), digits(4)),
            "plus " + self._read_out(self._pick("44", "1"), digits(4), digits(6)),
        )

    def email(self) -> str:
        first, joiner = self.first_name(), self._pick(".", "_", "", ".")
        user = f"{self._pick(first, first, first[0])}{joiner}{self.surname()}"
        number = self._pick("", "", self._digits(2))
        domain = self._pick(*_DOMAINS.split(), f"{self.surname()}.com")
        if self._chance(0.2):
            return f"{user}{number}@{domain}"
        said = f"{self._spell(first) if self._chance(0.2) else user} {number} at {domain}"
        return said.replace(".", " dot ").replace("_", " underscore ")

    def postcode(self) -> str:
        if self._chance(0.4):
            return self._read_out(self._digits(5))
        area = self._letters(self._random.randint(1, 2)) + self._digits(self._random.randint(1, 2))
        code = f"{area} {self._digits(1)}{self._letters(2)}"
        return code if self._chance(0.25) else self._spell(code)

    def reference_number(self) -> str:
        groups = [
            self._digits(self._random.randint(2, 4)) for _ in range(self._random.randint(2, 3))
        ]
        letters = self._letters(self._random.choice((0, 0, 1, 2, 3)))
        if self._chance(0.12):
            return letters + "".join(groups)
        if self._chance(0.2):
            return self._spell("".join(self._random.sample(self._letters(4) + groups[0], 6)))
        ending = self._letters(self._chance(0.15))
        return f"{self._spell(letters)} {self._read_out(*groups)} {self._spell(ending)}"

    def card_number(self) -> str:
        sizes = self._random.choice([(4, 4, 4, 4)] * 4 + [(4, 6, 5), (4, 4), (4, 4), (4,)])
        return self._read_out(*map(self._digits, sizes))

    def card_group(self) -> str:
        return self._read_out(self._digits(4))

    def card_expiry(self) -> str:
        month, ending = self._random.randint(1, 12), self._random.randint(24, 36)
        name = _MONTHS[month - 1]
        said = f"{self._pick('oh', 'zero', '') if month < 10 else ''} {cardinal(month)}"
        return self._pick(
            f"{month:02}{self._pick('/', ' ', '')}{ending}",
            f"{said} {self._pick('', '', 'slash', 'of')} {cardinal(ending)}",
            f"{said} {year(2000 + ending)}",
            f"{name} {self._pick(year(2000 + ending), cardinal(ending), f'20{ending}')}",
        )

    def card_security_code(self) -> str:
        return self._read_out(self._digits(self._random.choice((3, 3, 3, 4))))

    def pin(self) -> str:
        return self._read_out(self._digits(self._random.choice((4, 4, 4, 6))))

    def ssn(self) -> str:
        return self._read_out(*map(self._digits, self._random.choice([(3, 2, 4)] * 2 + [(4,)])))

    def bare_digits(self) -> str:
        return self._read_out(self._digits(self._random.randint(3, 6)))
