"""A spreadsheet of characters, with a row or a column for each, as the cells of each one."""

from collections.abc import Iterator, Mapping
from itertools import islice

from msgspec import Struct

from plotledger.ledger.errors import BadFile, BadValue
from plotledger.ledger.importers.cast_titles import (
    CORNERS,
    LISTS,
    MEANINGS,
    NOT_KEPT,
    POWER,
    RANK,
    UNKNOWN,
    meaning_of,
    power_in,
)
from plotledger.ledger.importers.records import CastCell, CastFile, CastMember
from plotledger.ledger.importers.tables import (
    HEADER_WITHIN,
    Cells,
    Sheet,
    headerless_sheet,
    read_sheets,
)
from plotledger.ledger.importers.text_files import read_bytes
from plotledger.ledger.rules.deciders import MOST_CHARACTERS
from plotledger.ledger.text.names import find, folded, same

EXPECTED = "It needs the titles Name and Player, along a row or down a column."
BLANKS = ("", "-", "–", "—", "n/a", "none")
# A character's lists may go on for some rows.
MOST_ROWS = 10 * MOST_CHARACTERS


def _letters(number: int) -> str:
    """What a spreadsheet calls a column."""
    rest, last = divmod(number - 1, 26)
    return (_letters(rest) if rest else "") + chr(ord("A") + last)


class Titles:
    """The meanings of a spreadsheet's titles, including those that the GM has mapped."""

    def __init__(self, maps: Mapping[str, str]) -> None:
        self.maps = {title: self._meant(meaning) for title, meaning in maps.items()}

    @staticmethod
    def _meant(meaning: str) -> str:
        if folded(meaning) in ("", POWER):
            return folded(meaning) or NOT_KEPT
        if (known := meaning_of(meaning)) not in (UNKNOWN, POWER):
            return known
        return MEANINGS[find(meaning, MEANINGS, "title", prefix=False)]

    def meaning(self, title: str) -> str:
        mapped = same(title, self.maps)
        return meaning_of(title) if mapped is None else self.maps[mapped]

    def known_in(self, line: list[str]) -> int:
        return len({self.meaning(cell) for cell in line if cell} - {UNKNOWN, NOT_KEPT})

    def is_header(self, line: list[str]) -> bool:
        return {"name", "player"} <= set(map(self.meaning, filter(None, line)))

    def may_start_table(self, row: list[str]) -> bool:
        """Whether a row has several known titles, or one at the left with cells after it."""
        filled = [cell for cell in row if cell]
        return self.known_in(filled) > 1 or (len(filled) > 1 and self.known_in(filled[:1]) > 0)


class Grid(Struct):
    """A sheet, turned if need be so that each line after the header is a character."""

    name: str
    header: Cells
    lines: dict[int, Cells]
    turned: bool
    # The number in the file of each place along a line.
    places: list[int]

    def line_at(self, number: int) -> str:
        return f"{self.name}, " + (f"column {_letters(number)}" if self.turned else f"row {number}")

    def title_at(self, index: int) -> str:
        number = self.places[index]
        return self.header.cell(index) or (
            f"row {number}" if self.turned else f"column {_letters(number)}"
        )


def _grid(sheet: Sheet, titles: Titles) -> Grid:
    """The titles are in whichever row or column has the most that are known."""
    rows = sheet.rows
    if len(rows) > MOST_ROWS:
        raise BadFile(f"{sheet.name} has over {MOST_ROWS:,} rows, which is too many for a cast.")
    across = list(range(1, max(map(len, rows.values())) + 1))
    columns = {each: Cells(row.cell(each - 1) for row in rows.values()) for each in across}
    starts = (
        (titles.known_in(line[: 4 * HEADER_WITHIN]), turned, number)
        for turned, lines in ((False, rows), (True, columns))
        for number, line in islice(lines.items(), HEADER_WITHIN)
    )
    _, turned, best = max(starts, key=lambda each: each[0])
    lines, places = (columns, list(rows)) if turned else (rows, across)
    # Otherwise a table with fewer titles, above another, would pass for a preamble.
    first = next(each for each in lines if each == best or titles.is_header(lines[each]))
    later = {number: line for number, line in lines.items() if number > first}
    return Grid(sheet.name, lines[first], later, turned, places)


