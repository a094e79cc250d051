"""A roll as found in a file, and whose it is."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date, datetime

from msgspec import Struct

from plotledger.data.entries import START
from plotledger.data.events import CharacterId
from plotledger.data.games.plot import RollerMapped
from plotledger.ledger.dates import month_of
from plotledger.ledger.draft import Draft
from plotledger.ledger.errors import Refusal
from plotledger.ledger.names import checked_text, folded
from plotledger.ledger.words import counted, listed

TABLE, FOUNDRY, FOUNDRY_TEXT = "table", "foundry", "foundry-text"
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
        self._unknown = Counter[str]()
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

    def character(self, roll: FoundRoll, day: date) -> CharacterId:
        """0 for a roller who is ignored, or whom `check_all_known` will ask about."""
        mapped = self._mapped.get(roll.roller)
        if mapped is not None and (mapped == 0 or mapped in self._draft.characters):
            return mapped
        if (roll.roller, day) not in self._tabled and roll.format == TABLE:
            self._tabled[roll.roller, day] = self._named(folded(roll.name), day)
        if roll.format == TABLE and (named := self._tabled[roll.roller, day]):
            return named
        self._unknown[roll.roller] += 1
        return 0

    def _named(self, name: str, day: date) -> CharacterId | None:
        """A table names a character, or a player, whose rolls then go to one of theirs."""
        cast = self._draft.characters
        # Theirs on that day; or, before it joins, first theirs.
        theirs = [
            who
            for who, each in cast.items()
            if name == folded(each.player_on(day) or each.players[0][2])
        ]
        theirs.sort(key=lambda who: (not cast[who].player_on(day), cast[who].retired))
        current = [who for who, each in cast.items() if folded(each.name) == name]
        former = [who for who, each in cast.items() if name in map(folded, each.former_names)]
        if current and theirs and current[0] not in theirs:
            raise Refusal(
                f"{name!r} is both a character and another's player. Say which with --map."
            )
        return next(iter(current or theirs or former), None)

    def check_all_known(self) -> None:
        if not self._unknown:
            return
        lines = ["Whose rolls are these?"]
        for roller, count in self._unknown.most_common(MOST_LISTED):
            account = "" if roller.startswith("name:") else f"{roller}  "
            names = listed(filter(None, self.names[roller])) or "no name"
            lines.append(f"  {account}{counted(count, 'roll')}, as {names}")
        lines.append(
            "Add --map WHO=CHARACTER for each, by id or name, or --map WHO= to ignore one."
        )
        raise Refusal("\n".join(lines))
