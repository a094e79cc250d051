"""The events of Excelsior Endeavor."""

from typing import Literal

from plotledger.data.events import Count, Joined, Personal, Throw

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
    layout: Layout
    # Attributes and powers.
    traits: dict[str, Count]


class PoolRolled(Throw, frozen=True, tag="roll"):
    family = "roll"
    trait: str
    null: tuple[int, ...] = ()
    against: Count | None = None
    armour: Count = 0
    rank: Count | None = None
    # Outcome
    levels: int = 0
    fumble: bool = False
    colour: str = ""
    shift: int = 0
    effect: int | None = None
    column: str = ""
    damage: int | None = None


class Wounded(Personal, frozen=True, tag="damage"):
    rating: Count
    resist: str = ""
    armour: Count = 0
    # Outcome
    damage: int = 0


class Healed(Personal, frozen=True, tag="heal"):
    # None heals every wound.
    amount: Count | None = None
