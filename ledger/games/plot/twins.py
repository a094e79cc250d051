"""Twins: a typed die and an imported one of the same player, night and face, which count once.

In whichever order they come, the typed entry stands, and a `TwinMatched` holds the other's source.
"""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date, timedelta

from msgspec.structs import replace

from plotledger.data.entries import START, Entry
from plotledger.data.events import CharacterId, PlayerId
from plotledger.data.games.plot import Feat, Rolled, TwinMatched
from plotledger.ledger.importers.records import TABLE
from plotledger.ledger.text.dates import month_of, night_of
from plotledger.ledger.text.report import Block, Report
from plotledger.ledger.text.words import cited
from plotledger.ledger.write.command import Command
from plotledger.ledger.write.draft import Draft, DraftPart
from plotledger.ledger.write.receipt import Aside
from plotledger.projections.campaign import Character
from plotledger.projections.games.plot.state import PlotCampaign

# The player, the date and the face.
DieKey = tuple[PlayerId | None, date, int]


def die_key(die: Entry, characters: Mapping[CharacterId, Character]) -> DieKey:
    assert isinstance(die.event, Feat)
    character = characters.get(die.event.character)
    return character.player_on(die.on) if character else None, die.on, die.event.natural


def die_keys(draft: Draft, die: Entry) -> list[DieKey]:
    """A die of the small hours may go by either of its night's dates."""
    player, day, face = key = die_key(die, draft.references.characters)
    assert isinstance(die.event, Feat)
    if die.event.source:
        other = die.event.also_on if isinstance(die.event, Rolled) else None
    else:
        typed_at = die.recorded_at.astimezone(draft.history.zone)
        other = night_of(typed_at) if typed_at.date() == day else None
    return [key, (player, other, face)] if other and other != day else [key]


def months_around(day: date, days: int = 1) -> set[str]:
    reach = timedelta(days=days)
    return {month_of(max(day, START + reach) - reach), month_of(day + reach)}


def _is_unused(entry: Entry) -> bool:
    """Whether it is an imported die that has been given no trait, rank or Plot."""
    die = entry.event
    return isinstance(die, Rolled) and bool(die.source) and die.is_bare


class TwinsTaken(Aside):
    # The imported rolls whose places were taken.
    twins: list[int]

    def fields(self) -> dict[str, object]:
        return {"twin": self.twins[0], "twins": self.twins}

    def blocks(self) -> list[Block]:
        return [f"Imported before, and now counted once, as typed: {cited(self.twins)}."]


class ImportedTwins(DraftPart):
    """Finds the imported twins of dice that are being typed."""

    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        latest = draft.history.latest
        assert isinstance(latest, PlotCampaign)
        self._imported_in, self._months_seen, self._staged_seen = latest.imported_in, set[str](), 0
        # Both hold versions that may no longer be live. Matches are by the typed die's number.
        self._imported = defaultdict[DieKey, list[Entry]](list)
        self._matches = defaultdict[int, dict[int, Entry]](dict)
        self._taken = TwinsTaken([], [])

    def _catch_up(self, months: set[str]) -> None:
        """Take note of these months, and of whatever has been staged since the last time."""
        draft = self.draft
        entries = [line.entry for line in draft.staged[self._staged_seen :]]
        for month in months - self._months_seen:
            entries += draft.versions.latest_in(month)
        self._months_seen |= months
        self._staged_seen = len(draft.staged)
        for entry in entries:
            if isinstance(entry.event, TwinMatched):
                self._matches[entry.event.roll][entry.number] = entry
            elif _is_unused(entry):
                for key in die_keys(draft, entry):
                    self._imported[key].append(entry)

    def _is_live(self, entry: Entry) -> bool:
        return self.draft.versions.of(entry.original)[-1].number == entry.number

    def _find(self, typed: Entry) -> Entry | None:
        self._catch_up(self._imported_in and self._imported_in & months_around(typed.on))
        for key in die_keys(self.draft, typed) if self._imported else ():
            waiting = self._imported.get(key, [])
            while waiting:
                if self._is_live(die := waiting.pop()):
                    return die
        return None

    def _is_free(self, command: Command, new: Entry) -> bool:
        """Whether a corrected die may be matched with an imported one.

        If the correction makes it another die, the twin that it had is restored as a roll.
        """
        draft, characters = self.draft, self.draft.references.characters
        earlier = draft.versions.of(new.original)[:-1]
        old = [each for each in earlier if isinstance(each.event, Feat)][-1]
        (player, day, face), now = die_key(old, characters), die_key(new, characters)
        if now == (player, day, face) and old is earlier[-1]:
            return False
        self._catch_up(months_around(day))
        if not (matches := list(filter(self._is_live, self._matches[new.original].values()))):
            return True
        match = matches[0].event
        assert isinstance(match, TwinMatched)
        # A table is typed by hand too, and may have had the same slip.
        if now[0] == player and (now[2] == face or match.source.startswith(TABLE)):
            return False
        for each in matches:
            draft.void(command, each, whole_commit=True)
        returned = Rolled(match.character, natural=face, source=match.source)
        draft.add(replace(command, note=None), returned, on=matches[0].on)
        return True

    def take(self, command: Command, typed: Entry) -> None:
        """Void the typed die's imported twin, if it has one. An undo then brings that back."""
        if typed.replaces and not self._is_free(command := replace(command, replaces=None), typed):
            return
        if not (twin := self._find(typed)):
            return
        assert isinstance(twin.event, Feat)
        reason = self.draft.reason_or(command, "The same die was typed", twin.on)
        self.draft.void(replace(command, reason=reason), twin)
        matched = TwinMatched(twin.event.character, twin.event.source, typed.original)
        last = self.draft.add(replace(command, note=None, reason=""), matched, on=typed.on).number
        self._taken.told_of += last - 1, last
        self._taken.twins.append(twin.original)

    def findings(self) -> list[Report]:
        return [self._taken] if self._taken.twins else []
