"""Astro Cross on the command line."""

from typing import Any, get_args

import click

from plotledger.cli.arguments import (
    character_argument,
    choice,
    dice_option,
    named,
    number_option,
    pairs_option,
    player_option,
)
from plotledger.cli.games import GameCommands, common
from plotledger.cli.games.shorthand import Shorthand, ShortRoll, dice_words, unknown_mark
from plotledger.cli.verbs import DROP, NEW_NAME, writes
from plotledger.ledger import BadValue, Command
from plotledger.ledger.games.astrocross import commands, refusals, reports


@writes(
    "add",
    "character add Kestrel --player Ana --balance 120 --trait AGI=5+",
    extras=(NEW_NAME, DROP),
    needs=("name", "player"),
)
@click.argument("name", required=False)
@player_option
@number_option("--balance", "Origin Points to spend.")
@pairs_option("--trait", "traits", str, "NAME=VALUE", "A trait, not charged. Default: 0.")
def add(traits: Any = (), **typed: Any) -> Command:
    """Add a character. Values run in thirds: 5, 5+, 6-, 6."""
    return commands.add_character(traits=named(traits, "trait"), **typed)


@writes("buy", "buy Kestrel advance AGI --to 6-", extras=(DROP,))
@character_argument()
@click.argument("kind", type=choice("advance"), expose_value=False)
@click.argument("trait")
@click.option("--to", metavar="VALUE", help="The new value. Default: one Metapoint up.")
def buy(**typed: Any) -> Command:
    """Advance a trait with Origin or Experience Points."""
    return commands.advance(**typed)


@writes("story", "story Kestrel REP 3+ --reason 'Saved the convoy'")
@character_argument()
@click.argument("trait")
@click.argument("value")
def story(character: str, trait: str, value: str) -> Command:
    """Set a trait as the story decided, free. Needs --reason."""
    return commands.story(character, trait, value)


@writes("exhaustion", "exhaustion Kestrel 'Crit Fail'")
@character_argument()
@click.argument("result")
@dice_option
def exhaustion(**typed: Any) -> Command:
    """Apply an exhaustion check's result, and roll its durations.

    RESULT is Epic Fail, Crit Fail, Fail, Cyan, Magenta, Yellow or Black.
    """
    return commands.exhaustion(**typed)


def _short_roll(roll: ShortRoll) -> list[str]:
    if roll.marks:
        raise unknown_mark(roll.marks[0])
    if not roll.names:
        raise BadValue(f"How did {roll.character}'s exhaustion check end? Type its result.")
    dice = dice_words("--dice", roll.faces)
    return ["exhaustion", roll.character, " ".join(roll.names), *dice]


SHORTHAND = Shorthand(
    lambda _: dict.fromkeys(get_args(commands.Result), "exhaustion"),
    _short_roll,
    {
        "kestrel crit fail": "An exhaustion check's result",
        "kestrel crit fail 7 3 5": "The same, with the table's dice",
        "initiative": "Roll the order of play",
    },
)


def way_out(refusal: Exception) -> str:
    match refusal:
        case refusals.NotHigher():
            return "Give a higher --to."
    return ""


COMMANDS = GameCommands(
    add_character=add,
    commands={
        "Play": [buy, common.initiative, exhaustion, common.spend, story],
        "Look": [common.order_command(reports.order)],
        "Correct and prove": [common.explain],
    },
    way_out=way_out,
    shorthand=SHORTHAND,
)
