"""Running one line: a command, or rolls in the short form."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise, takewhile

import click

from plotledger.cli.commands.batch import Parser
from plotledger.cli.failures import failures_explained
from plotledger.cli.output import say
from plotledger.cli.prompt.open_table import OpenTable
from plotledger.cli.prompt.rolls import rolls_in
from plotledger.cli.verbs import Write
from plotledger.cli.words import words_of
from plotledger.ledger import BadValue, Refusal, commands, nearest, refusals, same
from plotledger.ledger.reports import Block, Table

QUIT = ("quit", "exit")
# Each of these would take the prompt's window for itself.
NEED_OWN_WINDOW = ("serve", "demo")


def command_names(table: OpenTable) -> list[str]:
    group = table.root.command
    assert isinstance(group, click.Group)
    return [*group.list_commands(table.root), "help", *QUIT]


def is_quit(line: str) -> bool:
    return line.strip().lower() in QUIT


def _help(table: OpenTable) -> Iterator[Block]:
    others = {
        "undo": "Take back a line; again for the one before",
        "session add NAME...": "Begin a session",
        "play --session N": "Go over to another session",
        "standings": "Or any other command of plotledger",
        "help COMMAND": "Its options. --help lists the commands",
        "quit": "Or Ctrl-D",
    }
    yield Table(("Type", "For"), list((table.shorthand.examples | others).items()))
    yield "A name's first letters are enough. Tab completes, and Up recalls a line."


def _run_command(table: OpenTable, words: list[str]) -> None:
    root = table.root.command
    with root.make_context("plotledger", words, obj=table) as context:
        root.invoke(context)


def _run_rolls(table: OpenTable, words: list[str]) -> None:
    short = list(takewhile(lambda word: not word.startswith("--"), words))
    try:
        lines, options = rolls_in(short, table), words[len(short) :]
    except refusals.UnknownName as unknown:
        if unknown.name == words[0] and (near := nearest(words[0], command_names(table), 0.75)):
            raise BadValue(f"There is no command {words[0]!r}. Did you mean `{near}`?") from None
        raise
    if len(lines) == 1:
        return _run_command(table, [*lines[0], *options])
    # Several rolls are one commit, with the options that every write has.
    rolls = tuple(map(Parser(table.root).parse, lines))
    command = Write("rolls", example="", callback=lambda: commands.together(rolls))
    with command.make_context(command.name, options, table.root) as context:
        return command.invoke(context)


def _check_quoted(table: OpenTable, words: list[str]) -> None:
    """Only rolls take a foe's name unquoted. `heal thug 2` would heal Thug by 2, not Thug 2."""
    for first, second in pairwise(words):
        if name := same(f"{first} {second}", [*table.session.foes.values()]):
            raise BadValue(
                f"If you mean {name}, put that in quotes. If not, type -- before {second}."
            )


def _run(table: OpenTable, words: list[str]) -> None:
    match [words[0].lower(), *words[1:]]:
        case ["plotledger", *rest] if rest:
            _run(table, rest)
        case ["help" | "?"]:
            say(_help(table))
        case ["help", *rest]:
            _run_command(table, [*rest, "--help"])
        case [name, *rest] if name in NEED_OWN_WINDOW and "--help" not in rest:
            raise BadValue(f"Run `plotledger {name}` in a window of its own.")
        case [name, *_] if name.startswith("--ledger"):
            raise BadValue("The prompt keeps to one ledger. Start another for that one.")
        case [name, *rest] if name in command_names(table) or name.startswith("-"):
            _check_quoted(table, rest)
            _run_command(table, [name, *rest])
        case _:
            _run_rolls(table, words)


def run_line(table: OpenTable, line: str, place: str = "") -> int:
    """Returns the status that the line would exit with as a command."""
    try:
        with failures_explained(table.root), table.taken():
            show_news(table)
            if words := words_of(line):
                _run(table, words)
    except click.exceptions.Exit as end:
        return end.exit_code
    except click.ClickException as error:
        click.echo(f"Error: {place}{error.format_message()}", err=True)
        return 1
    except click.Abort:
        click.echo(f"{place}Nothing was written.", err=True)
        return 1
    return 0


def catch_up(table: OpenTable) -> None:
    """Read what others have written. A fault is left for the next line to report."""
    with suppress(Refusal), table.taken():
        pass


def show_news(table: OpenTable) -> None:
    if news := table.session.take_news():
        say(news)
