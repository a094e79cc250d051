"""Showing and closing a month."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import click
import msgspec

from plotledger.cli.arguments import character_option
from plotledger.cli.games import Names
from plotledger.cli.output import Block, Heading, Report, Seal, Table
from plotledger.cli.verbs import BALLOTS, CHAT, group, reads, writes
from plotledger.cli.wording import faces, signed
from plotledger.data.events import Event, Payout
from plotledger.data.games import plot
from plotledger.ledger import Command, View
from plotledger.ledger.dates import month_of
from plotledger.ledger.games.plot import commands, dice, payout, ratings
from plotledger.ledger.games.plot.months import Month, month_report
from plotledger.ledger.names import counted, listed
from plotledger.projections.accounts import differences, total

COLUMNS = {
    payout.RATINGS: "ratings",
    payout.BELL_CURVE: "bell_curve",
    payout.GUARANTEE: "guarantee",
}
COLUMNS |= dict.fromkeys(dice.BANDS, "dice")
WITHHELD = "This is a players' copy: scores are withheld, and ratings Plot is as the GM stated it."


def payout_row(paid: Payout, names: Names) -> dict[str, Any]:
    amounts = dict.fromkeys(("ratings", "bell_curve", "dice", "guarantee", "awards"), 0)
    for line in paid.lines:
        amounts[COLUMNS.get(line.label, "awards")] += line.amount
    lines = {line.label: line.amount for line in paid.lines}
    return {
        "character": names(paid.character),
        **amounts,
        "total": total(paid.lines),
        "lines": lines,
    }


def _payout_blocks(payouts: Sequence[Payout], names: Names) -> list[Block]:
    if not payouts:
        return ["Nobody played."]
    found = sorted((payout_row(paid, names) for paid in payouts), key=lambda row: -row["total"])
    adjustments = [
        "bell_curve",
        "dice",
        *["guarantee"] * any(row["guarantee"] for row in found),
        "awards",
    ]
    columns = [
        "Character",
        ">Ratings",
        *(f">{key.replace('_', ' ').title()}" for key in adjustments),
        ">Total",
    ]
    rows = [
        (row["character"], row["ratings"], *(signed(row[key]) for key in adjustments), row["total"])
        for row in found
    ]
    blocks: list[Block] = [Table(columns, rows), ""]
    for label in (*dice.BANDS, *payout.AWARDS):
        if winners := [row for row in found if label in row["lines"]]:
            who = listed((row["character"] for row in winners), most=100)
            blocks.append(f"{label} ({signed(winners[0]['lines'][label])}): {who}")
    return blocks


def details(event: Event, names: Names) -> list[Block]:
    match event:
        case plot.MonthClosed():
            return _payout_blocks(event.payouts, names)
        case plot.PowerBought(materials=True):
            return ["A tech power needs materials, and time to make them work."]
        case plot.PowerBought(training_weeks=weeks) if weeks:
            return [f"A learned power needs {counted(weeks, 'week')} of training, in game time."]
        case plot.StuntAttempted():
            return [f"Its rank is {event.rank}{', and it is now a power' * event.mastered}."]
    return []


def restatements(month: Month, names: Names) -> list[dict[str, Any]]:
    return [
        {
            "entry": new.number,
            "recorded_at": new.recorded_at,
            "reason": new.reason,
            "changes": [
                {
                    "character": names(each.character),
                    "line": each.label,
                    "was": each.was,
                    "now": each.now,
                }
                for each in differences(old, new)
            ],
        }
        for old, new in pairwise(month.closes)
    ]


def _checklist(month: Month, view: View) -> Iterator[str]:
    for each in month.missing:
        ballots = ["the Producer's ballot"] * each.producer + [
            counted(each.peers, "peer ballot")
        ] * bool(each.peers)
        yield f"Session {each.session}, {view.name_of(each.character)}: lacks {listed(ballots)}"
    for character in month.quoted_but_absent:
        yield f"{view.name_of(character)}'s quotable pays nothing without a session this month."
    if earlier := [each for each in view.campaign.open_months if each < month.month]:
        yield f"{listed(earlier)} must close first, and may move the Bell Curve."
    if any(each.producer for each in month.missing):
        yield "A session without the Producer's ballot is left out here, and blocks the close."
    elif month.missing:
        yield "Missing peer ballots are left out, and do not hold up the close."
    if month.payouts:
        yield "Random Choice is left out until the close."


def _averages(month: Month, names: Names) -> list[dict[str, Any]]:
    workings = month.workings
    return [
        {
            "character": names(character),
            "session": session,
            "producer": rating.producer,
            "overruled_to": ratings.overruled(rating),
            "peers": rating.peers,
            "averages": [tenths / 10 for tenths in ratings.tenths(rating, workings.rules)],
        }
        for character, played in (workings.cast.items() if workings else ())
        for session, rating in played.items()
        if workings and rating.producer
    ]


def ballot_table(month: Month, names: Names, only: str | None = None) -> Report:
    found = [each for each in _averages(month, names) if only in (None, each["character"])]
    rows = [
        (
            each["character"],
            each["session"],
            ",".join(
                f"{given}>{used}" if given != used else str(given)
                for given, used in zip(each["producer"], each["overruled_to"], strict=True)
            ),
            " ".join(map(str, each["averages"])),
            " ".join(map(faces, each["peers"])),
        )
        for each in found
    ]
    table = Table(("Character", ">Session", "Producer", "Averages", "Peers, sorted"), rows)
    return Report(
        {"ballots": found},
        ["", Heading("Ballots (private; > marks an overrule)"), table] if rows else [],
    )


def report(view: View, chosen: str | None, ballots: bool = False) -> Report:
    month, names, withheld = month_report(view, chosen), view.name_of, view.book.store.withheld
    restated = restatements(month, names)
    state = "closed" if month.closed else "open, a preview"
    blocks: list[Block] = [Heading(f"{view.campaign.name}: {month.month} ({state})")]
    if month.closed or not withheld:
        blocks += _payout_blocks(month.payouts, names)
    else:
        blocks.append("An open month has no preview of amounts on a players' copy.")
    quoted = [each.event for each in month.entries if isinstance(each.event, plot.Quoted)]
    quotes = [f"{names(each.character)}: “{each.quote}”" for each in quoted if each.quote]
    blocks += ["", *quotes] * bool(quotes)
    for each in restated:
        changes = [
            f"{change['character']}'s {change['line']} {change['was']} to {change['now']}"
            for change in each["changes"]
        ]
        moved = listed(changes, most=100) or "no amount changed"
        blocks += ["", f"Restated by entry {each['entry']} ({each['reason']}): {moved}."]
    seal = view.book.seal(month.closes[-1].commit) if month.closes else None
    if seal:
        blocks += ["", Seal(seal)]
    elif not month.closed and (checklist := list(_checklist(month, view))):
        blocks += ["", *checklist]
    data = {
        "month": month.month,
        "closed": month.closed,
        "payouts": [payout_row(paid, names) for paid in month.payouts],
        "missing": [
            msgspec.structs.asdict(each) | {"character": names(each.character)}
            for each in month.missing
        ],
        "restatements": restated,
        "seal": seal,
        "withheld": withheld,
    }
    if ballots:
        private = ballot_table(month, names)
        data, blocks = data | private.data, [*blocks, *private.blocks, *[WITHHELD] * withheld]
    return Report(data, blocks)


def page_section(view: View) -> Report:
    """The view's own month. Previews stay private: two of them can give a late ballot away."""
    month = month_of(view.as_of)
    if month > view.book.latest.closed_through:
        return Report({}, [f"{month} is still open, and is paid when the GM closes it."])
    return report(view, month)


@reads("show", "month show 2026-03 --chat", BALLOTS, CHAT)
@click.argument("month", required=False)
def show(view: View, month: str | None, ballots: bool) -> Report:
    """Show a month's payouts, or its preview and missing ballots.

    Default: the earliest open month with a session, else the last closed.
    """
    return report(view, month, ballots)


@writes("close", "month close 2026-03", dated=False)
@click.argument("month")
@character_option("--random-choice", help="Who won it at the table. Default: the program draws.")
def close(month: str, random_choice: str | None) -> Command:
    """Pay a month out, and print the seal to post for the players."""
    return commands.close_month(month, random_choice)


month = group("month", "Preview a month, or close it and pay it out.", show, close)
