"""The state that the folds build. Each game extends `Campaign` with its own."""

from collections.abc import Callable, Mapping
from datetime import date
from typing import TYPE_CHECKING, Any

from msgspec import Struct, field

from plotledger.data.entries import START, Entry
from plotledger.data.events import CharacterId, Event, RuleValue

# Each rule has a type of its own, which mypy cannot know and a snapshot must restore.
if TYPE_CHECKING:
    Rule = Any
else:
    Rule = RuleValue
Rules = Mapping[str, Rule]
# From when, which rule, and its value. Kept by entry number.
HouseRule = tuple[date, str, RuleValue]
Fold = Callable[[Any, Any, Entry], None]
# A fold listed under a base class applies to every event derived from it.
Folds = dict[type[Event], Fold]


class Character(Struct):
    name: str = ""
    player: str = ""
    # Every name and player in order, each with the date and the entry that brought it.
    names: list[tuple[date, int, str]] = field(default_factory=list)
    players: list[tuple[date, int, str]] = field(default_factory=list)
    retired: bool = False
    # The date and number of the latest session played.
    last_session: tuple[date, int] | None = None

    @property
    def former_names(self) -> list[str]:
        return [name for *_, name in self.names[:-1]]

    @property
    def joined(self) -> date:
        return self.players[0][0]

    def player_on(self, day: date) -> str | None:
        """None before the character joined."""
        return next((player for since, _, player in reversed(self.players) if since <= day), None)


class Account(Struct):
    balance: int = 0
    net_worth: int = 0


class Session(Struct):
    entry: int
    on: date
    players: dict[CharacterId, str]
    guests: int

    @property
    def peers(self) -> int:
        """How many people can rate each character besides its player and the Producer."""
        return len(set(self.players.values())) - 1 + self.guests


class Campaign(Struct):
    name: str = ""
    timezone: str = "UTC"
    opening_rules: dict[str, RuleValue] = field(default_factory=dict)
    house_rules: dict[int, HouseRule] = field(default_factory=dict)
    rules: dict[str, Rule] = field(default_factory=dict)
    characters: dict[CharacterId, Character] = field(default_factory=dict)
    accounts: dict[CharacterId, Account] = field(default_factory=dict)
    # Only this month's sessions are kept, so that state does not grow with history.
    month: str = ""
    sessions: dict[int, Session] = field(default_factory=dict)
    sessions_issued: int = 0
    first_session: date | None = None
    open_months: list[str] = field(default_factory=list)
    closed_through: str = ""
    # Where on the timeline the last entry folded stands.
    position: tuple[date, int, int] = (START, 0, 0)

    def begin_month(self, month: str) -> None:
        self.month = month
        self.sessions = {}

    def name_of(self, character: CharacterId) -> str:
        return self.characters[character].name
