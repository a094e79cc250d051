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
    category: Category
    value: Value
    classes: tuple[Class, ...] = ()
    realm: Realm | None = None


class CharacterAdded(Joined, frozen=True, kw_only=True, tag="character"):
    traits: dict[str, Trait]
    skills: dict[str, Count]
    props: tuple[str, ...] = ()
    # A character already in play is exempt from the creation limits.
    in_play: bool = False


class Developed(Spend, frozen=True, tag="develop"):
    name: str
    category: Category
    to: Value | None = None
    classes: tuple[Class, ...] = ()
    realm: Realm | None = None
    trait: Outcome[Trait | None] = None
    new: Outcome[bool] = False


class OptionalStatBought(Spend, frozen=True, tag="optional-stat"):
    name: str
    classes: tuple[Class, ...] = ()
    realm: Realm | None = None


class SkillBought(Throw, frozen=True, tag="skill"):
    name: str
    in_focus: bool = False
    unusual: bool = False
    bonus: Outcome[int] = 0


class PropBought(Spend, frozen=True, tag="prop"):
    name: str
    player_designed: bool = False


class TaskRolled(Throw, frozen=True, tag="roll"):
    family = "roll"
    stat: str = ""
    talent: str = ""
    focus: str = ""
    skill: str = ""
    # How many times extra dice were bought.
    boosts: Count = 0
    reroll: bool = False
    total: Outcome[int] = 0


class EpisodeEnded(Paying, frozen=True, tag="episode-end"):
    session: int
