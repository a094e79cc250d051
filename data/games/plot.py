"""The events of the Plot game."""

from typing import Literal

from plotledger.data.events import (
    Amount,
    CharacterId,
    Closing,
    Count,
    Event,
    Joined,
    OfSession,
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
    # Outcome, unless it is a bare roll
    result: int = 0
    column: str = ""
    colour: str = ""


class Rolled(Feat, frozen=True, tag="roll"):
    trait: str = ""
    rank: str = ""


class StuntAttempted(Feat, frozen=True, tag="stunt"):
    name: str
    power: str = ""
    # The name as typed if no source was, so that it follows a corrected first attempt.
    continues: str = ""
    # Outcome
    needed: str = ""
    success: bool = False
    rank: int = 0
    mastered: bool = False


class Advanced(Spend, frozen=True, tag="advance"):
    trait: str
    # Outcome
    rank: int = 0


class PowerBought(Spend, frozen=True, tag="power"):
    name: str
    rank: Count
    suit: bool = False
    # Outcome
    training_weeks: int = 0
    materials: bool = False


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
