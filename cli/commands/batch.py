"""Scripts of commands, committed all or nothing."""

import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import click

from plotledger.cli.verbs import AGAIN, StrictCommand, Write, writes
from plotledger.cli.words import words_of
from plotledger.ledger import (
    MEGABYTE,
    MOST_ENTRIES,
    BadValue,
    Command,
    Refusal,
    check_size,
    commands,
    read_text,
)

LARGEST_SCRIPT = 64 * MEGABYTE
COMMAND = re.compile(r"(?:^|[\r\n])[ \t]*[^#\s]")


class LeanCommand(StrictCommand):
    def get_params(self, _: click.Context) -> list[click.Parameter]:
        """Click would add --help, and check the options for duplicates again on every line."""
        return self.params


class Parser:
    """Turns the words of a line into a `Command`, through the command line's own definitions."""

    def __init__(self, root: click.Context) -> None:
        self._root, self._entries = root, 0
        self._shapes: dict[object, tuple[click.Command, dict[str, Any]]] = {}

    def _options(self, command: Write, words: list[str]) -> dict[str, Any]:
        """Click is slow to fill in defaults, so lines with the same flags reuse the first one's."""
        flags = frozenset(word.partition("=")[0] for word in words if word.startswith("--"))
        if known := self._shapes.get((command, flags)):
            lean, defaults = known
            return defaults | lean.make_context(command.name, words, self._root).params
        used = [
            each
            for each in command.params
            if isinstance(each, click.Argument) or flags & {*each.opts, *each.secondary_opts}
        ]
        lean = LeanCommand(command.name, command.context_settings, params=used)
        options = command.make_context(command.name, words, self._root, help_option_names=[]).params
        self._shapes[command, flags] = lean, dict(options)
        return options

    def parse(self, words: list[str]) -> Command:
        command, names = self._root.command, list[str]()
        rest = words[1:] if words[0] == "plotledger" else words[:]
        while isinstance(command, click.Group) and rest:
            names.append(rest.pop(0).lower())
            found = command.get_command(self._root, names[-1])
            if not found:
                raise BadValue(
                    f"There is no command `{' '.join(names)[:40]}`. A comment starts with #."
                )
            command = found
        if not isinstance(command, Write) or command is batch:
            raise BadValue(
                f"A batch holds only commands that write entries, not `{' '.join(names)}`."
            )
        options = self._options(command, rest)
        if options["dry_run"] or options["as_json"]:
            raise BadValue("--dry-run and --json go on `batch` itself, not on its lines.")
        if options.get("chat"):
            raise BadValue("A batch has one receipt. For the chat, run `month show --chat` next.")
        self._entries += command.size(options)
        check_size(self._entries)
        return command.build(options)


def script_commands(text: str, root: click.Context) -> Iterator[Command]:
    # Counting lines is far quicker than reading them.
    check_size(sum(1 for _ in islice(COMMAND.finditer(text), MOST_ENTRIES + 1)))
    parser = Parser(root)
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        try:
            if words := words_of(line):
                yield parser.parse(words).using(label=f"Line {number}")
        except click.UsageError as error:
            raise BadValue(error.format_message()).at(f"Line {number}") from error
        except Refusal as refusal:
            raise refusal.at(f"Line {number}") from None


@writes("batch", "batch tonight.txt --on 2026-03-14", slow=True, extras=(AGAIN,))
@click.argument("file", type=click.Path(allow_dash=True))
def batch(file: str) -> Command:
    """Run a script of commands as one commit, all or nothing.

    One command a line, quoted as in a shell, with # for comments. FILE may be - for standard
    input. --on, --note and --reason apply to the lines that have none, and --replaces N undoes
    the whole commit that wrote N. A script that is already in the book for the same dates needs
    --again.
    """
    text = read_text(file, LARGEST_SCRIPT)
    return commands.script(tuple(script_commands(text, click.get_current_context().find_root())))
