"""What a write did, as its caller is told."""

from collections.abc import Callable
from datetime import date

from msgspec import Struct

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId, Closing, Phase, Spend
from plotledger.ledger.book import Book
from plotledger.ledger.dates import month_of
from plotledger.ledger.funds import Overdraft
from plotledger.ledger.lookup import Versions
from plotledger.projections.accounts import total
from plotledger.projections.campaign import Campaign


class Receipt(Struct, frozen=True):
    # The command's own entries, then the automatic ones.
    entries: list[Entry]
    # The version that each corrected or restated entry had before, by its original number.
    superseded: dict[int, Entry]
    campaign: Campaign
    # Every character's name, those whom the commit voided included.
    names: dict[CharacterId, str]
    # What the command itself reports, such as an import's counts.
    result: object = None
    # Empty if nothing was written.
    seal: str = ""
    # Only on a dry run of one spend.
    overdraft: Overdraft | None = None
    # The state at the end of each month that the command's own entries closed.
    closed: dict[str, Campaign] = {}
    # Play is dated after today, before this commit or after it, as a wrong clock can leave it.
    runs_ahead: bool = False
    # The entries are those of an earlier try that was never confirmed, and nothing new was written.
    repeated: bool = False

    @property
    def cost(self) -> int | None:
        """The price of the command's own spends, if it has any."""
        own = (entry.event for entry in self.entries if not entry.automatic)
        prices = [total(event.price) for event in own if isinstance(event, Spend)]
        return sum(prices) if prices else None


def names_in(*campaigns: Campaign) -> dict[CharacterId, str]:
    return {number: each.name for state in campaigns for number, each in state.characters.items()}


def is_ahead(campaign: Campaign, today: date) -> bool:
    day, phase, _ = campaign.position
    return day > today and phase != Phase.RULES


def closed_by(entries: list[Entry], after: Callable[[str], Campaign]) -> dict[str, Campaign]:
    closes = (each for each in entries if isinstance(each.event, Closing) and not each.automatic)
    return {month: after(month) for month in sorted({month_of(each.on) for each in closes})}


def repeated_receipt(book: Book, result: object) -> Receipt:
    """The receipt of a book's last commit, made again from what is stored."""
    entries, versions = book.commit_of(book.last), Versions(book)
    superseded = {
        version.original: version
        for entry in entries
        if entry.replaces
        for version in versions.of(entry.replaces)
        if version.commit < book.last
    }
    return Receipt(
        entries,
        superseded,
        book.latest,
        names_in(book.latest),
        result,
        book.last_seal,
        closed=closed_by(entries, book.through),
        repeated=True,
    )
