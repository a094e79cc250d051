"""Whose the rolls in a file are."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date

from plotledger.data.entries import START
from plotledger.data.events import CharacterId
from plotledger.data.games.plot import RollerMapped
from plotledger.ledger.games.plot.refusals import (
    CharacterOrPlayer,
    Roller,
    SharedName,
    UnknownRollers,
)
from plotledger.ledger.importers.records import TABLE, FoundRoll
from plotledger.ledger.read.players import Players
from plotledger.ledger.text.dates import month_of
from plotledger.ledger.text.names import checked_text, folded
from plotledger.ledger.write.command import Command
from plotledger.ledger.write.draft import Draft


class Rollers:
    """Maps the accounts and names in files to characters."""

    def __init__(self, draft: Draft, rolls: Iterable[FoundRoll]) -> None:
        self._draft, self._players = draft, Players(draft.references)
        self._mapped = {
            entry.event.roller: entry.event.character
            for entry in draft.versions.latest_in(month_of(START))
            if isinstance(entry.event, RollerMapped)
        }
        self.names = defaultdict[str, dict[str, None]](dict)
        for roll in rolls:
            self.names[roll.roller] |= dict.fromkeys(roll.names)
        self._unknown = Counter[str]()
        self._named_in_tables: dict[tuple[str, date], CharacterId | None] = {}

    def remember(self, command: Command, who: str, character: str) -> bool:
        """Record a map, and say whether anyone in the files answers to it."""
        named = [
            roller for roller, names in self.names.items() if folded(who) in map(folded, names)
        ]
        rollers = [who] if who in self.names else named
        if len([roller for roller in rollers if not roller.startswith("name:")]) > 1:
            raise SharedName(who, rollers)
        target = self._draft.character(character) if character else 0
        for roller in rollers:
            if self._mapped.get(roller) != target:
                self._mapped[roller] = target
                self._draft.add(
                    command, RollerMapped(checked_text(roller, "roller", 200), target), on=START
                )
        return bool(rollers)

    def character(self, roll: FoundRoll, day: date) -> CharacterId:
        """Whose a roll is. It is 0 if the roller is ignored, or is left to `check_all_known`."""
        mapped = self._mapped.get(roll.roller)
        if mapped is not None and (mapped == 0 or mapped in self._draft.references.characters):
            return mapped
        if (roll.roller, day) not in self._named_in_tables and roll.format == TABLE:
            self._named_in_tables[roll.roller, day] = self._named(folded(roll.name), day)
        if roll.format == TABLE and (named := self._named_in_tables[roll.roller, day]):
            return named
        self._unknown[roll.roller] += 1
        return 0

    def _named(self, name: str, day: date) -> CharacterId | None:
        """A table names a character, or a player, whose rolls then go to one of theirs."""
        cast, player = self._draft.references.characters, self._players.meant_on(name, day)
        # The player's characters on that day, and those who will join as theirs later.
        theirs = [
            who
            for who, each in cast.items()
            if player == (each.player_on(day) or each.players[0][2])
        ]
        theirs.sort(key=lambda who: (not cast[who].player_on(day), cast[who].retired))
        current = [who for who, each in cast.items() if folded(each.name) == name]
        former = [who for who, each in cast.items() if name in map(folded, each.former_names)]
        if current and theirs and current[0] not in theirs:
            raise CharacterOrPlayer(name)
        return next(iter(current or theirs or former), None)

    def check_all_known(self) -> None:
        if self._unknown:
            raise UnknownRollers(
                [
                    Roller(
                        "" if who.startswith("name:") else who,
                        [*filter(None, self.names[who])],
                        count,
                    )
                    for who, count in self._unknown.most_common()
                ]
            )
