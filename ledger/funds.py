"""Whether a typed spend overdraws its character, at its own place or at any later one."""

from collections.abc import Iterable

from msgspec import Struct

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId, Spend
from plotledger.projections.accounts import postings, total
from plotledger.projections.campaign import Campaign


class Overdraft(Struct, frozen=True):
    spend: Entry
    character: CharacterId
    price: int
    # Just before the spend.
    balance: int
    shortfall: int
    lowest_at: Entry

    def explained(self, name: str) -> str:
        facts = f"the price is {self.price} and the balance on {self.spend.on} is {self.balance}"
        if self.lowest_at.number != self.spend.number:
            facts += f", but entry {self.lowest_at.original} on {self.lowest_at.on} needs it too"
        return (
            f"{name} cannot afford this: {facts}. That is {self.shortfall} short. "
            "Wait until it is earned, or record the income first."
        )


def is_typed_spend(entry: Entry) -> bool:
    event = entry.event
    return not (entry.commit or entry.automatic) and isinstance(event, Spend) and bool(event.price)


class Watch:
    """Follows the balances of characters from their first typed spend on."""

    def __init__(self, campaign: Campaign) -> None:
        self._balances = {number: each.balance for number, each in campaign.accounts.items()}
        self._trails: dict[CharacterId, list[tuple[Entry, int]]] = {}

    def follow(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            changes = postings(entry)
            for change in changes:
                balance = self._balances.get(change.character, 0)
                self._balances[change.character] = balance + change.balance
            for character in {change.character for change in changes}:
                if character in self._trails or is_typed_spend(entry):
                    trail = self._trails.setdefault(character, [])
                    trail.append((entry, self._balances[character]))

    def overdrafts(self) -> list[Overdraft]:
        found = []
        for character, trail in self._trails.items():
            lowest_at, lowest = trail[-1]
            for entry, balance in reversed(trail):
                if balance <= lowest:
                    lowest_at, lowest = entry, balance
                if lowest < 0 and is_typed_spend(entry) and isinstance(entry.event, Spend):
                    price = total(entry.event.price)
                    found.append(
                        Overdraft(entry, character, price, balance + price, -lowest, lowest_at)
                    )
        return sorted(found, key=lambda overdraft: overdraft.spend.number)
