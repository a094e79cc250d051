"""What happens at the table in every game: characters, sessions and grants."""

import click

from plotledger.cli.arguments import character_argument, flag, number_option, player_option, whole
from plotledger.cli.verbs import AGAIN, SIGNED, group, writes
from plotledger.ledger import Command, commands


@writes("rename", "character rename Nova Supernova")
@character_argument()
@click.argument("name")
def rename(character: str, name: str) -> Command:
    """Rename a character. The old name still finds them."""
    return commands.rename(character, name)


@writes("handover", "character handover Nova --player Ben")
@character_argument()
@player_option
def hand_over(character: str, player: str) -> Command:
    """Pass a character to another player. Past rolls stay with their roller."""
    return commands.hand_over(character, player)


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


@writes(
    "add",
    "session add Nova Basalt --title 'The drowned bell'",
    extras=(AGAIN,),
    size=lambda options: len(options["characters"]),
)
@character_argument("characters", nargs=-1, required=True)
@click.option("--title", default="", help="What it was called.")
@number_option("--guests", "Others at the table, who may rate.", default="0")
def add_session(characters: tuple[str, ...], title: str, guests: int) -> Command:
    """Record a session and who played in it.

    One with the same cast, date and title as an earlier one needs --again.
    """
    return commands.add_session(*characters, title=title, guests=guests)


session = group("session", "Record a session.", add_session)


@writes("grant", "grant Nova -5 --reason 'Sank the ferry'", context_settings=SIGNED)
@character_argument()
@click.argument("amount", type=whole)
@flag("--no-net-worth", help="Change the balance only.")
def grant(character: str, amount: int, no_net_worth: bool) -> Command:
    """Give or take by the GM's ruling. Needs --reason."""
    return commands.grant(character, amount, net_worth=not no_net_worth)
