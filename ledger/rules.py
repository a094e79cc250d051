"""Rule tables, and the values that a house rule may give them."""

from functools import cache
from itertools import pairwise
from pathlib import Path

import msgspec

from plotledger import data
from plotledger.data.events import RuleValue
from plotledger.ledger.errors import Refusal
from plotledger.ledger.names import find
from plotledger.ledger.words import listed

SWITCHES = {"yes": "true", "on": "true", "no": "false", "off": "false"}


class Setting(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    value: RuleValue
    about: str
    least: int = 0
    most: int = 100_000
    ascending: bool = False
    choices: tuple[str, ...] = ()
    # For a setting that format 1 lacks, the value that gives its behaviour.
    format_1: RuleValue | None = None

    def allows(self, value: RuleValue) -> bool:
        if type(value) is not type(self.value):
            return False
        if isinstance(value, str):
            return value in self.choices
        numbers = value if isinstance(value, tuple) else (value,)
        size = len(self.value) if isinstance(self.value, tuple) else 1
        ordered = not self.ascending or all(low <= high for low, high in pairwise(numbers))
        in_range = all(self.least <= number <= self.most for number in numbers)
        return len(numbers) == size and ordered and in_range

    @property
    def expected(self) -> str:
        span = f"from {self.least} to {self.most}"
        match self.value:
            case bool():
                return "true or false"
            case str():
                return listed(self.choices, "or")
            case tuple(numbers):
                order = ", in rising order" if self.ascending else ""
                return f"{len(numbers)} whole numbers {span}, with commas between{order}"
            case int():
                return f"a whole number {span}"
        return f"a number {span}"


@cache
def settings(game: str) -> dict[str, Setting]:
    table = Path(data.__file__).with_name("rules") / f"{game}.toml"
    groups = msgspec.toml.decode(table.read_bytes(), type=dict[str, dict[str, Setting]])
    return {f"{group}.{key}": each for group, keys in groups.items() for key, each in keys.items()}


def added_since_format_1(game: str) -> dict[str, RuleValue]:
    """The settings that a format 1 opening lacks, each with the value that it then has."""
    return {key: each.format_1 for key, each in settings(game).items() if each.format_1 is not None}


def checked_rule(game: str, key: str, value: RuleValue) -> tuple[str, RuleValue]:
    """Find the rule, and give the value, which may be typed text, the rule's type."""
    key = find(key, settings(game), "rule")
    setting = settings(game)[key]
    wanted: object = type(setting.value)
    typed: object = value
    if isinstance(value, str):
        text = value.strip().lower()
        typed = SWITCHES.get(text, text) if wanted is bool else text
        if wanted is tuple:
            typed = text.strip("[]").replace(",", " ").split()
    try:
        value = msgspec.convert(typed, tuple[int, ...] if wanted is tuple else wanted, strict=False)
        if setting.allows(value):
            return key, value
    except msgspec.ValidationError:
        pass
    raise Refusal(f"The rule {key} takes {setting.expected}, not {value!r}.")
