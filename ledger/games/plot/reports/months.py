"""A month's payouts, or its preview and what it still lacks."""

from collections.abc import Iterator
from datetime import datetime
from itertools import groupby, pairwise

from msgspec import Struct
from msgspec.structs import asdict

from plotledger.ledger.games.plot.months import Missing, Month, month_in
from plotledger.ledger.games.plot.reports.ballots import (
    WITHHELD,
    SessionScores,
    ballot_blocks,
    session_scores,
)
from plotledger.ledger.games.plot.reports.payouts import PayoutRow, Payouts, payout_row
from plotledger.ledger.games.plot.reports.quotables import (
    Quote,
    Quotes,
    quotes_in,
    unpaid_quotables,
)
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.wording import Change, changes_between, reason_for_players
from plotledger.ledger.text.report import Block, Heading, Report, Seal
from plotledger.ledger.text.words import counted, listed, phrases_that_apply

HELD_BACK = "No amounts while ballots are missing, since a change would give one away."


def is_unsettled(month: Month) -> bool:
    """Whether a ballot may yet come that moves its preview."""
    return not month.closed and bool(month.missing)


def _ballots(producer: bool, peers: int) -> str:
    ballots = {"the Producer's ballot": producer, counted(peers, "peer ballot"): peers}
    return listed(phrases_that_apply(ballots))


def _lacks(missing: list[Missing], *, for_players: bool = False) -> Iterator[str]:
    """The missing ballots. Players get totals by session, as names would show who has not voted."""
    if not for_players:
        for each in missing:
            ballots = _ballots(each.producer, each.peers)
            yield f"Session {each.session}, {each.character}: lacks {ballots}"
        return
    for session, group in groupby(missing, lambda each: each.session):
        producer, peers = zip(*((each.producer, each.peers) for each in group), strict=True)
        # One voter's ballots for several characters are missing together.
        voters = {
            "the Producer": any(producer),
            f"at least {counted(max(peers), 'peer')}": any(peers),
        }
        yield f"Session {session} lacks ballots from {listed(phrases_that_apply(voters))}."


class MissingAtClose(Report):
    """The ballots that were missing when a month was closed."""

    missing: list[Missing]

    def blocks(self, *, for_players: bool = False) -> list[Block]:
        lines = list(_lacks(self.missing, for_players=for_players))
        if lines and not for_players:
            lines.append("To add a late one, rate the character for that session, with a reason.")
        return ["", "These ballots were missing, and were left out:", *lines] if lines else []


class RestatedPayout(Struct, frozen=True):
    """One later version of a close."""

    entry: int
    recorded_at: datetime
    reason: str
    changes: list[Change]


class MonthReport(Report):
    month: str
    closed: bool
    payouts: list[PayoutRow]
    missing: list[Missing]
    restatements: list[RestatedPayout]
    # That of the commit which last paid or restated it.
    seal: str | None
    # There are no scores to work a preview out from.
    withheld: bool
    campaign: str
    quotes: list[Quote]
    # Characters whose quotable pays nothing, because they did not play.
    quoted_but_absent: list[str]
    # A sentence for those, and for any other quotable that pays nothing.
    unpaid_quotables: list[str]
    # Earlier months that are still open.
    waiting_for: list[str]
    # The sessions with ballots in the box, which count for nothing here.
    in_box: list[int]
    # It is for the players and ballots are missing, so it has no payouts.
    held_back: bool
    for_players: bool

    def _checklist(self) -> Iterator[str]:
        yield from _lacks(self.missing, for_players=self.for_players)
        if self.in_box:
            yield (
                f"Ballots for session {listed(self.in_box)} are in the box. They are left out "
                "here, and the close counts them."
            )
        if self.held_back:
            # The rest is about amounts, and about what the GM has to do.
            return
        if self.waiting_for:
            yield f"{listed(self.waiting_for)} must close first, and may move the Bell Curve."
        if any(each.producer for each in self.missing):
            yield "A session without the Producer's ballot is left out here, and blocks the close."
        elif self.missing:
            yield "Missing peer ballots are left out, and do not hold up the close."
        if self.payouts:
            yield "Random Choice is left out until the close."

    def blocks(self) -> Iterator[Block]:
        yield Heading(
            f"{self.campaign}: {self.month} ({'closed' if self.closed else 'open, a preview'})"
        )
        if self.held_back:
            yield HELD_BACK
        elif self.closed or not self.withheld:
            yield from Payouts(self.payouts).blocks()
        else:
            yield "An open month has no preview of amounts on a players' copy."
        if self.quotes:
            yield from ("", *Quotes(self.quotes).blocks())
        if self.unpaid_quotables:
            yield from ("", *self.unpaid_quotables)
        if self.closed:
            yield from MissingAtClose(self.missing).blocks(for_players=self.for_players)
        for each in self.restatements:
            lines = (
                f"{line.character}'s {line.line} {line.was} to {line.now}" for line in each.changes
            )
            moved = listed(lines, most=100) or "no amount changed"
            yield from ("", f"Restated by entry {each.entry} ({each.reason}): {moved}.")
        if self.seal:
            yield from ("", Seal(self.seal))
        elif not self.closed and (checklist := list(self._checklist())):
            yield from ("", *checklist)


class MonthReportWithBallots(MonthReport):
    ballots: list[SessionScores]

    def blocks(self) -> Iterator[Block]:
        yield from super().blocks()
        yield from [WITHHELD] if self.withheld else ballot_blocks(self.ballots)


def month(
    view: View, month: str | None = None, *, ballots: bool = False, for_players: bool = False
) -> MonthReport:
    """By default the earliest open month with a session, else the last closed.

    `ballots` adds the private scores. With `for_players`, a preview has no amounts while a ballot
    is missing, and its sentences do not say which characters lack one.
    """
    found, names = month_in(view, month), view.name_of
    held_back = for_players and is_unsettled(found)
    box = view.history.private.box if found.missing and view.history.is_latest else {}
    public = MonthReport(
        month=found.month,
        closed=found.closed,
        payouts=[payout_row(paid, names) for paid in found.payouts if not held_back],
        missing=found.missing,
        restatements=[
            RestatedPayout(
                new.number,
                new.recorded_at,
                reason_for_players(view, new) if for_players else new.reason,
                changes_between(old, new, names),
            )
            for old, new in pairwise(found.closes)
        ],
        seal=view.history.seal(found.closes[-1].commit) if found.closes else None,
        withheld=view.history.withheld,
        campaign=view.campaign.name,
        quotes=quotes_in(found.entries, names),
        quoted_but_absent=list(map(names, found.quoted_but_absent)),
        unpaid_quotables=unpaid_quotables(found, names),
        waiting_for=[each for each in view.campaign.open_months if each < found.month],
        in_box=sorted({each.session for each in found.missing} & {*box}),
        held_back=held_back,
        for_players=for_players,
    )
    return (
        MonthReportWithBallots(**asdict(public), ballots=session_scores(found, names))
        if ballots
        else public
    )
