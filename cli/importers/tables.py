"""CSV, TSV and XLSX files as rows of text under a header, wherever the header stands."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from msgspec import Struct

from plotledger.cli.text_files import LARGEST_FILE, MEGABYTE, decoded
from plotledger.ledger.errors import Refusal
from plotledger.ledger.names import folded, listed

HEADER_WITHIN = 50
MOST_ROWS, MOST_COLUMNS = 1_100_000, 500
END = "\ue000"
IsHeader = Callable[[list[str]], bool]


class Sheet(Struct):
    name: str
    header: list[str]
    # By row number, padded to the header's width.
    rows: dict[int, list[str]]

    def column(self, *choices: Sequence[str]) -> int | None:
        """The column with a title from the first group of titles that any column has."""
        for titles in choices:
            found = [index for index, title in enumerate(self.header) if simple(title) in titles]
            if len(found) > 1:
                twins = listed(repr(self.header[index]) for index in found)
                raise Refusal(
                    f"{self.name}: the columns {twins} could be the same thing. Rename one."
                )
            if found:
                return found[0]
        return None


def simple(title: str) -> str:
    """A title without its case, punctuation or a remark in parentheses."""
    return " ".join(
        re.sub(
            r"\([^()]*\)|'|[\W_]", lambda found: "" if found[0] == "'" else " ", folded(title[:300])
        ).split()
    )


def number_in(cell: str) -> int | None:
    """A whole number, also as a spreadsheet writes it: 57.0, 57,00 or '57."""
    found = re.fullmatch(r"'?\+?([0-9]{1,9})(?:[.,]0{1,2})?", cell)
    return int(found[1]) if found else None


def _text(cell: object) -> str:
    return "" if cell is None else str(cell).strip().strip("\u200b\ufeff")


def _sheet(name: str, rows: Iterable[Sequence[object]], is_header: IsHeader) -> Sheet | None:
    numbered = ((number, list(map(_text, row))) for number, row in enumerate(rows, 1))
    header = next(
        (row for _, row in islice(numbered, HEADER_WITHIN) if is_header(row[:MOST_COLUMNS])), None
    )
    if header is None:
        return None
    while not header[-1]:
        header.pop()
    sheet = Sheet(name, header, {})
    for number, row in numbered:
        if number > MOST_ROWS or len(header) > MOST_COLUMNS:
            raise Refusal(
                f"{name} is over {MOST_ROWS:,} rows or {MOST_COLUMNS} columns. Split it up."
            )
        cells = (row + [""] * len(header))[: len(header)]
        if any(cells) and cells != header:
            sheet.rows[number] = cells
    return sheet


def _workbook(content: bytes, file: str, is_header: IsHeader) -> Iterator[Sheet | None]:
    import warnings
    import zipfile

    from openpyxl import load_workbook

    try:
        if (
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
            > LARGEST_FILE
        ):
            raise Refusal(f"{file} unpacks to over {LARGEST_FILE // MEGABYTE} MB. Split it up.")
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            for each in book.worksheets:
                # Some programs state a size that leaves rows out.
                each.reset_dimensions()
                name = f"{file} ({each.title})" if len(book.worksheets) > 1 else file
                yield _sheet(
                    name,
                    (row[:MOST_COLUMNS] for row in each.iter_rows(values_only=True)),
                    is_header,
                )
    except Refusal:
        raise
    except Exception as error:  # A damaged workbook raises whatever its unzipping or XML meets.
        raise Refusal(f"{file} is not a whole XLSX workbook. Save it again, or as CSV.") from error


def _csv_rows(text: str, file: str, delimiter: str) -> Iterator[list[str]]:
    # The mark after the text is swallowed only by a quote that is never closed.
    rows = csv.reader(
        io.StringIO(f"{text}\n{END}", newline=""), delimiter=delimiter, skipinitialspace=True
    )
    count = 0
    with suppress(csv.Error):
        for row in rows:
            if row == [END]:
                return
            count += 1
            yield row
    raise Refusal(
        f"{file}, row {count}: a quote mark is never closed, or the file is cut short. Check it."
    )


def _delimited(text: str, file: str, is_header: IsHeader) -> Iterator[Sheet | None]:
    for delimiter in ",;\t|":
        start = csv.reader(
            io.StringIO(text[:100_000], newline=""), delimiter=delimiter, skipinitialspace=True
        )
        if any(
            is_header(list(map(_text, row[:MOST_COLUMNS]))) for row in islice(start, HEADER_WITHIN)
        ):
            yield _sheet(file, _csv_rows(text, file, delimiter), is_header)
            return


def read_sheets(content: bytes, file: str, is_header: IsHeader, expected: str) -> list[Sheet]:
    if content.startswith(b"PK"):
        found = _workbook(content, file, is_header)
    elif content.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal(f"{file} is an old or locked Excel file. Save it as XLSX or CSV.")
    else:
        found = _delimited(decoded(content, file), file, is_header)
    if sheets := list(filter(None, found)):
        return sheets
    raise Refusal(f"{file} has no header row that plotledger knows. {expected}")
