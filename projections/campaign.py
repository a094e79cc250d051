"""The state that the folds build. Each game extends `Campaign` with its own."""

from collections.abc import Mapping
from datetime import date

from msgspec import Struct, field

from plotledger.data.entries import START
from plotledger.data.events import ID_MARK, CharacterId, PlayerId, RuleValue
from plotledger.data.rules.table import RuleTable, SettingKey

# From when, which rule, and its value. Kept by entry number.
HouseRule = tuple[date, str, RuleValue]


class PlayerNames(Struct):
    """What each player is called. Everything else knows her by her id."""

    # In order, each with the date and the entry that brought it. Most players have none.
    renames: dict[PlayerId, list[tuple[date, int, str]]] = field(default_factory=dict)

    def ever(self, player: PlayerId, until: date = date.max) -> list[str]:
        later = (name for since, _, name in self.renames.get(player, ()) if since <= until)
        return [player.partition(ID_MARK)[0], *later]

    def on(self, player: PlayerId, day: date) -> str:
        return self.ever(player, day)[-1]

    def now(self, player: PlayerId) -> str:
        return self.ever(player)[-1]


class Character(Struct):
    """Who a character is, and has been."""

    name: str = ""
    # The name that her player now has.
    player: str = ""
    # Every name and player in order, each with the date and the entry that brought it.
    names: list[tuple[date, int, str]] = field(default_factory=list)
    players: list[tuple[date, int, PlayerId]] = field(default_factory=list)
    retired: bool = False
    # The date and number of the latest session played.
    last_session: tuple[date, int] | None = None

    @property
    def former_names(self) -> list[str]:
        return [name for *_, name in self.names[:-1]]

    @property
    def joined(self) -> date:
        return self.players[0][0]

    @property
    def player_id(self) -> PlayerId:
        return self.players[-1][2]

    def player_on(self, day: date) -> PlayerId | None:
        """None before the character joined."""
        return next((player for since, _, player in reversed(self.players) if since <= day), None)

    def player_at(self, day: date, entry: int) -> PlayerId:
        """At one entry of a day, since a handover may come in the middle of a session."""
        first, *later = self.players
        return [first, *(each for each in later if each[:2] < (day, entry))][-1][2]


class Foe(Struct, array_like=True, gc=False):
    """An opponent. His sheet is his game's to keep."""

    name: str
    # The day that he was added.
    on: date
    # The session whose fight he is in, or 0 once he is gone.
    session: int
    # His ratings cannot be seen, as on a players' copy.
    is_hidden: bool


class Account(Struct):
    """What a character can spend, and what the Bell Curve compares."""

    balance: int = 0
    net_worth: int = 0


class Session(Struct):
    """A session, as its ratings need it."""

    # The entry that recorded it.
    entry: int
    on: date
    # Who played each character.
    players: dict[CharacterId, PlayerId]
    guests: int

    @property
    def peers(self) -> int:
        """How many people can rate each character besides its player and the Producer."""
        return len(set(self.players.values())) - 1 + self.guests


class InboxItem(Struct, array_like=True, gc=False):
    """A request or a dispute. Its words stay in its entry, which keeps the state small."""

    character: CharacterId
    # A player's id, or else the entry's author.
    author: str
    # The entry or the month that a dispute is about. None for a request.
    disputes: int | str | None
    # The entry that answered it, or 0 while it is open.
    answer: int = 0


class Campaign(Struct):
    """The campaign at one point of its timeline."""

    name: str = ""
    timezone: str = "UTC"
    opening_rules: dict[str, RuleValue] = field(default_factory=dict)
    # By the entry that set each.
    house_rules: dict[int, HouseRule] = field(default_factory=dict)
    # The rules in force. Each game's state narrows this to its own table.
    rule_table: RuleTable = RuleTable()
    characters: dict[CharacterId, Character] = field(default_factory=dict)
    player_names: PlayerNames = field(default_factory=PlayerNames)
    accounts: dict[CharacterId, Account] = field(default_factory=dict)
    # Those who are in a fight, or have been this month.
    foes: dict[CharacterId, Foe] = field(default_factory=dict)
    # Only this month's sessions are kept, so that state does not grow with history.
    month: str = ""
    sessions: dict[int, Session] = field(default_factory=dict)
    # The highest session number ever given, voided ones included.
    sessions_issued: int = 0
    first_session: date | None = None
    # The months that have a session and no close.
    open_months: list[str] = field(default_factory=list)
    # The last closed month, or empty if there is none.
    closed_through: str = ""
    # By the entry that raised each.
    inbox: dict[int, InboxItem] = field(default_factory=dict)
    # Where on the timeline the last entry folded stands.
    position: tuple[date, int, int] = (START, 0, 0)

    @property
    def rules(self) -> dict[SettingKey, RuleValue]:
        """The rules in force, by the keys that people type."""
        return self.rule_table.by_key()

    def begin_month(self, month: str) -> None:
        self.month = month
        self.sessions = {}
        self.foes = {who: each for who, each in self.foes.items() if each.session}

    def name_of(self, character: CharacterId) -> str:
        return (self.characters.get(character) or self.foes[character]).name


def rules_in_force[R: RuleTable](
    table: type[R],
    opening: Mapping[str, RuleValue],
    house_rules: Mapping[int, HouseRule],
    day: date,
) -> R:
    """The opening rules, changed by each house rule up to a day. The later of two wins."""
    changes = sorted(
        (since, entry, key, value) for entry, (since, key, value) in house_rules.items()
    )
    return table.of({**opening, **{key: value for since, _, key, value in changes if since <= day}})
