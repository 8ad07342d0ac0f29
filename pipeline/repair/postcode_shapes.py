"""The postcodes that a region can have, and the ones that heard symbols may stand for."""

import math
import re
from functools import cache, lru_cache
from string import ascii_lowercase, digits

from earmark.pipeline.repair.channel import channel

# Model-written, like the shapes below.
_UK_AREAS = """ab al b ba bb bd bf bh bl bn br bs bt bx ca cb cf ch cm co cr ct cv cw da dd de dg dh
    dl dn dt dy e ec eh en ex fk fy g gl gu gy ha hd hg hp hr hs hu hx ig im ip iv je ka kt kw ky l
    la ld le ll ln ls lu m me mk ml n ne ng nn np nr nw ol ox pa pe ph pl po pr rg rh rm s sa se sg
    sk sl sm sn so sp sr ss st sw sy ta td tf tn tq tr ts tw ub w wa wc wd wf wn wr ws wv yo
    ze""".split()
_CLASSES = {
    "9": digits,
    "A": ascii_lowercase,
    "X": ascii_lowercase + digits,
    "U": "abdefghjlnpqrstuwxyz",  # the last two letters of a British postcode
    "C": "abceghjklmnprstvwxyz",  # Canada's
    "E": "acdefhknprtvwxy" + digits,  # Ireland's
}
_DISTRICTS = ("9", "99", "9A")
# Areas with one letter are the great cities. A code of no known area is unlikely, not impossible.
_UK = {
    f"{area}{district} {inward}": share * (0.01 if len(area) == 1 else 0.002)
    for inward, share in (("9UU", 0.9), ("9AA", 0.1))
    for area in _UK_AREAS
    for district in _DISTRICTS
} | {f"{area}{district} 9AA": 0.0003 for area in ("A", "AA") for district in _DISTRICTS}
_REGIONS = {
    "GB UK GG IM JE": _UK,
    "US PR GU VI AS MP": {"99999": 0.9, "99999-9999": 0.1},
    "CA": {"C9C 9C9": 0.98, "A9A 9A9": 0.02},
    "IE": {"A99 EEEE": 0.98, "d6w EEEE": 0.01, "A99 XXXX": 0.01},
    "AU NZ ZA PH BD": {"9999": 1.0},
    "IN SG NG": {"999999": 1.0},
    "KE MY PK LK": {"99999": 1.0},
    "MT": {"AAA 9999": 1.0},
    "NL": {"9999 AA": 1.0},
}
_ELSEWHERE = {"9999": 0.3, "99999": 0.3, "999999": 0.3} | {s: w / 10 for s, w in _UK.items()}
_BEAM = 10
_DEAREST_READING = 4.5


class Shapes:
    """Sets of shapes are bit masks, so that a prefix is checked against all of them at once."""

    def __init__(self, weights: dict[str, float]) -> None:
        self._shapes = list(weights)
        self._chances: list[float] = []  # of any one code of each shape
        self._allowing: list[dict[str, int]] = [{} for _ in range(10)]
        self._ending = [0] * 10
        for number, (shape, weight) in enumerate(weights.items()):
            places = [_CLASSES.get(mark, mark) for mark in re.sub("[ -]", "", shape)]
            self._chances.append(weight / math.prod(map(len, places)))
            self._ending[len(places)] |= 1 << number
            for allowing, symbols in zip(self._allowing, places, strict=False):
                for symbol in symbols:
                    allowing[symbol] = allowing.get(symbol, 0) | 1 << number
        self._shortest = next(length for length, mask in enumerate(self._ending) if mask)
        self.has_letters = any(mark.isalpha() for shape in weights for mark in shape)
        self.usual_chance = max(self._chances)

    def look_up(self, code: str) -> tuple[str, float] | None:
        """A plain code's written form and prior, if it has one of the shapes."""
        fitting = self._ending[len(code)] if len(code) < len(self._ending) else 0
        for allowing, symbol in zip(self._allowing, code, strict=False):
            fitting &= allowing.get(symbol, 0)
        if not fitting:
            return None
        first, symbols = (fitting & -fitting).bit_length() - 1, iter(code.upper())
        written = "".join(mark if mark in " -" else next(symbols) for mark in self._shapes[first])
        return written, self._chances[first]

    def readings(self, heard: str) -> list[str]:
        """The well-formed codes nearest to the heard symbols, by beam search."""
        beam = [(0.0, "", -1)]
        for place, symbol in enumerate(heard):
            meanings, stray = _meanings(symbol)
            needed = self._shortest - (len(heard) - place - 1)
            grown = []
            for cost, code, fitting in beam:
                if len(code) >= needed:
                    grown.append((cost + stray, code, fitting))
                if len(code) + 1 >= needed:
                    allowing = self._allowing[len(code)]
                    for price, meant in meanings:
                        if still := fitting & allowing.get(meant, 0):
                            grown.append((cost + price, code + meant, still))
            beam = sorted(grown)[:_BEAM]
        return [code for _, code, fitting in beam if fitting & self._ending[len(code)]]


@cache
def _meanings(symbol: str) -> tuple[list[tuple[float, str]], float]:
    spelling = channel("symbols")
    likely = [pair for pair in spelling.readings[symbol][:5] if pair[0] <= _DEAREST_READING]
    return likely, spelling.stray[symbol]


@lru_cache(maxsize=64)
def shapes_for(locale: str) -> Shapes:
    region = locale.rpartition("-")[2]
    return Shapes(next((s for names, s in _REGIONS.items() if region in names.split()), _ELSEWHERE))
