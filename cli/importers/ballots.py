"""Tables of ballots: one row for each, or a Google Forms grid."""

import re
from collections import Counter
from datetime import UTC

from plotledger.cli.dates import possible_orders, reading, settled_order
from plotledger.cli.importers.tables import Sheet, read_sheets, simple
from plotledger.cli.text_files import read_bytes
from plotledger.data.games.plot import CATEGORIES
from plotledger.ledger.errors import Refusal
from plotledger.ledger.games.plot.imported_ballots import Response
from plotledger.ledger.names import folded

RATER = (
    ("rater", "your name", "voter", "respondent", "rated by", "who are you"),
    ("name", "player", "from"),
)
CHARACTER = (("character", "character name", "rated", "for"),)
SESSION = (("session", "session number", "session no", "which session"),)
TIME = (("timestamp",),)
CATEGORY = re.compile(r"\b(?:(producer)|(people)|(network))s?\b")
EXPECTED = (
    "Ballots need a Rater column and the three categories, either with a Character column or as "
    "a grid like People's Choice [Nova]. `plotledger ballot` prints a sheet to fill in."
)


def _scored(title: str) -> tuple[str, int] | None:
    """The character, if the title names one, and the category of a column of scores."""
    question, bracket, character = title.partition("[")
    found = CATEGORY.search(words := simple(question))
    if not (found and found.lastindex) or not (bracket or "choice" in words or words == found[0]):
        return None
    return character.removesuffix("]").strip(), found.lastindex - 1


def _is_header(row: list[str]) -> bool:
    return len({each[1] for each in map(_scored, row) if each}) > 1


def _score(cell: str, where: str) -> int | None:
    if cell in ("", "-", "–") or folded(cell) in ("n/a", "na"):
        return None
    # Forms may label a score, as in "5 - Superb".
    found = re.fullmatch(
        r"'?([0-9]{1,3})(?:[.,]0{1,2})?(?:\s*[-–\u2014:=.)(]?\s*[^\W\d_].*)?", cell[:200]
    )
    if not found:
        raise Refusal(
            f"{where}: {cell[:40]!r} is not a score. Correct it, or leave the cell blank."
        )
    return int(found[1])


def _session(cell: str, where: str) -> int | None:
    found = re.fullmatch(
        r"(?:session|s)?\s*#?([1-9][0-9]{0,8})(?:[.,]0+)?(?:\s*[-–:(]\s*[^\W\d].*)?", cell, re.I
    )
    if cell and not found:
        raise Refusal(f"{where}: {cell[:40]!r} is not a session number. Correct it.")
    return int(found[1]) if found else None


def _score_columns(sheet: Sheet) -> dict[str, list[int]]:
    columns: dict[str, dict[int, int]] = {}
    for index, title in enumerate(sheet.header):
        if scored := _scored(title):
            character, category = scored
            if columns.setdefault(folded(character), {}).setdefault(category, index) != index:
                raise Refusal(f"{sheet.name} has the column {title!r} twice. Take one out.")
    for character, found in columns.items():
        if lacking := [name for category, name in enumerate(CATEGORIES) if category not in found]:
            title = f"{lacking[0]} [{character}]" if character else lacking[0]
            raise Refusal(f"{sheet.name} has no column for {title}. Add it.")
    return {
        character: [found[category] for category in sorted(found)]
        for character, found in columns.items()
    }


def _oldest_first(
    sheet: Sheet, responses: dict[int, Response], given: str | None
) -> list[Response]:
    """Timestamps matter only to tell which of a rater's answers is the last."""
    column = sheet.column(*TIME)
    keys = {
        number: (each.session, folded(each.rater), *each.ballots)
        for number, each in responses.items()
    }
    repeats = Counter(keys.values())
    if column is None or all(count == 1 for count in repeats.values()):
        return list(responses.values())
    stamps = {number: sheet.rows[number][column] for number in responses}

    def ordered(order: str) -> list[int]:
        times = {
            number: reading(stamp, order)
            for number, stamp in stamps.items()
            if repeats[keys[number]] > 1
        }
        for number, time in times.items():
            if not time:
                raise Refusal(
                    f"{responses[number].where}: {stamps[number]!r} is no time, "
                    "and this rater answered twice. Correct it."
                )
        return sorted(
            times,
            key=lambda number: (
                str(keys[number]),
                (time := times[number]) and time.replace(tzinfo=time.tzinfo or UTC),
            ),
        )

    results = [ordered(order) for order in ([given] if given else possible_orders(stamps.values()))]
    if not results or results[0] != results[-1]:
        settled_order({responses[number].where: stamp for number, stamp in stamps.items()}, None)
    return [
        responses[number]
        for number in (*(number for number in responses if repeats[keys[number]] == 1), *results[0])
    ]


def _responses(sheet: Sheet, order: str | None) -> list[Response]:
    rater, character, session = (sheet.column(*titles) for titles in (RATER, CHARACTER, SESSION))
    columns, responses = _score_columns(sheet), {}
    if rater is None or ("" in columns and character is None):
        raise Refusal(
            f"{sheet.name} has no {'Rater' if rater is None else 'Character'} column. {EXPECTED}"
        )
    for number, row in sheet.rows.items():
        where = f"{sheet.name}, row {number}"
        ballots = {
            name or row[character or 0].removeprefix("'"): tuple(
                _score(row[index], where) for index in indexes
            )
            for name, indexes in columns.items()
        }
        if all(score is None for scores in ballots.values() for score in scores):
            continue
        if not row[rater] or "" in ballots:
            raise Refusal(f"{where} has scores, but does not say whose or for whom. Fill that in.")
        named = None if session is None else _session(row[session], where)
        responses[number] = Response(where, named, row[rater].removeprefix("'"), ballots)
    return _oldest_first(sheet, responses, order)


def read_ballots(file: str, order: str | None) -> list[Response]:
    sheets = read_sheets(read_bytes(file), file, _is_header, EXPECTED)
    return [response for sheet in sheets for response in _responses(sheet, order)]
