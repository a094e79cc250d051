"""Where to cut the chain, so as to publish nothing that is dated after a day.

The chain is in order of writing, and each hash is worked out from the whole text of its entry. A
copy that skipped an entry could therefore tie nothing before the gap to a seal after it, and
nobody could tell that the gap did not hide a correction. So a copy can only be cut short.
"""

from datetime import date

from plotledger.ledger.read.history import History
from plotledger.ledger.text.dates import month_of


def last_entries_for(history: History, day: date) -> tuple[int, int]:
    """The last entry that the pages for a day need, and the last that their copy may have.

    The second is the lower if something that is dated later was written before the first.
    """
    month, months = month_of(day), history.months
    own = history.entries_in(month)
    by_then = [last for each, last in months.items() if each < month]
    by_then += [each.number for each in own if each.on <= day]
    later = [history.store.first_in(each) for each in months if each > month]
    later += [each.number for each in own if each.on > day]
    needed = history.entry(max(by_then)).commit
    if not later or min(later) > needed:
        return needed, needed
    return needed, history.commit_of(min(later))[0].number - 1
