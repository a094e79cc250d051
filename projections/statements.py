"""Each character's changes, with the running balance and net worth."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId
from plotledger.projections.accounts import Posting, credit, postings
from plotledger.projections.campaign import Account


class StatementRow(Struct):
    entry: Entry
    postings: list[Posting]
    balance: int = 0
    net_worth: int = 0

    @property
    def change(self) -> int:
        return sum(posting.balance for posting in self.postings)


def statements(
    timeline: Iterable[Entry], only: CharacterId | None = None
) -> dict[CharacterId, list[StatementRow]]:
    accounts = defaultdict[CharacterId, Account](Account)
    result = defaultdict[CharacterId, list[StatementRow]](list)
    for entry in timeline:
        for posting in postings(entry):
            if only and posting.character != only:
                continue
            account, rows = accounts[posting.character], result[posting.character]
            credit(account, posting)
            if not rows or rows[-1].entry is not entry:
                rows.append(StatementRow(entry, []))
            rows[-1].postings.append(posting)
            rows[-1].balance, rows[-1].net_worth = account.balance, account.net_worth
    return result
