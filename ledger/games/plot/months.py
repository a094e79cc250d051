"""A month as the GM sees it: what was paid or would be, and what is still missing."""

from msgspec import Struct

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId, Payout
from plotledger.data.games.plot import MonthClosed
from plotledger.ledger.games.plot.payout import Workings, cast_of
from plotledger.ledger.read.timeline import enter_month
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import NameOf
from plotledger.ledger.text.dates import checked_month, month_of
from plotledger.projections.games.plot.state import PlotCampaign


class Missing(Struct, frozen=True):
    """The ballots that one character lacks in one session."""

    session: int
    character: str
    producer: bool
    peers: int


class Month(Struct, frozen=True):
    """A month's workings. They hold scores, so no report may pass this record on."""

    month: str
    closed: bool
    # Every version of the close, oldest first.
    closes: list[Entry]
    # None for an open month on a players' copy, which cannot be previewed.
    workings: Workings | None
    payouts: tuple[Payout, ...]
    missing: list[Missing]
    # Characters whose quotable pays nothing, because they did not play.
    quoted_but_absent: list[CharacterId]
    # The month's timeline.
    entries: list[Entry]


def missing_ballots(campaign: PlotCampaign, names: NameOf) -> list[Missing]:
    """What the month that the campaign stands in lacks."""
    return [
        Missing(number, names(character), not rating.producer_entry, rating.peers_missing)
        for number, rated in campaign.ratings.items()
        for character, rating in rated.items()
        if rating.peers_missing or not rating.producer_entry
    ]


def month_in(view: View, month: str | None = None) -> Month:
    """By default the earliest open month with a session, else the last closed."""
    now, history = view.state(PlotCampaign), view.history
    default = next(iter(now.open_months), now.closed_through) or month_of(view.as_of)
    month = checked_month(month) if month else default
    filed = history.entries_in(month)
    campaign = history.before(month)
    assert isinstance(campaign, PlotCampaign)
    entries = enter_month(campaign, month, filed, view.as_of)
    live = {each.original for each in entries if isinstance(each.event, MonthClosed)}
    closes = [
        each for each in filed if each.original in live and isinstance(each.event, MonthClosed)
    ]
    history.game.fold(
        campaign, (each for each in entries if not isinstance(each.event, MonthClosed))
    )
    closed, withheld = month <= now.closed_through, history.withheld
    workings, payouts = None, tuple[Payout, ...]()
    if closes and isinstance(close := closes[-1].event, MonthClosed):
        payouts = close.payouts
        workings = Workings(campaign, close.random_choice, payouts if withheld else None)
    elif not withheld:
        workings = Workings(campaign, random_choice=0)
        payouts = workings.payouts()
    missing = missing_ballots(campaign, view.name_of)
    cast = cast_of(campaign)
    absent = dict.fromkeys(who for _, who, _ in campaign.quotables if who not in cast)
    return Month(month, closed, closes, workings, payouts, missing, list(absent), entries)
