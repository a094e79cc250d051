"""What a command may refer to: the stored campaign, with the staged entries laid over it.

A later line of a script can name a character, a session or a rule from an earlier one, and nothing
is decided until every line is staged. So this follows names and dates only, and no figure.
"""

from plotledger.data.entries import Entry
from plotledger.data.events import (
    CharacterId,
    Closing,
    HandedOver,
    Joined,
    PlayerRenamed,
    Renamed,
    RuleSet,
    SessionHeld,
)
from plotledger.data.fights import FoeAdded
from plotledger.ledger.read.foes import Foes
from plotledger.ledger.read.history import History
from plotledger.ledger.read.lookup import find_character
from plotledger.ledger.read.sessions import Sessions
from plotledger.ledger.rules.settings import checked_rule
from plotledger.ledger.text.dates import month_of
from plotledger.projections.campaign import Character, Foe, PlayerNames
from plotledger.projections.roster import rename_player, with_name_and_player


class References:
    def __init__(self, history: History) -> None:
        stored = history.latest
        self._history = history
        # A shallow copy will do, since a character who changes is replaced and never altered.
        self.characters = dict(stored.characters)
        self.player_names = PlayerNames(dict(stored.player_names.renames))
        self.sessions = Sessions(history, stored)
        self.house_rules = dict(stored.house_rules)
        self.closed_through = stored.closed_through
        # Closed months that gain a session, and so may need paying.
        self.reopened: set[str] = set()
        # `opponents` finds a foe by name, and `foes` has them by number.
        self.opponents = Foes(history, stored)
        self.foes = self.opponents.known
        self._found: dict[str, CharacterId] = {}

    def character(self, name: str) -> CharacterId:
        if name not in self._found:
            self._found[name] = find_character(name, self)
        return self._found[name]

    def add(self, entry: Entry) -> None:
        match event := entry.event:
            case Joined():
                self.characters.setdefault(entry.original, Character())
                self._identify(entry.original, entry)
            case Renamed() | HandedOver():
                self._identify(event.character, entry)
            case PlayerRenamed():
                self._rename_player(entry)
            case SessionHeld():
                self.sessions.add(entry, event, self.characters)
                if month_of(entry.on) <= self.closed_through:
                    self.reopened.add(month_of(entry.on))
            case FoeAdded():
                self.opponents.put(entry.original, Foe(event.name, entry.on, event.session, False))
            case RuleSet():
                rule = checked_rule(self._history.game.rule_table, event.key, event.value)
                self.house_rules[entry.original] = entry.on, *rule
            case Closing():
                self.closed_through = max(self.closed_through, month_of(entry.on))

    def remove(self, entry: Entry, *, voided: bool) -> None:
        """Take out a version that is about to be replaced, or voided."""
        match event := entry.event:
            case Joined():
                self._identify(entry.original, entry, undo=True)
                if voided:
                    del self.characters[entry.original]
            case Renamed() | HandedOver():
                self._identify(event.character, entry, undo=True)
            case PlayerRenamed():
                self._rename_player(entry, undo=True)
            case SessionHeld():
                self.sessions.drop(event.session)
            case FoeAdded():
                self.opponents.drop(entry.original)
            case RuleSet():
                del self.house_rules[entry.original]

    def _identify(self, who: CharacterId, entry: Entry, *, undo: bool = False) -> None:
        # An entry about a voided character is refused when it is decided.
        if who in self.characters:
            self.characters[who] = with_name_and_player(
                self.characters[who], entry, self.player_names, undo=undo
            )
        self._found.clear()

    def _rename_player(self, entry: Entry, *, undo: bool = False) -> None:
        rename_player(self.characters, self.player_names, entry, undo=undo)
        self._found.clear()
