"""Reports, and how they are drawn on a terminal, into a pipe and into a chat."""

import re
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import click
import msgspec

from plotledger.ledger.names import UNPRINTABLE

WIDTH = 80
CHAT_LIMIT = 2000
# Beyond this many rows rich is too slow, and nobody reads them on a screen anyway.
RICH_ROWS = 500


class Heading(msgspec.Struct):
    text: str


class Detail(msgspec.Struct):
    """An indented paragraph under the line before it."""

    text: str


class Seal(msgspec.Struct):
    text: str


class Table(msgspec.Struct):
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


class Report(msgspec.Struct):
    """One answer, for scripts and for people."""

    data: dict[str, Any]
    blocks: Iterable[Block]
    ok: bool = True
    # What the command has already written, for when this report cannot be shown.
    done: str = ""


def safe(text: object) -> str:
    """Text from a ledger, on one line and unable to steer a terminal."""
    text = str(text)
    if text.isprintable():
        return text
    return UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def _cells(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _aligned(table: Table) -> Iterator[str]:
    rows = [[safe(cell) for cell in row] for row in (table.headers, *table.rows)]
    widths, right = [max(map(_cells, column)) for column in zip(*rows, strict=True)], table.right
    for row in rows:
        gaps = (" " * (width - _cells(cell)) for cell, width in zip(row, widths, strict=True))
        cells = zip(row, gaps, right, strict=True)
        yield "  ".join(gap + cell if flush else cell + gap for cell, gap, flush in cells).rstrip()


def plain(blocks: Iterable[Block]) -> Iterator[str]:
    """Lines for a pipe: a row is never wrapped or cut, so that it can be searched."""
    for block in blocks:
        match block:
            case Table():
                yield from _aligned(block)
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


def chat(blocks: Iterable[Block]) -> Iterator[str]:
    """Code blocks that each fit one Discord message, cannot be broken out of, and ping nobody."""
    room, message = CHAT_LIMIT - len("```\n\n```"), ""
    for line in plain(blocks):
        line = line.replace("`", "'").replace("@", "@\u200b")
        # Discord may count an emoji as two, so a piece is half of what fits.
        for start in range(0, len(line) or 1, room // 2 - 1):
            piece = line[start : start + room // 2 - 1]
            if len((message + piece).encode("utf-16-le")) // 2 > room:
                yield f"```\n{message}```\n"
                message = ""
            message += piece + "\n"
    yield f"```\n{message}```"


def wrapped(line: str, width: int) -> str:
    """Break at spaces, and go on under the text that follows any entry number and date."""
    if len(line) <= width:
        return line
    margin = re.match(r" *(?:#?[0-9]+  (?:[-0-9]{10}|start) +)?", line)
    indent = " " * (margin.end() if margin else 0)
    return textwrap.fill(
        line, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )


def _draw(blocks: Iterable[Block]) -> None:
    from rich.console import Console
    from rich.table import Table as RichTable
    from rich.text import Text

    console = Console(highlight=False)
    for block in blocks:
        if isinstance(block, Table) and len(block.rows) <= RICH_ROWS:
            table = RichTable(box=None, pad_edge=False, header_style="bold cyan")
            for header, right in zip(block.headers, block.right, strict=True):
                table.add_column(
                    Text(safe(header)), justify="right" if right else "left", overflow="fold"
                )
            for row in block.rows:
                table.add_row(*(Text(safe(cell)) for cell in row))
            console.print(table)
        elif isinstance(block, Heading):
            console.print(Text(safe(block.text), style="bold"))
        else:
            for line in plain([block]):
                # A seal stays on one line, so that it can be copied.
                print(line if isinstance(block, Seal) else wrapped(line, console.width))


def _print_json(data: dict[str, Any]) -> None:
    """A value that is an iterator is streamed, since a log can hold millions of rows."""
    write, encode = sys.stdout.buffer.write, msgspec.json.Encoder().encode
    sys.stdout.flush()
    for index, (key, value) in enumerate(data.items()):
        write((b"," if index else b"{") + encode(key) + b":")
        if isinstance(value, Iterator):
            write(b"[")
            for count, row in enumerate(value):
                write(b",\n" + encode(row) if count else encode(row))
            write(b"]")
        else:
            write(encode(value))
    write(b"}\n")


@contextmanager
def standing(done: str) -> Iterator[None]:
    """Once something is written, nothing that goes wrong may make the command look failed."""
    try:
        yield
    except (Exception, KeyboardInterrupt) as error:
        if not done or isinstance(error, click.exceptions.Exit):
            raise
        # A reader who has closed the pipe wants to hear no more.
        if not isinstance(error, BrokenPipeError):
            cause = getattr(error, "strerror", None) or repr(error)
            with suppress(OSError):
                print(safe(f"{done}, but the receipt was cut short: {cause}."), file=sys.stderr)
        raise click.exceptions.Exit from error


def show(report: Report, *, as_json: bool = False, as_chat: bool = False) -> None:
    with standing(report.done):
        if as_json:
            _print_json(report.data)
        elif sys.stdout.isatty() and not as_chat:
            _draw(report.blocks)
        else:
            lines = (chat if as_chat else plain)(report.blocks)
            sys.stdout.writelines(f"{line}\n" for line in lines)
        sys.stdout.flush()


@contextmanager
def progress(
    task: str, total: int | None = None, *, shown: bool = True
) -> Iterator[Callable[[int], object]]:
    """A bar on a terminal, and nothing elsewhere. Yields the function that advances it."""
    if not (shown and sys.stderr.isatty()):
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # A bar that is advanced needs no thread to redraw it, and `verify` forks only without one.
    console, spins = Console(stderr=True), total is None
    with Progress(
        console=console, transient=True, redirect_stdout=False, auto_refresh=spins
    ) as bar:
        identifier = bar.add_task(task, total=total)
        yield lambda steps: bar.update(identifier, advance=steps, refresh=True)
