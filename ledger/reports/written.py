"""One entry of a commit, as its receipt tells of it."""

from collections.abc import Iterator
from datetime import date

import msgspec
from msgspec import Struct

from plotledger.data.entries import Entry
from plotledger.data.events import Granted, Joined, Line, Transferred, Voided
from plotledger.ledger.reports.presenter import GamePresenter, presenter_for
from plotledger.ledger.reports.wording import describe, itemised
from plotledger.ledger.rules.registry import game_named
from plotledger.ledger.text.report import Block, Report
from plotledger.ledger.text.words import counted, dated, listed, phrases_that_apply
from plotledger.ledger.write.receipt import Receipt
from plotledger.projections.accounts import postings, price_in, total


class Replaced(Struct, frozen=True):
    """The version that a correction took the place of."""

    number: int
    on: date
    description: str
    # What the correction changed that neither one's line shows.
    lost: list[str]
    gained: list[str]


class WrittenEntry(Report):
    number: int
    on: date
    description: str
    replaced: Replaced | None
    price: tuple[Line, ...]
    currency: str
    # The new balances of those whom it paid or charged, by name, if it is the commit's only entry.
    balances: dict[str, int]
    # Likewise each net worth, for a transfer that moves those.
    net_worths: dict[str, int]
    # False on a dry run.
    stored: bool
    details: Report | None

    def blocks(self) -> Iterator[Block]:
        yield f"#{self.number}  {dated(self.on)}  {self.description}"
        if old := self.replaced:
            moved_from = f" of {dated(old.on)}" if old.on != self.on else ""
            yield f"Replaces entry {old.number}{moved_from}: {old.description}"
            for verb, facts in ("no longer has", old.lost), ("now has", old.gained):
                if facts:
                    yield f"It {verb}: {listed(facts, most=40)}."
        if self.price:
            items = f" {itemised(self.price)}." if self.price[1:] or self.price[0].basis else ""
            yield f"Price in {self.currency}: {total(self.price)}.{items}"
        for name, balance in self.balances.items():
            worth = f", and net worth {self.net_worths[name]}" if self.net_worths else ""
            yield f"{name}'s balance {'is now' if self.stored else 'would be'} {balance}{worth}."
        if self.details:
            yield from self.details.blocks()


def _facts(value: object, label: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            if label or key not in ("player_id", "charged", "price"):
                yield from _facts(inner, f"{label} {key}".strip().replace("_", " "))
    elif isinstance(value, list | tuple):
        yield from (f"{label} {item}" for item in value)
    else:
        yield f"{label} {value}"


def _only_in(one: Entry, other: Entry, presenter: GamePresenter) -> list[str]:
    """What one version of a sheet has, and the other does not."""
    if not isinstance(one.event, Joined):
        return []
    ours, theirs = (
        set(_facts(msgspec.to_builtins(presenter.data(each.event)))) for each in (one, other)
    )
    return sorted(ours - theirs)


def _ballots_lost(old: Entry, new: Entry) -> list[str]:
    if not (old.ballots and new.ballots):
        return []
    producer = old.ballots.producer and not new.ballots.producer
    fewer = len(old.ballots.peers) - len(new.ballots.peers)
    return phrases_that_apply(
        {"the Producer's ballot": producer, counted(fewer, "peer ballot"): fewer > 0}
    )


def written_entry(receipt: Receipt, entry: Entry, *, alone: bool) -> WrittenEntry:
    presenter, names, event = presenter_for(receipt.game), receipt.name_of, entry.event
    text, replaced = describe(entry, presenter, names), None
    if old := receipt.superseded.get(entry.replaces):
        was = describe(old, presenter, names)
        if isinstance(event, Voided):
            text += f": {was}"
        else:
            lost = _ballots_lost(old, entry) + _only_in(old, entry, presenter)
            gained = _only_in(entry, old, presenter) if isinstance(old.event, Joined) else []
            replaced = Replaced(entry.replaces, old.on, was, lost, gained)
    moves_funds = price_in(event) or isinstance(event, Granted | Transferred)
    changed = postings(entry) if alone and moves_funds else []
    worths = changed if isinstance(event, Transferred) and event.net_worth else []
    return WrittenEntry(
        entry.number,
        entry.on,
        text,
        replaced,
        price_in(event),
        game_named(receipt.game).currency,
        {names(each.character): receipt.balances[each.character] for each in changed},
        {names(each.character): receipt.net_worths[each.character] for each in worths},
        bool(receipt.seal),
        presenter.details(event, names),
    )
