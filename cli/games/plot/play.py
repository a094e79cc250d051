"""Ratings, awards and purchases."""

from collections.abc import Callable
from typing import Any

import click

from plotledger.cli import arguments
from plotledger.cli.arguments import (
    character_argument,
    choice,
    flag,
    number_option,
    only_with,
    single_option,
)
from plotledger.cli.verbs import DROP, NEW_NAME, writes
from plotledger.ledger import Command
from plotledger.ledger.games.plot import commands


@writes("rate", "rate Nova --producer 3,4,3 --peer 4,4,5 --peer 3,5,4", dated=False, extras=(DROP,))
@character_argument()
@number_option("--session", "The session. Default: the character's latest.")
@single_option("--producer", "The Producer's ballot.", type=arguments.scores, metavar="A,B,C")
@click.option(
    "--peer",
    "peers",
    type=arguments.scores,
    multiple=True,
    metavar="A,B,C",
    help="A peer's ballot.",
)
def rate(**typed: Any) -> Command:
    """Record ballots for a character in a session.

    A ballot is three scores: Producer's, People's and Network's Choice. Rating again adds peers.
    """
    return commands.rate(**typed)


@writes("award", "award Nova dialog --quote 'I brought my own weather.'", extras=(DROP,))
@character_argument()
@click.argument("kind", type=choice("dialog", "commentary"))
@click.option("--quote", help="What was said.")
def award(character: str, kind: commands.Quotable, **typed: Any) -> Command:
    """Note a quotable line, to be paid at the month's close."""
    return commands.award(character, kind, **typed)


# Each purchase, and the options that it takes.
PURCHASES: dict[str, tuple[Callable[..., Command], tuple[str, ...]]] = {
    "advance": (commands.advance, ()),
    "power": (commands.buy_power, ("rank", "suit", "drop")),
    "talent": (commands.buy_talent, ("teacher", "language", "drop")),
    "contact": (commands.buy_contact, ()),
    "ally": (commands.buy_ally, ("resources",)),
}


@writes(
    "buy",
    "buy Nova advance Flight --dry-run\nbuy Nova ally 'Harbour Watch' --resources Good",
    extras=(NEW_NAME, DROP),
)
@character_argument()
@click.argument("kind", type=choice(*PURCHASES))
@click.argument("name")
@click.option("--rank", metavar="RANK", help="A power's starting rank.")
@flag("--suit", help="The power is part of a Power Suit.")
@click.option("--teacher", metavar="WHO", help="Who teaches the talent.")
@flag("--language", help="The talent is a language.")
@click.option("--resources", metavar="RANK", help="The ally's Resources.")
def buy(character: str, kind: str, name: str, **typed: Any) -> Command:
    """Buy an advance, power, talent, contact or ally.

    The ledger prices it, and --dry-run is a quote. An ally with a contact's name is an upgrade.
    """
    purchase, allowed = PURCHASES[kind]
    only_with(kind, allowed, typed)
    return purchase(character, name, **typed)
