"""What an entry or a month did to one character's balance."""

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId, Closing, Line, Voided
from plotledger.data.inbox import Figures
from plotledger.ledger.read.timeline import timeline
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import presenter_for
from plotledger.ledger.reports.wording import describe
from plotledger.projections.accounts import postings


def paid_in(view: View, month: str) -> list[Entry]:
    """The entries that make up a month's amounts: its close, or all in a game without closes."""
    entries = timeline(view.history.entries_in(month), view.as_of)
    return [each for each in entries if isinstance(each.event, Closing) or not view.game.closing]


def _lines(entry: Entry, who: CharacterId) -> list[Line]:
    return [Line(each.label, each.balance) for each in postings(entry) if each.character == who]


def figures_of(view: View, who: CharacterId, entry: int, month: str) -> Figures:
    """Her figures from one entry, or from the month if `entry` is 0. They hold no score."""
    if not entry:
        lines = (line for each in paid_in(view, month) for line in _lines(each, who))
        return Figures(f"{view.name_of(who)}, {month}", tuple(lines))
    live = view.versions.of(entry)[-1]
    if isinstance(live.event, Voided):
        return Figures(f"Entry {entry} is struck out")
    about = describe(live, presenter_for(view.game.name), view.name_of)
    return Figures(about, tuple(_lines(live, who)))
