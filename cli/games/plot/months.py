"""Showing and closing a month."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

import click
import msgspec

from plotledger.cli.arguments import character_option
from plotledger.cli.games import Names
from plotledger.cli.games.plot.ballots import WITHHELD, ballot_table
from plotledger.cli.games.plot.payouts import payout_blocks, payout_row
from plotledger.cli.output import Block, Heading, Report, Seal
from plotledger.cli.verbs import BALLOTS, CHAT, group, reads, writes
from plotledger.cli.wording import change_data, holding
from plotledger.data.games import plot
from plotledger.ledger import Command, View
from plotledger.ledger.dates import month_of
from plotledger.ledger.games.plot import commands
from plotledger.ledger.games.plot.months import Missing, Month, missing_ballots, month_report
from plotledger.ledger.words import counted, listed
from plotledger.projections.accounts import differences
from plotledger.projections.campaign import Campaign
from plotledger.projections.games.plot.state import PlotCampaign


def restatements(month: Month, names: Names) -> list[dict[str, Any]]:
    return [
        {
            "entry": new.number,
            "recorded_at": new.recorded_at,
            "reason": new.reason,
            "changes": [change_data(each, names) for each in differences(old, new)],
        }
        for old, new in pairwise(month.closes)
    ]


def _missing_report(missing: list[Missing], names: Names) -> Report:
    lines, data = [], []
    for each in missing:
        peers = counted(each.peers, "peer ballot")
        lacking = listed(holding({"the Producer's ballot": each.producer, peers: each.peers}))
        lines.append(f"Session {each.session}, {names(each.character)}: lacks {lacking}")
        data.append(msgspec.structs.asdict(each) | {"character": names(each.character)})
    return Report({"missing": data}, lines)


def _left_out(missing: Report) -> list[Block]:
    lines = list(missing.blocks)
    return ["", "These ballots were missing, and were left out:", *lines] if lines else []


def closed_without(ends: Mapping[str, Campaign], names: Names) -> Report:
    """The ballots that were missing when these months were closed."""
    months = (end for end in ends.values() if isinstance(end, PlotCampaign))
    missing = _missing_report([each for end in months for each in missing_ballots(end)], names)
    return Report(missing.data, _left_out(missing))


def _checklist(month: Month, view: View) -> Iterator[str]:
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


def report(view: View, chosen: str | None, ballots: bool = False) -> Report:
    month, names, withheld = month_report(view, chosen), view.name_of, view.book.store.withheld
    restated = restatements(month, names)
    state = "closed" if month.closed else "open, a preview"
    blocks: list[Block] = [Heading(f"{view.campaign.name}: {month.month} ({state})")]
    if month.closed or not withheld:
        blocks += payout_blocks(month.payouts, names)
    else:
        blocks.append("An open month has no preview of amounts on a players' copy.")
    quoted = [each.event for each in month.entries if isinstance(each.event, plot.Quoted)]
    if quotes := [f"{names(each.character)}: “{each.quote}”" for each in quoted if each.quote]:
        blocks += ["", *quotes]
    missing = _missing_report(month.missing, names)
    if month.closed:
        blocks += _left_out(missing)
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
    elif not month.closed and (checklist := [*missing.blocks, *_checklist(month, view)]):
        blocks += ["", *checklist]
    data = {
        "month": month.month,
        "closed": month.closed,
        "payouts": [payout_row(paid, names) for paid in month.payouts],
        **missing.data,
        "restatements": restated,
        "seal": seal,
        "withheld": withheld,
    }
    if ballots:
        private = ballot_table(month, names)
        data |= private.data
        blocks += [WITHHELD] if withheld else private.blocks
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