def _meanings(grid: Grid, titles: Titles) -> dict[int, str]:
    """By index, the meaning of each place that some character has filled in."""
    found, before = {}, UNKNOWN
    for index in range(len(grid.places)):
        title = grid.header.cell(index)
        meaning = titles.meaning(grid.title_at(index))
        if not title and meaning == UNKNOWN:
            # A list may go on under one title, but not past a gap or into the margin.
            follows = grid.places[index] == grid.places[index - 1] + 1 and index < len(grid.header)
            meaning = before if follows and before in LISTS else NOT_KEPT
        elif meaning == RANK and before not in ("powers", "allies"):
            meaning = UNKNOWN
        if any(line.cell(index) for line in grid.lines.values()):
            found[index] = meaning
        before = meaning if title or index in found else NOT_KEPT
    if "name" not in found.values():
        first = next((i for i in found if found[i] not in (UNKNOWN, NOT_KEPT, "abilities")), 0)
        if corner := [i for i in found if i < first and folded(grid.header.cell(i)) in CORNERS]:
            found[corner[-1]] = "name"
    return found


def _check_titles(grid: Grid, meanings: dict[int, str]) -> None:
    seen: dict[str, int] = {}
    for index, meaning in meanings.items():
        repeats = meaning in (*LISTS, POWER, RANK, NOT_KEPT, UNKNOWN)
        if not repeats and (first := seen.setdefault(meaning, index)) != index:
            raise BadFile(
                f"{grid.name}: {grid.title_at(first)!r} and {grid.title_at(index)!r} could be the "
                "same thing. Rename one."
            )
    for needed in "name", "player":
        if meanings and needed not in seen:
            raise BadFile(f"{grid.name} gives no character's {needed}. {EXPECTED}")


def _cells(grid: Grid, line: Cells, meanings: dict[int, str]) -> Iterator[CastCell]:
    for index, meaning in meanings.items():
        text, title = line.cell(index), grid.title_at(index)
        if meanings.get(index + 1) == RANK and line.cell(index + 1) not in BLANKS:
            text += f": {line.cell(index + 1)}"
        is_blank = text.lower() in BLANKS and not (meaning in ("name", "player") and text.isalpha())
        if not is_blank and meaning != RANK:
            yield CastCell(meaning, (meaning == POWER and power_in(title)) or title, text)


def _members(grid: Grid, meanings: dict[int, str], left_out: list[str]) -> list[CastMember]:
    found: list[CastMember] = []
    # Whether a row of lists alone would carry on the character above it.
    goes_on = False
    for number, line in grid.lines.items():
        cells = list(_cells(grid, line, meanings))
        kept = {each.meaning for each in cells} - {NOT_KEPT, UNKNOWN}
        if not cells or line == grid.header:
            continue
        if any(each.meaning == meaning_of(each.text) == "player" for each in cells):
            raise BadFile(
                f"{grid.line_at(number)} has other titles than the first. Give each table a file "
                "or sheet of its own."
            )
        if not kept or (len(cells) == 1 and kept == {"name"}):
            left_out.append(f"{grid.line_at(number)}, which has only {cells[0].text[:40]!r}")
            goes_on = False
        elif goes_on and kept <= {*LISTS}:
            found[-1].cells.extend(cells)
        else:
            found.append(CastMember(grid.line_at(number), cells))
            goes_on = not grid.turned
    return found


def read_cast(file: str, maps: Mapping[str, str]) -> CastFile:
    titles, members, present = Titles(maps), list[CastMember](), set[str]()
    sheets, left_out = read_sheets(
        read_bytes(file), file, titles.may_start_table, EXPECTED, headerless_sheet
    )
    for grid in (_grid(sheet, titles) for sheet in sheets):
        meanings = _meanings(grid, titles)
        # A workbook may have other tables, such as one of sessions or of villains.
        if len(sheets) > 1 and "player" not in meanings.values():
            left_out.append(f"{grid.name}, which names no players")
            continue
        _check_titles(grid, meanings)
        members += _members(grid, meanings, left_out)
        present.update(map(grid.title_at, range(len(grid.places))))
    if not members:
        raise BadFile(f"{file} has no character with a player in it. {EXPECTED}")
    if len(members) > MOST_CHARACTERS:
        raise BadFile(f"{file} has over {MOST_CHARACTERS:,} characters, which no campaign holds.")
    if absent := [title for title in maps if not same(title, present)]:
        raise BadValue(f"{file} has nothing with the title {absent[0]!r}. Check its spelling.")
    return CastFile(file, members, left_out)
