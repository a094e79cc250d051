"""The values that a house rule may give a setting."""

from contextlib import suppress
from itertools import pairwise

import msgspec

from plotledger.data.events import RuleValue
from plotledger.data.rules.table import RuleTable, Setting, SettingKey
from plotledger.ledger import refusals
from plotledger.ledger.text.names import find
from plotledger.ledger.text.words import listed

SWITCHES = {"yes": "true", "on": "true", "no": "false", "off": "false"}


def _allows(setting: Setting, value: RuleValue) -> bool:
    if isinstance(value, str):
        return value in setting.choices
    about, numbers = setting.about, value if isinstance(value, tuple) else (value,)
    size = len(setting.default) if isinstance(setting.default, tuple) else 1
    ordered = not about.ascending or all(low <= high for low, high in pairwise(numbers))
    in_range = all(about.least <= number <= about.most for number in numbers)
    return len(numbers) == size and ordered and in_range


def _expected(setting: Setting) -> str:
    span = f"from {setting.about.least} to {setting.about.most}"
    match setting.default:
        case bool():
            return "true or false"
        case str():
            return listed(setting.choices, "or")
        case tuple(numbers):
            order = ", in rising order" if setting.about.ascending else ""
            return f"{len(numbers)} whole numbers {span}, with commas between{order}"
        case int():
            return f"a whole number {span}"
    return f"a number {span}"


def checked_rule(table: type[RuleTable], key: str, value: RuleValue) -> tuple[str, RuleValue]:
    """Find the rule, and give the value, which may be typed text, the rule's type."""
    key = SettingKey(find(key, table.settings(), "rule"))
    setting = table.settings()[key]
    wanted: object = type(setting.default)
    typed: object = value
    if isinstance(value, str):
        text = value.strip().lower()
        typed = SWITCHES.get(text, text) if wanted is bool else text
        if wanted is tuple:
            typed = text.strip("[]").replace(",", " ").split()
    with suppress(msgspec.ValidationError):
        value = msgspec.convert(typed, tuple[int, ...] if wanted is tuple else wanted, strict=False)
        if _allows(setting, value):
            return key, value
    raise refusals.BadRule(key, _expected(setting), value)
