"""Plain tables of rolls: a date, a name and a face in each row."""

import re

from plotledger.ledger.importers.findings import Findings
from plotledger.ledger.importers.records import TABLE
from plotledger.ledger.importers.tables import (
    Cells,
    Sheet,
    number_in,
    read_sheets,
    simple,
)
from plotledger.ledger.text.spelled_dates import reading, settled_order

DATE = (
    ("date", "day", "on", "roll date", "session date"),
    ("timestamp", "date time", "datetime", "when"),
    ("time",),
)
CHARACTER = (("character", "character name", "hero", "pc"),)
PLAYER = ("player", "player name"), ("name", "who", "roller")
# A column that says it is the natural wins over one that may be a total.
VALUE = (
    ("natural", "natural roll", "roll natural", "nat", "face", "d100", "d100 roll"),
    ("value", "roll", "roll value", "result"),
)
DIE = (("die", "dice", "sides", "die type", "formula"),)
MODIFIER = (("modifier", "mod", "bonus"),)
EXPECTED = (
    "A table of rolls has the columns Date, Character or Player, and Value. Foundry, Discord "
    "(as JSON, since its CSV has no ids) and Roll20 files are read too: see docs/importing.md."
)


def _is_header(row: list[str]) -> bool:
    titles = set(map(simple, row))
    return all(
        any(titles.intersection(group) for group in kind)
        for kind in (DATE, CHARACTER + PLAYER, VALUE)
    )


def _is_natural(row: Cells, die: int | None, modifier: int | None) -> bool:
    """Whether a column that may hold totals holds a natural in this row."""
    plain_die = re.fullmatch(r"(?i)|1?d ?100|100|1?d?%|percentile", row.cell(die))
    return bool(plain_die) and row.cell(modifier) in ("", "0", "+0")


def _read_table(sheet: Sheet, order: str | None, found: Findings) -> None:
    date, value, die, modifier = (sheet.column(*titles) for titles in (DATE, VALUE, DIE, MODIFIER))
    clock = None if (time_column := sheet.column(DATE[-1])) == date else time_column
    character, player = sheet.column(*CHARACTER), sheet.column(*PLAYER)
    may_be_total = sheet.column(VALUE[0]) is None
    dates = {
        number: f"{row.cell(date).removesuffix(' 00:00:00')} {row.cell(clock)}".strip()
        for number, row in sheet.rows.items()
    }
    order = settled_order(
        {f"{sheet.name}, row {number}": text for number, text in dates.items()}, order
    )
    for number, row in sheet.rows.items():
        with found.record(f"row {number}", sheet.name):
            if row.cell(die) and not re.search(r"(?i)(d ?|^)100(?![0-9])|%|percent", row.cell(die)):
                found.skipped["not a d100"] += 1
                continue
            name, face = row.cell(character) or row.cell(player), row.cell(value)
            time = reading(dates[number], order)
            natural = 100 if face.lstrip("'") in ("00", "000") else number_in(face)
            if not row.cell(date):
                raise ValueError("it has no date, which every row needs")
            if not time:
                raise ValueError(
                    f"{dates[number]!r} is not a whole date, with at most an offset for its zone"
                )
            if not name or natural is None:
                raise ValueError(f"{face!r} is not a d100's face" if name else "it names nobody")
            if may_be_total and not _is_natural(row, die, modifier):
                raise ValueError(
                    f"{face} may be a total; if it is the die, call its column Natural"
                )
            found.add(TABLE, "", "", [name], time, [natural])


def read_tables(content: bytes, order: str | None, found: Findings) -> None:
    sheets, unread = read_sheets(content, found.file, _is_header, EXPECTED)
    found.skipped |= dict.fromkeys(unread, 1)
    for sheet in sheets:
        _read_table(sheet, order, found)
