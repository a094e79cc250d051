"""What a report is, the blocks that its sentences come in, and how they are laid out as text."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from msgspec import UNSET, Struct
from msgspec.structs import asdict

from plotledger.ledger.text.names import UNPRINTABLE

WIDTH = 80
# Between two columns.
GAP = "  "
# The pattern of a letter that is written from right to left, as in Hebrew and Arabic.
RIGHT_TO_LEFT = (
    "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)


class Heading(Struct):
    """The first line of a report, or of a part of one."""

    text: str


class Detail(Struct):
    """An indented paragraph under the line before it."""

    text: str


class Seal(Struct):
    """A seal, which has to stay on one line so that it can be copied."""

    text: str


class Table(Struct):
    """Rows under titles."""

    # A leading ">" aligns the column to the right.
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]

    @property
    def headers(self) -> list[str]:
        return [column.removeprefix(">") for column in self.columns]

    @property
    def right(self) -> list[bool]:
        return [column.startswith(">") for column in self.columns]


Block = str | Heading | Detail | Seal | Table


class Report(Struct):
    """One answer: its fields are for programs, and its blocks for people. `str` lays those out."""

    def blocks(self) -> Iterable[Block]:
        raise NotImplementedError

    def fields(self) -> dict[str, object]:
        """What its JSON holds. A value may be an iterator, where the rows are too many to hold."""
        return {name: value for name, value in asdict(self).items() if value is not UNSET}

    def __str__(self) -> str:
        return "\n".join(plain(self.blocks()))


def safe(text: object) -> str:
    """Text from a ledger, on one line and unable to steer a terminal."""
    text = str(text)
    if text.isprintable():
        return text
    return re.sub(UNPRINTABLE, lambda found: " " if found[0].isspace() else "\ufffd", text)


def display_width(text: str) -> int:
    """Its width in a font of fixed pitch, where some letters take two cells and some none."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def in_columns(rows: Sequence[Sequence[str]], right: Sequence[bool]) -> Iterator[str]:
    widths = [max(map(display_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        pads = (
            " " * (width - display_width(cell)) for cell, width in zip(row, widths, strict=True)
        )
        padded = zip(row, pads, right, strict=True)
        yield GAP.join(pad + cell if flush else cell + pad for cell, pad, flush in padded).rstrip()


def aligned(table: Table) -> Iterator[str]:
    rows = [[safe(cell) for cell in row] for row in (table.headers, *table.rows)]
    return in_columns(rows, table.right)


def plain(blocks: Iterable[Block]) -> Iterator[str]:
    """Lines for a pipe: a row is never wrapped or cut, so that it can be searched."""
    for block in blocks:
        match block:
            case Table():
                yield from aligned(block)
            case Heading():
                yield safe(block.text)
            case Seal():
                yield f"Seal: {block.text}"
            case Detail():
                yield from textwrap.wrap(
                    safe(block.text), WIDTH, initial_indent="    ", subsequent_indent="    "
                )
            case _:
                yield safe(block)


class Notice(Report):
    """A report of one sentence."""

    text: str

    def blocks(self) -> list[Block]:
        return [self.text]
