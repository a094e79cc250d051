"""Ratings, rolls, awards, purchases and stunts."""

import sys
from collections.abc import Callable
from typing import Any

import click
from msgspec.structs import replace

from plotledger.cli import arguments
from plotledger.cli.arguments import (
    character_argument,
    choice,
    flag,
    number_option,
    only_with,
    single_option,
)
from plotledger.cli.output import Report, safe
from plotledger.cli.receipts import show_receipt
from plotledger.cli.verbs import NEW_NAME, Write, writes
from plotledger.data.entries import Scores
from plotledger.data.games.plot import Quotable
from plotledger.ledger import Command, Ledger, Receipt, Refusal, Unconfirmed
from plotledger.ledger.games.plot import commands

EXTRA_UNCONFIRMED = (
    "The roll is stored, but the ledger went out of reach before it confirmed the extra Plot. "
    "Type the same number again: it will count once either way."
)

shift_option = number_option("--shift", "Columns up, or down if negative.", default="0")
spend_option = number_option(
    "--spend", "Plot spent on the roll.", default="0", is_flag=False, flag_value="1"
)
use_option = number_option("--use", "Use the die of entry N, such as an imported roll.")


@writes("rate", "rate Nova --producer 3,4,3 --peer 4,4,5 --peer 3,5,4", dated=False)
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
@flag("--keep", help="With --replaces, keep whichever side's ballots are not given.")
def rate(
    character: str,
    session: int | None,
    producer: Scores | None,
    peers: tuple[Scores, ...],
    keep: bool,
) -> Command:
    """Record ballots for a character in a session.

    A ballot is three scores: Producer's, People's and Network's Choice. Rating again adds peers.
    """
    return commands.rate(character, session=session, producer=producer, peers=peers, keep=keep)


def _noting_twin(ledger: Ledger, receipt: Receipt) -> Receipt:
    """Only the GM knows if two equal faces were one die."""
    if not receipt.cost:
        return receipt
    from plotledger.ledger.games.plot.twins import imported_twin

    if not (twin := imported_twin(ledger, receipt)):
        return receipt
    note = (
        f"Entry {twin} is an imported roll of the same player, day and face, and both count. "
        f"If it is the same die, `void {twin}`; `--use {twin}` would have taken it."
    )
    return replace(receipt, result=Report({"twin": twin}, [note]))


class AnnouncedSpend(Write):
    """Commits the first point and the die before asking for more, so that no roll is unseen."""

    def commit(self, ledger: Ledger, options: dict[str, Any]) -> Receipt:
        receipt = _noting_twin(ledger, super().commit(ledger, options))
        asks = sys.stdin.isatty() and not (options["dry_run"] or options["as_json"])
        event = receipt.entries[0].event
        if not (asks and options["spend"] and getattr(event, "drawn", False)) or receipt.superseded:
            return receipt
        show_receipt(ledger, receipt, dry_run=False)
        correction = {"replaces": receipt.entries[0].number, "reason": "Spent after the roll"}
        while more := _more_plot():
            try:
                final = super().commit(
                    ledger, options | correction | {"spend": options["spend"] + more}
                )
                # To the table this is one roll, not a correction.
                entries = [replace(entry, replaces=0) for entry in final.entries]
                return replace(final, entries=entries, superseded={})
            except Unconfirmed:
                click.echo(EXTRA_UNCONFIRMED, err=True)
            except Refusal as refusal:
                click.echo(safe(refusal), err=True)
        raise click.exceptions.Exit


def _more_plot() -> int:
    try:
        more: int = click.prompt("More Plot to spend", "0", value_proc=_points)
    except click.Abort:
        click.echo("\nThe roll and its Plot stay on the record.")
        return 0
    return more


def _points(text: str) -> int:
    if not text.strip().isdecimal() or len(text) > 3:
        raise click.UsageError("Type a number of points, or 0 to leave it.")
    return int(text)


