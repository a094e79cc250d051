"""Tables of ballots: one row for each, or a Google Forms grid."""

import re
from collections import Counter
from datetime import UTC

from plotledger.data.games.plot import CATEGORIES
from plotledger.ledger.errors import BadFile
from plotledger.ledger.importers.records import Response
from plotledger.ledger.importers.tables import Sheet, read_sheets, simple
from plotledger.ledger.importers.text_files import read_bytes
from plotledger.ledger.text.cells import cell_text
from plotledger.ledger.text.names import folded
from plotledger.ledger.text.spelled_dates import possible_orders, reading, settled_order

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
    "a grid like People's Choice [Nova]."
)


def _scored(title: str) -> tuple[str, int] | None:
    """The character, if the title names one, and the category of a column of scores."""
    question, bracket, character = title.partition("[")
    found = CATEGORY.search(words := simple(question))
    if not (found and found.lastindex) or not (
        bracket or words == found[0] or f"{found[0]} choice" in words
    ):
        return None
    return character.removesuffix("]").strip(), found.lastindex - 1


def _is_header(row: list[str]) -> bool:
    return (
        len({each[1] for each in map(_scored, row) if each}) > 1
        and len(list(filter(None, row))) > 3
    )


def _score(cell: str, where: str) -> int | None:
    if folded(cell) in ("", "-", "–", "n/a", "na"):
        return None
    # Forms may label a score, as in "5 - Superb" or "Superb (5)".
    found = re.fullmatch(
        r"(?:'|[^0-9]*\()?([0-9]{1,3})(?:[.,]0{1,2})?(?:/5|\)|[-–\u2014\s:=.)(]*[^\W\d_][^0-9]*)?",
        cell[:200],
    )
    if not found:
        raise BadFile(
            f"{where}: {cell[:40]!r} is not a score. Correct it, or leave the cell blank."
        )
    return int(found[1])


def _session(cell: str, where: str) -> int | None:
    found = re.fullmatch(
        r"(?:session|s)?\s*#?([1-9][0-9]{0,8})(?:[.,]0+)?(?:\s*[-–:(]\s*[^\W\d].*)?", cell, re.I
    )
    if cell and not found:
        raise BadFile(f"{where}: {cell[:40]!r} is not a session number. Correct it.")
    return int(found[1]) if found else None


def _score_columns(sheet: Sheet) -> dict[str, list[int]]:
    columns: dict[str, dict[int, int]] = {}
    for index, title in enumerate(sheet.header):
        if scored := _scored(title):
            character, category = scored
            if columns.setdefault(folded(character), {}).setdefault(category, index) != index:
                raise BadFile(f"{sheet.name} has the column {title!r} twice. Take one out.")
    for character, found in columns.items():
        if lacking := [name for category, name in enumerate(CATEGORIES) if category not in found]:
            title = f"{lacking[0]} [{character}]" if character else lacking[0]
            raise BadFile(f"{sheet.name} has no column for {title}. Add it.")
    return {
        character: [found[category] for category in sorted(found)]
        for character, found in columns.items()
    }


def _oldest_first(
    sheet: Sheet, responses: dict[int, Response], given: str | None
) -> list[Response]:
    """Timestamps serve only to tell which of a rater's answers is the last."""
    column = sheet.column(*TIME)
    # One sheet has one zone, so a name like EST, which dates cannot be read with, can go.
    stamps = {
        number: re.sub(r" (?![AP]M)[A-Z]{2,5}$", "", sheet.rows[number].cell(column))
        for number in responses
    }
    answers = Counter(
        (each.session, folded(each.rater), *each.ballots) for each in responses.values()
    )
    sequences = []
    for order in [given] if given else possible_orders(stamps.values()):
        times = {
            number: time.replace(tzinfo=time.tzinfo or UTC)
            for number, stamp in stamps.items()
            if (time := reading(stamp, order))
        }
        if len(times) == len(stamps):
            sequences.append(sorted(times, key=times.__getitem__))
    if sequences and all(each == sequences[0] for each in sequences):
        return [responses[number] for number in sequences[0]]
    if any(stamps.values()) and any(count > 1 for count in answers.values()):
        settled_order({responses[number].where: stamp for number, stamp in stamps.items()}, given)
        raise BadFile(
            f"{sheet.name}: a rater answered twice, and a timestamp is unreadable. Correct it."
        )
    return list(responses.values())


def _responses(sheet: Sheet, order: str | None) -> list[Response]:
    names = [simple(title) for title in sheet.header if "name" in simple(title).split()]
    columns, responses = _score_columns(sheet), {}
    # A grid names the rated in its titles, so any one question for a name asks for the rater's.
    rater = sheet.column(*RATER, *([] if "" in columns else [names, ["your character"]]))
    character, session = sheet.column(*CHARACTER), sheet.column(*SESSION)
    if rater is None or ("" in columns and character is None):
        raise BadFile(
            f"{sheet.name} has no {'Rater' if rater is None else 'Character'} column. {EXPECTED}"
        )
    for number, row in sheet.rows.items():
        where = f"{sheet.name}, row {number}"
        ballots = {
            name or cell_text(row.cell(character)): tuple(
                _score(row.cell(index), where) for index in indexes
            )
            for name, indexes in columns.items()
        }
        if all(score is None for scores in ballots.values() for score in scores):
            continue
        if not row.cell(rater) or "" in ballots:
            raise BadFile(f"{where} has scores, but does not say whose or for whom. Fill that in.")
        named = _session(row.cell(session), where)
        responses[number] = Response(where, named, cell_text(row.cell(rater)), ballots)
    return _oldest_first(sheet, responses, order)


def read_ballots(file: str, order: str | None, skipped: Counter[str]) -> list[Response]:
    sheets, unread = read_sheets(read_bytes(file), file, _is_header, EXPECTED)
    skipped.update(unread)
    if responses := [response for sheet in sheets for response in _responses(sheet, order)]:
        return responses
    raise BadFile(f"{file} has no scores in it yet. Fill them in, and save it again.")
