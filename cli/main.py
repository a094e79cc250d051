"""The `plotledger` command: which commands a ledger has, and hints at wrong usage."""

import io
import os
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any

import click

from plotledger.cli.chosen_ledger import DEFAULT_LEDGER, chosen_ledger
from plotledger.cli.failures import failures_explained
from plotledger.cli.games import commands_for
from plotledger.cli.verbs import ExtraArguments
from plotledger.ledger import DEFAULT_GAME, GAMES, VERSION, BadValue, game_named
from plotledger.ledger.reports import safe

# The commands of every game by section of --help, each with the module that has it.
SECTIONS = {
    "Start": {"init": "campaign", "rules": "campaign", "player": "table", "demo": "demo"},
    "Play": {
        "session": "table",
        "play": "play",
        "grant": "table",
        "transfer": "table",
        "batch": "batch",
    },
    "Bring the players in": {
        "serve": "site",
        "invite": "site",
        "announce": "announce",
        "inbox": "inbox",
        "approve": "inbox",
        "decline": "inbox",
        "dispute": "inbox",
    },
    "Look": {"standings": "reports", "sheet": "reports", "statement": "reports", "log": "reports"},
    "Correct and prove": {
        "undo": "corrections",
        "void": "corrections",
        "restate": "corrections",
        "reset-clock": "corrections",
        "replay": "audit",
        "diff": "audit",
        "verify": "audit",
    },
    "Share and keep": {"publish": "files", "export": "files", "restore": "files"},
}
COMMON = {name: module for section in SECTIONS.values() for name, module in section.items()}


def _common(name: str) -> click.Command:
    module = import_module(f"plotledger.cli.commands.{COMMON[name]}")
    command: click.Command = getattr(module, name.replace("-", "_"))
    return command


@cache
def own_commands(game: str) -> dict[str, list[click.Command]]:
    from plotledger.cli.commands.table import characters

    own = commands_for(game)
    sections = {title: list(commands) for title, commands in own.commands.items()}
    sections["Start"] = [characters(own.add_character)]
    return sections


@cache
def commands_of(game: str) -> dict[str | None, click.Command]:
    return {command.name: command for section in own_commands(game).values() for command in section}


def _is_bad_choice(error: click.UsageError) -> bool:
    parameter = error.param if type(error) is click.BadParameter else None
    return parameter is not None and isinstance(parameter.type, click.Choice)


class Root(click.Group):
    def list_commands(self, context: click.Context) -> list[str]:
        return sorted(
            [*COMMON, *filter(None, commands_of(chosen_ledger(context).game or DEFAULT_GAME))]
        )

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name in COMMON:
            return _common(name)
        game = chosen_ledger(context).game
        if command := commands_of(game or DEFAULT_GAME).get(name):
            return command
        for other in GAMES:
            if command := commands_of(other).get(name):
                if not game or name in commands_for(other).standalone or context.resilient_parsing:
                    return command
                raise BadValue(
                    f"This ledger plays {game_named(game).title}, and `{name}` belongs to "
                    f"{game_named(other).title}. See `plotledger --help` for its commands."
                )
        return None

    def format_commands(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        own = own_commands(chosen_ledger(context).game or DEFAULT_GAME)
        for title, names in SECTIONS.items():
            commands = list(map(_common, names))
            # After the first, which is where each of these tasks begins.
            commands[1:1] = own.get(title, [])
            with formatter.section(title):
                formatter.write_dl(
                    [(f"{each.name:<11}", each.get_short_help_str(63)) for each in commands]
                )

    def invoke(self, context: click.Context) -> Any:
        with failures_explained(context):
            try:
                return super().invoke(context)
            except click.UsageError as error:
                raise self._hinted(error, context) from None

    def _hinted(self, error: click.UsageError, context: click.Context) -> click.UsageError:
        if isinstance(error, click.exceptions.NoArgsIsHelpError):
            return error
        name = context.invoked_subcommand
        if isinstance(error, click.NoSuchCommand) and not name:
            known = self.list_commands(context)
            error = click.NoSuchCommand(error.command_name, possibilities=known, ctx=error.ctx)
        message = safe(error.format_message())
        option = error.option_name if isinstance(error, click.NoSuchOption) else ""
        extra = error.extra if isinstance(error, ExtraArguments) else []
        if option == "--ledger" or any(each.endswith(".ledger") for each in extra):
            message = f"Name a ledger before the command: plotledger --ledger PATH {name} ..."
        elif name in ("announce", "serve") and any("/" in each for each in extra):
            message = "A webhook's URL goes after --webhook, or in $PLOTLEDGER_WEBHOOK."
        elif option[1:2].isdecimal():
            message = f"{option} is negative, which this command has no use for."
        elif name and name not in COMMON and (option or extra or _is_bad_choice(error)):
            # Commands of one name differ from game to game.
            game = chosen_ledger(context).game
            message += f" (This ledger plays {game_named(game).title}.)" if game else ""
        return click.UsageError(message, error.ctx)


@click.group(
    "plotledger",
    cls=Root,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Every command has an example under COMMAND --help. "
    "To correct an entry, type its command with what was wrong, and --replaces N --reason TEXT.",
)
@click.option(
    "--ledger",
    type=click.Path(readable=False),
    metavar="PATH|URL",
    is_eager=True,
    help=f"A file or postgresql://... Default: $PLOTLEDGER, else {DEFAULT_LEDGER}.",
)
@click.version_option(VERSION, prog_name="plotledger")
def root(ledger: str | None) -> None:
    """An append-only, auditable ledger for a tabletop campaign."""


def main() -> None:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file or a pipe in a code page that lacks most letters.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        root()
    except SystemExit as end:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            # Output that cannot be written has been reported, and must not change the status.
            with suppress(OSError):
                stream.flush()
        # The ledger is closed by now, and taking Python apart would add 5% to a short command.
        os._exit(int(end.code or 0))
