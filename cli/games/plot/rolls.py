"""Rolls and stunts, and the reports on them."""

from typing import Any

import click

from plotledger.cli.arguments import character_argument, flag, number_option, single_option
from plotledger.cli.games.plot.enhancement import ANNOUNCED, EnhancedRoll, parse_spend
from plotledger.cli.verbs import DROP, NEW_NAME, reads, writes
from plotledger.ledger import Command, View, parse_d100
from plotledger.ledger.games.plot import commands, reports
from plotledger.ledger.reports import Report

shift_option = number_option("--shift", "Columns up, or down if negative.")
spend_option = click.option(
    "--spend",
    type=parse_spend,
    metavar="N",
    is_flag=False,
    flag_value=ANNOUNCED,
    help="Plot spent on the roll. Without N, it is announced.",
)
use_option = number_option("--use", "Use the die of entry N, such as an imported roll.")
another_option = flag("--another-die", help="It is not the imported die that has the same face.")


@writes(
    "roll",
    "roll Nova 57 12 00\nroll Nova --trait Flight --spend",
    cls=EnhancedRoll,
    extras=(DROP,),
    size=lambda options: len(options["values"]) or 1,
)
@character_argument()
@click.argument("values", metavar="[VALUE]...", nargs=-1, type=parse_d100)
@single_option("--trait", "Read the colour on this trait's column.")
@click.option("--rank", help="Or on this rank's, such as Beyond.")
@shift_option
@spend_option
@use_option
@another_option
def roll(character: str, values: tuple[int, ...] = (), **typed: Any) -> Command:
    """Record natural d100 rolls, or have the program roll.

    00 is 100. --spend with no number announces Plot, which costs 1. A terminal then asks for the
    die, shows what each better colour needs, and lets you add more.
    """
    return commands.roll(character, *values, **typed)


@writes(
    "stunt",
    "stunt Nova 'Ice Bridge' --power 'Cold Generation' --roll 96",
    cls=EnhancedRoll,
    extras=(NEW_NAME, DROP),
)
@character_argument()
@click.argument("name")
@click.option("--power", metavar="SOURCE", help="The source power, at the first attempt.")
@single_option(
    "--roll", "The natural d100. Default: the program rolls.", type=parse_d100, metavar="VALUE"
)
@shift_option
@spend_option
@use_option
@another_option
def stunt(**typed: Any) -> Command:
    """Pay for and roll an attempt at a power stunt.

    --spend works as it does for `roll`.
    """
    return commands.stunt(**typed)


@reads("dice", "dice\ndice Ana")
@click.argument("player", required=False)
def dice(view: View, player: str | None) -> Report:
    """Show each player's roll average, or one player's in detail."""
    return reports.dice(view, player)


@reads("stunts", "stunts")
def stunts(view: View) -> Report:
    """Show each stunt's progress, and what its next attempt needs."""
    return reports.stunts(view)
