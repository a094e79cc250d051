"""The events that every game shares.

An event holds what was typed and, in the fields marked `Outcome`, what the ledger decided.
Tags, field names and defaults are the file format: see docs/format.md before changing one.
"""

from datetime import date
from enum import IntEnum
from functools import cache
from typing import Annotated, Any, ClassVar, Self, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import fields, replace

# No amount is larger, either way, so that no sum can overflow.
LARGEST = 1_000_000_000
Amount = Annotated[int, Meta(ge=-LARGEST, le=LARGEST)]
Count = Annotated[int, Meta(ge=0, le=LARGEST)]
RuleValue = bool | int | float | str | tuple[int, ...]
# The number of the entry that added the character, which no rename changes.
CharacterId = int
# The name that a player first had, which no rename changes. If it was already another's id, it is
# followed by `ID_MARK`, which no name can hold, and the number of the entry that brought her in.
PlayerId = str
ID_MARK = "\t"
# Marks a field that the rules work out, and so may restate. A `type` statement would hide the mark.
T = TypeVar("T")
Outcome = Annotated[T, "outcome"]


class Record(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """Anything that is stored. A field at its default is left out of the bytes."""


class Phase(IntEnum):
    """The order of events within one day."""

    RULES = 0
    ARRIVALS = 1
    PLAY = 2
    RATINGS = 3
    DEPARTURES = 4
    CLOSE = 5


class Event(Record, frozen=True, tag_field="kind"):
    """Something that happened. Its tag is the entry's kind."""

    # Where in its day it is placed.
    phase: ClassVar[Phase] = Phase.PLAY
    # An entry is replaced only by one of its own kind or family.
    family: ClassVar[str] = ""
    # Changes no figure, and so needs no reason in a closed month.
    bookkeeping: ClassVar[bool] = False
    # The reason that it was first entered with says what it is for.
    needs_reason: ClassVar[bool] = False
    # Its note and reason are kept off the chain, which the players can read.
    private_remarks: ClassVar[bool] = False

    def facts(self) -> Self:
        """The event without its outcome."""
        return replace(self, **_blank_outcome(type(self)))

    def as_typed(self) -> Self | None:
        """What is the same each time that its command runs. None if an import brought it in."""
        return None if self.bookkeeping else self

    def in_session_of(self, night: date, day: date | None) -> Self | None:
        """What it becomes in the session of `night`, if it was imported from that night's small
        hours before there was one. `day` is the date that it may still be looked for under.
        """
        return None

    def needs_format_2(self) -> bool:
        return False


@cache
def _blank_outcome(event: type[Event]) -> dict[str, Any]:
    marked = (each for each in fields(event) if "outcome" in getattr(each.type, "__metadata__", ()))
    return {each.name: each.default for each in marked}


def kind_of(event: Event | type[Event]) -> str:
    return str(event.__struct_config__.tag)


def family_of(event: Event | type[Event]) -> str:
    return event.family or kind_of(event)


class Line(Record, frozen=True):
    """One item of a price or a payout."""

    label: str
    amount: Amount
    # It moves net worth as well as the balance.
    net_worth: bool = False
    # The arithmetic behind the amount, where there is any.
    basis: str = ""


class Payout(Record, frozen=True):
    """What one character is paid, line by line."""

    character: CharacterId
    lines: tuple[Line, ...]


class Personal(Event, frozen=True):
    """An event about one character."""

    character: CharacterId


class Spend(Personal, frozen=True, kw_only=True):
    """An event that may cost its character something."""

    family = "purchase"
    # Empty if it was free.
    price: Outcome[tuple[Line, ...]] = ()


class Throw(Spend, frozen=True, kw_only=True):
    """Something settled by a handful of dice, which the program rolled if `drawn`."""

    dice: tuple[int, ...] = ()
    drawn: bool = False


class PoolThrow(Throw, frozen=True, kw_only=True):
    """A throw of as many dice as a sheet gives. They stand if that sheet is corrected later."""

    # The sheet now gives another number. Which one is not said, since it may be a foe's.
    old_pool: Outcome[bool] = False


class Paying(Event, frozen=True, kw_only=True):
    """An event that pays several characters."""

    payouts: Outcome[tuple[Payout, ...]] = ()


class Closing(Paying, frozen=True):
    """The end of a month's books, after which a change there needs a reason."""

    phase = Phase.CLOSE


class OfSession(Personal, frozen=True):
    """Dated at its session, and moved with it."""

    phase = Phase.RATINGS
    session: int


class Joined(Event, frozen=True, kw_only=True):
    """A character joined. Each game adds its sheet."""

    phase = Phase.ARRIVALS
    name: str
    player: str
    # What they brought with them.
    balance: Amount = 0
    net_worth: Amount = 0
    # Empty where it is the same as `player`.
    player_id: PlayerId = ""
    # The sheet is paid for out of that balance, at this price.
    charged: bool = False
    price: Outcome[tuple[Line, ...]] = ()

    def needs_format_2(self) -> bool:
        return bool(self.player_id or self.charged)


class Opened(Event, frozen=True, tag="opening"):
    """The campaign was started. This is always entry 1."""

    phase = Phase.RULES
    # The file format that the ledger began in.
    format: int
    name: str
    game: str
    # Where its dates are reckoned.
    timezone: str
    # Every setting's value, so that no later release's default changes this campaign.
    rules: dict[str, RuleValue]


class RuleSet(Event, frozen=True, tag="rule"):
    """A house rule, in force from its entry's date."""

    phase = Phase.RULES
    key: str
    value: RuleValue


class Renamed(Personal, frozen=True, tag="rename"):
    """A character took another name."""

    name: str
    former: Outcome[str] = ""


class HandedOver(Personal, frozen=True, tag="handover"):
    """A character passed to another player."""

    player: str
    # Empty where it is the same as `player`.
    player_id: PlayerId = ""

    def needs_format_2(self) -> bool:
        return bool(self.player_id)


def player_of(event: Joined | HandedOver) -> PlayerId:
    return event.player_id or event.player


class PlayerRenamed(Event, frozen=True, tag="player-rename"):
    """A player took another name. Nothing is counted by it, so no figure can change."""

    player_id: PlayerId
    name: str
    former: Outcome[str] = ""

    def needs_format_2(self) -> bool:
        return True


class Retired(Personal, frozen=True, tag="retire"):
    """A character left play."""

    phase = Phase.DEPARTURES


class Returned(Personal, frozen=True, tag="return"):
    """A retired character came back."""

    phase = Phase.ARRIVALS


class SessionHeld(Event, frozen=True, tag="session"):
    """A session was played."""

    # Its number, which is never used again.
    session: int
    characters: tuple[CharacterId, ...]
    title: str = ""
    # Others at the table, who have no character and may rate.
    guests: Count = 0
    # The fight of its cast's last session goes on in it.
    same_fight: bool = False
    # In Plops, the earlier session whose episode goes on in it.
    episode: Outcome[int] = 0

    def needs_format_2(self) -> bool:
        return bool(self.same_fight or self.episode)


class Granted(Personal, frozen=True, tag="grant"):
    """The GM gave an amount, or took it if it is negative."""

    needs_reason = True
    amount: Amount
    # It moves net worth as well as the balance.
    net_worth: bool


class Transferred(Personal, frozen=True, tag="transfer"):
    """The character gave part of her balance to another."""

    needs_reason = True
    to: CharacterId
    amount: Count
    # It moves net worth as well as the balance.
    net_worth: bool = False

    def needs_format_2(self) -> bool:
        return True


class Spent(Spend, frozen=True, tag="spend"):
    """A spend at a price that the GM names."""

    amount: Count
    purpose: str


class TraitChanged(Personal, frozen=True, tag="story"):
    """The story set a trait's value or took the trait away, free."""

    needs_reason = True
    trait: str
    value: Amount
    # The trait was not on the sheet before.
    new: Outcome[bool] = False
    # Its kind, such as "power". Empty for any trait that the sheet has.
    what: str = ""
    lost: bool = False

    def needs_format_2(self) -> bool:
        return bool(self.what or self.lost)


class InitiativeRolled(Event, frozen=True, tag="initiative"):
    """A session's order of play was rolled."""

    session: int
    # Its cast, and then its foes.
    characters: tuple[CharacterId, ...]
    # One for each of them; 0 until the program has drawn it.
    dice: tuple[Count, ...]
    # One for each of the cast: the die and the figure from the sheet. A foe's would give his away.
    totals: Outcome[tuple[int, ...]] = ()
    # All of them from the highest total down, and those who could not act. Format 1 has neither.
    order: Outcome[tuple[CharacterId, ...]] = ()
    out: Outcome[tuple[CharacterId, ...]] = ()

    def needs_format_2(self) -> bool:
        return bool(self.order)


class Voided(Event, frozen=True, tag="void"):
    """Takes an entry out of its month; `moved_to` if a replacement lives on in another."""

    moved_to: date | None = None
    # It comes of undoing a commit, so importing the same file may bring the entry again.
    whole_commit: bool = False
