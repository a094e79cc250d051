"""Importing rolls and ballots, and the blank ballot sheet. The readers load only when used."""

from collections.abc import Iterator
from typing import Any

import click

from plotledger.cli.arguments import choice, number_option, pairs_option, session_option
from plotledger.cli.verbs import group, reads, writes
from plotledger.ledger import DATE_ORDERS, Command, Receipt, View, day_or_month_start
from plotledger.ledger.games.plot import reports
from plotledger.ledger.reports import Report

files_argument = click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(allow_dash=True)
)
dates_option = click.option(
    "--dates",
    "order",
    type=choice(*DATE_ORDERS),
    help="What comes first, where the file cannot tell.",
)


def _advice_on_rolls(receipt: Receipt) -> Iterator[str]:
    from plotledger.ledger.games.plot.imports import RollsImported

    for found in (each for each in receipt.findings if isinstance(each, RollsImported)):
        if found.among_prior_rolls:
            yield "To count rolls from before the first session, add --since DATE."
        if found.unlisted:
            yield "Add --json for every unreadable record."


@writes(
    "rolls",
    "import rolls messages.db --map Ana=Nova --map Gamemaster=",
    dated=False,
    slow=True,
    advice=_advice_on_rolls,
)
@files_argument
@pairs_option(
    "--map",
    "maps",
    str,
    "WHO=CHARACTER",
    "Whose an account's rolls are; WHO= ignores it. Remembered.",
)
@click.option(
    "--since", type=day_or_month_start, metavar="DATE", help="Skip rolls from before this date."
)
@dates_option
def rolls(files: tuple[str, ...], maps: Any = (), **typed: Any) -> Command:
    """Import natural d100s from Foundry, Discord, Roll20 or a table.

    Safe to repeat, and with overlapping exports. Undo it with `void N --commit`.
    """
    from plotledger.ledger.games.plot.imports import import_rolls

    return import_rolls(*files, maps=dict(maps), **typed)


@writes("ballots", "import ballots responses.csv --session 3", dated=False, slow=True)
@files_argument
@number_option("--session", "The session, if no column says; else import only this one.")
@click.option("--producer", metavar="NAME", help="The GM's name, unless it is Producer or GM.")
@dates_option
def ballots(files: tuple[str, ...], **typed: Any) -> Command:
    """Import ballots from a Google Forms sheet or a plain table.

    Raters' names are used to list who is missing, and never reach the ledger.
    """
    from plotledger.ledger.games.plot.imports import import_ballots

    return import_ballots(*files, **typed)


imports = group("import", "Import rolls or ballots from files.", rolls, ballots)


@reads("ballot", "ballot --session 3 > ballots.csv")
@session_option
def ballot(view: View, session: int | None) -> Report:
    """Print a session's blank ballot sheet, as CSV to import later."""
    return reports.ballot_sheet(view, session)
