"""What each game adds to the command line, loaded only when a ledger plays it."""

from collections.abc import Callable, Collection, Sequence
from importlib import import_module

import click
from msgspec import Struct

from plotledger.ledger import BadValue, matching, refusals
from plotledger.ledger.reports import GameSheet


class ShortRoll(Struct):
    """A roll as it was typed at the table prompt."""

    character: str
    sheet: GameSheet
    # The words that say what is rolled, which may be cut short.
    names: list[str] = []
    # The words that are digits and commas.
    dice: list[str] = []
    # The words that start with a sign, such as +2.
    marks: list[str] = []
    # No other roll shares its line, so its command can ask questions.
    alone: bool = True

    @property
    def faces(self) -> list[str]:
        return " ".join(self.dice).replace(",", " ").split()


class Shorthand(Struct, frozen=True):
    """How a game's rolls are typed at the table prompt."""

    # What a character can roll, each with what kind of thing it is.
    names: Callable[[GameSheet], dict[str, str]]
    # The words of the command that a roll stands for.
    command: Callable[[ShortRoll], list[str]]
    # Lines for `help`, and what each does.
    examples: dict[str, str]


def whole_name(typed: str, names: Collection[str]) -> str:
    """One that matches nothing is left for the command to refuse."""
    if len(found := matching(typed, names)) > 1:
        raise refusals.AmbiguousName(typed, found)
    return found[0] if found else typed


def dice_words(option: str, faces: Sequence[str]) -> list[str]:
    return [f"{option}={','.join(faces)}"] if faces else []


def d6_faces(words: Sequence[str]) -> str:
    """Each digit is a die, so they need nothing between them."""
    return "".join(words).replace(",", "")


def unknown_mark(mark: str) -> BadValue:
    return BadValue(f"{mark[:40]!r} means nothing in a roll. Type `help` for examples.")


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
