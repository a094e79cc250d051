"""Finding what people refer to: characters by name, and entries by any of their numbers."""

from collections import defaultdict
from collections.abc import Container, Mapping
from itertools import chain

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId, OfSession, Voided
from plotledger.ledger import refusals
from plotledger.ledger.read.history import History
from plotledger.ledger.read.players import Players, Roster
from plotledger.ledger.text.dates import month_of
from plotledger.ledger.text.names import find, matching, same, with_word
from plotledger.projections.campaign import Character


def find_by_name(name: str, characters: Mapping[CharacterId, Character]) -> CharacterId:
    """By a name that the character has had, or by the start of the present one."""
    current = {character.name: number for number, character in characters.items()}
    former = {old: number for number, each in characters.items() for old in each.former_names}
    if not same(name, current) and (old := same(name, former)):
        return former[old]
    return current[find(name, current, "character")]


def find_character(name: str, roster: Roster, among: Container[CharacterId] = ()) -> CharacterId:
    """By a name, its start or any of its words; or by the player's name or a word of it.

    Where that leaves a choice, those who are `among` come first.
    """
    characters = roster.characters
    current = {character.name: number for number, character in characters.items()}
    if same(name, [*current, *(old for each in characters.values() for old in each.former_names)]):
        return find_by_name(name, characters)
    present = [each for each in current if current[each] in among]
    named = [current[each] for each in matching(name, present) or matching(name, current)]
    players = Players(roster)
    own = players.characters_of(name)
    if not (named or own):
        called = with_word(name, players.current, prefix=False)
        own = [who for each in called for who in players.characters_of(each)]
    found = named
    # A player's name that is also the start of her own character's means that one.
    if not (named and {*named} <= {*own}):
        found = sorted({*named, *([who for who in own if who in among] or own)})
    if len(found) > 1:
        raise refusals.AmbiguousName(name, [characters[each].name for each in found])
    if not found and (foe := same(name, [each.name for each in roster.foes.values()])):
        raise refusals.IsFoe(foe)
    return found[0] if found else find_by_name(name, characters)


def is_move(entry: Entry) -> bool:
    """Whether this is only the void that a replacement left in its old month."""
    return isinstance(entry.event, Voided) and entry.event.moved_to is not None


class Versions:
    """The successive versions of corrected entries, reading each month at most once."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._months: dict[str, dict[int, list[Entry]]] = {}
        self._by_session: dict[str, dict[int, set[int]]] = {}

    def in_month(self, month: str) -> dict[int, list[Entry]]:
        """By original number, the versions that are filed under a month."""
        if month not in self._months:
            found = self._months[month] = defaultdict(list)
            for entry in self._history.entries_in(month):
                found[entry.original].append(entry)
        return self._months[month]

    def of_session(self, session: int, month: str) -> set[int]:
        """The original numbers of the entries, such as ratings, that were ever for a session."""
        if month not in self._by_session:
            found = self._by_session[month] = defaultdict(set)
            for entry in chain(*self.in_month(month).values()):
                if isinstance(entry.event, OfSession):
                    found[entry.event.session].add(entry.original)
        return self._by_session[month][session]

    def month_at_hand(self, original: int) -> str:
        """That of a first version, if it has been read. This saves two queries of the store."""
        for month, filed in self._months.items():
            if original in filed and filed[original][0].number == original:
                return month
        return ""

    def of(self, original: int) -> list[Entry]:
        """Oldest first. The last is the live one, or a void."""
        first = self.month_at_hand(original) or month_of(self._history.entry(original).on)
        months, found = [first], []
        for month in months:
            for entry in self.in_month(month).get(original, ()):
                moved_to = entry.event.moved_to if isinstance(entry.event, Voided) else None
                if not moved_to:
                    found.append(entry)
                elif month_of(moved_to) not in months:
                    months.append(month_of(moved_to))
        return sorted(found, key=lambda entry: entry.number)
