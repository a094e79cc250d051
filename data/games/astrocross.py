"""The events of Astro Cross. Trait values are whole numbers of thirds of a Metapoint."""

from typing import Literal

from msgspec import field

from plotledger.data.events import (
    CharacterId,
    Count,
    Event,
    Joined,
    Outcome,
    Personal,
    Record,
    Spend,
    Throw,
    TraitChanged,
)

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
Movement = Literal["running", "swimming"]
AbilityKind = Literal["skill", "power"]
# What a Skill or a Power can raise. The last is the Opposed Value of an exhaustion check.
Use = Literal["running", "swimming", "exhaustion"]


class Ability(Record, frozen=True):
    """A Skill or a Power. The text prices none, and does not say what each adds, so the GM does."""

    kind: AbilityKind
    value: Count = 0
    raises: dict[Use, Count] = field(default_factory=dict)
    # All that it has cost.
    paid: Count = 0


class CharacterAdded(Joined, frozen=True, kw_only=True, tag="character"):
    """A character joined with these traits. Those left out are 0."""

    traits: dict[str, Count]
    abilities: dict[str, Ability] = field(default_factory=dict)

    def needs_format_2(self) -> bool:
        return bool(self.abilities) or super().needs_format_2()


class Advanced(Spend, frozen=True, tag="advance"):
    """A trait was raised."""

    trait: str
    # None is one Metapoint up.
    to: Count | None = None
    value: Outcome[int] = 0


class AbilityBought(Spend, frozen=True, tag="ability"):
    """A Skill or a Power was bought or improved, at the price that the GM gave."""

    name: str
    what: AbilityKind
    amount: Count
    # What is left out stays as it was.
    value: Count | None = None
    raises: dict[Use, Count] = field(default_factory=dict)
    new: Outcome[bool] = False

    def needs_format_2(self) -> bool:
        return True


class StoryChanged(TraitChanged, frozen=True, tag="story"):
    """The story changed a trait, a Skill or a Power."""

    raises: dict[Use, Count] = field(default_factory=dict)


class Acted(Personal, frozen=True, tag="action"):
    """An action had the result that the GM named."""

    action: str
    result: Result
    # Whom it was against, or 0.
    target: CharacterId = 0

    def needs_format_2(self) -> bool:
        return True


class PanelsPassed(Event, frozen=True, tag="panels"):
    """Time passed in the latest fight, which wears exhaustion off."""

    count: Count

    def needs_format_2(self) -> bool:
        return True


class ExhaustionChecked(Throw, frozen=True, tag="exhaustion"):
    """An exhaustion check had this result, and its durations were rolled."""

    family = "exhaustion"
    result: Result
    # Both are in Panels.
    unconscious: Outcome[int] = 0
    rest: Outcome[int] = 0
    # None in format 1, whose checks had no values.
    movement: Movement | None = None
    # The check's Active and Opposed Values. A foe's are private.
    values: Outcome[tuple[int, int] | None] = None

    def needs_format_2(self) -> bool:
        return bool(self.movement)
