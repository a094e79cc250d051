"""Showing, closing and explaining a month."""

from typing import Any

import click

from plotledger.cli.arguments import character_argument, character_option
from plotledger.cli.output import show
from plotledger.cli.verbs import BALLOTS, CHAT, group, reads, wants_chat, wants_json, writes
from plotledger.ledger import Command, View
from plotledger.ledger.games.plot import commands, reports
from plotledger.ledger.reports import Report


@reads("show", "month show 2026-03 --chat", BALLOTS, CHAT)
@click.argument("month", required=False)
def show_month(view: View, month: str | None, ballots: bool) -> Report:
    """Show a month's payouts, or its preview and missing ballots.

    Default: the earliest open month with a session, else the last closed. With --chat, a preview
    has no amounts while a ballot is missing.
    """
    return reports.month(view, month, ballots=ballots, for_players=wants_chat())


@writes("close", "month close 2026-03", dated=False, extras=(CHAT,))
@click.argument("month")
@character_option("--random-choice", help="Who won it at the table. Default: the program draws.")
def close(**typed: Any) -> Command:
    """Pay a month out, and print the seal to post for the players."""
    return commands.close_month(**typed)


month = group("month", "Preview a month, or close it and pay it out.", show_month, close)


@reads("explain", "explain Nova 2026-03", BALLOTS, CHAT)
@character_argument()
@click.argument("month")
def explain(view: View, character: str, month: str, ballots: bool) -> None:
    """Show how a payout was worked out, and how it was restated."""
    found = reports.explain_payout(view, character, month, ballots=ballots)
    hidden = found.lines and not (ballots or found.withheld)
    advice = ["", "Add --ballots for the private means and scores."] if hidden else []
    show(found, as_json=wants_json(), as_chat=wants_chat(), advice=advice)
