"""Which foe a name means. The same name may come back in fight after fight."""

from collections import defaultdict
from collections.abc import Container, Iterable
from datetime import date
from math import inf

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId, InitiativeRolled, Voided
from plotledger.data.fights import FoeAdded
from plotledger.ledger import refusals
from plotledger.ledger.read.history import History
from plotledger.ledger.read.lookup import find_character, is_move
from plotledger.ledger.read.players import Players, Roster
from plotledger.ledger.text.dates import month_of
from plotledger.ledger.text.names import find, folded, matching, same
from plotledger.projections.campaign import Campaign, Foe


def fighters_in(entry: Entry) -> list[CharacterId]:
    """Those whom an entry is about, if any of them could be a foe."""
    if isinstance(event := entry.event, InitiativeRolled):
        return list(event.characters)
    return [who for key in ("character", "target") if (who := getattr(event, key, 0))]


def names_for(history: History, campaign: Campaign, entries: list[Entry]) -> dict[CharacterId, str]:
    """Of all in a state or in the history's, and of the foes in some entries, oldest first."""
    groups = (
        group for each in (history.latest, campaign) for group in (each.characters, each.foes)
    )
    names = {who: each.name for group in groups for who, each in group.items()}
    if not history.game.has_fights:
        return names
    names |= {
        each.original: each.event.name for each in entries if isinstance(each.event, FoeAdded)
    }
    earlier = {who for each in entries for who in fighters_in(each)} - names.keys()
    return names | {who: foe.name for who in earlier if (foe := history.foes.get(who))}


class Foes:
    """It starts with those of a state, and reads the rest from the history only if it has to."""

    def __init__(self, history: History, campaign: Campaign) -> None:
        self._history, self._month, self._has_all = history, campaign.month, False
        self.known: dict[CharacterId, Foe] = {}
        self._present = {who for who, each in campaign.foes.items() if each.session}
        # Ids by day and by folded name. Some may since have been voided, moved or renamed.
        self._index = defaultdict[date | str, set[CharacterId]](set)
        self._dropped = set[CharacterId]()
        for who, foe in campaign.foes.items():
            self.put(who, foe)

    def put(self, who: CharacterId, foe: Foe) -> None:
        self.known[who] = foe
        self._index[foe.on].add(who)
        self._index[folded(foe.name)].add(who)

    def drop(self, who: CharacterId) -> None:
        self.known.pop(who, None)
        self._dropped.add(who)

    def everyone(self) -> dict[CharacterId, Foe]:
        if not self._has_all:
            versions = (each for each in self._history.corrections.all if not is_move(each))
            last = {each.original: each.event for each in versions}
            for who, foe in self._history.foes.items():
                if not (who in self.known or who in self._dropped or type(last.get(who)) is Voided):
                    self.put(who, foe)
            self._has_all = True
        return self.known

    def _latest(self, ids: Iterable[CharacterId], day: date, entry: int | None) -> dict[str, int]:
        """By name, the likeliest of those who had been added by a point of the timeline."""
        foes = self.known
        added = [who for who in ids if who in foes and (foes[who].on, who) <= (day, entry or inf)]
        added.sort(key=lambda who: (foes[who].on == day, foes[who].session, foes[who].on, who))
        return {foes[who].name: who for who in added}

    def _near(self, day: date, entry: int | None) -> dict[str, int]:
        if month_of(day) < self._month:
            self.everyone()
        return self._latest(self._present | self._index[day], day, entry)

    def _ever_called(self, name: str, day: date, entry: int | None) -> dict[str, int]:
        self.everyone()
        return self._latest(self._index[folded(name)], day, entry)

    def find(self, name: str, day: date, entry: int | None = None) -> CharacterId:
        """A foe of that day or of a fight under way, or by his whole name any earlier one."""
        if not same(name, found := self._near(day, entry)):
            found |= self._ever_called(name, day, entry)
        return found[find(name, found, "foe")]

    def find_fighter(
        self,
        name: str,
        roster: Roster,
        day: date,
        entry: int | None = None,
        among: Container[CharacterId] = (),
    ) -> CharacterId:
        """A character or a foe. `among` is as in `find_character`."""
        cast = {each.name: who for who, each in roster.characters.items()}
        near = {} if same(name, cast) else self._near(day, entry)
        if not (foes := matching(name, near)):
            try:
                return find_character(name, roster, among)
            except refusals.IsFoe, refusals.UnknownName:
                found = cast | near | self._ever_called(name, day, entry)
                return found[find(name, found, "character" + " or foe" * bool(near))]
        rivals = {cast[each] for each in matching(name, cast)}
        rivals.update(Players(roster).characters_of(name))
        names = [roster.characters[who].name for who in rivals if not among or who in among]
        if not same(name, foes) and len(names + foes) > 1:
            raise refusals.AmbiguousName(name, names + foes)
        return near[foes[0]]

    def namesakes(self, name: str, roster: Roster) -> set[CharacterId]:
        """The character of this name, or every foe who has had it."""
        who = self.find_fighter(name, roster, date.max)
        return {who} if who in roster.characters else self._index[folded(self.everyone()[who].name)]
