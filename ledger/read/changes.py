"""Looking back: a month replayed, what differs between two views, and what caused it."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId
from plotledger.ledger.read.audit import Problem, recheck
from plotledger.ledger.read.history import History
from plotledger.ledger.read.timeline import enter_month, timeline
from plotledger.ledger.read.view import View
from plotledger.ledger.text.dates import month_of
from plotledger.projections.accounts import credit, postings
from plotledger.projections.campaign import Account


class Step(Struct, frozen=True):
    """One entry of a replayed month."""

    entry: Entry
    # The accounts that it changed, as they stood after it.
    accounts: dict[CharacterId, Account]


def replayed(view: View, month: str) -> tuple[list[Step], Problem | None]:
    """A month's entries with running totals as issued, and the first that the rules dispute."""
    campaign = view.history.before(month)
    accounts = {number: replace(account) for number, account in campaign.accounts.items()}
    entries = enter_month(campaign, month, view.history.entries_in(month), view.as_of)
    steps = []
    for entry in entries:
        changed = {}
        for posting in postings(entry):
            credit(accounts.setdefault(posting.character, Account()), posting)
            changed[posting.character] = replace(accounts[posting.character])
        steps.append(Step(entry, changed))
    return steps, recheck(view.history, campaign, entries)


def changed_entries(before: View, after: View) -> Iterator[tuple[Entry | None, Entry | None]]:
    """Each entry that is live in only one view, or in another version, as it is in each."""
    earlier = min(month_of(before.as_of), month_of(after.as_of))
    later = max(month_of(before.as_of), month_of(after.as_of))
    for month in sorted({*before.history.months, *after.history.months}):
        unchanged = before.history.months.get(month) == after.history.months.get(month)
        if month > later or (unchanged and month < earlier):
            continue
        old, new = (_live(view, month) for view in (before, after))
        for original in {**new, **old}:
            was, now = old.get(original), new.get(original)
            if not (was and now and was.number == now.number):
                yield was, now


def _live(view: View, month: str) -> dict[int, Entry]:
    entries = view.history.entries_in(month) if month <= month_of(view.as_of) else []
    return {entry.original: entry for entry in timeline(entries, view.as_of)}


def causes(history: History, restatement: Entry) -> list[Entry]:
    """The typed entries of a restatement's commit that can have changed it."""
    commit, month = history.commit_of(restatement.number), month_of(restatement.on)
    typed = [entry for entry in commit if not entry.automatic]
    # An entry that moved to a later month has left a void in its old one.
    corrected = {each.replaces for each in commit if each.replaces and month_of(each.on) <= month}
    earlier = [each for each in typed if each.on <= restatement.on or each.replaces in corrected]
    return earlier or typed
