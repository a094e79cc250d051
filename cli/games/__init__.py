"""What each game adds to the command line, loaded only when a ledger plays it."""

from collections.abc import Callable, Sequence
from importlib import import_module

import click
from msgspec import Struct


class GameCommands(Struct, frozen=True):
    add_character: click.Command
    # By the section of --help that lists them.
    commands: dict[str, Sequence[click.Command]]
    # What to type after one of the game's own refusals.
    way_out: Callable[[Exception], str]
    # Commands that need no ledger, and so work beside any.
    standalone: tuple[str, ...] = ()


def commands_for(game: str) -> GameCommands:
    found: GameCommands = import_module(f"{__name__}.{game}").COMMANDS
    return found
