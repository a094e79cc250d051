"""What differs between two dates, or two states of knowledge."""

from collections.abc import Iterator
from datetime import date
from typing import Literal

from msgspec import Struct

from plotledger.data.entries import START, Entry
from plotledger.data.events import CharacterId
from plotledger.ledger.read.changes import changed_entries
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import presenter_for
from plotledger.ledger.reports.wording import describe, json_date, remarks_on
from plotledger.ledger.text.report import Block, Heading, Report, Table
from plotledger.ledger.text.words import dated, signed

KindOfChange = Literal["added", "removed", "replaced", "restated"]


class ChangedFigure(Struct, frozen=True):
    """A balance, a net worth or a trait. It is None on a side that does not have it."""

    character: str
    figure: str
    before: int | str | None
    after: int | str | None

    def row(self) -> tuple[object, ...]:
        before, after = self.before, self.after
        change = ""
        if isinstance(before, int) and isinstance(after, int):
            change = signed(after - before)
        shown = ("-" if each is None else each for each in (before, after))
        return self.character, self.figure, *shown, change


class ChangedEntry(Struct, frozen=True):
    # Its first number, and that of the version that is described.
    entry: int
    version: int
    on: date | None
    change: KindOfChange
    description: str


class Side(Struct, frozen=True):
    as_of: date
    # The last entry that it knows of.
    known_at: int


class Diff(Report):
    changes: list[ChangedFigure]
    entries: list[ChangedEntry]
    before: Side
    after: Side

    def blocks(self) -> Iterator[Block]:
        sides = (
            f"{each.as_of} as known at entry {each.known_at}" for each in (self.before, self.after)
        )
        yield Heading(f"From {' to '.join(sides)}")
        table = Table(
            ("Character", "Figure", ">Before", ">After", ">Change"),
            [each.row() for each in self.changes],
        )
        yield table if self.changes else "No balance or trait differs."
        if rows := [
            (each.entry, dated(each.on or START), each.change, each.description)
            for each in self.entries
        ]:
            yield from ("", Table((">Entry", "Date", "Change", "What"), rows))


def _figures(view: View) -> dict[tuple[CharacterId, str], int | str]:
    presenter, figures = presenter_for(view.game.name), {}
    for who, account in view.campaign.accounts.items():
        own = {"Balance": account.balance, view.game.net_worth: account.net_worth}
        for figure, value in (own | dict(presenter.sheet(view, who).traits)).items():
            figures[who, figure] = value
    return figures


def diff(before: View, after: View) -> Diff:
    """The figures that differ between two views, and the entries that make them differ."""
    names = (after if after.history.last >= before.history.last else before).name_of
    presenter, old, new = presenter_for(after.game.name), _figures(before), _figures(after)
    figures = [
        ChangedFigure(names(who), figure, old.get((who, figure)), new.get((who, figure)))
        for who, figure in new | old
    ]

    def changed(was: Entry | None, now: Entry | None) -> ChangedEntry:
        entry = now or was
        assert entry
        purpose = (after if now else before).purpose(entry)
        text = describe(entry, presenter, names) + remarks_on(entry, purpose)
        change: KindOfChange = "added" if now else "removed"
        if was and now:
            change = "restated" if entry.automatic else "replaced"
        return ChangedEntry(entry.original, entry.number, json_date(entry.on), change, text)

    return Diff(
        [each for each in figures if each.before != each.after],
        [changed(*pair) for pair in changed_entries(before, after)],
        *(Side(view.as_of, view.history.last) for view in (before, after)),
    )
