"""Excelsior Endeavor on the command line."""

from typing import Any

import click

from plotledger.cli.arguments import (
    character_argument,
    dice_option,
    named,
    number_option,
    pairs_option,
    player_option,
)
from plotledger.cli.chosen_ledger import chosen_ledger
from plotledger.cli.games import GameCommands, common
from plotledger.cli.games.shorthand import (
    Shorthand,
    ShortRoll,
    d6_faces,
    dice_words,
    unknown_mark,
    whole_name,
)
from plotledger.cli.output import show
from plotledger.cli.verbs import DROP, JSON, NEW_NAME, does, reads, writes
from plotledger.ledger import BadValue, Command, View, parse_int, parse_ints
from plotledger.ledger.games.excelsior import commands, refusals, reports
from plotledger.ledger.reports import GameSheet, Report

armour_option = number_option("--armour", "The target's armour.")


@writes(
    "add",
    "character add Volt --player Ana --attribute Strength=4 --power Lightning=7",
    extras=(NEW_NAME, DROP),
    needs=("name", "player"),
)
@click.argument("name", required=False)
@player_option
@number_option("--balance", "Hero Points in hand.")
@pairs_option(
    "--attribute", "attributes", parse_int, "NAME=N", "An attribute of the campaign's layout."
)
@pairs_option("--power", "powers", parse_int, "NAME=N", "A power.")
def add(attributes: Any = (), powers: Any = (), **typed: Any) -> Command:
    """Add a character, with ratings from 1 to 15."""
    return commands.add_character(
        attributes=named(attributes, "attribute"), powers=named(powers, "power"), **typed
    )


@writes(
    "roll", "roll Volt --trait Strength --dice 6,2,3,1 --null 6,1", extras=(DROP,), needs=("trait",)
)
@character_argument()
@click.option("--trait", help="The attribute or power. Only a correction may leave it out.")
@dice_option
@click.option("--null", type=parse_ints, metavar="A,B,...", help="Every face of the Null Die.")
@number_option("--against", "The resistance, for an opposed roll.")
@armour_option
@click.option("--rank", metavar="RANK", help="The effect's rank, to apply a column shift to.")
def roll(**typed: Any) -> Command:
    """Roll a rating in d6, plus the Null Die."""
    return commands.roll(**typed)


@writes("damage", "damage Volt 6 --armour 2", extras=(DROP,))
@character_argument()
@click.argument("rating", type=parse_int)
@click.option("--resist", metavar="TRAIT", help="Default: Conditioning, or Physical Resistance.")
@armour_option
def damage(**typed: Any) -> Command:
    """Record a hit on a character from a power of this rating."""
    return commands.damage(**typed)


@writes("heal", "heal Volt 3", extras=(DROP,))
@character_argument()
@click.argument("amount", type=parse_int, required=False)
def heal(**typed: Any) -> Command:
    """Restore some of a character's health, or all of it."""
    return commands.heal(**typed)


@writes("story", "story Volt Strength 5 --reason 'A year of training'", extras=(NEW_NAME,))
@character_argument()
@click.argument("trait")
@click.argument("rating", type=parse_int)
def story(character: str, trait: str, rating: int) -> Command:
    """Set a rating as the table decided. Needs --reason."""
    return commands.story(character, trait, rating)


@does("odds", "odds 5", JSON)
@click.argument("dice", type=parse_int)
def show_odds(dice: int, as_json: bool) -> None:
    """Show exact chances for DICE dice, counting the Null Die."""
    chosen = chosen_ledger()
    show(
        reports.odds(dice, chosen.ledger.read() if chosen.game == "excelsior" else None),
        as_json=as_json,
    )


@reads("dice", "dice")
def dice(view: View) -> Report:
    """Compare each player's levels and fumbles with expectation."""
    return reports.dice(view)


def _ratings(sheet: GameSheet) -> dict[str, str]:
    return {name: str(rating) for name, rating in sheet.traits.items()}


def _short_roll(roll: ShortRoll) -> list[str]:
    if roll.marks:
        raise unknown_mark(roll.marks[0])
    if not (trait := whole_name(" ".join(roll.names), roll.sheet.traits)):
        raise BadValue(f"Which trait did {roll.character} roll? Type it before the dice.")
    # The Null Die can have several faces, so they are the last word, or else the last digit.
    *pool, null = roll.dice if roll.dice[1:] else list(d6_faces(roll.dice)) or [""]
    dice = dice_words("--dice", d6_faces(pool)) + dice_words("--null", d6_faces([null]))
    return ["roll", roll.character, f"--trait={trait}", *dice]


SHORTHAND = Shorthand(
    _ratings,
    _short_roll,
    {
        "volt strength": "A roll of a trait",
        "volt strength 6231 4": "The same with the table's dice, the Null Die last",
        "volt strength --against 3": "An opposed roll",
    },
)


def way_out(refusal: Exception) -> str:
    match refusal:
        case refusals.OtherLayout():
            return (
                f"To switch, run `rules set attributes.layout {refusal.its_layout} --from MONTH`."
            )
        case refusals.Unrated():
            return "Give it one with `story`."
        case refusals.BadNullDie():
            return "Write them like --null 3 or --null 6,6,2."
        case refusals.ArmourUnopposed():
            return "Add --against, or take a correction's old armour away with --armour 0."
    return ""


COMMANDS = GameCommands(
    add_character=add,
    commands={
        "Play": [roll, common.initiative, damage, heal, common.spend, story],
        "Look": [dice, show_odds, common.order_command(reports.order)],
        "Correct and prove": [common.explain],
    },
    way_out=way_out,
    shorthand=SHORTHAND,
    standalone=("odds",),
)
