"""Lines that come together, from a pipe or pasted, where one may answer the one before."""

import re
import sys
from collections.abc import Callable, Iterator

import click

from plotledger.cli.prompt.lines import catch_up, is_quit, run_line, show_news
from plotledger.cli.prompt.open_table import OpenTable
from plotledger.cli.questions import Ask
from plotledger.ledger.reports import safe

# No line that starts like this is a command, so it can only be the answer to a question.
ANSWER = re.compile(r"\s*(?:[-+0-9]|$)")


class LineReader:
    """Reads no further than it must, so that a program can wait for each receipt.

    `then_ask` takes over the questions once the lines have run out.
    """

    def __init__(self, lines: Iterator[str], then_ask: Ask | None = None) -> None:
        numbered = enumerate(lines, 1)
        self._lines = (each for each in numbered if not each[1].lstrip().startswith("#"))
        self._then_ask = then_ask
        self._ahead: tuple[int, str] | None = None
        # The worst status of a line so far, and whether one said to quit.
        self.status, self.has_quit = 0, False

    def _take(self) -> tuple[int, str] | None:
        line, self._ahead = self._ahead or next(self._lines, None), None
        return line

    def _ask[T](self, question: str, parse: Callable[[str], T]) -> T:
        """If the next line is no answer, the question gets its default."""
        if not (line := self._take()):
            return self._then_ask(question, parse) if self._then_ask else parse("")
        if not ANSWER.match(line[1]):
            self._ahead = line
            return parse("")
        try:
            return parse(line[1].partition("#")[0].strip())
        except ValueError as error:
            click.echo(f"Error: Line {line[0]}: {safe(error)}", err=True)
            self.status = max(self.status, 1)
            raise click.Abort from None

    def run(self, table: OpenTable, *, numbered: bool = True) -> None:
        table.ask = self._ask
        while line := self._take():
            number, text = line
            if is_quit(text):
                self.has_quit = True
                return
            # A 0 is the answer to an offer of more Plot that was never made, so skip it.
            if text.strip() != "0":
                status = run_line(table, text, f"Line {number}: " * numbered)
                self.status = max(self.status, status)


def read_lines(table: OpenTable) -> None:
    lines = iter(sys.stdin.buffer.readline, b"") if sys.stdin else ()
    reader = LineReader(each.decode("utf-8-sig", "surrogateescape") for each in lines)
    reader.run(table)
    catch_up(table)
    show_news(table)
    raise click.exceptions.Exit(reader.status)
