"""Checking the chain, and deciding stored entries again."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING

from msgspec import Struct, field, msgpack

from plotledger.data.entries import Entry
from plotledger.ledger.book import Book
from plotledger.ledger.chain import checked_seal
from plotledger.ledger.dates import month_of
from plotledger.ledger.errors import Damaged, Refusal
from plotledger.ledger.game import Moment
from plotledger.ledger.relay import can_fork, partner
from plotledger.ledger.store import open_store
from plotledger.ledger.store.base import CHUNK
from plotledger.ledger.timeline import turn_to
from plotledger.projections.accounts import debts
from plotledger.projections.campaign import Campaign

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Advance = Callable[[int], object]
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


def _no_dice(_sides: int) -> int:
    raise Refusal("Its stored draw is missing, or names someone who did not play.")


def recheck(book: Book, campaign: Campaign, entries: Iterable[Entry]) -> Problem | None:
    """Fold entries as the rules decide them, up to the first that was issued otherwise."""
    moment = Moment(book.head, book.game.name, _no_dice, withheld=book.store.withheld)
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


def _check_filing(page: list[Entry]) -> None:
    for entry in page:
        corrects = entry.replaces and not (0 < entry.replaces < entry.number and entry.reason)
        if corrects or entry.commit < entry.number:
            raise Damaged(entry.number, "its commit or correction is not a possible one")


def _check_seal(book: Book, number: int, seal: str) -> Problem | None:
    if number > book.last:
        return Problem(
            book.last + 1,
            f"the seal is for entry {number}, but the ledger ends at {book.last}: "
            f"its tail is cut off, {number - book.last} short",
        )
    if (actual := book.seal(number)) != seal:
        return Problem(
            number,
            f"history up to here was rewritten, or the seal is mistyped: "
            f"expected {seal}, actual {actual}",
        )
    return None


def _check_months(
    book: Book, months: list[str], until: date, advance: Advance, relay: "Connection | None" = None
) -> tuple[Campaign, int, Problem | None]:
    """The state after these months, the entries seen, and the first wrong outcome."""
    campaign, seen, problem = book.game.state(), 0, None
    first, last = min(book.months), max(book.months)
    for month in months:
        page, before = book.page(month), seen
        _check_filing(page)
        if relay and month != first:
            seen, state = relay.recv()
            campaign = msgpack.decode(state, type=book.game.state)
        seen += len(page)
        if not problem and month <= month_of(until):
            problem = recheck(book, campaign, turn_to(campaign, month, page, until))
        if relay and problem:
            raise EOFError("no state to pass on")
        if relay and month != last:
            relay.send((seen, msgpack.encode(campaign)))
        advance(seen - before)
    return campaign, seen, problem


def _check_all(book: Book, until: date, advance: Advance) -> tuple[Campaign, int, Problem | None]:
    months = list(book.months)

    def other_months(relay: "Connection") -> None:
        # A database connection cannot be shared with a child process.
        book.store = open_store(book.store.location)
        _check_months(book, months[len(months) % 2 :: 2], until, lambda _: None, relay)

    # Two processes can only confirm. Anything wrong is found again, in order, by one.
    if book.last > WORTH_SHARING and can_fork():
        with suppress(EOFError, Damaged, OSError), partner(other_months) as relay:
            return _check_months(book, months[1 - len(months) % 2 :: 2], until, advance, relay)
    return _check_months(book, months, until, advance)


def verify(
    book: Book,
    seals: Iterable[str] = (),
    as_of: date | None = None,
    advance: Advance = lambda _: None,
) -> Verdict:
    """Check every hash, and decide every live entry up to a date again. Reads no snapshot."""
    wanted = [checked_seal(seal) for seal in seals]
    verdict = Verdict(book.last, book.seal(book.last))
    try:
        campaign, seen, problem = _check_all(book, as_of or date.max, advance)
        if seen != book.last:
            raise Damaged(book.last, f"only {seen} entries are filed under their months")
    except Damaged as damage:
        first = _first_damage(book) or damage
        verdict.problem = Problem(first.number, first.problem)
        return verdict
    broken = filter(None, (_check_seal(book, *seal) for seal in sorted(wanted)))
    verdict.problem = problem or next(broken, None)
    verdict.debts = debts(campaign)
    verdict.names = {number: character.name for number, character in campaign.characters.items()}
    return verdict
