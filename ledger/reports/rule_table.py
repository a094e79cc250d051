"""The rules in force."""

from collections.abc import Iterator
from datetime import date

from msgspec import Struct, field

from plotledger.data.events import RuleValue
from plotledger.data.rules.table import SettingKey
from plotledger.ledger import refusals
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.wording import rule_text
from plotledger.ledger.text.dates import month_of
from plotledger.ledger.text.names import starting_with
from plotledger.ledger.text.report import Block, Heading, Report, Table
from plotledger.ledger.text.words import marked


class RuleChange(Struct, frozen=True):
    """A house rule."""

    # Its first month.
    since: str = field(name="from")
    key: str
    value: RuleValue


class RulesInForce(Report):
    rules: dict[str, RuleValue]
    # In a view of today, those that are still to come too.
    house_rules: list[RuleChange]
    meanings: dict[str, str]
    # The keys whose values are not the game's own.
    changed: list[str]
    campaign: str
    as_of: date

    def blocks(self) -> Iterator[Block]:
        yield Heading(f"{self.campaign}: rules on {self.as_of}")
        for key, value in self.rules.items():
            yield marked(f"{key} = {rule_text(value)}", {"house rule": key in self.changed})
            yield f"    {self.meanings[key]}"
        if rows := [(each.since, each.key, rule_text(each.value)) for each in self.house_rules]:
            yield from ("", Heading("House rules"), Table(("From", "Rule", "Value"), rows))


def rules(view: View, prefix: str = "") -> RulesInForce:
    """The rules in force, or those whose keys have this start."""
    campaign, settings = view.campaign, view.game.rule_table.settings()
    keys = list(map(SettingKey, starting_with(prefix, settings) if prefix else settings))
    if not keys:
        raise refusals.NoSuchRules(prefix)
    values = campaign.rules
    house = [*campaign.house_rules.values(), *([] if view.dated else view.coming_rules())]
    return RulesInForce(
        {key: values[key] for key in keys},
        [RuleChange(month_of(since), key, value) for since, key, value in house],
        {key: settings[key].about.meaning for key in keys},
        [key for key in keys if values[key] != settings[key].default],
        campaign.name,
        view.as_of,
    )
