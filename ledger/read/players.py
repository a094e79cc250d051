"""Which player a name means, now that players can be renamed."""

from datetime import date
from functools import cached_property
from typing import Protocol

from plotledger.data.events import CharacterId, PlayerId
from plotledger.ledger.text.names import find, folded, same
from plotledger.projections.campaign import Character, Foe, PlayerNames


class Roster(Protocol):
    """A campaign, or a draft's references."""

    characters: dict[CharacterId, Character]
    player_names: PlayerNames
    foes: dict[CharacterId, Foe]


class Players:
    """Everyone who plays a character, or once did."""

    def __init__(self, roster: Roster) -> None:
        self.characters, self.names = roster.characters, roster.player_names

    @cached_property
    def joined(self) -> dict[PlayerId, date]:
        """The day on which each first had a character."""
        found: dict[PlayerId, date] = {}
        for since, _, player in (each for one in self.characters.values() for each in one.players):
            found[player] = min(since, found.get(player, since))
        return found

    @cached_property
    def current(self) -> dict[str, PlayerId]:
        return {self.names.now(player): player for player in self.joined}

    @cached_property
    def by_name(self) -> dict[str, PlayerId]:
        """With their former names too, unless somebody has one now."""
        taken = {*map(folded, self.current)}
        former = {name: player for player in self.joined for name in self.names.ever(player)}
        return {name: former[name] for name in former if folded(name) not in taken} | self.current

    def called(self, name: str) -> PlayerId | None:
        """Whoever has this name now."""
        found = same(name, self.current)
        return self.current[found] if found else None

    def known_as(self, name: str) -> PlayerId | None:
        """Whoever has this name now, or else had it."""
        found = same(name, self.by_name)
        return self.by_name[found] if found else None

    def characters_of(self, name: str, day: date = date.max) -> list[CharacterId]:
        """Those that she has in play, or else her retired ones."""
        player, cast = self.known_as(name), self.characters
        own = [who for who, each in cast.items() if player and each.player_on(day) == player]
        return [who for who in own if not cast[who].retired] or own

    def ever_played(self, player: PlayerId | None) -> list[CharacterId]:
        cast = self.characters.items()
        return [who for who, each in cast if any(one == player for *_, one in each.players)]

    def find(self, name: str) -> PlayerId:
        """By a name that she has had, or by the start of the present one."""
        return self.known_as(name) or self.current[find(name, self.current, "player")]

    def meant_on(self, name: str, day: date) -> PlayerId | None:
        """Whom a record of that day means, where the name may have passed to another since."""

        def likelihood(player: PlayerId) -> tuple[bool, ...]:
            then, now = (folded(self.names.on(player, each)) for each in (day, date.max))
            return self.joined[player] <= day, then == folded(name), now == folded(name)

        found = (player for player in self.joined if same(name, self.names.ever(player)))
        return max(found, key=likelihood, default=None)

    def shared_name(self) -> str | None:
        """A name that two players have now, if there is one."""
        seen = set()
        for name in map(self.names.now, self.joined):
            if folded(name) in seen:
                return name
            seen.add(folded(name))
        return None
