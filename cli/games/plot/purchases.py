"""Buying with Plot."""

from collections.abc import Callable
from typing import Any

import click
from msgspec import UNSET, UnsetType

from plotledger.cli.arguments import character_argument, choice, flag, only_with
from plotledger.cli.verbs import DROP, NEW_NAME, writes
from plotledger.ledger import Command
from plotledger.ledger.games.plot import commands


def _advance(character: str, trait: str, to: str | UnsetType = UNSET) -> Command:
    return commands.advance(character, trait, up_to=to)


# Each purchase, and the options that it takes.
PURCHASES: dict[str, tuple[Callable[..., Command], tuple[str, ...]]] = {
    "advance": (_advance, ("to",)),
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
@click.option(
    "--to", metavar="RANK", help="Advance this far, if the rules allow. Default: one step."
)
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
