"""A month's quotable lines, and why any of them pays nothing."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId
from plotledger.data.games.plot import Quoted
from plotledger.ledger.games.plot.months import Month
from plotledger.ledger.games.plot.payout import COMMENTARY, DIALOG
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import NameOf
from plotledger.ledger.text.dates import month_of
from plotledger.ledger.text.report import Block, Report


class Quote(Struct, frozen=True):
    character: str
    quote: str


class Quotes(Report):
    quotes: list[Quote]

    def blocks(self) -> list[Block]:
        return [f"{each.character}: “{each.quote}”" for each in self.quotes]


def quotes_in(entries: Iterable[Entry], names: NameOf) -> list[Quote]:
    quoted = (each.event for each in entries if isinstance(each.event, Quoted))
    return [Quote(names(each.character), each.quote) for each in quoted if each.quote]


def quotes(view: View) -> Quotes:
    """The quotable lines of the view's own month."""
    return Quotes(quotes_in(view.timeline(month_of(view.as_of)), view.name_of))


def quotables(month: Month) -> dict[tuple[CharacterId, str], list[int]]:
    """The month's entries for each character and award."""
    found = defaultdict(list)
    for entry in month.entries:
        if isinstance(event := entry.event, Quoted):
            award = DIALOG if event.award == "dialog" else COMMENTARY
            found[event.character, award].append(entry.original)
    return dict(found)


def why_unpaid(month: Month, who: CharacterId, award: str, count: int, names: NameOf) -> str:
    """Why some of a character's `count` entries for an award pay nothing, if any do not pay."""
    name, workings = names(who), month.workings
    if who in month.quoted_but_absent:
        return f"{name}'s quotable pays nothing without a session this month."
    if not workings:
        return ""
    if who in workings.winners[award]:
        return f"{name} has {count} entries for {award}, and only the first pays." * (count > 1)
    player, unpaid = workings.player(who), f"{name}'s Commentary pays nothing"
    dialog, first = (
        next((each for each in workings.winners[won] if workings.player(each) == player), None)
        for won in (DIALOG, COMMENTARY)
    )
    if dialog:
        return f"{unpaid}: {player} wins {DIALOG} with {names(dialog)}, which rules it out."
    assert first
    return f"{unpaid}: only a player's first counts, and {player}'s was for {names(first)}."


def unpaid_quotables(month: Month, names: NameOf) -> list[str]:
    reasons = (
        why_unpaid(month, who, award, len(entries), names)
        for (who, award), entries in quotables(month).items()
    )
    return list(dict.fromkeys(filter(None, reasons)))
