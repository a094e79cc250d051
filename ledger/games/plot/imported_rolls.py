"""Rolls from files: which of them count, and which the ledger already has."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime

from msgspec import Struct, field

from plotledger.data.entries import START, Entry
from plotledger.data.events import CharacterId, Voided
from plotledger.data.games.plot import Feat, Rolled, TwinMatched
from plotledger.ledger.command import command
from plotledger.ledger.corrections import undo_replaced
from plotledger.ledger.dates import month_of
from plotledger.ledger.draft import Draft
from plotledger.ledger.errors import Refusal
from plotledger.ledger.games.plot.rollers import FOUNDRY, FOUNDRY_TEXT, TABLE, FoundRoll, Rollers
from plotledger.ledger.names import folded
from plotledger.projections.games.plot.state import PlotCampaign

# A Foundry world's store and its text log tell of the same dice, and share no id.
SAME_DICE = {FOUNDRY: FOUNDRY_TEXT, FOUNDRY_TEXT: FOUNDRY}
ANY = "any"


class RollImport(Struct):
    new: int = 0
    already: int = 0
    # The entries that were found again in the files.
    twins: list[int] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    unused_maps: list[str] = field(default_factory=list)


class Record:
    """The dice that the ledger holds in some months, and which of them may yet meet a twin."""

    def __init__(self, draft: Draft, months: Iterable[str]) -> None:
        self._draft = draft
        self.sources: set[str] = set()
        # By the format that can match them, player, day and face.
        self._waiting = defaultdict[tuple[str, str | None, date, int], deque[int]](deque)
        dice: dict[int, tuple[Entry, list[str]]] = {}
        twins = []
        for latest in (entry for month in months for entry in draft.latest_in(month)):
            entry = latest
            # A roll voided on purpose stays voided; one undone with its import can come again.
            if isinstance(latest.event, Voided) and not latest.event.whole_commit:
                entry = draft.versions(latest.original)[0]
            if isinstance(entry.event, TwinMatched):
                twins.append(entry.event)
            elif isinstance(entry.event, Feat) and not entry.event.drawn:
                dice[entry.original] = latest, [entry.event.source] if entry.event.source else []
        for twin in twins:
            if twin.roll in dice:
                dice[twin.roll][1].append(twin.source)
        for latest, sources in dice.values():
            self.sources.update(sources)
            if isinstance(latest.event, Feat):
                self.note(latest, sources)
            elif sources:
                self.note(draft.versions(latest.original)[0], sources)

    def note(self, die: Entry, sources: Sequence[str]) -> None:
        """A typed die waits for any format, and an imported one for its log's other form."""
        format = sources[0].partition(":")[0] if sources else ""
        wanted = SAME_DICE.get(format) if sources else ANY
        assert isinstance(die.event, Feat)
        character = self._draft.characters.get(die.event.character)
        if wanted and character and len(sources) < 2:
            key = wanted, character.player_on(die.on), die.on, die.event.natural
            self._waiting[key].append(die.original)

    def twin(self, roll: FoundRoll, player: str, day: date) -> int | None:
        key = player, day, roll.natural
        if waiting := self._waiting.get((roll.format, *key)):
            return waiting.popleft()
        if not (waiting := self._waiting.get((ANY, *key))):
            return None
        if other := SAME_DICE.get(roll.format):
            self._waiting[other, *key].append(waiting[0])
        return waiting.popleft()


class Candidate(Struct, frozen=True, gc=False):
    time: datetime
    source: str
    roll: FoundRoll
    character: CharacterId
    player: str


def _among_prior_rolls(draft: Draft, character: CharacterId, player: str, day: date) -> bool:
    """A character who is there from the start has no joining date to mark off their prior rolls."""
    campaign = draft.book.latest
    assert isinstance(campaign, PlotCampaign)
    if player not in campaign.dice or not campaign.dice[player].prior:
        return False
    if draft.characters[character].joined != START:
        return False
    if not campaign.first_session:
        raise Refusal(f"{player} has prior rolls, which these may repeat. Add --since DATE.")
    return day < campaign.first_session


def _candidates(
    draft: Draft,
    file: Iterable[FoundRoll],
    rollers: Rollers,
    since: date | None,
    skipped: Counter[str],
) -> Iterator[Candidate]:
    occurrences, zone = Counter[str](), draft.book.zone
    for roll in file:
        time = roll.time.astimezone(zone).replace(tzinfo=None) if roll.time.tzinfo else roll.time
        day = time.date()
        if since and day < since:
            skipped[f"before {since}"] += 1
        elif not (who := rollers.character(roll, day)):
            skipped["by an ignored roller"] += 1
        elif not (player := draft.characters[who].player_on(day)):
            skipped[f"before {draft.characters[who].name} joined"] += 1
        elif not since and _among_prior_rolls(draft, who, player, day):
            skipped[f"before the first session, so among {player}'s prior rolls (see --since)"] += 1
        elif day > draft.today:
            raise Refusal(
                f"{roll.name}'s roll is dated {day}, in the future. Check the file's dates."
            )
        elif roll.id:
            yield Candidate(time, f"{roll.format}:{roll.id}", roll, who, player)
        else:
            # A spreadsheet drops the seconds when it saves, and a table may name either person.
            precision = "minutes" if roll.format == TABLE else "seconds"
            content = f"{time.isoformat(timespec=precision)}/{folded(player)}/{roll.natural}"
            occurrences[content] += 1
            source = f"{roll.format}:{content}/{occurrences[content]}"
            yield Candidate(time, source, roll, who, player)


@command
def import_rolls(
    draft: Draft,
    files: Sequence[Sequence[FoundRoll]],
    maps: Mapping[str, str] | None = None,
    since: date | None = None,
) -> RollImport:
    undo_replaced(draft)
    result, rollers = RollImport(), Rollers(draft, (roll for file in files for roll in file))
    result.unused_maps = [
        who for who, character in (maps or {}).items() if not rollers.remember(who, character)
    ]
    found = [
        each for file in files for each in _candidates(draft, file, rollers, since, result.skipped)
    ]
    rollers.check_all_known()
    record = Record(draft, {month_of(each.time.date()) for each in found})
    for each in sorted(found, key=lambda each: each.time):
        day = each.time.date()
        if each.source in record.sources:
            result.already += 1
        elif twin := record.twin(each.roll, each.player, day):
            result.twins.append(twin)
            draft.add(TwinMatched(each.character, each.source, twin), on=day)
        else:
            result.new += 1
            rolled = Rolled(each.character, natural=each.roll.natural, source=each.source)
            record.note(draft.add(rolled, on=day), [each.source])
        record.sources.add(each.source)
    return result
