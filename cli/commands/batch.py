"""Scripts of commands, committed all or nothing."""

import io
import re
import shlex
from collections.abc import Iterator
from itertools import islice
from typing import Any

import click

from plotledger.cli.verbs import AGAIN, StrictCommand, Write, writes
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
LONGEST_LINE = 20_000
COMMAND = re.compile(r"(?:^|[\r\n])[ \t]*[^#\s]")
WORD = re.compile(r"""(?:[^\s'"]|'[^']*'|"[^"]*")*""")
# No shell user escapes a letter, a digit or a dot, so this is a separator in a Windows path.
SEPARATOR = re.compile(r"(?<!\\)\\[\w.]|^[\"']?[A-Za-z]:\\(?!\\)")
ESCAPED_QUOTE = re.compile(r"""\\["'].""")


def _starts_with_path(text: str) -> bool:
    word = found[0] if (found := WORD.match(text)) else ""
    return bool(SEPARATOR.search(word)) and not ESCAPED_QUOTE.search(word)


def words_of(line: str) -> list[str]:
    """Split as a shell does, except that a Windows path keeps its backslashes.

    A comment starts with # at the start of a word.
    """
    if len(line) > LONGEST_LINE:
        raise BadValue(f"It is over {LONGEST_LINE:,} characters long. Split it up.")
    if line.isascii() and not set(line) & set("'\"\\#"):
        return line.split()
    stream, words = io.StringIO(line), []
    lexer = shlex.shlex(stream, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    lexer.whitespace += "\xa0"
    while (rest := line[stream.tell() :].lstrip()) and rest[0] != "#":
        if rest[0] in "“\u2018„":
            raise BadValue(f"{rest[0]} is a word processor's quote mark. Use a straight one.")
        lexer.escape = "" if "\\" in rest and _starts_with_path(rest) else "\\"
        try:
            words.append(next(lexer))
        except ValueError as error:
            raise BadValue(f"{error}. Put a name with an apostrophe in double quotes.") from None
    return words


class Parser:
    """Turns the words of a line into a `Command`, through the command line's own definitions."""

    def __init__(self, root: click.Context) -> None:
        self._root, self._entries = root, 0
        self._shapes: dict[object, tuple[click.Command, dict[str, Any]]] = {}

    def _options(self, command: Write, words: list[str]) -> dict[str, Any]:
        """Click's time goes on the options that a line lacks, so lines of one shape share those."""
        flags = frozenset(word.partition("=")[0] for word in words if word.startswith("--"))
        if known := self._shapes.get((command, flags)):
            return known[1] | known[0].make_context(command.name, words, self._root).params
        used = [
            each
            for each in command.params
            if isinstance(each, click.Argument) or flags & {*each.opts, *each.secondary_opts}
        ]
        lean = StrictCommand(
            command.name, command.context_settings, params=used, add_help_option=False
        )
        options = command.make_context(command.name, words, self._root, help_option_names=[]).params
        self._shapes[command, flags] = lean, dict(options)
        return options

    def parse(self, words: list[str]) -> Command:
        command, names, rest = self._root.command, list[str](), words[words[0] == "plotledger" :]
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
