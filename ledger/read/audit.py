"""Checking the chain, and deciding stored entries again."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from contextlib import closing
from datetime import date

from msgspec import Struct, field

from plotledger.data.entries import Entry
from plotledger.data.events import Voided, family_of
from plotledger.ledger import refusals
from plotledger.ledger.errors import Damaged, NotAllowed, Refusal
from plotledger.ledger.read.history import History
from plotledger.ledger.read.lookup import is_move
from plotledger.ledger.read.relay import MonthEnd, Relay
from plotledger.ledger.rules.context import DecisionContext, no_dice
from plotledger.ledger.store import Location, Store, open_store
from plotledger.ledger.store.base import CHUNK
from plotledger.ledger.store.codec import DecodedRows, checked_seal, seal_of
from plotledger.projections.accounts import debts
from plotledger.projections.campaign import Campaign

# Told how many more months have been checked.
Advance = Callable[[int], object]
# An entry's number, and its seal in full.
PostedSeal = tuple[int, str]


class Problem(Struct, frozen=True):
    """The first entry that fails an audit, and why."""

    number: int
    cause: str
    # Set when the rules give another outcome than the one issued.
    actual: Entry | None = None
    expected: Entry | None = None


class Verdict(Struct):
    """What `verify` found."""

    # How many there are, and the seal of the last.
    entries: int
    seal: str
    problem: Problem | None = None
    # What each character in debt owes, by name.
    debts: dict[str, int] = field(default_factory=dict)
    # For telling whose amounts a problem is about.
    names: dict[int, str] = field(default_factory=dict)
    # The name of the ledger's game.
    game: str = ""
    # There were no scores or foes' ratings to check, as on a players' copy.
    withheld: bool = False
    # Outcomes after this date were not decided again.
    as_of: date | None = None
    # The entries whose seals were given.
    sealed: list[int] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return self.problem is None


def recheck(history: History, campaign: Campaign, entries: Iterable[Entry]) -> Problem | None:
    """Fold entries as the rules decide them, up to the first that was issued otherwise."""
    context = DecisionContext(history.head, no_dice, withheld=history.withheld)
    for actual, expected in history.game.decide(campaign, entries, context):
        if isinstance(expected, NotAllowed):
            return Problem(actual.number, f"the rules do not allow it. {expected}")
        return Problem(actual.number, "the rules give another outcome", actual, expected)
    return None


def _first_damage(history: History) -> Damaged | None:
    """Months are not in order of number, so the first damage met may not be the first there is."""
    try:
        for first in range(1, history.last + 1, CHUNK):
            history.span(first, min(first + CHUNK - 1, history.last))
    except Damaged as damage:
        return damage
    return None


def _is_possible_correction(history: History, entry: Entry, previous: Entry | None) -> bool:
    """`previous` is the version before it in its month. An entry is live in one month at a time."""
    if not (0 < entry.replaces < entry.number and entry.reason):
        return False
    here = previous is not None and not is_move(previous)
    if is_move(entry):
        arrival = history.entry(entry.number - 1)
        return here and arrival.replaces == entry.replaces and not is_move(arrival)
    if not here:
        departure = history.entry(min(entry.number + 1, history.last))
        if not (is_move(departure) and departure.replaces == entry.replaces):
            return False
    if isinstance(entry.event, Voided):
        return True
    sample = previous if previous and not isinstance(previous.event, Voided) else None
    return family_of((sample or history.entry(entry.replaces)).event) == family_of(entry.event)


def _check_filing(history: History, rows: DecodedRows, sealed: list[PostedSeal]) -> None:
    corrected, commit = {entry.replaces for entry in rows.entries}, 0
    versions: dict[int, Entry] = {}
    for entry in rows.entries:
        number, original = entry.number, entry.replaces or entry.number
        if not (
            entry.commit == commit if number <= commit else number <= entry.commit <= history.last
        ):
            raise Damaged(number, "its commit is not a possible one")
        commit = entry.commit
        if original in corrected:
            if entry.replaces and not _is_possible_correction(
                history, entry, versions.get(original)
            ):
                raise Damaged(number, "its correction is not a possible one")
            versions[original] = entry
    # A forged file may answer a query by number with one row, and a query by month with another.
    for number, seal in sealed:
        row = rows.rows[bisect_left(rows.rows, (number, b""), hi=len(rows.rows) - 1)]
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


class _WrongOutcome(Exception):
    def __init__(self, campaign: Campaign, problem: Problem) -> None:
        self.campaign, self.problem = campaign, problem


def _audit(
    history: History, sealed: list[PostedSeal], until: date, advance: Advance
) -> tuple[Campaign, Problem | None]:
    """The state at the end, or else at the first wrong outcome. Damage anywhere is raised."""

    def read(month: str) -> DecodedRows:
        rows = history.month_rows(month)
        _check_filing(history, rows, sealed)
        return rows

    def decide(campaign: Campaign, entries: list[Entry]) -> None:
        if problem := recheck(history, campaign, entries):
            raise _WrongOutcome(campaign, problem)

    def last_end(relay: Relay) -> MonthEnd:
        end = history.month_end("")
        for each in relay.month_ends(list(history.months), end):
            end = each
            advance(1)
        history.check_complete(end.coverage)
        return end

    try:
        return history.state_at(last_end(Relay(history, read, decide, until))), None
    except _WrongOutcome as wrong:
        # Damage further on may be its cause.
        last_end(Relay(history, read, lambda _campaign, _entries: None))
        return wrong.campaign, wrong.problem


def verify(
    history: History,
    seals: Iterable[str] = (),
    as_of: date | None = None,
    advance: Advance = lambda _: None,
) -> Verdict:
    """Check the seals, then every hash, and decide every live entry up to a date again."""
    seals = list(seals)
    verdict = Verdict(history.last, history.last_seal, broken_seal(history.store, seals))
    sealed = sorted(map(checked_seal, seals))
    verdict.game, verdict.withheld, verdict.as_of = history.game.name, history.withheld, as_of
    verdict.sealed = [number for number, _ in sealed]
    if verdict.problem:
        return verdict
    if sealed and sealed[-1][0] > history.last:
        raise refusals.SealNotYetKnown(sealed[-1][0], history.last)
    try:
        campaign, verdict.problem = _audit(history, sealed, as_of or date.max, advance)
    except Damaged as damage:
        first = _first_damage(history) or damage
        verdict.problem = Problem(first.number, first.problem)
        return verdict
    verdict.debts = debts(campaign)
    verdict.names = {number: character.name for number, character in campaign.characters.items()}
    return verdict


def verdict_on_refusal(location: Location, refusal: Refusal, seals: Iterable[str]) -> Verdict:
    """For a ledger that did not open, whose broken seal comes first. Other refusals are raised."""
    if seals := list(seals):
        with closing(open_store(location)) as store:
            if broken := broken_seal(store, seals):
                return Verdict(0, "", broken)
    if isinstance(refusal, Damaged):
        return Verdict(0, "", Problem(refusal.number, refusal.problem))
    raise refusal
