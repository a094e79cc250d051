"""Printing reports: on a terminal, into a pipe, as JSON and for a chat."""

import os
import re
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from typing import Any

import click
import msgspec

from plotledger.ledger import Receipt, reports
from plotledger.ledger.reports import Block, Heading, Report, Seal, Table, cited, plain, safe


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
    """rich would draw these too, but it takes longer over a statement than all the rest does."""
    from shutil import get_terminal_size

    width = get_terminal_size().columns
    colour = None if os.environ.get("NO_COLOR") else "cyan"
    for block in blocks:
        if isinstance(block, Table):
            titles, lines = reports.fitted(block, width)
            click.secho("\n".join(titles), fg=colour, bold=True)
            sys.stdout.writelines(f"{line}\n" for line in lines)
        elif isinstance(block, Heading):
            click.secho(wrapped(safe(block.text), width), bold=True)
        else:
            for line in plain([block]):
                # A seal stays on one line, so that it can be copied.
                print(line if isinstance(block, Seal) else wrapped(line, width))


def say(blocks: Iterable[Block]) -> None:
    if sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
        _draw(blocks)
    else:
        sys.stdout.writelines(f"{line}\n" for line in plain(blocks))
    sys.stdout.flush()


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
def after_writing(done: str) -> Iterator[None]:
    """Once something is written, nothing that goes wrong may make the command look failed."""
    try:
        yield
    except (Exception, KeyboardInterrupt) as error:
        if not done or isinstance(error, click.exceptions.Exit):
            raise
        # A reader who has closed the pipe wants to hear no more.
        if not isinstance(error, BrokenPipeError):
            stopped = "it was interrupted" if isinstance(error, KeyboardInterrupt) else ""
            cause = stopped or getattr(error, "strerror", None) or repr(error)
            with suppress(OSError):
                print(safe(f"{done}, but the receipt was cut short: {cause}."), file=sys.stderr)
        raise click.exceptions.Exit from error


def show(
    report: Report,
    *,
    as_json: bool = False,
    as_chat: bool = False,
    advice: Iterable[str] = (),
    done: str = "",
) -> None:
    """`advice` is what to type next. `done` is what has been written, should this fail."""
    with after_writing(done):
        if as_json:
            _print_json(report.fields())
        elif as_chat:
            sys.stdout.writelines(f"{line}\n" for line in reports.chat(report.blocks()))
        else:
            say(chain(report.blocks(), advice))
        sys.stdout.flush()


def show_receipt(
    receipt: Receipt, *, as_json: bool = False, as_new: bool = False, advice: Iterable[str] = ()
) -> None:
    numbers = cited(entry.number for entry in receipt.entries)
    done = "This was stored" if receipt.changed_box and not receipt.dry_run else ""
    with after_writing(f"This was stored as {numbers}" if receipt.seal else done):
        report = reports.receipt(receipt, as_new=as_new)
        ours = ["If you meant it twice, run it once more."] if report.repeated else []
        if report.clock_behind and not report.repeated:
            ours.append("If this clock is right, run `plotledger reset-clock --reason TEXT`.")
        if report.runs_ahead:
            ours.append("Find them in `log`, and correct them with --replaces and --on.")
        show(report, as_json=as_json, advice=[*ours, *advice])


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
