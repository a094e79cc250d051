"""The events of Astro Cross. Trait values are whole numbers of thirds of a Metapoint."""

from typing import Literal

from plotledger.data.events import Count, Joined, Outcome, Spend, Throw

TRAITS = {
    "AGI": "Agility",
    "STR": "Strength",
    "END": "Endurance",
    "STU": "Study",
    "RSN": "Reason",
    "WLP": "Willpower",
    "NTU": "Intuition",
    "HRT": "Heart",
    "PSC": "Psyche",
    "REP": "Reputation",
    "RES": "Resources",
}

Result = Literal["Epic Fail", "Crit Fail", "Fail", "Cyan", "Magenta", "Yellow", "Black"]


class CharacterAdded(Joined, frozen=True, kw_only=True, tag="character"):
    """A character joined with these traits. Those left out are 0."""

    traits: dict[str, Count]


class Advanced(Spend, frozen=True, tag="advance"):
    """A trait was raised."""

    trait: str
    # None is one Metapoint up.
    to: Count | None = None
    value: Outcome[int] = 0


class ExhaustionChecked(Throw, frozen=True, tag="exhaustion"):
    """An exhaustion check had this result, and its durations were rolled."""

    family = "exhaustion"
    result: Result
    # Both are in Panels.
    unconscious: Outcome[int] = 0
    rest: Outcome[int] = 0
