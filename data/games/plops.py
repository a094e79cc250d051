"""The events of Plops, the development system of Go Action Fun Time."""

from typing import Annotated, Literal

from msgspec import Meta

from plotledger.data.events import (
    CharacterId,
    Count,
    Joined,
    Outcome,
    Paying,
    PoolThrow,
    Record,
    Spend,
    Throw,
    TraitChanged,
)

CORE_DICE = "Core Dice"
HIGHEST = 100

Category = Literal["core", "stat", "talent", "focus", "group"]
Class = Literal["unusual", "supernatural", "fantastic"]
Realm = Literal["physical", "mental", "emotional", "practical"]
Value = Annotated[int, Meta(ge=-HIGHEST, le=HIGHEST)]


class Trait(Record, frozen=True):
    """Core Dice, a stat, a talent, a focus or a group skill."""

    category: Category
    value: Value
    # Each makes its steps dearer.
    classes: tuple[Class, ...] = ()
    # Only a stat has one.
    realm: Realm | None = None


class CharacterAdded(Joined, frozen=True, kw_only=True, tag="character"):
    """A character joined with this sheet."""

    traits: dict[str, Trait]
    # Each skill's bonus.
    skills: dict[str, Count]
    props: tuple[str, ...] = ()
    # A character already in play is exempt from the creation limits.
    in_play: bool = False


class Developed(Spend, frozen=True, tag="develop"):
    """A trait was raised or lowered."""

    name: str
    category: Category
    # None is one step up.
    to: Value | None = None
    classes: tuple[Class, ...] = ()
    realm: Realm | None = None
    # The trait as it became, and whether it was new on the sheet.
    trait: Outcome[Trait | None] = None
    new: Outcome[bool] = False
    # It is a stat that no standard one can be, so it pays an optional stat's fee if it is new.
    # Format 1 charged none.
    optional: bool = False

    def needs_format_2(self) -> bool:
        return self.optional


class OptionalStatBought(Spend, frozen=True, tag="optional-stat"):
    """An optional stat was added at 0."""

    name: str
    classes: tuple[Class, ...] = ()
    realm: Realm | None = None


class SkillBought(Throw, frozen=True, tag="skill"):
    """A bonus to a skill was bought, and rolled."""

    name: str
    # None asks the rules for whatever the skill was before.
    in_focus: bool | None = False
    unusual: bool = False
    bonus: Outcome[int] = 0


class PropBought(Spend, frozen=True, tag="prop"):
    """A prop was bought."""

    name: str
    player_designed: bool = False


class StoryChanged(TraitChanged, frozen=True, tag="story"):
    """Game action changed a trait, a skill or a prop."""

    classes: tuple[Class, ...] = ()
    realm: Realm | None = None

    def needs_format_2(self) -> bool:
        return bool(self.classes or self.realm) or super().needs_format_2()


class TaskRolled(PoolThrow, frozen=True, tag="roll"):
    """A task was rolled with Core Dice and the traits named."""

    family = "roll"
    stat: str = ""
    talent: str = ""
    focus: str = ""
    skill: str = ""
    # How many times extra dice were bought.
    boosts: Count = 0
    # It was paid for as a re-roll.
    reroll: bool = False
    total: Outcome[int] = 0
    group: str = ""
    # Whose last roll it answers, or 0, and that roll's total.
    target: CharacterId = 0
    to_beat: Outcome[int] = 0

    def needs_format_2(self) -> bool:
        return bool(self.group or self.target or self.old_pool)


class EpisodeEnded(Paying, frozen=True, tag="episode-end"):
    """A session's episode ended, which pays all who were in it."""

    session: int
    # The episode's first session, if that is another.
    episode: Outcome[int] = 0
