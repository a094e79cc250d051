"""Whether a typed spend or transfer overdraws, at its own place or at any later one."""

from bisect import bisect_left
from collections.abc import Container, Iterable, Iterator, Mapping
from datetime import timedelta
from itertools import pairwise

from msgspec import Struct

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId, Closing, Spend, Transferred
from plotledger.ledger import refusals
from plotledger.ledger.read.lookup import is_move
from plotledger.ledger.read.timeline import position
from plotledger.ledger.rules.context import is_typed
from plotledger.ledger.text.dates import month_of
from plotledger.ledger.write.running_totals import RunningTotals
from plotledger.projections.accounts import change_for, postings
from plotledger.projections.campaign import Campaign


def _takes_funds(entry: Entry) -> bool:
    event = entry.event
    return bool(event.price) if isinstance(event, Spend) else isinstance(event, Transferred)


def _could_wait_for(spend: Entry, close: Entry) -> bool:
    """A new spend could wait for its month's payout, and a corrected one only for its day's."""
    return spend.on == close.on if spend.replaces else month_of(spend.on) == month_of(close.on)


class Income(Struct, frozen=True):
    """An entry that raises a balance after a spend, and so too late for it."""

    entry: Entry
    amount: int
    # The shortfall that the spend would have if it came after this.
    still_short: int


class Overdraft(Struct, frozen=True):
    """A spend that its character cannot afford."""

    spend: Entry
    character: CharacterId
    price: int
    # The balance just before the spend.
    balance: int
    shortfall: int
    # The entry after which the balance is lowest: the spend, or a later one.
    lowest_at: Entry
    # The nearest later payout, and the last other income of the nearest day that has any.
    payout: Income | None = None
    income: Income | None = None

    def refusal(self, name: str) -> refusals.CannotAfford:
        spend, payout, income = self.spend, self.payout, self.income
        later = self.lowest_at.number != spend.number
        needed_by = (self.lowest_at.original, self.lowest_at.on) if later else None
        facts = name, self.price, self.balance, spend.on, self.shortfall, needed_by
        if not (spend.replaces and income and income.entry.on == spend.on):
            income = None
        if income and not income.still_short:
            return refusals.IncomeTypedLater(*facts, spend.replaces, income.entry.original)
        if payout and payout.still_short < self.shortfall and _could_wait_for(spend, payout.entry):
            since = payout.entry.on + timedelta(days=1)
            return refusals.PayoutComesLater(*facts, payout.amount, since, payout.still_short)
        if isinstance(spend.event, Transferred):
            return refusals.TransferTooLarge(*facts)
        if spend.replaces and not later:
            return refusals.CannotAffordCorrection(*facts)
        return refusals.CannotAfford(*facts)


class OverdraftCheck:
    """Follows the balances of characters from their first typed spend on."""

    def __init__(self, reinstated: Container[int]) -> None:
        self._balances: dict[CharacterId, int] = {}
        self._reinstated = reinstated
        # For each character who is followed, every entry of hers and her balance after it.
        self._trails: dict[CharacterId, list[tuple[Entry, int]]] = {}

    def start_from(self, campaign: Campaign) -> None:
        self._balances = {number: each.balance for number, each in campaign.accounts.items()}

    def _is_typed_spend(self, entry: Entry, character: CharacterId) -> bool:
        is_hers = getattr(entry.event, "character", 0) == character
        return is_hers and _takes_funds(entry) and is_typed(entry, self._reinstated)

    def follow(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            changes = postings(entry)
            for change in changes:
                balance = self._balances.get(change.character, 0)
                self._balances[change.character] = balance + change.balance
            for character in {change.character for change in changes}:
                if character in self._trails or self._is_typed_spend(entry, character):
                    trail = self._trails.setdefault(character, [])
                    trail.append((entry, self._balances[character]))

    def _final_overdrafts(self) -> Iterator[Overdraft]:
        for character, trail in self._trails.items():
            if any(balance < 0 for _, balance in trail):
                yield from self._overdrafts_in(character, trail)

    def _overdrafts_in(
        self, who: CharacterId, trail: list[tuple[Entry, int]]
    ) -> Iterator[Overdraft]:
        lowest_at, lowest = trail[-1]
        payout = income = None
        for entry, balance in reversed(trail):
            if balance <= lowest:
                lowest_at, lowest = entry, balance
            change, short = change_for(entry, who), max(0, -lowest)
            if short and self._is_typed_spend(entry, who):
                yield Overdraft(
                    entry, who, -change, balance - change, short, lowest_at, payout, income
                )
            elif isinstance(entry.event, Closing):
                payout = Income(entry, change, short)
            elif change > 0 and not (income and income.entry.on == entry.on):
                income = Income(entry, change, short)

    def overdrafts(self, staged: list[Entry], superseded: Mapping[int, Entry]) -> list[Overdraft]:
        """The spends that overdraw both in the end and at their own line of the commit.

        For the second, the commit's lines are taken off the balances again, from the last one back.
        What those lines restated stays as it is, which `settle` makes up for.
        """
        suspects = {each.spend.number: each for each in self._final_overdrafts()}
        if not suspects:
            return []
        places, steps = {}, {}
        for character in {each.character for each in suspects.values()}:
            entries, balances = zip(*self._trails[character], strict=True)
            places[character] = list(map(position, entries))
            steps[character] = RunningTotals([now - was for was, now in pairwise((0, *balances))])

        def post(entry: Entry, sign: int) -> None:
            for posting in postings(entry):
                if (who := posting.character) in steps:
                    index = bisect_left(places[who], position(entry))
                    steps[who].add(index, sign * posting.balance)

        lines, versions, found = [], dict(superseded), []
        for entry in staged:
            if not is_move(entry):
                lines.append((entry, versions.get(entry.original)))
                versions[entry.original] = entry
        for entry, replaced in reversed(lines):
            if suspect := suspects.get(entry.number):
                index = bisect_left(places[suspect.character], position(entry))
                if steps[suspect.character].lowest_from(index) < 0:
                    found.append(suspect)
            post(entry, -1)
            if replaced:
                post(replaced, +1)
        return found[::-1]
