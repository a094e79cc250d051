"""Sentences and tables in lines that a phone or a terminal does not have to wrap."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, combinations_with_replacement, zip_longest

from plotledger.ledger.text.report import (
    GAP,
    RIGHT_TO_LEFT,
    Table,
    aligned,
    display_width,
    in_columns,
    safe,
)

# A Discord code block on a screen of 360 px holds from 32 to 36.
PHONE_WIDTH = 32
INDENT = "  "
# With more columns of words than this, a row is easier to read as a list.
MOST_WORD_COLUMNS = 3
# A word with the spaces before it, and with a figure that ends its phrase: "Ratings 12,".
WORD = r" *[^ ]+(?: \(?[-+]?[0-9]{1,4}(?:[),.:]+(?= |$)|$))?"
LEFT_TO_RIGHT_MARK = "\u200e"

Row = Sequence[str]


def _in_order(text: str) -> str:
    """Keep Hebrew or Arabic from turning the line round, or the figures that follow it."""
    if text.isascii():
        return text
    run = rf"{RIGHT_TO_LEFT}(?:[\W\d]*{RIGHT_TO_LEFT})*"
    return re.sub(run, rf"{LEFT_TO_RIGHT_MARK}\g<0>{LEFT_TO_RIGHT_MARK}", text)


def _pieces(text: str, room: int) -> Iterator[str]:
    """What a line may break between. A word is broken only if no line could hold it."""
    for phrase in re.findall(WORD, text):
        if display_width(phrase.lstrip(" ")) <= room:
            yield phrase
            continue
        from rich.cells import chop_cells

        for space, word in re.findall("( *)([^ ]+)", phrase):
            first, *rest = chop_cells(word, room) or [word]
            yield from (space + first, *rest)


def wrapped(text: str, first: str = "", later: str = INDENT, width: int = PHONE_WIDTH) -> list[str]:
    """`first` and `later` are the margins. Unlike `textwrap`, this counts a wide letter as two."""
    if display_width(first + text) <= width:
        return [first + _in_order(text)]
    lines = [first]
    for index, piece in enumerate(_pieces(text.lstrip(" "), width - len(later))):
        if index and display_width(lines[-1] + piece) > width:
            lines.append(later + piece.lstrip(" "))
        else:
            lines[-1] += piece
    return list(map(_in_order, lines))


def _closed_up(row: Row, widths: Sequence[int], right: Sequence[bool]) -> list[str]:
    """A cell may run on past its column. One that it gets in the way of moves down a line."""
    lines, used = [""], -1
    starts = accumulate((width + 1 for width in widths), initial=0)
    for cell, start, width, flush in zip(row, starts, widths, right, strict=False):
        if not cell:
            continue
        size = display_width(cell)
        at = start + (width - size) * flush
        if at + size > PHONE_WIDTH:
            lines += wrapped(cell, INDENT * bool(start))
            used = PHONE_WIDTH
            continue
        if at <= used:
            lines.append("")
            used = -1
        lines[-1] += " " * (at - max(used, 0)) + _in_order(cell)
        used = at + size
    return list(filter(None, lines))


def _widths(table: Table, rows: list[Row]) -> list[int] | None:
    """Those that take the fewest lines, or None if the titles and figures alone are too wide."""
    right = table.right
    # A column of remarks has no title, and can do without even the space before it.
    least = [max(map(display_width, title.split()), default=-1) for title in table.headers]
    for index in (index for index, flush in enumerate(right) if flush):
        least[index] = max([least[index], *(display_width(row[index]) for row in rows)])
    words = [index for index, flush in enumerate(right) if not flush]
    spare = PHONE_WIDTH - sum(least) - (len(least) - 1)
    if spare < 0 or len(words) > MOST_WORD_COLUMNS:
        return None

    def untidiness(widths: list[int]) -> tuple[int, int]:
        sizes = (pair for row in rows for pair in zip(map(display_width, row), widths, strict=True))
        overrun = sum(size - width for size, width in sizes if size > max(width, 0))
        return sum(len(_closed_up(row, widths, right)) for row in rows), overrun

    choices = (
        [width + given.count(index) for index, width in enumerate(least)]
        for given in combinations_with_replacement(words, spare)
    )
    return min(choices, key=untidiness, default=least)


def _titles(table: Table, widths: list[int]) -> list[str]:
    """A title of several words may take several lines, and ends on the last."""
    upwards = [
        wrapped(title, later="", width=max(width, 1))[::-1]
        for title, width in zip(table.headers, widths, strict=True)
    ]
    rows = reversed(list(zip_longest(*upwards, fillvalue="")))
    return [line for row in rows for line in _closed_up(row, widths, table.right)]


def _as_lists(table: Table, rows: list[Row]) -> Iterator[list[str]]:
    """A row is named by its cells up to the first of words. Words at its end need no title."""
    titles, right = table.headers, table.right
    named = right.index(False) + 1 if False in right else 1
    end = len(titles) - (not right[-1] and len(titles) > named)
    figures = [index for index in range(named, end) if right[index]]
    edge = max(
        (display_width(titles[index] + row[index]) for row in rows for index in figures), default=0
    )

    def field(row: Row, index: int) -> str:
        title, cell = titles[index], row[index]
        if right[index]:
            return title + " " * (2 + edge - display_width(title + cell)) + cell
        return f"{title}: {cell}" if title else cell

    for row in rows:
        name = (
            f"{titles[index]} " * right[index] + row[index] for index in range(named) if row[index]
        )
        lines = ["", *wrapped("  ".join(name))]
        for remark in filter(None, row[end:]):
            lines += wrapped(remark, INDENT)
        for index in (index for index in range(named, end) if row[index]):
            lines += wrapped(field(row, index), INDENT, INDENT * 2)
        yield lines


def narrowed(table: Table) -> tuple[list[str], list[list[str]]]:
    """The lines of a table's titles, and those of each row. No cell is cut or left out.

    It stays as it is if it fits. Else its columns close up, and failing that each row is a list.
    """
    rows: list[Row] = [list(map(str, row)) for row in table.rows]
    marked = Table(table.columns, [list(map(_in_order, row)) for row in rows])
    if all(display_width(line) <= PHONE_WIDTH for line in aligned(marked)):
        titles, *lines = aligned(marked)
        return [titles], [[line] for line in lines]
    if widths := _widths(table, rows):
        return _titles(table, widths), [_closed_up(row, widths, table.right) for row in rows]
    return [], list(_as_lists(table, rows))


def fitted(table: Table, width: int) -> tuple[list[str], list[str]]:
    """The lines of a table's titles and of its rows, with the longest cells wrapped to fit."""
    rows = [[safe(cell) for cell in row] for row in (table.headers, *table.rows)]
    columns = list(zip(*rows, strict=True))
    widths = [max(map(display_width, column)) for column in columns]
    # No word of a title is broken, and no figure.
    least = [
        max(map(display_width, [*title.split(), *(own if flush else ())]), default=1)
        for (title, *own), flush in zip(columns, table.right, strict=True)
    ]
    for _ in range(sum(widths) + len(GAP) * (len(widths) - 1) - width):
        if roomy := [index for index, each in enumerate(widths) if each > least[index]]:
            widths[max(roomy, key=widths.__getitem__)] -= 1

    def in_lines(row: Row) -> list[Row]:
        parts = (wrapped(cell, "", "", room) for cell, room in zip(row, widths, strict=True))
        return list(zip_longest(*parts, fillvalue=""))

    titles, *body = map(in_lines, rows)
    lines = list(in_columns([*titles, *chain.from_iterable(body)], table.right))
    return lines[: len(titles)], lines[len(titles) :]
