"""How large a commit may be."""

from plotledger.ledger import refusals

# A commit is held in memory whole, and this many entries fit in 2 GB.
MOST_ENTRIES = 500_000


def check_size(entries: int) -> None:
    if entries > MOST_ENTRIES:
        raise refusals.CommitTooLarge(MOST_ENTRIES)
