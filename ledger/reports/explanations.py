"""Why a character's month came to what it did."""

from collections.abc import Iterator
from datetime import date

from msgspec import Struct
from msgspec.structs import asdict

from plotledger.data.events import CharacterId, Line
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import EventData, presenter_for
from plotledger.ledger.reports.restatements import Restatements, restatements_of
from plotledger.ledger.reports.wording import described_in, itemised
from plotledger.ledger.text.dates import checked_month
from plotledger.ledger.text.report import Block, Detail, Heading, Report
from plotledger.ledger.text.words import signed
from plotledger.projections.accounts import price_in
from plotledger.projections.statements import statements


class ItemisedEntry(Struct, frozen=True):
    entry: int
    on: date
    description: str
    amount: int
    event: EventData
    # Empty unless it is a spend.
    price: tuple[Line, ...]
    history: Restatements


class ItemisedMonth(Report):
    """Each entry of a month that changed a character's balance, in a game with no payouts."""

    character: str
    month: str
    total: int
    lines: list[ItemisedEntry]
    currency: str

    def fields(self) -> dict[str, object]:
        lines = [asdict(line) for line in self.lines]
        return super().fields() | {"lines": [line | line.pop("history").fields() for line in lines]}

    def blocks(self) -> Iterator[Block]:
        yield Heading(f"{self.character}, {self.month}: {signed(self.total)} {self.currency}")
        for line in self.lines:
            items = f"{itemised(line.price)}. " if line.price else ""
            yield f"{signed(line.amount):>3} {line.description}"
            yield Detail(f"{items}Entry {line.entry}, {line.on}.")
        for line in self.lines:
            yield from line.history.blocks()


def _itemised_month(view: View, who: CharacterId, month: str) -> ItemisedMonth:
    presenter = presenter_for(view.game.name)
    lines = [
        ItemisedEntry(
            row.entry.original,
            row.entry.on,
            described_in(view, row.entry),
            row.change,
            presenter.data(row.entry.event),
            price_in(row.entry.event),
            restatements_of(view, who, view.versions.of(row.entry.original)),
        )
        for row in statements(view.through(month).timeline(since=month), only=who)[who]
    ]
    change = sum(line.amount for line in lines)
    return ItemisedMonth(view.name_of(who), month, change, lines, view.game.currency)


def explain(view: View, character: str, month: str, *, ballots: bool = False) -> Report:
    """How a character's month was worked out and restated. `ballots` adds the private scores."""
    if own := presenter_for(view.game.name).explain:
        return own(view, character, month, ballots=ballots)
    return _itemised_month(view, view.character(character), checked_month(month))
