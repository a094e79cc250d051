"""Adding Plot characters, and what the story does to them."""

from typing import Any, get_args

import click

from plotledger.cli.arguments import (
    character_argument,
    choice,
    flag,
    named,
    number_option,
    pairs_option,
)
from plotledger.cli.verbs import DROP, NEW_NAME, writes
from plotledger.ledger import Command, parse_prior_rolls
from plotledger.ledger.games.plot import commands
from plotledger.ledger.games.plot.commands import Origin, Possession

ORIGINS = choice(*get_args(Origin))


@writes(
    "add",
    "character add Nova --player Ana --power Flight=Remarkable\ncharacter add --sheet nova.toml",
    extras=(NEW_NAME, DROP),
)
@click.argument("name", required=False)
@click.option("--player", metavar="PLAYER", help="Who plays them.")
@click.option(
    "--sheet", "file", type=click.Path(), metavar="FILE", help="A TOML sheet. Options add to it."
)
@number_option("--balance", "Plot in hand. Default: 0.")
@number_option("--net-worth", "Net worth so far. Default: 0.")
@pairs_option("--ability", "abilities", str, "NAME=RANK", "An ability. Default: Typical.")
@click.option("--resources", metavar="RANK", help="Default: Typical.")
@pairs_option("--power", "powers", str, "NAME=RANK", "A power.")
@click.option("--talent", "talents", multiple=True, metavar="NAME", help="A talent.")
@click.option("--contact", "contacts", multiple=True, metavar="NAME", help="A contact.")
@pairs_option("--ally", "allies", str, "NAME=RANK", "An ally and their Resources.")
@click.option(
    "--suit", multiple=True, metavar="TRAIT", help="A trait that is part of a Power Suit."
)
@click.option("--attribute-origin", type=ORIGINS, help="Default: innate.")
@click.option("--power-origin", type=ORIGINS, help="Default: innate.")
@click.option(
    "--prior-rolls",
    type=parse_prior_rolls,
    metavar="COUNT:SUM",
    help="The player's d100s before this ledger.",
)
def add(file: str | None = None, drop: tuple[str, ...] = (), **typed: Any) -> Command:
    """Add a character, new or already in play.

    It needs a NAME and --player, here or on the sheet. Before the first session, no --on means
    from the start.
    """
    for key in typed.keys() & {"abilities", "powers", "allies"}:
        typed[key] = named(typed[key], "name")
    sheet = commands.OpeningSheet(**typed)
    return commands.add_character(commands.read_sheet(file, sheet) if file else sheet, drop=drop)


@writes(
    "story",
    "story Nova trait Strength 4 --reason 'Drained'\n"
    "story Nova power Flight --lost --reason 'Clipped wings'",
    extras=(NEW_NAME, DROP),
)
@character_argument()
@click.argument("what", type=choice(*get_args(Possession)))
@click.argument("name")
@click.argument("rank", required=False)
@flag("--lost", help="The character no longer has it.")
@click.option("--suit/--no-suit", default=None, help="Mark or unmark it as part of a Power Suit.")
def story(**typed: Any) -> Command:
    """Record a free change that the story made. Needs --reason.

    `trait` changes a rank on the sheet; the other kinds give something new, or take it away.
    """
    return commands.story(**typed)


@writes("hinder", "hinder Nova Flight --columns 2\nhinder Nova Flight --lift")
@character_argument()
@click.argument("power")
@number_option("--columns", "How many columns down. Default: 1.")
@flag("--lift", help="End the hindrance.")
def hinder(lift: bool = False, **typed: Any) -> Command:
    """Shift a power's rolls, and its stunts', down for a while."""
    if lift:
        typed["columns"] = 0
    return commands.hinder(**typed)
