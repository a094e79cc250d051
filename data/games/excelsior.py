"""The events of Excelsior Endeavor."""

from typing import Literal

from plotledger.data.events import Count, Joined, Outcome, Personal, Throw

Layout = Literal["named", "grid"]
REALMS = ("Physical", "Mental", "Social")
LAYOUTS: dict[Layout, tuple[str, ...]] = {
    "named": (
        "Combatives",
        "Motor Skill",
        "Strength",
        "Conditioning",
        "Reasoning",
        "Instincts",
        "Willpower",
        "Sociability",
    ),
    "grid": tuple(
        f"{realm} {use}" for realm in REALMS for use in ("Power", "Accuracy", "Resistance")
    ),
}


class CharacterAdded(Joined, frozen=True, kw_only=True, tag="character"):
    """A character joined with this sheet."""

    # Which set of attributes it has.
    layout: Layout
    # Attributes and powers.
    traits: dict[str, Count]


class PoolRolled(Throw, frozen=True, tag="roll"):
    """A trait's pool was rolled."""

    family = "roll"
    trait: str
    # Every face of the Null Die, which rolls again on a 6.
    null: tuple[int, ...] = ()
    # The resistance, or None if the roll is unopposed.
    against: Count | None = None
    armour: Count = 0
    # The rank number of the effect, if it has one.
    rank: Count | None = None
    # How many sixes there were.
    levels: Outcome[int] = 0
    fumble: Outcome[bool] = False
    colour: Outcome[str] = ""
    # Levels above Red, each a column for the effect.
    shift: Outcome[int] = 0
    # The effect's rank number after that shift, and its column.
    effect: Outcome[int | None] = None
    column: Outcome[str] = ""
    damage: Outcome[int | None] = None


class Wounded(Personal, frozen=True, tag="damage"):
    """A character was hit."""

    # The rating of what hit them.
    rating: Count
    # The trait that resisted.
    resist: str = ""
    armour: Count = 0
    damage: Outcome[int] = 0


class Healed(Personal, frozen=True, tag="heal"):
    """A character's wounds were healed."""

    # None heals every wound.
    amount: Count | None = None
