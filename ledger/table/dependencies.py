"""Which entries the pages of a past month can depend on.

An entry bears on its own month and on every later one. A correction, a dispute or an answer also
bears on all that its subject does. An entry that changes a name bears on every month, since pages
use today's names. So does one that is dated after the view's date, since pages have to hide it.
"""

from itertools import groupby
from operator import attrgetter

from plotledger.data.entries import START, Entry
from plotledger.data.events import Joined, PlayerRenamed, Renamed
from plotledger.data.fights import FoeAdded
from plotledger.data.inbox import Answered, Disputed
from plotledger.ledger.read.view import View
from plotledger.ledger.text.dates import month_of

FIRST_MONTH = month_of(START)


class Dependencies:
    def __init__(self, view: View) -> None:
        self._view, self._history = view, view.history
        later_months = (each for each in view.history.months if each >= month_of(view.as_of))
        entries = (entry for each in later_months for entry in view.history.entries_in(each))
        self._hidden = [each for each in entries if each.on > view.as_of]
        # The first month that an entry bears on, by its first number, and that a commit does.
        self._entry_starts: dict[int, str] = {}
        self._commit_starts: dict[int, str] = {}
        for commit, own in groupby(self._reaching_back(), attrgetter("commit")):
            self._commit_starts[commit] = min(map(self._start_of, own))

    def of(self, month: str) -> tuple[str, list[int]]:
        """The seal of the last commit that bears on a month, and the entries that are hidden."""
        filed = max(last for each, last in self._history.months.items() if each <= month)
        reaching = (commit for commit, start in self._commit_starts.items() if start <= month)
        last = max([self._history.entry(filed).commit, *reaching])
        return self._history.seal(last), [each.number for each in self._hidden]

    def _reaching_back(self) -> list[Entry]:
        """Every entry that may bear on a month before its own, in order of number."""
        campaign = self._view.campaign
        names = [each.names[1:] for each in campaign.characters.values()]
        names += campaign.player_names.renames.values()
        numbers = [number for own in names for _, number, _ in own]
        numbers += [*campaign.inbox, *(each.answer for each in campaign.inbox.values())]
        looked_up = map(self._history.entry, filter(None, numbers))
        found = [*looked_up, *self._history.corrections.all, *self._hidden]
        return sorted(found, key=attrgetter("number"))

    def _start_of(self, entry: Entry) -> str:
        """The first month that it bears on. Earlier entries must have been through here first."""
        own = month_of(entry.on)
        starts = [
            own,
            # An earlier version may have been dated in another month.
            self._entry_starts.get(entry.original, own),
            # Pages show a grant with its answer and a cause with its effects, which share a commit.
            self._commit_starts.get(entry.commit, own),
        ]
        event, subject = entry.event, entry.replaces
        if isinstance(event, Disputed):
            starts.append(event.month or own)
            subject = subject or event.entry
        elif isinstance(event, Answered):
            subject = subject or event.number
        if 0 < subject < entry.number:
            about = self._history.entry(subject)
            may_rename = entry.replaces and isinstance(about.event, Joined | FoeAdded)
            starts.append(FIRST_MONTH if may_rename else self._start_of(about))
        if isinstance(event, Renamed | PlayerRenamed) or entry.on > self._view.as_of:
            starts.append(FIRST_MONTH)
        self._entry_starts[entry.original] = min(starts)
        return min(starts)
