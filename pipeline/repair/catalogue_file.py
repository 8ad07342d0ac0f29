"""Reading a catalogue: one entry a line, or CSV with `id`, `value` and `aliases`."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from earmark.schemas.errors import EarmarkError

_DELIMITERS = ",;\t|"
_COLUMNS = {"id", "value", "aliases"}
_TITLE_LINES = 20
_LONGEST_VALUE = 200
_ALIAS_SEPARATOR = re.compile(r"[|;,\n]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")
_ADVICE = "start the file with the header id,value,aliases"


class Row(NamedTuple):
    value: str
    id: str
    aliases: list[str]


def read_rows(content: bytes, is_table: bool) -> Iterator[Row]:
    """`is_table` says that the file's name promises CSV, so that a comma is no part of a value."""
    text = _decoded(content)
    for number, line in enumerate(islice(io.StringIO(text, newline=None), _TITLE_LINES)):
        for delimiter in _DELIMITERS:
            cells = [cell.strip(' \xa0\t\n"').lower() for cell in line.split(delimiter)]
            names = ["aliases" if cell == "alias" else cell for cell in cells]
            if "value" in names and (
                len(_COLUMNS.intersection(names)) > 1 or is_table or not number
            ):
                return _table(text, number + 1, delimiter, names)
    return _list(text, is_table)


def _decoded(content: bytes) -> str:
    encoding = "utf-16" if content.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise EarmarkError(f"line {line} is not UTF-8: save the file as UTF-8") from None
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise EarmarkError(f"line {line} is not text: save the file as CSV or plain text, in UTF-8")
    return text


def _list(text: str, is_table: bool) -> Iterator[Row]:
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        value = line.strip().strip(",;")
        if len(value) > 1 and value[0] == value[-1] == '"' and '"' not in value[1:-1]:
            value = value[1:-1]
        elif "\t" in value or (is_table and re.search("[,;|]", value)) or _is_header(value, number):
            raise EarmarkError(f"line {number} has columns, but none is named `value`: {_ADVICE}")
        if value := _tidy(value, number):
            yield Row(value, "", [])


def _is_header(line: str, number: int) -> bool:
    return number <= _TITLE_LINES and bool(re.match(r'(?i)"?id"?\s*[,;|]', line))


def _table(text: str, header_line: int, delimiter: str, names: list[str]) -> Iterator[Row]:
    if repeated := sorted(name for name in _COLUMNS if names.count(name) > 1):
        raise EarmarkError(f"line {header_line} has two columns named `{repeated[0]}`")
    lines = islice(io.StringIO(text, newline=None), header_line, None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = header_line + 1
    try:
        for cells in reader:
            if any(map(str.strip, cells[len(names) :])):
                raise EarmarkError(
                    f"line {number} has more cells than the header: put quotes around a cell "
                    f"that holds {delimiter!r}"
                )
            row = dict(zip(names, cells, strict=False))
            value, id = _tidy(row.get("value", ""), number), row.get("id", "").strip()
            aliases = [_tidy(a, number) for a in _ALIAS_SEPARATOR.split(row.get("aliases", ""))]
            if not value and (id or any(aliases)):
                raise EarmarkError(f"line {number} has no value: fill it in or delete the line")
            if value and [cell.strip().lower() for cell in cells] != names:
                yield Row(value, id, [alias for alias in aliases if alias])
            number = header_line + reader.line_num + 1
    except csv.Error as error:
        raise EarmarkError(f"line {number} is not valid CSV: check its quotes ({error})") from None


def _tidy(cell: str, line: int) -> str:
    if len(cell) > _LONGEST_VALUE:
        raise EarmarkError(f"line {line} has an entry of over {_LONGEST_VALUE} characters")
    return " ".join(cell.strip("\ufeff\u200b\x1a").split())
