"""CSV, TSV and XLSX files as rows of text under a header, wherever the header stands."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from unicodedata import normalize

from msgspec import Struct

from plotledger.ledger.errors import BadFile, Refusal
from plotledger.ledger.importers.text_files import LARGEST_FILE, MEGABYTE, decoded
from plotledger.ledger.text.names import folded
from plotledger.ledger.text.words import listed

HEADER_WITHIN = 50
MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 500_000, 500, 5_000_000
# A spreadsheet may save blank rows down to its very last, which is a little before this one.
LAST_ROW = 1_100_000
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
NO_RESULT = rb'<c (?![^<>]*t="str")[^<>]*><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
# The title of a column of free text, once it is made plain.
REMARK = re.compile(
    r"^(?:comments?|notes?|remarks?|feedback|points|why)\b|\b(?:comments?|notes?|remarks?|feedback|why)$"
)
IsHeader = Callable[[list[str]], bool]
Rows = Iterable[Sequence[object]]


class Cells(list[str]):
    """Cells that read as blank past their end, so that a short row needs no padding."""

    def cell(self, column: int | None) -> str:
        return self[column] if column is not None and column < len(self) else ""


class Sheet(Struct):
    name: str
    header: list[str]
    rows: dict[int, Cells]

    def column(self, *choices: Sequence[str]) -> int | None:
        """The column with a title from the first group of titles that any column has."""
        for titles in choices:
            found = [
                index for index, title in enumerate(self.header) if plain_title(title) in titles
            ]
            if len(found) > 1:
                twins = listed(repr(self.header[index]) for index in found)
                raise BadFile(
                    f"{self.name}: the columns {twins} could be the same thing. Rename one."
                )
            if found:
                return found[0]
        return None


# Makes a sheet from its name, its rows, the test for a header, and whether they came as text.
MakeSheet = Callable[[str, Rows, IsHeader, bool], Sheet | None]


def plain_title(title: str) -> str:
    """A title without its case, its punctuation, or a remark that does not change its meaning."""
    words = re.sub(r"\((?![^()]*(?:total|natural))[^()]*\)|'", "", folded(title[:300]))
    return " ".join(re.sub(r"[\W_]", " ", words.replace("#", " number ")).split())


def number_in(cell: str) -> int | None:
    """A whole number, also as a spreadsheet writes it: 57.0, 57,00 or '57."""
    found = re.fullmatch(r"'?\+?([0-9]{1,9})(?:[.,]0{1,2})?", cell)
    return int(found[1]) if found else None


def _text(cell: object) -> str:
    return "" if cell is None else normalize("NFKC", str(cell)).strip().strip("\u200b\ufeff")


def _may_be_shifted(row: list[str], header: list[str]) -> bool:
    """A stray separator pushes a row's last cell past the header, where margin notes stand too."""
    beyond = row[len(header) :]
    return bool(beyond) and (
        any(each[:1].isdecimal() for each in beyond) or bool(REMARK.search(plain_title(header[-1])))
    )


def _check_size(sheet: Sheet, number: int, width: int, cells: int) -> None:
    rows_over = number > LAST_ROW or len(sheet.rows) > MOST_ROWS
    if rows_over or width > MOST_COLUMNS or cells > MOST_CELLS:
        raise BadFile(
            f"{sheet.name} is over {MOST_ROWS:,} rows, {MOST_COLUMNS} columns or "
            f"{MOST_CELLS:,} cells. Split it up."
        )


def headerless_sheet(name: str, rows: Rows, is_header: IsHeader, _as_text: bool) -> Sheet | None:
    """Every row, and no header, for a table whose titles may run down its side."""
    sheet, cells, titled = Sheet(name, [], {}), 0, False
    for number, row in enumerate((Cells(map(_text, each)) for each in rows), 1):
        titled = titled or is_header(row[:MOST_COLUMNS])
        if not titled and number >= HEADER_WITHIN:
            break
        while row and not row[-1]:
            row.pop()
        cells += len(row)
        # A workbook's rows are cut at the limit, so one that reaches it may have gone on.
        _check_size(sheet, number, len(row) + 1, cells)
        if row:
            sheet.rows[number] = row
    return sheet if titled else None


