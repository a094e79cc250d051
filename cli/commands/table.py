"""What happens at the table in every game: characters, players, sessions, grants and transfers."""

from typing import Any

import click

from plotledger.cli.arguments import character_argument, flag, number_option, player_option
from plotledger.cli.verbs import AGAIN, DROP, NEW_NAME, SIGNED, group, writes
from plotledger.ledger import Command, commands, parse_int


@writes("rename", "character rename Nova Supernova")
@character_argument()
@click.argument("name")
def rename(character: str, name: str) -> Command:
    """Rename a character. The old name still finds them."""
    return commands.rename(character, name)


@writes("handover", "character handover Nova --player Ben", extras=(NEW_NAME,), needs=("player",))
@character_argument()
@player_option
def hand_over(**typed: Any) -> Command:
    """Pass a character to another player. Past rolls stay with their roller."""
    return commands.hand_over(**typed)


@writes("retire", "character retire Nova")
@character_argument()
def retire(character: str) -> Command:
    """Retire a character, who can then not play, roll or spend."""
    return commands.retire(character)


@writes("return", "character return Nova")
@character_argument()
def return_(character: str) -> Command:
    """Bring a retired character back."""
    return commands.return_(character)


def characters(add: click.Command) -> click.Group:
    summary = "Add, rename, hand over, retire or bring back a character."
    return group("character", summary, add, rename, hand_over, retire, return_)


@writes("rename", "player rename Ana Anna")
@click.argument("old")
@click.argument("new_name", metavar="NEW")
def rename_player(old: str, new_name: str) -> Command:
    """Rename a player. Her dice, ballots, link and requests stay hers."""
    return commands.rename_player(old, new_name)


player = group("player", "Rename a player.", rename_player)


@writes(
    "add",
    "session add Nova Basalt --title 'The drowned bell'",
    extras=(AGAIN, DROP),
    needs=("characters",),
    size=lambda options: len(options["characters"]),
)
@character_argument("characters", nargs=-1)
@click.option("--title", help="What it was called.")
@number_option("--guests", "Others at the table, who may rate.")
@flag("--same-fight", help="In the games with foes, the last session's fight goes on.")
def add_session(**typed: Any) -> Command:
    """Record a session and who played in it.

    One with the same cast, date and title as an earlier one needs --again.
    """
    return commands.AddSession(**typed)


session = group("session", "Record a session.", add_session)


@writes("grant", "grant Nova -5 --reason 'Sank the ferry'", context_settings=SIGNED)
@character_argument()
@click.argument("amount", type=parse_int)
@flag(
    "--net-worth/--no-net-worth", help="Change net worth too, as by default, or the balance only."
)
def grant(**typed: Any) -> Command:
    """Give or take by the GM's ruling. Needs --reason."""
    return commands.grant(**typed)


@writes("transfer", "transfer Nova Wren 56 --reason 'Her heir'", context_settings=SIGNED)
@character_argument("giver", metavar="FROM")
@character_argument("receiver", metavar="TO")
@click.argument("amount", type=parse_int)
@flag(
    "--net-worth/--no-net-worth",
    help="Change both net worths by AMOUNT too. Default: the balances only.",
)
def transfer(**typed: Any) -> Command:
    """Move an amount between characters. Needs --reason.

    The giver may be retired, and cannot give more than her balance.
    """
    return commands.transfer(**typed)
