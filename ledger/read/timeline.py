"""From the entries filed under a month to what happened in it, in order.

A void is dated with its target, and a replacement that leaves a month leaves a void behind.
So one month's entries are all that is needed to put that month in order.
"""

from collections.abc import Iterable
from datetime import date
from operator import attrgetter

from plotledger.data.entries import Entry
from plotledger.data.events import SessionHeld, Voided
from plotledger.projections.campaign import Campaign

# Where an entry stands on the timeline: its date, its phase of the day, and its original number.
Position = tuple[date, int, int]


def position(entry: Entry) -> Position:
    return entry.on, entry.event.phase, entry.replaces or entry.number


def timeline(filed: Iterable[Entry], as_of: date = date.max) -> list[Entry]:
    """The live ones among a month's entries, which must be in order of number, up to a date."""
    # A month may hold a replacement and not its original, so the keys need sorting too.
    latest = {entry.replaces or entry.number: entry for entry in filed}
    versions = map(latest.__getitem__, sorted(latest))
    live = [entry for entry in versions if entry.on <= as_of and type(entry.event) is not Voided]
    # Sorts are stable, so this is the order of `position` without a tuple for each entry.
    live.sort(key=attrgetter("event.phase"))
    live.sort(key=attrgetter("on"))
    return live


class MonthInOrder:
    """A month's live entries up to a date. Putting them in order needs no state."""

    def __init__(self, month: str, filed: list[Entry], as_of: date) -> None:
        self._month, self._entries = month, timeline(filed, as_of)
        # Voided sessions count too: their numbers are never reused.
        self._sessions = [each.event.session for each in filed if type(each.event) is SessionHeld]

    def enter(self, campaign: Campaign) -> list[Entry]:
        """Ready the campaign for this month, and return the entries to fold."""
        if campaign.month != self._month:
            campaign.begin_month(self._month)
        campaign.sessions_issued = max([campaign.sessions_issued, *self._sessions])
        if self._entries:
            campaign.position = position(self._entries[-1])
        return self._entries


def enter_month(campaign: Campaign, month: str, filed: list[Entry], as_of: date) -> list[Entry]:
    return MonthInOrder(month, filed, as_of).enter(campaign)
