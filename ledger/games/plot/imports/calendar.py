"""The dates of imported rolls: in the campaign's zone, and with a session's night."""

from datetime import date, datetime
from functools import cache

from plotledger.ledger.importers.records import TABLE, FoundRoll
from plotledger.ledger.text.dates import is_date_only, night_of, zone_named
from plotledger.ledger.write.draft import Draft


class Calendar:
    """Dates imported rolls. `zone` is for times without one, and defaults to the campaign's."""

    def __init__(self, draft: Draft, zone: str | None) -> None:
        self._zone, self._files_zone = draft.history.zone, zone_named(zone) if zone else None
        self.has_session = cache(lambda day: bool(draft.references.sessions.held_on(day)))

    def place(self, roll: FoundRoll) -> tuple[datetime, tuple[date, ...]]:
        """A roll's local time, and its dates.

        The first date is its own. A roll after midnight has a second, which a typed twin may have.
        """
        time = roll.time
        if roll.format == TABLE and is_date_only(time):
            return time, (time.date(),)
        if zone := time.tzinfo or self._files_zone:
            time = time.replace(tzinfo=zone).astimezone(self._zone).replace(tzinfo=None)
        day, night = time.date(), night_of(time)
        if day == night:
            return time, (day,)
        if not self.has_session(night):
            return time, (day, night)
        return time, (night,) if self.has_session(day) else (night, day)
