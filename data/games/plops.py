"""The events of Plops, the development system of Go Action Fun Time."""

from typing import Annotated, Literal

from msgspec import Meta

from plotledger.data.events import Count, Joined, Outcome, Paying, Record, Spend, Throw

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


class OptionalStatBought(Spend, frozen=True, tag="optional-stat"):
    """An optional stat was added at 0."""

    name: str
    classes: tuple[Class, ...] = ()
    realm: Realm | None = None


class SkillBought(Throw, frozen=True, tag="skill"):
    """A bonus to a skill was bought, and rolled."""

    name: str
    in_focus: bool = False
    unusual: bool = False
    bonus: Outcome[int] = 0


class PropBought(Spend, frozen=True, tag="prop"):
    """A prop was bought."""

    name: str
    player_designed: bool = False


class TaskRolled(Throw, frozen=True, tag="roll"):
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


class EpisodeEnded(Paying, frozen=True, tag="episode-end"):
    """A session's episode ended, which pays its cast."""

    session: int
