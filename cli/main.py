"""The `plotledger` command: which commands a ledger has, and how failures end."""

import gc
import io
import os
import re
import sys
from functools import cache
from importlib import import_module
from typing import Any

import click

from plotledger.cli.desk import DEFAULT_LEDGER, desk_of
from plotledger.cli.games import face_of
from plotledger.cli.output import WIDTH, safe, wrapped
from plotledger.data import VERSION
from plotledger.ledger import Refusal, Unconfirmed
from plotledger.ledger.games import DEFAULT_GAME, GAMES, game_named
from plotledger.ledger.names import nearest

# The commands of every game by section of --help, each with the module that has it.
SECTIONS = {
    "Start": {"init": "campaign", "rules": "campaign", "demo": "demo"},
    "Play": {"session": "table", "grant": "table", "batch": "batch"},
    "Look": {"standings": "reports", "sheet": "reports", "statement": "reports", "log": "log"},
    "Correct and prove": {
        "void": "corrections",
        "restate": "corrections",
        "reset-clock": "corrections",
        "replay": "audit",
        "diff": "diff",
        "verify": "audit",
    },
    "Share and keep": {"publish": "files", "export": "files", "restore": "files"},
}
COMMON = {name: module for section in SECTIONS.values() for name, module in section.items()}
# The exit status of a write that may or may not be stored.
UNCONFIRMED = 3
CHOICE = re.compile("is not (one of )?'")


def _common(name: str) -> click.Command:
    module = import_module(f"plotledger.cli.commands.{COMMON[name]}")
    command: click.Command = getattr(module, name.replace("-", "_"))
    return command


@cache
def own_commands(game: str) -> dict[str, list[click.Command]]:
    from plotledger.cli.commands.table import characters

    face = face_of(game)
    sections = {title: list(commands) for title, commands in face.commands.items()}
    sections["Start"] = [characters(face.add_character)]
    return sections


@cache
def commands_of(game: str) -> dict[str | None, click.Command]:
    return {command.name: command for section in own_commands(game).values() for command in section}


class Root(click.Group):
    def list_commands(self, context: click.Context) -> list[str]:
        return sorted([*COMMON, *filter(None, commands_of(desk_of(context).game or DEFAULT_GAME))])

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name in COMMON:
            return _common(name)
        game = desk_of(context).game
        if command := commands_of(game or DEFAULT_GAME).get(name):
            return command
        for other in GAMES:
            if command := commands_of(other).get(name):
                if not game or name in face_of(other).standalone or context.resilient_parsing:
                    return command
                raise Refusal(
                    f"This ledger plays {game_named(game).title}, and `{name}` belongs to "
                    f"{game_named(other).title}. See `plotledger --help` for its commands."
                )
        return None

    def format_commands(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        own = own_commands(desk_of(context).game or DEFAULT_GAME)
        for title, names in SECTIONS.items():
            commands = list(map(_common, names))
            # After the first, which is where each of these tasks begins.
            commands[1:1] = own.get(title, [])
            with formatter.section(title):
                formatter.write_dl(
                    [(f"{each.name:<11}", each.get_short_help_str(63)) for each in commands]
                )

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except click.UsageError as error:
            raise self._hinted(error, context) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(
                safe(f"{where}{error.strerror}. Check the path and the disk.")
            ) from error
        except Refusal as refusal:
            lines = [safe(line) for line in f"Error: {refusal}".split("\n")]
            if sys.stderr.isatty():
                lines = [wrapped(line, WIDTH) for line in lines]
            raise click.ClickException("\n".join(lines).removeprefix("Error: ")) from refusal
        except Unconfirmed as doubt:
            click.echo(safe(f"Unconfirmed: {doubt}"), err=True)
            context.exit(UNCONFIRMED)
        except MemoryError:
            raise click.ClickException(
                "This computer ran out of memory. Split the script or the file up."
            ) from None
        except KeyboardInterrupt:
            raise click.ClickException(
                "Interrupted. A commit is whole or absent: `plotledger log` shows which."
            ) from None

    def _hinted(self, error: click.UsageError, context: click.Context) -> click.UsageError:
        if isinstance(error, click.exceptions.NoArgsIsHelpError):
            return error
        message, name = safe(error.format_message()), context.invoked_subcommand
        option = error.option_name if isinstance(error, click.NoSuchOption) else ""
        surplus = "extra argument" in message
        if option == "--ledger" or (surplus and message.endswith(".ledger)")):
            message = f"Name a ledger before the command: plotledger --ledger PATH {name} ..."
        elif option[1:2].isdecimal():
            message = f"{option} is negative, which this command has no use for."
        elif not name and (typed := re.search("command '(.*)'", message)):
            near = nearest(typed[1], self.list_commands(context))
            message += f" Did you mean {near}?" if near else ""
        elif name not in COMMON and (option or surplus or CHOICE.search(message)):
            # Commands of one name differ from game to game.
            game = desk_of(context).game
            message += f" (This ledger plays {game_named(game).title}.)" if game else ""
        return click.UsageError(message, error.ctx)


@click.group(
    "plotledger",
    cls=Root,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Every command has an example under COMMAND --help. "
    "To correct an entry, type it again with --replaces N --reason TEXT.",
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
    finally:
        # Output that cannot be written would fail again as Python exits, and change the status.
        for stream in filter(None, (sys.stdout, sys.stderr)):
            try:
                stream.flush()
            except OSError:
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        # Spares the interpreter a last collection on its way out.
        gc.freeze()
