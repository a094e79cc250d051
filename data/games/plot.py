"""The events of the Plot game."""

from datetime import date
from typing import Literal, Self

from msgspec.structs import replace

from plotledger.data.events import (
    Amount,
    CharacterId,
    Closing,
    Count,
    Event,
    Joined,
    OfSession,
    Outcome,
    Personal,
    Record,
    Spend,
)

ABILITIES = ("Fighting", "Agility", "Strength", "Endurance", "Reason", "Intuition", "Psyche")
RESOURCES = "Resources"
CATEGORIES = ("Producer's Choice", "People's Choice", "Network's Choice")

Origin = Literal["innate", "learned", "tech"]
Quotable = Literal["dialog", "commentary"]
Possession = Literal["trait", "power", "talent", "contact", "ally"]


class Stunt(Record, frozen=True):
    """A power stunt, and how far it has come."""

    # The power that it comes from.
    power: str
    # The rank that its first attempt fixed.
    rank: Count
    attempts: Count
    successes: Count
    # It needs no more attempts, and is a power of its own.
    mastered: bool = False


class CharacterAdded(Joined, frozen=True, kw_only=True, tag="character"):
    """A character joined with this sheet. Traits are rank numbers, by name."""

    abilities: dict[str, Count]
    powers: dict[str, Count]
    # Each ally's Resources.
    allies: dict[str, Count]
    stunts: dict[str, Stunt]
    # The traits that are part of a Power Suit.
    suit: tuple[str, ...] = ()
    talents: tuple[str, ...] = ()
    contacts: tuple[str, ...] = ()
    attribute_origin: Origin = "innate"
    power_origin: Origin = "innate"
    # How many rolls the player made before this ledger, and their sum.
    prior_rolls: tuple[Count, Amount] = (0, 0)


class Rated(OfSession, frozen=True, tag="rating"):
    """Which ballots were cast. Their scores are in the entry's `ballots`."""

    private_remarks = True
    # The Producer's ballot is among them.
    producer: bool
    # How many peers' ballots are.
    peers: Count
    # They came from a file, which may be imported again.
    imported: bool = False

    def as_typed(self) -> Self | None:
        return None if self.imported else self


class Quoted(Personal, frozen=True, tag="award"):
    """A line was quotable, which the month's close pays."""

    award: Quotable
    quote: str = ""


class Feat(Spend, frozen=True, kw_only=True):
    """A d100 roll."""

    family = "roll"
    # The die as it fell.
    natural: int
    # The program rolled it.
    drawn: bool = False
    # Identifies an imported die in the file that it came from.
    source: str = ""
    # Columns up, or down if negative.
    shift: Amount = 0
    # Plot spent to raise the result.
    spend: Count = 0
    # A bare roll has no outcome.
    result: Outcome[int] = 0
    column: Outcome[str] = ""
    colour: Outcome[str] = ""

    def as_typed(self) -> Self | None:
        if self.source:
            return None
        return replace(self, natural=0) if self.drawn else self


class Rolled(Feat, frozen=True, tag="roll"):
    """A d100 was rolled: bare, on a trait's column, or on the column called `rank`."""

    trait: str = ""
    rank: str = ""
    # For an imported die of the small hours, the other date that its twin may be typed with.
    also_on: date | None = None

    @property
    def is_bare(self) -> bool:
        """Whether it has no trait, rank or Plot."""
        return not (self.spend or self.trait or self.rank)

    def in_session_of(self, night: date, day: date | None) -> Self | None:
        # Plot or a trait may not have been there a day earlier.
        return replace(self, also_on=day) if self.also_on == night and self.is_bare else None

    def needs_format_2(self) -> bool:
        return self.also_on is not None


class StuntAttempted(Feat, frozen=True, tag="stunt"):
    """A power stunt was tried."""

    name: str
    # The power that it comes from.
    power: str = ""
    # The name as typed, if no power was named. By it, a corrected first attempt is found again.
    continues: str = ""
    # The colour that success took.
    needed: Outcome[str] = ""
    success: Outcome[bool] = False
    # The stunt's rank.
    rank: Outcome[int] = 0
    # This success made it a power.
    mastered: Outcome[bool] = False


class Advanced(Spend, frozen=True, tag="advance"):
    """A trait was raised by one step, or by as many as reach `up_to`."""

    trait: str
    # Its new number.
    rank: Outcome[int] = 0
    up_to: Count | None = None

    def needs_format_2(self) -> bool:
        return self.up_to is not None


class PowerBought(Spend, frozen=True, tag="power"):
    """A new power was bought."""

    name: str
    rank: Count
    # It is part of a Power Suit.
    suit: bool = False
    # What a learned origin and a tech origin ask for besides the price.
    training_weeks: Outcome[int] = 0
    materials: Outcome[bool] = False


class TalentBought(Spend, frozen=True, tag="talent"):
    """A talent was learned."""

    name: str
    teacher: str = ""
    language: bool = False


class ContactBought(Spend, frozen=True, tag="contact"):
    """A contact was made."""

    name: str


class AllyBought(Spend, frozen=True, tag="ally"):
    """An ally was made, or a contact became one."""

    name: str
    # The ally's rank number in Resources.
    resources: Count


class Hindered(Personal, frozen=True, tag="hindrance"):
    """A power's rolls are shifted down, until the next such event for it."""

    power: str
    # 0 lifts the hindrance.
    columns: Count


class StoryChanged(Personal, frozen=True, tag="story"):
    """The story gave, changed or took something, free."""

    needs_reason = True
    what: Possession
    name: str
    # None leaves the rank as it is.
    rank: Count | None = None
    lost: bool = False
    # Whether it is now part of a Power Suit. None leaves that as it is.
    suit: bool | None = None


class MonthClosed(Closing, frozen=True, tag="close"):
    """A month was paid out."""

    # Who won Random Choice. 0 until it is drawn, and if nobody played.
    random_choice: CharacterId = 0


class RollerMapped(Event, frozen=True, tag="roller"):
    """Whose an account's or a name's imported rolls are."""

    bookkeeping = True
    roller: str
    # 0 ignores the roller.
    character: CharacterId


class TwinMatched(Personal, frozen=True, tag="twin"):
    """An imported die that the GM had already typed as entry `roll`."""

    bookkeeping = True
    source: str
    roll: int
