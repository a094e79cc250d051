"""What a commit restated, and how far it moved each character in all."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from datetime import date

from msgspec import Struct
from msgspec.structs import astuple

from plotledger.data.entries import Entry
from plotledger.data.events import Closing
from plotledger.ledger.read.lookup import is_move
from plotledger.ledger.reports.characters import Terms
from plotledger.ledger.reports.presenter import NameOf, presenter_for
from plotledger.ledger.reports.wording import changes_between, describe
from plotledger.ledger.rules.registry import game_named
from plotledger.ledger.text.dates import month_of
from plotledger.ledger.text.report import Block, Heading, Report, Table
from plotledger.ledger.text.words import dated, listed, signed
from plotledger.ledger.write.receipt import Receipt
from plotledger.projections.accounts import postings
from plotledger.projections.campaign import Account

# More entries than this are summed up, and not listed.
MOST_LISTED = 12


class EntryChange(Struct, frozen=True):
    """A line of a price or a payout whose amount has changed. For a new line, `was` is 0."""

    entry: int
    month: str
    character: str
    line: str
    was: int
    now: int


class Restated(Struct, frozen=True):
    """An entry that the ledger wrote by itself."""

    number: int
    on: date
    # The entry that it restates, or 0 if it pays a month that had been closed as empty.
    restates: int
    # Empty for a payout, whose changes are all among the lines.
    description: str


class KnockOn(Report):
    # For a commit that corrects anything, every line that moves a balance, new ones too.
    changes: list[EntryChange]
    # How far the whole commit moves each character in the standings.
    totals: dict[str, Account]
    restated: list[Restated]
    restated_because: str
    # The commit's first entry. Those from it on are new.
    first: int
    corrects: bool
    # The commit is one late entry in a closed month, which could have restated a payout.
    late: bool
    terms: Terms

    def fields(self) -> dict[str, object]:
        return {"changes": self.changes, "totals": self.totals, "restated": self.restated}

    def _rows(self) -> list[tuple[object, ...]]:
        """A long script's new entries share one row for each character."""
        is_long = sum(each.entry >= self.first for each in self.changes) > MOST_LISTED
        rows, sums = list[tuple[object, ...]](), Counter[str]()
        for each in self.changes:
            if is_long and each.entry >= self.first:
                sums[each.character] += each.now
            else:
                rows.append((*astuple(each), signed(each.now - each.was)))
        return rows + [
            ("", "", who, "New entries", 0, now, signed(now)) for who, now in sums.items()
        ]

    def blocks(self) -> Iterator[Block]:
        if self.restated or self.changes:
            yield ""
        if self.restated:
            yield Heading(f"Restated because: {self.restated_because}")
        for each in self.restated:
            if not each.restates:
                yield f"#{each.number} pays {month_of(each.on)}, which had been closed as empty."
            elif each.description:
                yield f"#{each.number}  {each.on}  {each.description} [restates {each.restates}]"
        if self.changes:
            columns = ">Entry", "Month", "Character", "Line", ">Was", ">Now", ">Change"
            yield Table(columns, self._rows())
        yield from self.in_all()

    def in_all(self) -> Iterator[str]:
        balances = _gains_and_losses({name: each.balance for name, each in self.totals.items()})
        worths = _gains_and_losses({name: each.net_worth for name, each in self.totals.items()})
        if self.changes:
            yield f"In all: {balances or 'no balance changes'}."
        elif not balances and (self.corrects or self.late):
            yield "No balance changes."
        if self.corrects and worths not in ("", balances):
            yield f"{self.terms.net_worth}: {worths}."


def _gains_and_losses(amounts: dict[str, int]) -> str:
    moves = (
        f"{name} {'gains' if amount > 0 else 'loses'} {abs(amount)}"
        for name, amount in amounts.items()
        if amount
    )
    return listed(moves, most=len(amounts))


def _totals(
    final: Mapping[int, Entry], superseded: Mapping[int, Entry], names: NameOf
) -> dict[str, Account]:
    totals = defaultdict[str, Account](Account)
    for sign, entries in (1, final), (-1, superseded):
        for posting in (posting for entry in entries.values() for posting in postings(entry)):
            account = totals[names(posting.character)]
            account.balance += sign * posting.balance
            account.net_worth += sign * posting.net_worth
    return {name: each for name, each in totals.items() if each != Account()}


def _is_late(receipt: Receipt) -> bool:
    match receipt.entries:
        case [entry] if entry.reason and not isinstance(entry.event, Closing):
            return month_of(entry.on) <= receipt.closed_through
    return False


def knock_on(receipt: Receipt) -> KnockOn:
    presenter, names, superseded = presenter_for(receipt.game), receipt.name_of, receipt.superseded
    # What each entry that the commit touches ends up as.
    final = {entry.original: entry for entry in receipt.entries if not is_move(entry)}
    automatic = [entry for entry in receipt.entries if entry.automatic and not is_move(entry)]
    corrects = any(entry.replaces or entry.automatic for entry in receipt.entries)
    return KnockOn(
        changes=[
            EntryChange(original, dated(entry.on)[:7], *astuple(change))
            for original, entry in (final if corrects else {}).items()
            for change in changes_between(superseded.get(original), entry, names)
        ],
        totals=_totals(final, superseded, names),
        restated=[
            Restated(
                entry.number,
                entry.on,
                entry.original if entry.original in superseded else 0,
                "" if isinstance(entry.event, Closing) else describe(entry, presenter, names),
            )
            for entry in automatic
        ],
        restated_because=automatic[0].reason if automatic else "",
        first=receipt.entries[0].number if receipt.entries else 0,
        corrects=corrects,
        late=_is_late(receipt),
        terms=Terms.of(game_named(receipt.game)),
    )
