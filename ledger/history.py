"""Looking back: the log, a month replayed, and what differs between two views."""

import heapq
from collections.abc import Callable, Iterator
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId, Joined, Personal, Voided
from plotledger.ledger.audit import Problem, recheck
from plotledger.ledger.book import Book
from plotledger.ledger.dates import month_of
from plotledger.ledger.lookup import is_move
from plotledger.ledger.timeline import timeline, turn_to
from plotledger.ledger.view import View
from plotledger.projections.accounts import credit, postings
from plotledger.projections.campaign import Account


class Logged(Struct, frozen=True, gc=False):
    entry: Entry
    # The next version, which voided, replaced or restated this one.
    successor: Entry | None
    # The version that this one superseded, if it is dated in the same month.
    predecessor: Entry | None


class Step(Struct, frozen=True):
    entry: Entry
    # The accounts that it changed, as they stood after it.
    accounts: dict[CharacterId, Account]


def characters_in(entry: Entry) -> list[CharacterId]:
    event = entry.event
    if isinstance(event, Personal):
        return [event.character]
    if isinstance(event, Joined):
        return [entry.original]
    paid = [payout.character for payout in getattr(event, "payouts", ())]
    return paid or list(getattr(event, "characters", ()))


def _logged(book: Book, month: str, since: date, until: date) -> Iterator[Logged]:
    page = book.page(month)
    corrected = {entry.replaces for entry in page}
    successors: dict[int, Entry] = {}
    predecessors: dict[int, Entry] = {}
    previous: dict[int, Entry] = {}
    for entry in page:
        if (original := entry.replaces or entry.number) in corrected:
            if before := previous.get(original):
                # A move's void directly follows the replacement that it stands for.
                successors[before.number] = (
                    book.entry(entry.number - 1) if is_move(entry) else entry
                )
                predecessors[entry.number] = before
            previous[original] = entry
    for entry in page:
        if since <= entry.on <= until:
            yield Logged(entry, successors.get(entry.number), predecessors.get(entry.number))


def log(
    view: View,
    *,
    since: date = date.min,
    matches: Callable[[Logged], bool] | None = None,
    last: int | None = None,
) -> Iterator[Logged]:
    """Every entry, live or not, in order of number; or the last few that match."""
    book, until = view.book, view.as_of if view.dated else date.max
    months = [month for month in book.months if month_of(since) <= month <= month_of(until)]

    def found(month: str) -> Iterator[Logged]:
        return filter(matches, _logged(book, month, since, until))

    def number(logged: Logged) -> int:
        return logged.entry.number

    if last is not None:
        kept: list[Logged] = []
        for month in sorted(months, key=book.months.__getitem__, reverse=True):
            if len(kept) == last and book.months[month] < number(kept[-1]):
                break
            kept = heapq.nlargest(last, [*kept, *found(month)], key=number)
        yield from reversed(kept)
        return
    # A page is read only when its first entry is due, so few entries are held at once.
    waiting: list[Logged] = []
    for first, month in sorted((book.store.first_in(month), month) for month in months):
        yield from (logged for logged in waiting if logged.entry.number < first)
        waiting = [logged for logged in waiting if logged.entry.number >= first]
        waiting = sorted([*waiting, *found(month)], key=number)
    yield from waiting


def replay(view: View, month: str) -> tuple[list[Step], Problem | None]:
    """A month's entries with running totals as issued, and the first that the rules dispute."""
    campaign = view.book.before(month)
    accounts = {number: replace(account) for number, account in campaign.accounts.items()}
    entries = turn_to(campaign, month, view.book.page(month), view.as_of)
    steps = []
    for entry in entries:
        changed = {}
        for posting in postings(entry):
            credit(accounts.setdefault(posting.character, Account()), posting)
            changed[posting.character] = replace(accounts[posting.character])
        steps.append(Step(entry, changed))
    return steps, recheck(view.book, campaign, entries)


def changes(before: View, after: View) -> Iterator[tuple[Entry | None, Entry | None]]:
    """Each entry that is live in only one view, or in another version, as it is in each."""
    earlier = min(month_of(before.as_of), month_of(after.as_of))
    later = max(month_of(before.as_of), month_of(after.as_of))
    for month in sorted({*before.book.months, *after.book.months}):
        same_page = before.book.months.get(month) == after.book.months.get(month)
        if month > later or (same_page and month < earlier):
            continue
        old, new = (_live(view, month) for view in (before, after))
        for original in {**new, **old}:
            was, now = old.get(original), new.get(original)
            if not (was and now and was.number == now.number):
                yield was, now


def _live(view: View, month: str) -> dict[int, Entry]:
    page = view.book.page(month) if month <= month_of(view.as_of) else []
    return {entry.original: entry for entry in timeline(page, view.as_of)}


def causes(book: Book, restatement: Entry) -> list[Entry]:
    """The typed entries of a restatement's commit that can have changed it."""
    commit = [entry for entry in book.commit_of(restatement.number) if not entry.automatic]
    earlier = [entry for entry in commit if entry.on <= restatement.on or entry.replaces]
    return earlier or commit


def subject(logged: Logged) -> Entry:
    """The entry itself, or for a void the one that it voided."""
    is_void = isinstance(logged.entry.event, Voided)
    return logged.predecessor if is_void and logged.predecessor else logged.entry
