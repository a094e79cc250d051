"""What every rule table is made of: groups of settings, each with its meaning and its limits."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import Annotated, NewType, Self, get_args, get_type_hints

from msgspec import Struct, convert
from msgspec.structs import asdict

from plotledger.data.events import RuleValue

# A setting's full name, such as `stunt.fee`. It has a type of its own so that code cannot look a
# setting up by a plain string, and has to write `rule_table.stunt.fee`, which mypy checks.
SettingKey = NewType("SettingKey", str)


class About(Struct, frozen=True):
    """Annotates a setting with what it means, and with the values that a house rule may give it."""

    meaning: str
    # The limits of a number, or of each number in a list.
    least: int = 0
    most: int = 100_000
    # A list's numbers may not go down.
    ascending: bool = False
    # For a setting that format 1 lacks, the value that its ledgers play by.
    format_1: RuleValue | None = None


class Setting(Struct, frozen=True):
    """One row of a rule table. A house rule keeps its type, and a list's length."""

    default: RuleValue
    about: About
    # The words that a setting of text may be.
    choices: tuple[str, ...]


class Group(Struct, frozen=True, forbid_unknown_fields=True):
    """The settings whose names share their first part."""


class RequestSettings(Group, frozen=True):
    """For the games in which a player can buy an advance."""

    advances: Annotated[
        bool, About("A player's advance waits for the GM's approval", format_1=False)
    ] = False


class RuleTable(Group, frozen=True):
    """A game's groups of settings."""

    @classmethod
    def settings(cls) -> dict[SettingKey, Setting]:
        return _settings(cls)

    @classmethod
    def added_since_format_1(cls) -> dict[str, RuleValue]:
        """The settings that a format 1 opening lacks, each with the value that it then has."""
        values = {key: each.about.format_1 for key, each in cls.settings().items()}
        return {key: value for key, value in values.items() if value is not None}

    @classmethod
    def of(cls, values: Mapping[str, RuleValue]) -> Self:
        """The table with these values, by key."""
        groups = defaultdict[str, dict[str, RuleValue]](dict)
        for key, value in {**cls.added_since_format_1(), **values}.items():
            group, _, name = key.partition(".")
            groups[group][name] = value
        return convert(groups, cls)

    def by_key(self) -> dict[SettingKey, RuleValue]:
        return {
            SettingKey(f"{prefix}.{name}"): value
            for prefix, group in asdict(self).items()
            for name, value in asdict(group).items()
        }


@cache
def _settings(table: type[RuleTable]) -> dict[SettingKey, Setting]:
    found, defaults = {}, asdict(table())
    for prefix, group in defaults.items():
        annotations = get_type_hints(type(group), include_extras=True)
        for name, default in asdict(group).items():
            kind, about = get_args(annotations[name])
            choices = get_args(kind) if isinstance(default, str) else ()
            found[SettingKey(f"{prefix}.{name}")] = Setting(default, about, choices)
    return found
