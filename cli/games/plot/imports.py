"""Importing rolls and ballots, and the blank ballot sheet. The readers load only when used."""

import csv
import io
from collections import Counter
from collections.abc import Callable
from datetime import date
from typing import Any

import click
from msgspec.structs import replace

from plotledger.cli.arguments import (
    choice,
    day_or_month_start,
    number_option,
    pairs_option,
    session_option,
)
from plotledger.cli.dates import ORDERS
from plotledger.cli.output import Report
from plotledger.cli.verbs import group, reads, writes
from plotledger.cli.wording import cited
from plotledger.data.games.plot import CATEGORIES
from plotledger.ledger import Command, View
from plotledger.ledger.words import listed

MOST_LISTED = 20

files_argument = click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(allow_dash=True)
)
dates_option = click.option(
    "--dates", "order", type=choice(*ORDERS), help="What comes first, where the file cannot tell."
)


def _reported(command: Command, report: Callable[[Any], Report]) -> Command:
    return replace(command, stage=lambda draft: report(command.stage(draft)))


def _tally(
    what: str, counts: dict[str, int], skipped: Counter[str], unreadable: list[str]
) -> Report:
    totals = counts | {"skipped": skipped.total(), "unreadable": len(unreadable)}
    words = (
        f"{count:,} {'already there' if key == 'already' else key}" for key, count in totals.items()
    )
    blocks = [f"{what}: {', '.join(words)}."]
    blocks += [f"Skipped {count:,}: {why}." for why, count in skipped.items()]
    blocks += [f"Unreadable: {where}." for where in unreadable[:MOST_LISTED]]
    if unreadable[MOST_LISTED:]:
        blocks.append("Add --json for every unreadable record.")
    return Report(totals | {"skipped_because": skipped, "unreadable_at": unreadable}, blocks)


@writes(
    "rolls", "import rolls messages.db --map Ana=Nova --map Gamemaster=", dated=False, slow=True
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
def rolls(
    files: tuple[str, ...], maps: tuple[tuple[str, str], ...], since: date | None, order: str | None
) -> Command:
    """Import natural d100s from Foundry, Discord, Roll20 or a table.

    Safe to repeat, and with overlapping exports. Undo it with `void N --commit`.
    """
    from plotledger.cli.importers.rolls import read_rolls
    from plotledger.ledger.games.plot.imported_rolls import RollImport, import_rolls

    found = [read_rolls(file, order) for file in files]

    def report(result: RollImport) -> Report:
        skipped = sum((each.skipped for each in found), result.skipped)
        counts = {"new": result.new, "already": result.already + len(result.twins)}
        tally = _tally(
            "Rolls", counts, skipped, [where for each in found for where in each.unreadable]
        )
        twins = cited(result.twins)
        notes = [f"Counted once, with their twins in the file: {twins}."] if twins else []
        if result.left:
            notes.append(
                f"Still counted, though not in these files: {cited(result.left)}, from an earlier "
                "table of the same days. If a new row corrects one, `void` the old one."
            )
        notes += [
            f"--map {who} matches no roller in these files, and was not kept."
            for who in result.unused_maps
        ]
        return Report(
            tally.data | {"twins": result.twins, "left": result.left}, [*tally.blocks, *notes]
        )

    return _reported(import_rolls([each.rolls for each in found], dict(maps), since), report)


@writes("ballots", "import ballots responses.csv --session 3", dated=False, slow=True)
@files_argument
@number_option("--session", "The session, if no column says; else import only this one.")
@click.option("--producer", metavar="NAME", help="The GM's name, unless it is Producer or GM.")
@dates_option
def ballots(
    files: tuple[str, ...], session: int | None, producer: str | None, order: str | None
) -> Command:
    """Import ballots from a Google Forms sheet or a plain table.

    Raters' names are used to list who is missing, and never reach the ledger.
    """
    from plotledger.cli.importers.ballots import read_ballots
    from plotledger.ledger.games.plot.imported_ballots import BallotImport, import_ballots

    def report(result: BallotImport) -> Report:
        counts = {"new": result.new, "replaced": result.replaced, "already": result.already}
        tally = _tally("Ballots", counts, result.skipped + unread, [])
        notes = [f"Only partly filled in: {where}." for where in result.incomplete]
        if result.dropped:
            notes.append(
                f"Scores in {cited(result.dropped)} are not in these files, and no longer count. "
                "If they should, import all of the session's files in one command."
            )
        notes += [
            f"Entry {number} has ballots that are not in these files, and stays."
            for number in result.left
        ]
        notes += [
            f"Missing for session {number}: {rater} has not rated {listed(unrated)}."
            for number, raters in result.missing.items()
            for rater, unrated in raters.items()
        ]
        return Report(
            tally.data | {"missing": result.missing, "dropped": result.dropped},
            [*tally.blocks, *notes],
        )

    unread = Counter[str]()
    responses = [response for file in files for response in read_ballots(file, order, unread)]
    return _reported(import_ballots(responses, session, producer), report)


imports = group("import", "Import rolls or ballots from files.", rolls, ballots)


@reads("ballot", "ballot --session 3 > ballots.csv")
@session_option
def ballot(view: View, session: int | None) -> Report:
    """Print a session's blank ballot sheet, as CSV to import later."""
    from plotledger.cli.journals import cell

    number, held = view.session(session)
    raters = [
        "Producer",
        *dict.fromkeys(held.players.values()),
        *(f"Guest {n + 1}" for n in range(min(held.guests, 100))),
    ]
    pairs = [
        (rater, view.name_of(who))
        for rater in raters
        for who, player in held.players.items()
        if player != rater
    ]
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerow(("Session", "Rater", "Character", *CATEGORIES))
    writer.writerows((number, cell(rater), cell(name), "", "", "") for rater, name in pairs)
    data = {
        "session": number,
        "ballots": [{"rater": rater, "character": name} for rater, name in pairs],
    }
    return Report(data, text.getvalue().splitlines())
