"""The imports, and the blank ballot sheet. The readers load only when used."""

from collections.abc import Iterator
from typing import Any

import click

from plotledger.cli.arguments import choice, flag, number_option, pairs_option, session_option
from plotledger.cli.verbs import NEW_NAME, group, reads, writes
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
        if found.without_session:
            undo = (
                "" if receipt.dry_run else f" --replaces {receipt.entries[-1].number} --reason TEXT"
            )
            yield f"To leave those out, run this again with --sessions-only{undo}."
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
@flag("--sessions-only", help="Skip rolls on days with no session.")
@click.option(
    "--timezone",
    metavar="ZONE",
    help="The zone of a text log's or a table's times. Default: the campaign's.",
)
@dates_option
def rolls(files: tuple[str, ...], maps: Any = (), **typed: Any) -> Command:
    """Import natural d100s from Foundry, Discord, Roll20 or a table.

    Safe to repeat, and with overlapping exports. Undo it with `void N --commit`.
    """
    from plotledger.ledger.games.plot.imports import import_rolls

    return import_rolls(*files, maps=dict(maps), **typed)


def _advice_on_ballots(receipt: Receipt) -> Iterator[str]:
    from plotledger.ledger.games.plot.imports import BallotsImported

    if any(isinstance(each, BallotsImported) and each.skipped_late for each in receipt.findings):
        yield "If the later answers of missing raters are for this session, add --late."


@writes(
    "ballots",
    "import ballots responses.csv --map Benny=Ben",
    dated=False,
    slow=True,
    advice=_advice_on_ballots,
)
@files_argument
@number_option("--session", "Import only this session's answers.")
@flag("--late", help="With --session, also take answers that seem to be for a later session.")
@flag("--another", help="These voters did not cast the ballots that have no name.")
@click.option("--producer", metavar="NAME", help="The GM's name, unless it is Producer or GM.")
@pairs_option(
    "--map",
    "maps",
    str,
    "NAME=PLAYER",
    "Say who NAME is: a player, GM or guest. NAME= skips their answers. It is remembered.",
)
@dates_option
def ballots(files: tuple[str, ...], maps: Any = (), **typed: Any) -> Command:
    """Import ballots from Google Forms, Microsoft Forms or a plain table.

    New raters add to a session's ballots. The ledger keeps who has voted, apart from the scores.
    """
    from plotledger.ledger.games.plot.imports import import_ballots

    return import_ballots(*files, maps=dict(maps), **typed)


@writes(
    "cast",
    "import cast heroes.xlsx --dry-run\nimport cast heroes.csv --map Karma=Plot",
    extras=(NEW_NAME,),
)
@click.argument("file", type=click.Path(allow_dash=True))
@pairs_option(
    "--map",
    "maps",
    str,
    "TITLE=MEANING",
    "What a column is: a title that is known, or power; TITLE= leaves it out.",
)
@flag("--power-columns", help="Take each unknown column that has ranks as a power of that name.")
def cast(file: str, maps: Any = (), **typed: Any) -> Command:
    """Add characters from a spreadsheet, with a row or a column for each.

    Those who are in the campaign already are left as they are. Before the first session, no --on
    means from the start.
    """
    from plotledger.ledger.games.plot.imports import import_cast

    return import_cast(file, maps=dict(maps), **typed)


imports = group("import", "Import rolls, ballots or a cast from files.", rolls, ballots, cast)


@reads("ballot", "ballot --session 3 > ballots.csv")
@session_option
def ballot(view: View, session: int | None) -> Report:
    """Print a session's blank ballot sheet, as CSV to import later."""
    return reports.ballot_sheet(view, session)
