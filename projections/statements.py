"""Each character's changes, with the running balance and net worth."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise

from msgspec import Struct

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId, Paying, Voided
from plotledger.projections.accounts import Posting, credit, postings
from plotledger.projections.campaign import Account


class StatementRow(Struct):
    entry: Entry
    postings: list[Posting]
    balance: int = 0
    net_worth: int = 0
    # The version that last changed this row, if the row differs from when it was first written.
    changed_by: Entry | None = None

    @property
    def change(self) -> int:
        return sum(posting.balance for posting in self.postings)


def statements(
    timeline: Iterable[Entry],
    only: CharacterId | None = None,
    opening: Mapping[CharacterId, Account] | None = None,
) -> dict[CharacterId, list[StatementRow]]:
    """The `opening` accounts, which it runs on from, are changed in place."""
    accounts = defaultdict[CharacterId, Account](Account, opening or {})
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


def last_change(versions: list[Entry], character: CharacterId) -> Entry | None:
    """The version that gave a character's row its present form, unless it had that at first."""

    def row(version: Entry) -> object:
        if isinstance(version.event, Paying):
            return version.on, [each for each in postings(version) if each.character == character]
        return version.on, version.event

    live = [version for version in versions if not isinstance(version.event, Voided)]
    if row(live[0]) == row(live[-1]):
        return None
    return next(new for new, old in pairwise(reversed(live)) if row(new) != row(old))


def purpose_of(versions: list[Entry]) -> str:
    """What a grant or a story change was for: its first reason, unless only that was corrected."""
    purpose = versions[0].reason
    for old, new in pairwise(versions):
        same = (old.event, old.on, old.note) == (new.event, new.on, new.note)
        if same and new.reason != old.reason:
            purpose = new.reason
    return purpose
