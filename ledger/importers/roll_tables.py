"""Plain tables of rolls: a date, a name and one or more faces in each row."""

import re

from plotledger.ledger.importers.records import TABLE
from plotledger.ledger.importers.roll_columns import RollColumn, is_roll_title, roll_columns
from plotledger.ledger.importers.roll_file import RollFile
from plotledger.ledger.importers.tables import Cells, Sheet, number_in, plain_title, read_sheets
from plotledger.ledger.text.spelled_dates import reading, settled_order

DATE = (
    ("date", "day", "on", "roll date", "session date"),
    ("timestamp", "date time", "datetime", "when"),
    ("time",),
)
CHARACTER = (("character", "character name", "hero", "pc"),)
PLAYER = ("player", "player name"), ("name", "who", "roller")
EXPECTED = (
    "A table of rolls has the columns Date, Character or Player, and Value. Foundry, Discord "
    "(as JSON, since its CSV has no ids) and Roll20 files are read too: see docs/importing.md."
)
BLANK = ("", "-", "\u2013", "\u2014", "n/a", "N/A")
NAMES_D100 = re.compile(r"(?i)(d ?|^)100(?![0-9])|%|percent")
PLAIN_D100 = re.compile(r"(?i)|([0-9]{0,3})d ?100|100|1?d?%|percentile")
# A slash may part a roll from its target, so it does not part faces.
BETWEEN_FACES = re.compile(r"(?:[\s,;|&]|and)+")
DECIMAL = re.compile(r"[0-9]+,[0-9]+|[0-9]+ 000")


def _is_header(row: list[str]) -> bool:
    titles = set(map(plain_title, row))
    return all(
        any(titles.intersection(group) for group in kind) for kind in (DATE, CHARACTER + PLAYER)
    ) and any(map(is_roll_title, row))


def _face(text: str) -> int | None:
    return 100 if text.lstrip("'") in ("00", "000") else number_in(text)


def _faces(cell: str) -> list[int]:
    """The faces in a cell, such as `57` or `5, 60`, or none unless all of it is faces."""
    if (face := _face(cell)) is not None:
        return [face]
    faces = list(map(_face, filter(None, BETWEEN_FACES.split(cell))))
    if None in faces or DECIMAL.fullmatch(cell):
        return []
    return [face for face in faces if face is not None]


def _naturals(row: Cells, column: RollColumn) -> list[int]:
    cell = row.cell(column.index)
    if not (faces := _faces(cell)):
        raise ValueError(f"{cell!r} is not a d100's face")
    if column.may_be_total:
        die = PLAIN_D100.fullmatch(row.cell(column.die))
        if (
            not die
            or int(die[1] or 1) not in (1, len(faces))
            or row.cell(column.modifier) not in ("", "0", "+0")
        ):
            raise ValueError(f"{cell} may be a total; if it is the die, call its column Natural")
    return faces


def _report_unread(sheet: Sheet, column: int, found: RollFile) -> None:
    title = sheet.header[column]
    rows = [
        number
        for number, row in sheet.rows.items()
        if any(1 <= face <= 100 or not title for face in _faces(row.cell(column)))
    ]
    if rows:
        with found.record(f"row {rows[0]}", sheet.name):
            which = f"the column {title[:40]!r}" if title else f"the untitled column {column + 1}"
            raise ValueError(
                f"{which} is not read, but has numbers in {len(rows):,} of the rows; "
                "if they are d100s, give it a title such as Roll 2"
            )


def _read_table(sheet: Sheet, order: str | None, found: RollFile) -> None:
    date, (columns, doubtful) = sheet.column(*DATE), roll_columns(sheet)
    clock = None if (time_column := sheet.column(DATE[-1])) == date else time_column
    character, player = sheet.column(*CHARACTER), sheet.column(*PLAYER)
    totals = [at for at, title in enumerate(sheet.header) if re.search("(?i)total|result", title)]
    dates = {
        number: f"{row.cell(date).removesuffix(' 00:00:00')} {row.cell(clock)}".strip()
        for number, row in sheet.rows.items()
    }
    order = settled_order(
        {f"{sheet.name}, row {number}": text for number, text in dates.items()}, order
    )
    for number, row in sheet.rows.items():
        with found.record(f"row {number}", sheet.name):
            filled = [each for each in columns if row.cell(each.index) not in BLANK]
            if not filled and len(columns) > 1 and not any(_face(row.cell(at)) for at in totals):
                found.skipped["no roll in the row"] += 1
                continue
            d100s = []
            for column in filled or columns[:1]:
                if (die := row.cell(column.die)) and not NAMES_D100.search(die):
                    found.skipped["not a d100"] += 1
                else:
                    d100s.append(column)
            if not d100s:
                continue
            name, time = row.cell(character) or row.cell(player), reading(dates[number], order)
            if not row.cell(date):
                raise ValueError("it has no date, which every row needs")
            if not time:
                raise ValueError(
                    f"{dates[number]!r} is not a whole date, with at most an offset for its zone"
                )
            if not name:
                raise ValueError("it names nobody")
            problems = []
            for column in d100s:
                # One bad cell does not cost the row its other dice.
                try:
                    found.add(TABLE, "", "", [name], time, _naturals(row, column))
                except ValueError as error:
                    title = sheet.header[column.index][:40]
                    problems.append(f"under {title}, {error}" if columns[1:] else str(error))
            if problems:
                raise ValueError("; ".join(problems))
    for index in doubtful:
        _report_unread(sheet, index, found)


def read_tables(content: bytes, order: str | None, found: RollFile) -> None:
    sheets, unread = read_sheets(content, found.file, _is_header, EXPECTED)
    found.skipped |= dict.fromkeys(unread, 1)
    for sheet in sheets:
        _read_table(sheet, order, found)
