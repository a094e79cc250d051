"""Checking the chain, and deciding stored entries again."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING

from msgspec import Struct, field, msgpack

from plotledger.data.entries import Entry
from plotledger.data.events import Voided, family_of
from plotledger.ledger.book import Book
from plotledger.ledger.chain import Page, checked_seal, seal_of
from plotledger.ledger.coverage import Coverage
from plotledger.ledger.dates import month_of
from plotledger.ledger.errors import Damaged, Refusal
from plotledger.ledger.game import Moment, no_dice
from plotledger.ledger.lookup import is_move
from plotledger.ledger.relay import can_fork, partner
from plotledger.ledger.store import Store, open_store
from plotledger.ledger.store.base import CHUNK
from plotledger.ledger.timeline import turn_to
from plotledger.projections.accounts import debts
from plotledger.projections.campaign import Campaign

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Advance = Callable[[int], object]
# An entry's number, and its seal in full.
Seal = tuple[int, str]
# Entries, below which a second process costs more than it saves.
WORTH_SHARING = 15_000


class Problem(Struct, frozen=True):
    number: int
    cause: str
    # Set when the rules give another outcome than the one issued.
    actual: Entry | None = None
    expected: Entry | None = None


class Verdict(Struct):
    entries: int
    seal: str
    problem: Problem | None = None
    debts: dict[str, int] = field(default_factory=dict)
    names: dict[int, str] = field(default_factory=dict)

    @property
    def ok(self) -> bool:
        return self.problem is None


def recheck(book: Book, campaign: Campaign, entries: Iterable[Entry]) -> Problem | None:
    """Fold entries as the rules decide them, up to the first that was issued otherwise."""
    moment = Moment(book.head, book.game.name, no_dice, withheld=book.store.withheld)
    for actual, expected in book.game.decide(campaign, entries, moment):
        if isinstance(expected, Refusal):
            return Problem(actual.number, f"the rules do not allow it. {expected}")
        return Problem(actual.number, "the rules give another outcome", actual, expected)
    return None


def _first_damage(book: Book) -> Damaged | None:
    """Months are not in order of number, so the first damage met may not be the first there is."""
    try:
        for first in range(1, book.last + 1, CHUNK):
            book.span(first, min(first + CHUNK - 1, book.last))
    except Damaged as damage:
        return damage
    return None


def _is_possible_correction(book: Book, entry: Entry, previous: Entry | None) -> bool:
    """`previous` is the version before it on its page. An entry is live in one month at a time."""
    if not (0 < entry.replaces < entry.number and entry.reason):
        return False
    here = previous is not None and not is_move(previous)
    if is_move(entry):
        arrival = book.entry(entry.number - 1)
        return here and arrival.replaces == entry.replaces and not is_move(arrival)
    if not here:
        departure = book.entry(min(entry.number + 1, book.last))
        if not (is_move(departure) and departure.replaces == entry.replaces):
            return False
    if isinstance(entry.event, Voided):
        return True
    sample = previous if previous and not isinstance(previous.event, Voided) else None
    return family_of((sample or book.entry(entry.replaces)).event) == family_of(entry.event)


def _check_filing(book: Book, page: Page, sealed: list[Seal]) -> None:
    corrected, commit = {entry.replaces for entry in page.entries}, 0
    versions: dict[int, Entry] = {}
    for entry in page.entries:
        number, original = entry.number, entry.replaces or entry.number
        if not (
            entry.commit == commit if number <= commit else number <= entry.commit <= book.last
        ):
            raise Damaged(number, "its commit is not a possible one")
        commit = entry.commit
        if original in corrected:
            if entry.replaces and not _is_possible_correction(book, entry, versions.get(original)):
                raise Damaged(number, "its correction is not a possible one")
            versions[original] = entry
    # A forged file may answer a query by number with one row, and a query by month with another.
    for number, seal in sealed:
        row = page.rows[bisect_left(page.rows, (number, b""), hi=len(page.rows) - 1)]
        if row[0] == number and seal_of(*row) != seal:
            raise Damaged(number, "the entry filed under its month is not the one that was sealed")


def broken_seal(store: Store, seals: Iterable[str]) -> Problem | None:
    """The earliest seal that the stored hashes do not match. It needs no entry to be readable."""
    last = store.last()
    for number, seal in sorted(map(checked_seal, seals)):
        if number > last:
            return Problem(
                last + 1,
                f"the seal is for entry {number}, but the ledger ends at {last}: "
                f"its tail is cut off, {number - last} short",
            )
        actual = next((seal_of(*row) for row in store.span(number, number)), "no such entry")
        if actual != seal:
            return Problem(
                number,
                f"history up to here was rewritten, or the seal is mistyped: "
                f"expected {seal}, actual {actual}",
            )
    return None


class _Audit:
    """One walk through every month's page, by one process or by two in turn."""

    def __init__(self, book: Book, sealed: list[Seal], until: date) -> None:
        self._book, self._sealed, self._until = book, sealed, until

    def check(self, advance: Advance) -> tuple[Campaign, Problem | None]:
        book, months = self._book, list(self._book.months)

        def other_months(relay: "Connection") -> None:
            # A database connection cannot be shared with a child process.
            book.store = open_store(book.store.location)
            self._check_months(months[len(months) % 2 :: 2], lambda _: None, relay)

        # Two processes can only confirm. Anything wrong is found again, in order, by one.
        if book.last > WORTH_SHARING and can_fork():
            with suppress(EOFError, Damaged, OSError), partner(other_months) as relay:
                return self._check_months(months[1 - len(months) % 2 :: 2], advance, relay)
        return self._check_months(months, advance)

    def _check_months(
        self, months: list[str], advance: Advance, relay: "Connection | None" = None
    ) -> tuple[Campaign, Problem | None]:
        """The state after these months, and the first wrong outcome."""
        book, until = self._book, self._until
        campaign, coverage, seen, problem = book.game.before_opening(), Coverage(), 0, None
        first, last = min(book.months), max(book.months)
        for month in months:
            page, before = book.checked_page(month), seen
            _check_filing(book, page, self._sealed)
            if relay and month != first:
                seen, coverage, state = relay.recv()
                campaign = msgpack.decode(state, type=book.game.state)
            seen, coverage = seen + len(page.entries), coverage.plus(page.runs)
            if not problem and month <= month_of(until):
                problem = recheck(book, campaign, turn_to(campaign, month, page.entries, until))
            if relay and problem:
                raise EOFError("no state to pass on")
            if month == last:
                book.check_whole(coverage)
            elif relay:
                relay.send((seen, coverage, msgpack.encode(campaign)))
            advance(seen - before)
        return campaign, problem


def verify(
    book: Book,
    seals: Iterable[str] = (),
    as_of: date | None = None,
    advance: Advance = lambda _: None,
) -> Verdict:
    """Check the seals, then every hash, and decide every live entry up to a date again."""
    seals = list(seals)
    verdict = Verdict(book.last, book.last_seal, broken_seal(book.store, seals))
    if verdict.problem:
        return verdict
    sealed = sorted(map(checked_seal, seals))
    if sealed and sealed[-1][0] > book.last:
        raise Refusal(
            f"The seal is for entry {sealed[-1][0]}, and --known-at stops at entry {book.last}. "
            "Leave one of them out."
        )
    try:
        campaign, verdict.problem = _Audit(book, sealed, as_of or date.max).check(advance)
    except Damaged as damage:
        first = _first_damage(book) or damage
        verdict.problem = Problem(first.number, first.problem)
        return verdict
    verdict.debts = debts(campaign)
    verdict.names = {number: character.name for number, character in campaign.characters.items()}
    return verdict
