"""The players' requests and disputes, and the GM's answers."""

from typing import Any

import click

from plotledger.cli.arguments import character_argument
from plotledger.cli.verbs import CHAT, NEW_NAME, group, reads, writes
from plotledger.ledger import Command, View, parse_entry_number, table
from plotledger.ledger.reports import Report

number_argument = click.argument("number", metavar="N", type=parse_entry_number)


@reads("inbox", "inbox", CHAT)
def inbox(view: View) -> Report:
    """List the requests and disputes that wait for an answer."""
    return table.inbox(view)


@writes("approve", "approve 91", extras=(NEW_NAME,), correctable=False)
@number_argument
def approve(number: int) -> Command:
    """Grant request N, and charge for it."""
    return table.Approve(number)


@writes("decline", "decline 91 --reason 'Nobody in town could teach it'", correctable=False)
@number_argument
def decline(number: int) -> Command:
    """Turn request N down. Needs --reason."""
    return table.Decline(number)


@writes("open", "dispute open Nova --entry 32 --text 'I rolled 19, not 91'")
@character_argument()
@click.option("--entry", type=parse_entry_number, metavar="N", help="The entry in dispute.")
@click.option("--month", metavar="MONTH", help="Or the month whose payout is.")
@click.option("--text", required=True, help="What is said to be wrong.")
def open_dispute(**typed: Any) -> Command:
    """Record a dispute, with its figures as they now stand."""
    return table.OpenDispute(**typed)


@writes(
    "settle", "dispute settle 91 --reason 'The chat log says 19. Corrected.'", correctable=False
)
@number_argument
def settle(number: int) -> Command:
    """Answer dispute N with a ruling. Needs --reason.

    Make any correction first, so that the answer shows the corrected figures.
    """
    return table.SettleDispute(number)


@reads("show", "dispute show 91", CHAT)
@number_argument
def show(view: View, number: int) -> Report:
    """Show dispute N, the figures that it was about, and its answer."""
    return table.item_of(view, number)


dispute = group("dispute", "Open, settle or show a dispute.", open_dispute, settle, show)
