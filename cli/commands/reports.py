"""Standings, sheets, statements and the log."""

import sys
from datetime import date
from typing import Any

import click

from plotledger.cli.arguments import character_argument, character_option, flag
from plotledger.cli.output import show
from plotledger.cli.verbs import BALLOTS, CHAT, reads, wants_chat, wants_json
from plotledger.ledger import View, day_or_month_end, day_or_month_start, reports
from plotledger.ledger.reports import Report

# How many entries the log shows when nothing is asked of it.
RECENT = 40


@reads("standings", "standings --as-of 2026-03", CHAT)
def standings(view: View) -> Report:
    """Show everyone's balance and net worth."""
    return reports.standings(view)


@reads("sheet", "sheet Nova\nsheet Nova --toml > nova.toml", CHAT)
@character_argument()
@flag("--toml", help="In the Plot game, print a file for `character add --sheet`.")
def sheet(view: View, character: str, toml: bool) -> Report | None:
    """Show a character's traits, and what each next step costs."""
    if not toml:
        return reports.sheet(view, character)
    if wants_json() or wants_chat():
        raise click.UsageError("--toml does not go with --json or --chat.")
    found = reports.sheet_file(view, character)
    # A terminal's lines would be wrapped, and then no longer be TOML.
    click.echo(str(found))
    # Whoever sends the text to a file would not see its comments.
    for note in () if sys.stdout.isatty() else found.left_behind:
        click.echo(reports.safe(note), err=True)
    return None


@reads("statement", "statement Nova", CHAT)
@character_argument()
def statement(view: View, character: str) -> Report:
    """List every change to a character's balance and net worth."""
    return reports.statement(view, character)


@reads("log", "log --character Nova --kind roll --month 2026-03", BALLOTS)
@character_option("--character", help="Only this character's entries.")
@click.option(
    "--kind",
    "kinds",
    multiple=True,
    metavar="KIND",
    help="Only this kind: roll, rating, session...",
)
@click.option(
    "--from",
    "--since",
    "since",
    type=day_or_month_start,
    metavar="DATE|MONTH",
    help="From this date of play.",
)
@click.option(
    "--to", "until", type=day_or_month_end, metavar="DATE|MONTH", help="Up to this date of play."
)
@click.option("--month", type=day_or_month_end, metavar="MONTH", help="Only this month.")
@click.option("--text", help="Only entries whose words, note or reason hold this.")
@click.option(
    "--last", type=click.IntRange(1, 10**9), metavar="N", help="Only the last N that match."
)
@flag("--all", "everything", help="List them all, as --json and any filter do.")
def log(
    view: View,
    month: date | None,
    last: int | None,
    everything: bool,
    ballots: bool,
    **filters: Any,
) -> None:
    """List entries, and what voided or replaced each."""
    filters["since"] = filters["since"] or (month and month.replace(day=1))
    filters["until"] = filters["until"] or month
    recent = not (everything or last or any(filters.values()) or wants_json())
    found = reports.log(view, last=RECENT if recent else last, ballots=ballots, **filters)
    cut = recent and len(list(found.entries)) == RECENT
    advice = [f"These are the last {RECENT}. Add --all for the rest, or a filter."] if cut else []
    show(found, as_json=wants_json(), advice=advice)
