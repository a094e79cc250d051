"""Where to cut the chain for a date of play. It is in order of writing, and cannot skip entries."""

from datetime import date

from plotledger.ledger.read.history import History
from plotledger.ledger.text.dates import month_of


def last_entries_for(history: History, day: date) -> tuple[int, int]:
    """Where the chain first has all that is dated by a day, and where a copy of it has to end.

    The copy ends sooner if something that is dated later was written before then.
    """
    month, months = month_of(day), history.months
    own = history.entries_in(month)
    earlier = [months[each] for each in months if each < month]
    needed = history.entry(max(earlier + [each.number for each in own if each.on <= day])).commit
    later = [history.store.first_in(each) for each in months if each > month]
    first = min(later + [each.number for each in own if each.on > day], default=needed + 1)
    return needed, needed if first > needed else history.commit_of(first)[0].number - 1