def _sheet(name: str, rows: Rows, is_header: IsHeader, delimited: bool) -> Sheet | None:
    numbered = ((number, list(map(_text, row))) for number, row in enumerate(rows, 1))
    header = next(
        (row for _, row in islice(numbered, HEADER_WITHIN) if is_header(row[:MOST_COLUMNS])), None
    )
    if header is None:
        return None
    padded = [*header]
    while not header[-1]:
        header.pop()
    sheet, cells = Sheet(name, [*header], {}), 0
    for number, row in numbered:
        while row and not row[-1]:
            row.pop()
        cells += len(row)
        _check_size(sheet, number, max(len(header), len(row)), cells)
        if row and row != header:
            if (delimited and _may_be_shifted(row, padded)) or (
                not any(map(str.isdecimal, row)) and is_header(row)
            ):
                raise BadFile(
                    f"{name}, row {number} does not fit the header above it. "
                    "Give each column a title, and each table a file or sheet of its own."
                )
            sheet.header += [""] * (len(row) - len(sheet.header))
            sheet.rows[number] = Cells(row)
    return sheet


def _workbook(
    content: bytes, file: str, is_header: IsHeader, make: MakeSheet, unread: list[str]
) -> Iterator[Sheet | None]:
    import warnings
    import zipfile

    from openpyxl import load_workbook

    try:
        parts = zipfile.ZipFile(io.BytesIO(content))
        if sum(part.file_size for part in parts.infolist()) > LARGEST_FILE:
            raise BadFile(f"{file} unpacks to over {LARGEST_FILE // MEGABYTE} MB. Split it up.")
        if (names := parts.namelist()) and all(each.lower().endswith(".csv") for each in names):
            # Google Forms hands its download over zipped.
            for name in names:
                text = decoded(parts.read(name), file)
                yield from _delimited(text, f"{file} ({name})", is_header, make)
            return
        # A formula with no result would pass for a blank. As text, it is refused where it matters.
        computed = not any(re.search(NO_RESULT, parts.read(name)) for name in names)
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=computed)
            for each in book.worksheets:
                # Some programs state a size that leaves rows out.
                each.reset_dimensions()
                name = f"{file} ({each.title})" if len(book.worksheets) > 1 else file
                rows = (row[:MOST_COLUMNS] for row in each.iter_rows(values_only=True))
                sheet = (
                    make(name, rows, is_header, False) if each.sheet_state == "visible" else None
                )
                if not sheet and any(
                    map(any, each.iter_rows(max_row=HEADER_WITHIN, values_only=True))
                ):
                    unread.append(each.title)
                yield sheet
    except Refusal:
        raise
    except Exception as error:  # A damaged workbook raises whatever its unzipping or XML meets.
        raise BadFile(f"{file} is not a whole XLSX workbook. Save it again, or as CSV.") from error


def _csv_rows(text: str, file: str, delimiter: str) -> Iterator[list[str]]:
    # Strict, so that a stray quote cannot swallow rows; padding after a quote is no such thing.
    unpadded = re.sub(rf'"[ \xa0]+(?=[{delimiter}\r\n]|$)', '"', text)
    rows = csv.reader(
        io.StringIO(unpadded, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    count = 0
    try:
        for row in rows:
            count += 1
            yield row
    except csv.Error as error:
        raise BadFile(f"{file}, row {count + 1}: {error}. Check its quote marks.") from None


def _delimited(
    text: str, file: str, is_header: IsHeader, make: MakeSheet
) -> Iterator[Sheet | None]:
    for delimiter in ",;\t|":
        start = csv.reader(
            io.StringIO(text[:100_000], newline=""), delimiter=delimiter, skipinitialspace=True
        )
        if any(
            is_header(list(map(_text, row[:MOST_COLUMNS]))) for row in islice(start, HEADER_WITHIN)
        ):
            yield make(file, _csv_rows(text, file, delimiter), is_header, True)
            return


def read_sheets(
    content: bytes, file: str, is_header: IsHeader, expected: str, make: MakeSheet = _sheet
) -> tuple[list[Sheet], list[str]]:
    """The sheets with a header, and notes on those that are hidden or have none."""
    unread: list[str] = []
    if content.startswith(ZIP):
        found = _workbook(content, file, is_header, make, unread)
    elif content.startswith(OLD_EXCEL):
        raise BadFile(f"{file} is an old or locked Excel file. Save it as XLSX or CSV.")
    else:
        found = _delimited(decoded(content, file), file, is_header, make)
    if sheets := list(filter(None, found)):
        return sheets, [
            f"the sheet {title!r}, which is hidden or has no such header" for title in unread
        ]
    raise BadFile(f"{file} has no header row that plotledger knows. {expected}")
