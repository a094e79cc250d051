"""Balance and net worth. Totals, statements and journals all add up the same postings."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from plotledger.data.entries import Entry
from plotledger.data.events import (
    CharacterId,
    Event,
    Granted,
    Joined,
    Line,
    Paying,
    Spend,
    Transferred,
)
from plotledger.projections.campaign import Account, Campaign
from plotledger.projections.folds import Fold


class Posting(Struct, frozen=True, gc=False):
    character: CharacterId
    label: str
    balance: int
    net_worth: int


class Difference(Struct, frozen=True):
    character: CharacterId
    label: str
    was: int
    now: int


def total(lines: Iterable[Line]) -> int:
    return sum(line.amount for line in lines)


def price_in(event: Event) -> tuple[Line, ...]:
    return event.price if isinstance(event, Spend | Joined) else ()


def postings(entry: Entry) -> list[Posting]:
    event = entry.event
    if isinstance(event, Spend):
        return _post(event.character, event.price, sign=-1) if event.price else []
    if isinstance(event, Paying):
        return [item for paid in event.payouts for item in _post(paid.character, paid.lines)]
    if isinstance(event, Granted):
        return _post(event.character, [Line("Grant", event.amount, event.net_worth)])
    if isinstance(event, Transferred):
        lines = [Line("Transfer", event.amount, event.net_worth)]
        return [*_post(event.character, lines, sign=-1), *_post(event.to, lines)]
    if isinstance(event, Joined):
        opening = Posting(entry.original, "Opening", event.balance, event.net_worth)
        return [opening, *_post(entry.original, event.price, sign=-1)]
    return []


def change_for(entry: Entry, character: CharacterId) -> int:
    """What an entry does to one character's balance."""
    return sum(each.balance for each in postings(entry) if each.character == character)


def _post(character: CharacterId, lines: Iterable[Line], sign: int = 1) -> list[Posting]:
    return [
        Posting(character, line.label, sign * line.amount, sign * line.amount * line.net_worth)
        for line in lines
    ]


def credit(account: Account, posting: Posting) -> None:
    account.balance += posting.balance
    account.net_worth += posting.net_worth


def differences(old: Entry | None, new: Entry) -> list[Difference]:
    """The lines on which two versions of an entry move balances differently."""
    was, now = Counter[tuple[int, str]](), Counter[tuple[int, str]]()
    for amounts, entry in (was, old), (now, new):
        for posting in postings(entry) if entry else ():
            amounts[posting.character, posting.label] += posting.balance
    return [Difference(*key, was[key], now[key]) for key in {**was, **now} if was[key] != now[key]]


def debts(campaign: Campaign) -> dict[str, int]:
    return {
        campaign.name_of(character): -account.balance
        for character, account in campaign.accounts.items()
        if account.balance < 0
    }


def _posted(campaign: Campaign, _: Event, entry: Entry) -> None:
    for posting in postings(entry):
        credit(campaign.accounts[posting.character], posting)


def _joined(campaign: Campaign, event: Joined, entry: Entry) -> None:
    campaign.accounts[entry.original] = Account()
    _posted(campaign, event, entry)


def _spent(campaign: Campaign, event: Spend, entry: Entry) -> None:
    # Most entries are free rolls.
    if event.price:
        _posted(campaign, event, entry)


FOLDS: list[Fold[Campaign]] = [
    Fold(Joined, _joined),
    Fold(Granted, _posted),
    Fold(Transferred, _posted),
    Fold(Paying, _posted),
    Fold(Spend, _spent),
]
