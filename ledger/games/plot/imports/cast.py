"""A cast from a spreadsheet: who is new, and what stops the rest."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from msgspec import field
from msgspec.structs import replace

from plotledger.data.events import CharacterId, Joined, Voided
from plotledger.data.games.plot import ABILITIES, RESOURCES, CharacterAdded
from plotledger.data.rules.plot import PlotRules
from plotledger.ledger.errors import BadValue, NotAllowed
from plotledger.ledger.games.plot.imports.cast_sheets import SheetReader, is_rank
from plotledger.ledger.games.plot.imports.problems import refuse_with
from plotledger.ledger.games.plot.prior_rolls import counted_once
from plotledger.ledger.games.plot.refusals import MayBePowers
from plotledger.ledger.games.plot.sheets import BLANK, OpeningSheet, opening
from plotledger.ledger.importers.cast_titles import NOT_KEPT, POWER, UNKNOWN
from plotledger.ledger.importers.records import CastCell, CastFile, CastMember
from plotledger.ledger.text.names import folded, same
from plotledger.ledger.text.report import Block, Detail, Report, Table
from plotledger.ledger.text.words import listed
from plotledger.ledger.write.command import Command
from plotledger.ledger.write.corrections import undo_replaced
from plotledger.ledger.write.draft import Draft
from plotledger.ledger.write.staging import admit


def _besides_abilities(sheet: CharacterAdded) -> Iterator[str]:
    count, total = sheet.prior_rolls
    origins = {"attributes": sheet.attribute_origin, "powers": sheet.power_origin}
    lists = {
        "Powers": [f"{name}: {rank}" for name, rank in sheet.powers.items()],
        "Suit": sheet.suit,
        "Talents": sheet.talents,
        "Contacts": sheet.contacts,
        "Allies": [f"{name}: {rank}" for name, rank in sheet.allies.items()],
        "Origins": [f"{origin} {of}" for of, origin in origins.items() if origin != "innate"],
        "Prior rolls": [f"{count}, adding up to {total}"] if count else [],
    }
    return (f"{title:<13}{'; '.join(items)}" for title, items in lists.items() if items)


class CastImported(Report):
    """What a spreadsheet of characters was taken to say."""

    added: list[CharacterAdded] = field(default_factory=list)
    # The names of those who are in the campaign already.
    already: list[str] = field(default_factory=list)
    # Those of them who joined with another sheet than the file's.
    differing: list[str] = field(default_factory=list)
    # The titles whose cells were not used, and the rows and sheets that hold no character.
    unused_titles: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    def blocks(self) -> Iterator[Block]:
        if self.added:
            figures = *(name[0] for name in ABILITIES), RESOURCES, "Plot", "Net worth"
            rows = [
                (each.name, each.player, *each.abilities.values(), each.balance, each.net_worth)
                for each in self.added
            ]
            columns = "Character", "Player", *(f">{each}" for each in figures)
            yield from ("", Table(columns, rows), "")
        for each in self.added:
            if lines := list(_besides_abilities(each)):
                yield each.name
                yield from map(Detail, lines)
        yield f"Characters: {len(self.added):,} new, {len(self.already):,} already there."
        if self.differing:
            names = listed(self.differing, most=len(self.differing))
            yield f"Not changed, though the file differs from how they joined: {names}."
        if titles := self.unused_titles:
            yield f"Not imported: what is under {listed(map(repr, titles), most=len(titles))}."
        yield from (f"Not imported: {each}." for each in self.left_out)


def _names_so_far(draft: Draft) -> dict[str, list[CharacterId]]:
    """Every name that a character has had, since one may be renamed between two imports."""
    found: dict[str, list[CharacterId]] = {}
    for who, character in draft.references.characters.items():
        joinings = (each.event for each in draft.versions_of(who))
        corrected = (each.name for each in joinings if isinstance(each, Joined))
        for name in character.name, *character.former_names, *corrected:
            found.setdefault(folded(name), []).append(who)
    return found


def _as_joined(
    draft: Draft, new: CharacterAdded, named: list[CharacterId]
) -> CharacterAdded | None:
    """The sheet that this character joined with, if any. Another player's namesake is refused."""
    for who in named:
        versions = [each.event for each in draft.versions_of(who)]
        joinings = [each for each in versions if isinstance(each, CharacterAdded)]
        known = draft.references
        players = [
            name
            for *_, each in known.characters[who].players
            for name in known.player_names.ever(each)
        ]
        if same(new.player, [*players, *(each.player for each in joinings)]):
            return joinings[-1]
    for character in (draft.references.characters[who] for who in named):
        if same(new.name, [character.name]):
            raise BadValue(
                f"{character.name} is in the campaign already, played by {character.player} and "
                f"not by {new.player}. Correct the name or the player."
            )
    return None


