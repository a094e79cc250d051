"""The prompt's lines from a pipe or a file."""

import re
import sys
from collections.abc import Callable

import click

from plotledger.cli.prompt.lines import catch_up, is_quit, run_line, show_news
from plotledger.cli.prompt.open_table import OpenTable
from plotledger.ledger.reports import safe

# No line that starts like this is a command, so it can only be the answer to a question.
ANSWER = re.compile(r"\s*(?:[-+0-9]|$)")


class Lines:
    """Reads no further than it must, so that a program can wait for each receipt."""

    def __init__(self) -> None:
        self.number, self.status = 0, 0
        self._ahead: str | None = None

    def _peek(self) -> str:
        if self._ahead is None:
            self._ahead = sys.stdin.buffer.readline().decode("utf-8-sig", "surrogateescape")
        return self._ahead

    def take(self) -> str:
        """Empty at the end."""
        line, self._ahead = self._peek(), None
        self.number += 1
        return line

    def ask[T](self, question: str, parse: Callable[[str], T]) -> T:
        """If the next line is no answer, the question gets its default."""
        try:
            return parse(self.take().strip() if ANSWER.match(self._peek()) else "")
        except ValueError as error:
            click.echo(f"Error: Line {self.number}: {safe(error)}", err=True)
            self.status = max(self.status, 1)
            raise click.Abort from None


def read_lines(table: OpenTable) -> None:
    lines = Lines()
    table.ask = lines.ask
    while (line := lines.take()) and not is_quit(line):
        # A roll that Plot cannot raise asks for no more, which leaves a 0 unread.
        if line.strip() != "0":
            status = run_line(table, line, f"Line {lines.number}: ")
            lines.status = max(lines.status, status)
    catch_up(table)
    show_news(table)
    raise click.exceptions.Exit(lines.status)
