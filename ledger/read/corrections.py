"""Every entry that replaces or voids another, found without reading the months that it is in."""

from collections import defaultdict

from plotledger.data.entries import Entry
from plotledger.data.events import Voided
from plotledger.ledger.store.chain import Chain


class Corrections:
    def __init__(self, chain: Chain) -> None:
        self._chain = chain
        self.all = [each for each in chain.containing(b'"replaces":') if each.replaces]
        self._versions = defaultdict[int, list[Entry]](list)
        self._restatements = defaultdict[int, list[Entry]](list)
        for entry in self.all:
            if not isinstance(entry.event, Voided):
                self._versions[entry.replaces].append(entry)
                if entry.automatic:
                    self._restatements[entry.commit].append(entry)

    def restated_by(self, commit: int) -> list[Entry]:
        return self._restatements.get(commit, [])

    def version_before(self, correction: Entry) -> Entry:
        """The last one that was not a void."""
        versions = reversed(self._versions.get(correction.replaces, ()))
        earlier = next((each for each in versions if each.number < correction.number), None)
        return earlier or self._chain.entry(correction.replaces)