class ImportCast(Command, frozen=True, tag="plot.imports.cast"):
    """Add a spreadsheet's characters, other than those who are in the campaign already."""

    file: CastFile
    # Each unknown title that has ranks under it is the name of a power.
    power_columns: bool = False

    def _cells(self, *meanings: str) -> Iterator[CastCell]:
        cells = (cell for member in self.file.members for cell in member.cells)
        return (cell for cell in cells if cell.meaning in meanings)

    def _sheet(
        self, member: CastMember, powers: list[str], rules: PlotRules, problems: list[NotAllowed]
    ) -> OpeningSheet | None:
        reader, before = SheetReader(rules.ranks), len(problems)
        for cell in member.cells:
            if cell.meaning == UNKNOWN and cell.title in powers:
                cell = replace(cell, meaning=POWER)
            try:
                if cell.meaning not in (UNKNOWN, NOT_KEPT):
                    reader.read(cell)
            except NotAllowed as refusal:
                problems.append(refusal.at(f"{member.place}, {cell.title[:100]}"))
        return reader.sheet() if len(problems) == before else None

    def _new_sheets(
        self, draft: Draft, rules: PlotRules, result: CastImported
    ) -> list[OpeningSheet]:
        """Refuses with everything that is wrong, so that it can all be put right at once."""
        ranked = [*dict.fromkeys(each.title for each in self._cells(UNKNOWN) if is_rank(each.text))]
        powers, problems = ranked if self.power_columns else [], list[NotAllowed]()
        if ranked != powers:
            problems.append(MayBePowers(ranked).at(self.file.name))
        unused = dict.fromkeys(each.title for each in self._cells(UNKNOWN, NOT_KEPT))
        result.unused_titles = [title for title in unused if title not in powers]
        named, places, sheets = _names_so_far(draft), dict[str, str](), []
        sharers = defaultdict[object, list[str]](list)
        for member in self.file.members:
            try:
                if not (sheet := self._sheet(member, powers, rules, problems)):
                    continue
                new = opening(sheet, BLANK, rules)
                if (first := places.setdefault(folded(new.name), member.place)) != member.place:
                    raise BadValue(f"{new.name} is in {first} too. List each character once.")
                old = _as_joined(draft, new, named.get(folded(new.name), []))
            except NotAllowed as refusal:
                problems.append(refusal.at(member.place))
                continue
            # The same figures beside two of a player's characters are the same rolls.
            others = sharers[folded(new.player), new.prior_rolls]
            if old:
                result.already.append(new.name)
                rolls = new.prior_rolls if others else old.prior_rolls
                if new != replace(old, name=new.name, player=new.player, prior_rolls=rolls):
                    result.differing.append(new.name)
            else:
                sheets.append(replace(sheet, shares_rolls_with=tuple(others)))
            others.append(new.name)
        refuse_with(problems)
        return sheets

    def stage(self, draft: Draft) -> list[Report]:
        start = len(draft.staged)
        command, _ = undo_replaced(draft, self)
        # A character who is in the new file too keeps their entry, which their play refers to.
        undone = {
            folded(old.event.name): old.original
            for line in draft.staged[start:]
            if (old := line.replaced) and isinstance(old.event, Joined)
            if isinstance(line.entry.event, Voided)
        }
        rules, result = (
            draft.rules_for(command, PlotRules),
            CastImported(left_out=self.file.left_out),
        )
        said: list[Report] = [result]
        for sheet in self._new_sheets(draft, rules, result):
            new = opening(sheet, BLANK, rules)
            new, notices = counted_once(draft, new, sheet.shares_rolls_with, corrected=0)
            admit(draft, command.using(replaces=undone.get(folded(new.name))), new)
            event = draft.staged[-1].entry.event
            assert isinstance(event, CharacterAdded)
            result.added.append(event)
            said += notices
        return said


def import_cast(
    file: str, *, maps: Mapping[str, str] | None = None, power_columns: bool = False
) -> ImportCast:
    """Read a spreadsheet of characters. `maps` gives titles a known one's meaning, or "power"."""
    from plotledger.ledger.importers.cast import read_cast

    return ImportCast(read_cast(file, maps or {}), power_columns)