def _using(command: Command, entry: int | None) -> Command:
    return command if entry is None else commands.on_die_of(entry, command)


@writes(
    "roll",
    "roll Nova 57 12 00\nroll Nova --trait Flight --spend",
    cls=AnnouncedSpend,
    size=lambda options: len(options["values"]) or 1,
)
@character_argument()
@click.argument("values", metavar="[VALUE]...", nargs=-1, type=arguments.d100)
@click.option("--trait", default="", help="Read the colour on this trait's column.")
@click.option("--rank", default="", help="Or on this rank's, such as Beyond.")
@shift_option
@spend_option
@use_option
def roll(
    character: str,
    values: tuple[int, ...],
    trait: str,
    rank: str,
    shift: int,
    spend: int,
    use: int | None,
) -> Command:
    """Record natural d100 rolls, or have the program roll.

    00 is 100. With --spend and no VALUE, the Plot is committed, the die is rolled, and on a
    terminal you may then add more.
    """
    return _using(
        commands.roll(character, *values, trait=trait, rank=rank, shift=shift, spend=spend), use
    )


@writes(
    "stunt",
    "stunt Nova 'Ice Bridge' --power 'Cold Generation' --roll 96",
    cls=AnnouncedSpend,
    extras=(NEW_NAME,),
)
@character_argument()
@click.argument("name")
@click.option(
    "--power", default="", metavar="SOURCE", help="The source power, at the first attempt."
)
@single_option(
    "--roll", "The natural d100. Default: the program rolls.", type=arguments.d100, metavar="VALUE"
)
@shift_option
@spend_option
@use_option
def stunt(
    character: str, name: str, power: str, roll: int | None, shift: int, spend: int, use: int | None
) -> Command:
    """Pay for and roll an attempt at a power stunt."""
    return _using(
        commands.stunt(character, name, power=power, roll=roll, shift=shift, spend=spend), use
    )


@writes("award", "award Nova dialog --quote 'I brought my own weather.'")
@character_argument()
@click.argument("kind", type=choice("dialog", "commentary"))
@click.option("--quote", default="", help="What was said.")
def award(character: str, kind: Quotable, quote: str) -> Command:
    """Note a quotable line, to be paid at the month's close."""
    return commands.award(character, kind, quote)


# Each purchase, the options that it takes, and the one that it needs.
PURCHASES: dict[str, tuple[Callable[..., Command], tuple[str, ...], str | None]] = {
    "advance": (commands.advance, (), None),
    "power": (commands.buy_power, ("rank", "suit"), "rank"),
    "talent": (commands.buy_talent, ("teacher", "language"), None),
    "contact": (commands.buy_contact, (), None),
    "ally": (commands.buy_ally, ("resources",), "resources"),
}


@writes(
    "buy",
    "buy Nova advance Flight --dry-run\nbuy Nova ally 'Harbour Watch' --resources Good",
    extras=(NEW_NAME,),
)
@character_argument()
@click.argument("kind", type=choice(*PURCHASES))
@click.argument("name")
@click.option("--rank", metavar="RANK", help="A power's starting rank.")
@flag("--suit", help="The power is part of a Power Suit.")
@click.option("--teacher", metavar="WHO", help="Who teaches the talent.")
@flag("--language", help="The talent is a language.")
@click.option("--resources", metavar="RANK", help="The ally's Resources.")
def buy(character: str, kind: str, name: str, **options: object) -> Command:
    """Buy an advance, power, talent, contact or ally.

    The ledger prices it, and --dry-run is a quote. An ally with a contact's name is an upgrade.
    """
    purchase, allowed, needed = PURCHASES[kind]
    only_with(kind, allowed, **options)
    if needed and options[needed] is None:
        raise click.UsageError(f"Buying this needs --{needed}.")
    return purchase(
        character, name, **{key: options[key] for key in allowed if options[key] is not None}
    )
