"""What a commit restated, and how far it moved each character in all."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from plotledger.cli.games import Face, Names
from plotledger.cli.output import Block, Heading, Report, Table
from plotledger.cli.wording import (
    change_data,
    dated,
    describe,
    signed,
)
from plotledger.data.entries import Entry
from plotledger.data.events import Closing
from plotledger.ledger import Receipt
from plotledger.ledger.dates import month_of
from plotledger.ledger.lookup import is_move
from plotledger.ledger.words import listed
from plotledger.projections.accounts import differences, postings
from plotledger.projections.campaign import Account

MOST_LISTED = 12


def _final(receipt: Receipt) -> dict[int, Entry]:
    """What each entry that the commit touches ends up as, by its original number."""
    return {entry.original: entry for entry in receipt.entries if not is_move(entry)}


def _corrects(receipt: Receipt) -> bool:
    return any(entry.replaces or entry.automatic for entry in receipt.entries)


def _changes(receipt: Receipt, names: Names) -> list[dict[str, Any]]:
    """For a commit that corrects anything, every line that moves a balance, new ones too."""
    return [
        {"entry": original, "month": dated(entry.on)[:7], **change_data(difference, names)}
        for original, entry in (_final(receipt) if _corrects(receipt) else {}).items()
        for difference in differences(receipt.superseded.get(original), entry)
    ]


def _totals(receipt: Receipt, names: Names) -> dict[str, Account]:
    """How far the whole commit moves each character in the standings."""
    totals = defaultdict[str, Account](Account)
    for sign, entries in (1, _final(receipt)), (-1, receipt.superseded):
        for posting in (posting for entry in entries.values() for posting in postings(entry)):
            account = totals[names(posting.character)]
            account.balance += sign * posting.balance
            account.net_worth += sign * posting.net_worth
    return {name: each for name, each in totals.items() if each != Account()}


def _moves(amounts: dict[str, int]) -> str:
    moves = (
        f"{name} {'gains' if amount > 0 else 'loses'} {abs(amount)}"
        for name, amount in amounts.items()
        if amount
    )
    return listed(moves, most=len(amounts))


def _change_rows(receipt: Receipt, changes: list[dict[str, Any]]) -> list[tuple[object, ...]]:
    """A long script's new entries share one row for each character."""
    first = receipt.entries[0].number
    if len(added := [each for each in changes if each["entry"] >= first]) > MOST_LISTED:
        sums = Counter[str]()
        for each in added:
            sums[each["character"]] += each["now"]
        changes = [each for each in changes if each["entry"] < first] + [
            {"entry": "", "month": "", "who": who, "line": "New entries", "was": 0, "now": amount}
            for who, amount in sums.items()
        ]
    return [(*change.values(), signed(change["now"] - change["was"])) for change in changes]


def _knock_on(
    receipt: Receipt, changes: list[dict[str, Any]], face: Face, names: Names
) -> Iterator[Block]:
    automatic = [entry for entry in receipt.entries if entry.automatic and not is_move(entry)]
    if automatic:
        yield from ("", Heading(f"Restated because: {automatic[0].reason}"))
    for entry in automatic:
        old = receipt.superseded.get(entry.original)
        if not old:
            yield f"#{entry.number} pays {month_of(entry.on)}, which had been closed as empty."
        elif not isinstance(entry.event, Closing):
            text = describe(entry, face, names)
            yield f"#{entry.number}  {entry.on}  {text} [restates {entry.original}]"
    if changes:
        if not automatic:
            yield ""
        columns = ">Entry", "Month", "Character", "Line", ">Was", ">Now", ">Change"
        yield Table(columns, _change_rows(receipt, changes))


def _in_all(
    receipt: Receipt, totals: dict[str, Account], tabled: bool, net_worth: str
) -> Iterator[str]:
    balances = _moves({name: each.balance for name, each in totals.items()})
    worths = _moves({name: each.net_worth for name, each in totals.items()})
    if tabled:
        yield f"In all: {balances or 'no balance changes'}."
    elif not balances and (_corrects(receipt) or _could_have_restated(receipt)):
        yield "No balance changes."
    if _corrects(receipt) and worths not in ("", balances):
        yield f"{net_worth}: {worths}."


def _could_have_restated(receipt: Receipt) -> bool:
    """Whether this is one late entry in a closed month."""
    match receipt.entries:
        case [entry] if entry.reason and not isinstance(entry.event, Closing):
            return month_of(entry.on) <= receipt.campaign.closed_through
    return False


def knock_on_report(receipt: Receipt, face: Face, names: Names, net_worth: str) -> Report:
    changes, totals = _changes(receipt, names), _totals(receipt, names)
    blocks = [
        *_knock_on(receipt, changes, face, names),
        *_in_all(receipt, totals, bool(changes), net_worth),
    ]
    return Report({"changes": changes, "totals": totals}, blocks)
