"""The versions of entries, stored and staged."""

from collections import defaultdict

from plotledger.data.entries import Entry
from plotledger.data.events import OfSession
from plotledger.ledger.read.history import History
from plotledger.ledger.read.lookup import Versions
from plotledger.ledger.text.dates import month_of


class DraftVersions(Versions):
    """Adds the staged versions to the stored ones, except in `in_month`."""

    def __init__(self, history: History) -> None:
        super().__init__(history)
        self._staged = defaultdict[int, list[Entry]](list)
        self._staged_in = defaultdict[str, list[int]](list)
        self._staged_for = defaultdict[int, set[int]](set)

    def add(self, entry: Entry) -> None:
        self._staged[entry.original].append(entry)
        self._staged_in[month_of(entry.on)].append(entry.original)
        if isinstance(entry.event, OfSession):
            self._staged_for[entry.event.session].add(entry.original)

    def of_session(self, session: int, month: str) -> set[int]:
        return super().of_session(session, month) | self._staged_for[session]

    def of(self, original: int) -> list[Entry]:
        stored = super().of(original) if original <= self._history.last else []
        return stored + self._staged.get(original, [])

    def before(self, entry: Entry) -> list[Entry]:
        return [each for each in self.of(entry.original) if each.number < entry.number]

    def latest_in(self, month: str) -> list[Entry]:
        """The latest version, perhaps a void, of every entry that a month has held."""
        stored = self.in_month(month)
        originals = dict.fromkeys([*stored, *self._staged_in[month]])
        return [(self._staged.get(each) or stored[each])[-1] for each in originals]
