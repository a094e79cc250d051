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
    levels: Outcome[int] = 0
    fumble: Outcome[bool] = False
    colour: Outcome[str] = ""
    shift: Outcome[int] = 0
    effect: Outcome[int | None] = None
    column: Outcome[str] = ""
    damage: Outcome[int | None] = None


class Wounded(Personal, frozen=True, tag="damage"):
    rating: Count
    resist: str = ""
    armour: Count = 0
    damage: Outcome[int] = 0


class Healed(Personal, frozen=True, tag="heal"):
    # None heals every wound.
    amount: Count | None = None
