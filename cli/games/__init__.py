"""What each game adds to the command line, loaded only when a ledger plays it."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING

import click
from msgspec import Struct

if TYPE_CHECKING:
    from plotledger.cli.games.shorthand import Shorthand


class GameCommands(Struct, frozen=True):
    add_character: click.Command
    # By the section of --help that lists them.
    commands: dict[str, Sequence[click.Command]]
    # What to type after one of the game's own refusals.
    way_out: Callable[[Exception], str]
    shorthand: Shorthand
    # Commands that need no ledger, and so work beside any.
    standalone: tuple[str, ...] = ()


def commands_for(game: str) -> GameCommands:
    found: GameCommands = import_module(f"{__name__}.{game}").COMMANDS
    return found
