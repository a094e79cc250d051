"""Telling when an imported roll is a die that the ledger already holds."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import product

from plotledger.data.entries import Entry
from plotledger.data.events import Voided
from plotledger.data.games.plot import Feat, TwinMatched
from plotledger.ledger.games.plot.twins import die_key, die_keys
from plotledger.ledger.importers.records import FOUNDRY, FOUNDRY_TEXT, TABLE, FoundRoll
from plotledger.ledger.write.draft import Draft

# A Foundry world's store and its text log tell of the same dice, and share no id.
SAME_DICE = {FOUNDRY: FOUNDRY_TEXT, FOUNDRY_TEXT: FOUNDRY}
ANY = "any"
# By original number, each die's latest version and the sources that it is known by.
KnownDice = dict[int, tuple[Entry, list[str]]]
# The sources of rolls from tables, by player and day.
TableDice = defaultdict[tuple[str | None, date], set[str]]


def _add_twins(dice: KnownDice, twins: list[TwinMatched]) -> None:
    voided = {
        sources[0]: number
        for number, (latest, sources) in dice.items()
        if sources and isinstance(latest.event, Voided)
    }
    # A die that was typed after its import takes over all that the voided entry had gathered.
    for twin in sorted(twins, key=lambda twin: twin.source in voided):
        if twin.roll in dice:
            taken = dice.pop(voided.pop(twin.source, 0), None)
            dice[twin.roll][1].extend(taken[1] if taken else [twin.source])


class DiceOnRecord:
    """The dice that the ledger holds in some months, and which of them may yet meet a twin."""

    def __init__(self, draft: Draft, months: Iterable[str]) -> None:
        self._draft = draft
        self.sources: set[str] = set()
        # By the format that can match them, player, day and face.
        self._waiting = defaultdict[tuple[str, str | None, date, int], deque[int]](deque)
        # A die may wait under two dates, and is matched only once by each format.
        self._matched: set[tuple[str, int]] = set()
        self._from_tables: list[tuple[Entry, list[str]]] = []
        dice: KnownDice = {}
        twins = []
        for latest in (entry for month in months for entry in draft.versions.latest_in(month)):
            entry = latest
            # A roll voided on purpose stays voided; one undone with its import can come again.
            if isinstance(latest.event, Voided) and not latest.event.whole_commit:
                entry = draft.versions_of(latest.original)[0]
            if isinstance(entry.event, TwinMatched):
                twins.append(entry.event)
            elif isinstance(entry.event, Feat) and not entry.event.drawn:
                dice[entry.original] = latest, [entry.event.source] if entry.event.source else []
        _add_twins(dice, twins)
        for latest, sources in dice.values():
            self.sources.update(sources)
            if isinstance(latest.event, Feat):
                self.await_twin(latest, sources)
                if latest.event.source.startswith(TABLE):
                    self._from_tables.append((latest, sources))
            elif sources:
                self.await_twin(draft.versions_of(latest.original)[0], sources)

    def await_twin(self, die: Entry, sources: Sequence[str]) -> None:
        """Let a later roll match this die.

        Any format can match a typed die. Only the other form of its log can match an imported one.
        """
        format = sources[0].partition(":")[0] if sources else ""
        wanted = SAME_DICE.get(format) if sources else ANY
        assert isinstance(die.event, Feat)
        characters = self._draft.references.characters
        # A table's row is known by its content, so the same correction there makes it look new.
        if format == TABLE and die.replaces and die.event.source:
            first = self._draft.versions_of(die.original)[0]
            wanted = TABLE if die_key(first, characters) != die_key(die, characters) else None
        if wanted and len(sources) < 2:
            for key in die_keys(self._draft, die):
                self._waiting[wanted, *key].append(die.original)

    def from_tables(self) -> TableDice:
        found = TableDice(set)
        for die, known in self._from_tables:
            found[die_key(die, self._draft.references.characters)[:2]].update(known)
        return found

    def missing_from(self, sources: set[str], days: set[tuple[str, date]]) -> list[int]:
        """Live rolls from tables, on these players' days, that are not among these sources."""
        return [
            die.original
            for die, known in self._from_tables
            if sources.isdisjoint(known)
            and die_key(die, self._draft.references.characters)[:2] in days
        ]

    def twin(self, roll: FoundRoll, player: str, days: Iterable[date]) -> int | None:
        for day, wanted in product(days, (roll.format, ANY)) if self._waiting else ():
            waiting = self._waiting.get((wanted, player, day, roll.natural))
            while waiting:
                if (wanted, die := waiting.popleft()) in self._matched:
                    continue
                self._matched.add((wanted, die))
                if wanted == ANY and (other := SAME_DICE.get(roll.format)):
                    self._waiting[other, player, day, roll.natural].append(die)
                return die
        return None
