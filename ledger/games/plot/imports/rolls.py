"""Rolls from files: which of them count, and which the ledger already has."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime
from itertools import chain

from msgspec import Struct, field

from plotledger.data.entries import START
from plotledger.data.events import CharacterId, PlayerId
from plotledger.data.games.plot import Rolled, TwinMatched
from plotledger.ledger.errors import BadFile
from plotledger.ledger.games.plot.imports.calendar import Calendar
from plotledger.ledger.games.plot.imports.dice_on_record import DiceOnRecord, TableDice
from plotledger.ledger.games.plot.imports.rollers import Rollers
from plotledger.ledger.games.plot.imports.tally import ImportTally
from plotledger.ledger.games.plot.refusals import MayRepeatPriorRolls
from plotledger.ledger.games.plot.twins import months_around
from plotledger.ledger.importers.records import TABLE, FoundRoll
from plotledger.ledger.importers.roll_file import RollFile
from plotledger.ledger.text.dates import is_date_only
from plotledger.ledger.text.names import folded
from plotledger.ledger.text.report import Block, Report
from plotledger.ledger.text.words import cited, listed
from plotledger.ledger.write.command import Command
from plotledger.ledger.write.corrections import undo_replaced
from plotledger.ledger.write.draft import Draft
from plotledger.projections.games.plot.state import PlotCampaign


class RollsImported(ImportTally):
    """What an import of rolls found. Twins count among those already there."""

    # The typed entries that were found again in the files.
    twins: list[int] = field(default_factory=list)
    # Rolls from earlier tables that a new row may be a correction of.
    left: list[int] = field(default_factory=list)
    # Dice that are in two tables which otherwise differ, and so may really be two dice each.
    in_two_tables: list[str] = field(default_factory=list)
    # How many were skipped because a player's prior rolls may already count them.
    among_prior_rolls: int = 0
    # How many of the new ones are on days with no session.
    without_session: int = 0
    # The names that were mapped, and that nobody in the files has.
    unused_maps: list[str] = field(default_factory=list)

    def blocks(self) -> Iterator[Block]:
        yield from self._tally("Rolls", {"new": self.new})
        if self.without_session:
            yield f"On days with no session: {self.without_session:,} of the new rolls."
        if self.twins:
            yield f"Counted once, with their twins in the file: {cited(self.twins)}."
        if self.left:
            yield (
                f"Still counted, though not in these files: {cited(self.left)}, from an earlier "
                "table of the same days. If a new row corrects one, void the old one."
            )
        if self.in_two_tables:
            yield (
                f"Counted once, though in two tables that otherwise differ: "
                f"{listed(self.in_two_tables)}. If that was two dice, type the second."
            )
        for who in self.unused_maps:
            yield f"The map for {who} matches no roller in these files, and was not kept."


class Candidate(Struct, frozen=True, gc=False):
    time: datetime
    # As `Calendar.place` gives them.
    days: tuple[date, ...]
    source: str
    roll: FoundRoll
    character: CharacterId
    player: PlayerId


def _among_prior_rolls(draft: Draft, character: CharacterId, player: PlayerId, day: date) -> bool:
    """Whether a roll may be among its player's prior rolls.

    A character who is there from the start has no joining date, so the first session marks the end
    of those.
    """
    campaign = draft.history.latest
    assert isinstance(campaign, PlotCampaign)
    if player not in campaign.dice or not campaign.dice[player].prior:
        return False
    if draft.references.characters[character].joined != START:
        return False
    if not campaign.first_session:
        raise MayRepeatPriorRolls(campaign.player_names.now(player))
    return day < campaign.first_session


def _candidates(
    draft: Draft,
    file: Iterable[FoundRoll],
    rollers: Rollers,
    calendar: Calendar,
    command: ImportRolls,
    result: RollsImported,
) -> Iterator[Candidate]:
    occurrences, since, skipped = Counter[str](), command.since, result.skipped_because
    for roll in file:
        time, days = calendar.place(roll)
        day = days[0]
        if since and day < since:
            skipped[f"before {since}"] += 1
        elif command.sessions_only and not calendar.has_session(day):
            skipped["on a day with no session"] += 1
        elif not (who := rollers.character(roll, day)):
            skipped["by an ignored roller"] += 1
        elif not (player := draft.references.characters[who].player_on(day)):
            skipped[f"before {draft.references.characters[who].name} joined"] += 1
        elif not since and _among_prior_rolls(draft, who, player, day):
            name = draft.references.player_names.now(player)
            skipped[f"before the first session, so among {name}'s prior rolls"] += 1
            result.among_prior_rolls += 1
        elif day > draft.stamp.today:
            raise BadFile(
                f"{roll.name}'s roll is dated {day}, in the future. Check the file's dates."
            )
        elif roll.id:
            yield Candidate(time, days, f"{roll.format}:{roll.id}", roll, who, player)
        else:
            # A spreadsheet drops the seconds when it saves, and a table may name either person.
            precision = "minutes" if roll.format == TABLE else "seconds"
            # A time with no zone is taken as written, so that giving one later adds nothing twice.
            written = time if roll.time.tzinfo else roll.time
            content = f"{written.isoformat(timespec=precision)}/{folded(player)}/{roll.natural}"
            occurrences[content] += 1
            source = f"{roll.format}:{content}/{occurrences[content]}"
            yield Candidate(time, days, source, roll, who, player)


class ImportRolls(Command, frozen=True, tag="plot.imports.rolls"):
    """Import natural d100s. It is safe to repeat, and with files that overlap."""

    files: Sequence[RollFile]
    # Whose an account's or a name's rolls are, which is remembered. "" ignores them.
    maps: Mapping[str, str] | None = None
    # Rolls from before this date are skipped.
    since: date | None = None
    # So are those on days with no session.
    sessions_only: bool = False
    # The zone of times that have none, such as a text log's. None is the campaign's.
    timezone: str | None = None

    def stage(self, draft: Draft) -> list[Report]:
        command, _ = undo_replaced(draft, self)
        skipped = sum((Counter(file.skipped) for file in self.files), Counter[str]())
        result = RollsImported(skipped_because=skipped)
        result.unreadable_at = [where for file in self.files for where in file.unreadable]
        rollers = Rollers(draft, (roll for file in self.files for roll in file.rolls))
        result.unused_maps = [
            who
            for who, character in (self.maps or {}).items()
            if not rollers.remember(command, who, character)
        ]
        calendar = Calendar(draft, self.timezone)
        found = [
            list(_candidates(draft, file.rolls, rollers, calendar, self, result))
            for file in self.files
        ]
        rollers.check_all_known()
        _record(draft, command, found, calendar, result)
        return [result]


def _in_two_tables(files: list[list[Candidate]], earlier: TableDice) -> Iterator[Candidate]:
    """Rows with no time of day that an earlier table has too, though the two otherwise differ.

    Neither table is then a longer copy of the other, so equal rows may be equal by chance.
    """
    if len(files) == 1 and not earlier:
        return
    for file in files:
        rows = defaultdict[tuple[PlayerId | None, date], dict[str, Candidate]](dict)
        for each in file:
            if each.roll.format == TABLE and is_date_only(each.roll.time):
                rows[each.player, each.days[0]][each.source] = each
        for key, ours in rows.items():
            if ours.keys() - earlier[key] and earlier[key] - ours.keys():
                yield from (each for source, each in ours.items() if source in earlier[key])
            earlier[key].update(ours)


def _record(
    draft: Draft,
    command: Command,
    files: list[list[Candidate]],
    calendar: Calendar,
    result: RollsImported,
) -> None:
    found = list(chain.from_iterable(files))
    # An earlier import may have had another zone, or not known of a session.
    days = {each.days[0] for each in found}
    record = DiceOnRecord(draft, {month for day in days for month in months_around(day, 2)})
    names = draft.references.player_names
    result.in_two_tables = [
        f"{names.now(each.player)}'s {each.roll.natural} on {each.days[0]}"
        for each in _in_two_tables(files, record.from_tables())
    ]
    changed = set()
    for each in sorted(found, key=lambda each: each.time):
        day = each.days[0]
        if each.source in record.sources:
            result.already += 1
        elif twin := record.twin(each.roll, each.player, each.days):
            result.already += 1
            result.twins.append(twin)
            draft.add(command, TwinMatched(each.character, each.source, twin), on=day)
        else:
            result.new += 1
            result.without_session += not calendar.has_session(day)
            rolled = Rolled(
                each.character,
                natural=each.roll.natural,
                source=each.source,
                also_on=each.days[1] if each.days[1:] else None,
            )
            record.await_twin(draft.add(command, rolled, on=day), [each.source])
            if each.roll.format == TABLE:
                changed.add((each.player, day))
        record.sources.add(each.source)
    missing = record.missing_from({each.source for each in found}, changed)
    result.left = sorted({*missing} - {*result.twins})


def import_rolls(
    *files: str,
    maps: Mapping[str, str] | None = None,
    since: date | None = None,
    sessions_only: bool = False,
    timezone: str | None = None,
    order: str | None = None,
) -> ImportRolls:
    """Read files of rolls. `order` is that of their dates, where a file cannot tell."""
    # The readers compile many patterns, which an import of ballots should not wait for.
    from plotledger.ledger.importers.rolls import read_rolls

    return ImportRolls(
        [read_rolls(file, order) for file in files], maps, since, sessions_only, timezone
    )
