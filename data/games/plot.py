"""The events of the Plot game."""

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
    power: str
    rank: Count
    attempts: Count
    successes: Count
    mastered: bool = False


class CharacterAdded(Joined, frozen=True, kw_only=True, tag="character"):
    abilities: dict[str, Count]
    powers: dict[str, Count]
    allies: dict[str, Count]
    stunts: dict[str, Stunt]
    suit: tuple[str, ...] = ()
    talents: tuple[str, ...] = ()
    contacts: tuple[str, ...] = ()
    attribute_origin: Origin = "innate"
    power_origin: Origin = "innate"
    # How many rolls the player made before this ledger, and their sum.
    prior_rolls: tuple[Count, Amount] = (0, 0)


class Rated(OfSession, frozen=True, tag="rating"):
    """Which ballots were cast. Their scores are in the entry's `ballots`."""

    producer: bool
    peers: Count
    imported: bool = False

    def as_typed(self) -> Self | None:
        return None if self.imported else self


class Quoted(Personal, frozen=True, tag="award"):
    award: Quotable
    quote: str = ""


class Feat(Spend, frozen=True, kw_only=True):
    """A d100 roll."""

    family = "roll"
    natural: int
    drawn: bool = False
    # Identifies an imported die in the file that it came from.
    source: str = ""
    shift: Amount = 0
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
    trait: str = ""
    rank: str = ""


class StuntAttempted(Feat, frozen=True, tag="stunt"):
    name: str
    power: str = ""
    # The name as typed if no source was, so that it follows a corrected first attempt.
    continues: str = ""
    needed: Outcome[str] = ""
    success: Outcome[bool] = False
    rank: Outcome[int] = 0
    mastered: Outcome[bool] = False


class Advanced(Spend, frozen=True, tag="advance"):
    trait: str
    rank: Outcome[int] = 0


class PowerBought(Spend, frozen=True, tag="power"):
    name: str
    rank: Count
    suit: bool = False
    training_weeks: Outcome[int] = 0
    materials: Outcome[bool] = False


class TalentBought(Spend, frozen=True, tag="talent"):
    name: str
    teacher: str = ""
    language: bool = False


class ContactBought(Spend, frozen=True, tag="contact"):
    name: str


class AllyBought(Spend, frozen=True, tag="ally"):
    name: str
    resources: Count


class Hindered(Personal, frozen=True, tag="hindrance"):
    power: str
    # 0 lifts the hindrance.
    columns: Count


class StoryChanged(Personal, frozen=True, tag="story"):
    needs_reason = True
    what: Possession
    name: str
    rank: Count | None = None
    lost: bool = False
    suit: bool | None = None


class MonthClosed(Closing, frozen=True, tag="close"):
    random_choice: CharacterId = 0


class RollerMapped(Event, frozen=True, tag="roller"):
    bookkeeping = True
    roller: str
    # 0 ignores the roller.
    character: CharacterId


class TwinMatched(Personal, frozen=True, tag="twin"):
    """An imported die that the GM had already typed as entry `roll`."""

    bookkeeping = True
    source: str
    roll: int
