"""Sheets of ballots: one row for each, or one row for each answer to a form."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from plotledger.data.games.plot import CATEGORIES
from plotledger.ledger.errors import BadFile
from plotledger.ledger.importers.ballot_columns import (
    EXPECTED,
    SCORE,
    SESSION,
    SESSION_DATE,
    TIME,
    RaterColumns,
    ScoreColumn,
    column_for,
    is_header,
    score_columns,
)
from plotledger.ledger.importers.records import Answer, Response, is_filled
from plotledger.ledger.importers.tables import Cells, Sheet, read_sheets
from plotledger.ledger.importers.text_files import read_bytes
from plotledger.ledger.text.names import folded
from plotledger.ledger.text.spreadsheet_cells import cell_text

# A title may follow the number. After a bare number it must not be the rest of a date.
SESSION_NUMBER = re.compile(
    r"(?P<word>session|episode|s)?\s*#?(?P<number>[1-9][0-9]{0,8})(?:[.,]0+)?"
    r"(?:\s*[-–:(]\s*(?(word).|[^\W\d]).*)?",
    re.I,
)
# One sheet has one zone, so a name like EST, which dates cannot be read with, can go.
ZONE_NAME = re.compile(r" (?![AP]M|UTC|GMT)[A-Z]{2,5}$")


@lru_cache(maxsize=1024)
def _score(cell: str) -> int | None:
    if folded(cell) in ("", "-", "–", "n/a", "na"):
        return None
    if found := SCORE.fullmatch(cell):
        return int(found[1])
    raise ValueError(f"{cell[:40]!r} is not a score. Correct it, or leave the cell blank.")


def _ballots(row: Cells, columns: list[ScoreColumn], problems: list[str]) -> dict[str, Answer]:
    found: dict[str, list[int | None]] = {}
    for column in columns:
        label = column.label if column.character is None else cell_text(row.cell(column.character))
        scores = found.setdefault(label, [None] * len(CATEGORIES))
        try:
            score = _score(row.cell(column.index)[:200])
        except ValueError as error:
            problems.append(str(error))
            continue
        if score is None:
            continue
        if not label:
            problems.append("It has scores, but does not say for whom. Fill that in.")
        elif scores[column.category] is not None:
            problems.append(f"It rates {label[:100]} twice. Clear one of the two.")
        scores[column.category] = score
    return {label: tuple(scores) for label, scores in found.items() if label}


def _responses(sheet: Sheet) -> Iterator[Response]:
    columns, time = score_columns(sheet), sheet.column(*TIME)
    raters, session = RaterColumns(sheet, columns), column_for(sheet, SESSION)
    day = column_for(sheet, SESSION_DATE)
    for number, row in sheet.rows.items():
        problems: list[str] = []
        ballots = _ballots(row, columns, problems)
        if not problems and not any(map(is_filled, ballots.values())):
            continue
        named = SESSION_NUMBER.fullmatch(row.cell(session))
        yield Response(
            sheet.name,
            number,
            int(named["number"]) if named else None,
            raters.rater(row),
            ballots,
            ZONE_NAME.sub("", row.cell(time)),
            "" if named else row.cell(session) or row.cell(day),
            tuple(dict.fromkeys(problems)),
        )


def read_ballots(file: str, skipped: Counter[str]) -> list[Response]:
    sheets, unread = read_sheets(read_bytes(file), file, is_header, EXPECTED)
    skipped.update(unread)
    if responses := [response for sheet in sheets for response in _responses(sheet)]:
        return responses
    raise BadFile(f"{file} has no scores in it yet. Fill them in, and save it again.")
