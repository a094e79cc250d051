"""Which foe a name means. The same name may come back in fight after fight."""

from collections import defaultdict
from collections.abc import Container, Iterable
from datetime import date
from math import inf

from plotledger.data.events import CharacterId
from plotledger.ledger import refusals
from plotledger.ledger.read.lookup import find_character
from plotledger.ledger.read.players import Players, Roster
from plotledger.ledger.text.names import find, folded, matching, same
from plotledger.projections.campaign import Foe


def names_in(*rosters: Roster) -> dict[CharacterId, str]:
    """Every character's and foe's name, as the last of these rosters to have it spells it."""
    groups = (group for each in rosters for group in (each.characters, each.foes))
    return {who: each.name for group in groups for who, each in group.items()}


class Foes:
    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._present = {who for who, each in roster.foes.items() if each.session}
        # Ids by day and by folded name. Some may since have been voided, moved or renamed.
        self._index = defaultdict[date | str, set[CharacterId]](set)
        for who, foe in roster.foes.items():
            self._file(who, foe)

    def _file(self, who: CharacterId, foe: Foe) -> None:
        self._index[foe.on].add(who)
        self._index[folded(foe.name)].add(who)

    def put(self, who: CharacterId, foe: Foe) -> None:
        self._roster.foes[who] = foe
        self._file(who, foe)

    def _latest(self, ids: Iterable[CharacterId], day: date, entry: int | None) -> dict[str, int]:
        """By name, the likeliest of those who had been added by a point of the timeline."""
        foes = self._roster.foes
        known = [who for who in ids if who in foes and (foes[who].on, who) <= (day, entry or inf)]
        known.sort(key=lambda who: (foes[who].on == day, foes[who].session, foes[who].on, who))
        return {foes[who].name: who for who in known}

    def _near(self, day: date, entry: int | None) -> dict[str, int]:
        return self._latest(self._present | self._index[day], day, entry)

    def find(self, name: str, day: date, entry: int | None = None) -> CharacterId:
        """A foe of that day or of a fight under way, or by his whole name any earlier one."""
        if not same(name, found := self._near(day, entry)):
            found |= self._latest(self._index[folded(name)], day, entry)
        return found[find(name, found, "foe")]

    def find_fighter(
        self, name: str, day: date, entry: int | None = None, among: Container[CharacterId] = ()
    ) -> CharacterId:
        """A character or a foe. `among` is as in `find_character`."""
        roster = self._roster
        cast = {each.name: who for who, each in roster.characters.items()}
        near = self._near(day, entry)
        if same(name, cast) or not (foes := matching(name, near)):
            try:
                return find_character(name, roster, among)
            except refusals.IsFoe:
                return self.find(name, day, entry)
            except refusals.UnknownName:
                return cast[find(name, [*cast, *near], "character" + " or foe" * bool(near))]
        rivals = {cast[each] for each in matching(name, cast)}
        rivals.update(Players(roster).characters_of(name))
        names = [roster.characters[who].name for who in rivals if not among or who in among]
        if not same(name, foes) and len(names + foes) > 1:
            raise refusals.AmbiguousName(name, names + foes)
        return near[foes[0]]

    def namesakes(self, name: str) -> set[CharacterId]:
        """The character of this name, or every foe who has had it."""
        who, foes = self.find_fighter(name, date.max), self._roster.foes
        return self._index[folded(foes[who].name)] if who in foes else {who}
