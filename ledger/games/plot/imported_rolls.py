"""Rolls from files: whose they are, and which of them the ledger already has."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime

from msgspec import Struct, field

from plotledger.data.entries import START, Entry
from plotledger.data.events import CharacterId, Voided
from plotledger.data.games.plot import Feat, Rolled, RollerMapped, TwinMatched
from plotledger.ledger.commands import undo_replaced
from plotledger.ledger.dates import month_of
from plotledger.ledger.draft import Draft, command
from plotledger.ledger.errors import Refusal
from plotledger.ledger.names import checked_text, counted, folded, listed

TABLE, FOUNDRY, FOUNDRY_TEXT = "table", "foundry", "foundry-text"
# A Foundry world's store and its text log tell of the same dice, and share no id.
SAME_DICE = {FOUNDRY: FOUNDRY_TEXT, FOUNDRY_TEXT: FOUNDRY}
TYPED = ""
MOST_LISTED = 50


class FoundRoll(Struct, frozen=True, gc=False):
    format: str
    # The record's id and the die's position in it. Empty if the format has no ids.
    id: str
    # Empty if the format has only names.
    account: str
    names: tuple[str, ...]
    # In the campaign's zone, if it has no zone of its own.
    time: datetime
    natural: int

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def roller(self) -> str:
        return self.account or f"name:{folded(self.name)}"


class RollImport(Struct):
    new: int = 0
    already: int = 0
    # The entries that were found again in the files.
    twins: list[int] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    unused_maps: list[str] = field(default_factory=list)


class Rollers:
    """Maps the accounts and names in files to characters."""

    def __init__(self, draft: Draft, rolls: Iterable[FoundRoll]) -> None:
        self._draft = draft
        self._mapped = {
            entry.event.roller: entry.event.character
            for entry in draft.latest_in(month_of(START))
            if isinstance(entry.event, RollerMapped)
        }
        self.names = defaultdict[str, dict[str, None]](dict)
        for roll in rolls:
            self.names[roll.roller] |= dict.fromkeys(roll.names)
        self._tabled: dict[tuple[str, date], CharacterId | None] = {}

    def remember(self, who: str, character: str) -> bool:
        """Record a map, and say whether anyone in the files answers to it."""
        named = [
            roller for roller, names in self.names.items() if folded(who) in map(folded, names)
        ]
        rollers = [who] if who in self.names else named
        if len([roller for roller in rollers if not roller.startswith("name:")]) > 1:
            raise Refusal(
                f"{who!r} was used by several accounts. Map each by its id: {listed(rollers)}."
            )
        target = self._draft.character(character) if character else 0
        for roller in rollers:
            if self._mapped.get(roller) != target:
                self._mapped[roller] = target
                self._draft.add(RollerMapped(checked_text(roller, "roller", 200), target), on=START)
        return bool(rollers)

    def character(self, roll: FoundRoll, day: date) -> CharacterId | None:
        """0 for a roller who is ignored, and None for one who is not known."""
        mapped = self._mapped.get(roll.roller)
        if mapped == 0 or mapped in self._draft.characters:
            return mapped
        if roll.format != TABLE:
            return None
        if (roll.name, day) not in self._tabled:
            self._tabled[roll.name, day] = self._named(folded(roll.name), day)
        return self._tabled[roll.name, day]

    def _named(self, name: str, day: date) -> CharacterId | None:
        """A table names a character, or a player, whose rolls then go to one of theirs."""
        cast = self._draft.characters
        theirs = [
            who
            for who, each in cast.items()
            if name in (folded(player) for _, player in each.players)
        ]
        theirs.sort(
            key=lambda who: (folded(cast[who].player_on(day) or "") != name, cast[who].retired)
        )
        current = [who for who, each in cast.items() if folded(each.name) == name]
        former = [who for who, each in cast.items() if name in map(folded, each.former_names)]
        if current and theirs and current[0] not in theirs:
            raise Refusal(
                f"{name!r} is both a character and another's player. Say which with --map."
            )
        return next(iter(current or theirs or former), None)

    def refusal(self, unknown: Counter[str]) -> Refusal:
        lines = ["Whose rolls are these?"]
        for roller, count in unknown.most_common(MOST_LISTED):
            account = "" if roller.startswith("name:") else f"{roller}  "
            names = listed(filter(None, self.names[roller])) or "no name"
            lines.append(f"  {account}{counted(count, 'roll')}, as {names}")
        lines.append(
            "Add --map WHO=CHARACTER for each, by id or name, or --map WHO= to ignore one."
        )
        return Refusal("\n".join(lines))


class Record:
    """The dice that the ledger holds in some months."""

    def __init__(self, draft: Draft, months: Iterable[str]) -> None:
        self.sources: set[str] = set()
        self._unmatched = defaultdict[tuple[str, str | None, date, int], list[int]](list)
        entries = [entry for month in months for entry in self._dice(draft, month)]
        matched = {entry.event.roll for entry in entries if isinstance(entry.event, TwinMatched)}
        for entry in reversed(entries):
            event = entry.event
            if isinstance(event, Feat) and not event.drawn and entry.original not in matched:
                player = draft.characters[event.character].player_on(entry.on)
                kind = event.source.partition(":")[0]
                self._unmatched[kind, player, entry.on, event.natural].append(entry.original)

    def _dice(self, draft: Draft, month: str) -> Iterator[Entry]:
        for entry in draft.latest_in(month):
            event = entry.event
            # A roll voided on purpose stays voided; one undone with its import can come again.
            if isinstance(event, Voided) and not event.whole_commit:
                event = draft.versions(entry.original)[0].event
            else:
                yield entry
            if isinstance(event, Feat | TwinMatched):
                self.sources.add(event.source)

    def twin(self, roll: FoundRoll, player: str, day: date) -> int | None:
        for kind in TYPED, SAME_DICE.get(roll.format, TYPED):
            if waiting := self._unmatched.get((kind, player, day, roll.natural)):
                return waiting.pop()
        return None


@command
def import_rolls(
    draft: Draft,
    files: Sequence[Sequence[FoundRoll]],
    maps: Mapping[str, str] | None = None,
    since: date | None = None,
) -> RollImport:
    undo_replaced(draft)
    result, unknown, zone = RollImport(), Counter[str](), draft.book.zone
    rollers = Rollers(draft, (roll for file in files for roll in file))
    result.unused_maps = [
        who for who, character in (maps or {}).items() if not rollers.remember(who, character)
    ]
    candidates = []
    for file in files:
        occurrences = Counter[str]()
        for roll in file:
            time = (
                roll.time.astimezone(zone).replace(tzinfo=None) if roll.time.tzinfo else roll.time
            )
            day = time.date()
            who = rollers.character(roll, day)
            player = draft.characters[who].player_on(day) if who else None
            if since and day < since:
                result.skipped[f"before {since}"] += 1
            elif who is None:
                unknown[roll.roller] += 1
            elif not who:
                result.skipped["by an ignored roller"] += 1
            elif not player:
                result.skipped[f"before {draft.characters[who].name} joined"] += 1
            elif day > draft.today:
                raise Refusal(
                    f"{roll.name}'s roll of {roll.natural} is dated {day}, in the future. "
                    "Check the file's dates."
                )
            else:
                content = (
                    roll.id
                    or f"{time.isoformat(timespec='seconds')}/{folded(roll.name)}/{roll.natural}"
                )
                occurrences[content] += not roll.id
                source = f"{roll.format}:{content}" + (
                    f"/{occurrences[content]}" if not roll.id else ""
                )
                candidates.append((time, source, roll, who, player))
    if unknown:
        raise rollers.refusal(unknown)
    record = Record(draft, map(month_of, {time.date().replace(day=1) for time, *_ in candidates}))
    for time, source, roll, who, player in sorted(candidates, key=lambda each: each[0]):
        if source in record.sources:
            result.already += 1
        elif twin := record.twin(roll, player, time.date()):
            result.twins.append(twin)
            draft.add(TwinMatched(who, source, twin), on=time.date())
        else:
            result.new += 1
            draft.add(Rolled(who, natural=roll.natural, source=source), on=time.date())
        record.sources.add(source)
    return result
