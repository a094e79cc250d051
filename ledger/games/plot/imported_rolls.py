"""Rolls from files: which of them count, and which the ledger already has."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime

from msgspec import Struct, field

from plotledger.data.entries import START
from plotledger.data.events import CharacterId
from plotledger.data.games.plot import Rolled, TwinMatched
from plotledger.ledger.command import command
from plotledger.ledger.corrections import undo_replaced
from plotledger.ledger.dates import month_of
from plotledger.ledger.draft import Draft
from plotledger.ledger.errors import Refusal
from plotledger.ledger.games.plot.rollers import TABLE, FoundRoll, Rollers
from plotledger.ledger.games.plot.twins import Record
from plotledger.ledger.names import folded
from plotledger.projections.games.plot.state import PlotCampaign


class RollImport(Struct):
    new: int = 0
    already: int = 0
    # The entries that were found again in the files.
    twins: list[int] = field(default_factory=list)
    # Rolls from earlier tables that a new row may be a correction of.
    left: list[int] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    unused_maps: list[str] = field(default_factory=list)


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
    changed = set()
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
            if each.roll.format == TABLE:
                changed.add((each.player, day))
        record.sources.add(each.source)
    missing = record.missing_from({each.source for each in found}, changed)
    result.left = sorted({*missing} - {*result.twins})
    return result
