"""Whether a typed spend overdraws its character, at its own place or at any later one."""

from bisect import bisect_left
from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import pairwise

from msgspec import Struct

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId, Line, Spend
from plotledger.ledger import refusals
from plotledger.ledger.read.lookup import is_move
from plotledger.ledger.read.timeline import position
from plotledger.ledger.rules.context import is_typed
from plotledger.ledger.write.running_totals import RunningTotals
from plotledger.projections.accounts import postings, total
from plotledger.projections.campaign import Campaign


class Overdraft(Struct, frozen=True):
    """A spend that its character cannot afford."""

    spend: Entry
    character: CharacterId
    price: int
    # Just before the spend.
    balance: int
    shortfall: int
    # The entry after which the balance is lowest: the spend, or a later one.
    lowest_at: Entry

    def refusal(self, name: str) -> refusals.CannotAfford:
        later = self.lowest_at.number != self.spend.number
        needed_by = (self.lowest_at.original, self.lowest_at.on) if later else None
        return refusals.CannotAfford(
            name, self.price, self.balance, self.spend.on, self.shortfall, needed_by
        )


class OverdraftCheck:
    """Follows the balances of characters from their first typed spend on."""

    def __init__(self, reinstated: Container[int]) -> None:
        self._balances: dict[CharacterId, int] = {}
        self._reinstated = reinstated
        self._trails: dict[CharacterId, list[tuple[Entry, int]]] = {}

    def start_from(self, campaign: Campaign) -> None:
        self._balances = {number: each.balance for number, each in campaign.accounts.items()}

    def _typed_price(self, entry: Entry) -> tuple[Line, ...]:
        event = entry.event
        return event.price if isinstance(event, Spend) and is_typed(entry, self._reinstated) else ()

    def follow(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            changes = postings(entry)
            for change in changes:
                balance = self._balances.get(change.character, 0)
                self._balances[change.character] = balance + change.balance
            for character in {change.character for change in changes}:
                if character in self._trails or self._typed_price(entry):
                    trail = self._trails.setdefault(character, [])
                    trail.append((entry, self._balances[character]))

    def _in_the_end(self) -> Iterator[Overdraft]:
        for character, trail in self._trails.items():
            lowest_at, lowest = trail[-1]
            for entry, balance in reversed(trail):
                if balance <= lowest:
                    lowest_at, lowest = entry, balance
                if lowest < 0 and (lines := self._typed_price(entry)):
                    price = total(lines)
                    yield Overdraft(entry, character, price, balance + price, -lowest, lowest_at)

    def overdrafts(self, staged: list[Entry], superseded: Mapping[int, Entry]) -> list[Overdraft]:
        """The spends that overdraw, even without what later lines of the commit add or take.

        The lines are taken off the balances again, last first. What they restated stays as it is.
        """
        suspects = {each.spend.number: each for each in self._in_the_end()}
        if not suspects:
            return []
        places, steps = {}, {}
        for character in {each.character for each in suspects.values()}:
            entries, balances = zip(*self._trails[character], strict=True)
            places[character] = list(map(position, entries))
            steps[character] = RunningTotals([now - was for was, now in pairwise((0, *balances))])

        def move(entry: Entry, sign: int) -> None:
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
            move(entry, -1)
            if replaced:
                move(replaced, +1)
        return found[::-1]
