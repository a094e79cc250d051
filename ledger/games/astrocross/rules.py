"""Metapoints in thirds, their price, and Skills and Powers."""

import re
from fractions import Fraction
from math import ceil

from msgspec.structs import replace

from plotledger.data.events import Line
from plotledger.data.games.astrocross import (
    TRAITS,
    AbilityBought,
    Advanced,
    CharacterAdded,
    StoryChanged,
)
from plotledger.data.rules.astrocross import AstroRules
from plotledger.ledger.errors import BadValue
from plotledger.ledger.games.astrocross.refusals import IsTrait, NotHigher, OtherKind
from plotledger.ledger.games.story import check_can_be_new
from plotledger.ledger.rules.context import DecisionContext
from plotledger.ledger.rules.deciders import join_at_price
from plotledger.ledger.text.names import find, same, starting_with
from plotledger.projections.games.astrocross import AstroCampaign, Sheet

KINDS = ("skill", "power")
# In one Metapoint.
THIRDS = 3
SIGNS = {"": 0, "+": 1, "-": -1, "−": -1}


def thirds(value: int | str) -> int:
    found = re.fullmatch(r"([0-9]{1,3}) ?([-−+]?)", str(value).strip())
    if not found or (count := THIRDS * int(found[1]) + SIGNS[found[2]]) < 0:
        raise BadValue(f"{value!r} is not a value from 0 to 999. Write it like 5, 5+ or 6-.")
    return count


def metapoints(count: int) -> str:
    points, part = divmod(count + 1, THIRDS)
    return f"{points}{('-', '', '+')[part]}"


def trait_named(name: str) -> str:
    codes = {full: code for code, full in TRAITS.items()}
    return same(name, TRAITS) or codes[find(name, codes, "trait")]


def total_cost(trait: str, count: int, rules: AstroRules) -> int:
    """What a value costs from 0. Rounding only this total makes thirds cost the same as wholes."""
    points, part = divmod(count, THIRDS)
    if rules.cost.reading == "flat":
        units = Fraction(count, THIRDS)
    else:
        units = points * (points + 1) // 2 + Fraction(part * (points + 1), THIRDS)
    # Each trait has the setting of its own code.
    multiplier: int = getattr(rules.multiplier, trait.lower())
    return ceil(units * multiplier)


def cost(trait: str, old: int, new: int, rules: AstroRules) -> int:
    return total_cost(trait, new, rules) - total_cost(trait, old, rules)


def total_value(sheet: Sheet, rules: AstroRules) -> int:
    """What the traits would cost from nothing, and what the Skills and Powers did cost."""
    traits = sum(total_cost(code, value, rules) for code, value in sheet.traits.items())
    return traits + sum(each.paid for each in sheet.abilities.values())


def check_no_trait(name: str) -> None:
    if same(name, [*TRAITS, *TRAITS.values(), "INT"]):
        raise IsTrait(name)


def create(
    campaign: AstroCampaign, event: CharacterAdded, context: DecisionContext
) -> CharacterAdded:
    for name in event.abilities:
        check_no_trait(name)
    price = [
        Line(
            code,
            total_cost(context.find(code, TRAITS, "trait"), value, campaign.rule_table),
            basis=f"to {metapoints(value)}",
        )
        for code, value in event.traits.items()
        if value
    ]
    price += (
        Line(each.kind.title(), each.paid, basis=name)
        for name, each in event.abilities.items()
        if each.paid
    )
    return join_at_price(campaign, event, context, price)


def advance(campaign: AstroCampaign, event: Advanced, context: DecisionContext) -> Advanced:
    context.active(campaign, event.character)
    old = campaign.sheets[event.character].traits[context.find(event.trait, TRAITS, "trait")]
    new = old + THIRDS if event.to is None else event.to
    if new <= old:
        raise NotHigher(event.trait, metapoints(old))
    after, before = (total_cost(event.trait, value, campaign.rule_table) for value in (new, old))
    basis = f"{after} at {metapoints(new)}, less {before} at {metapoints(old)}"
    step = Line("Metapoints", after - before, basis=basis)
    return replace(event, value=new, price=(step,))


def _ability_named(sheet: Sheet, name: str, kind: str, context: DecisionContext) -> str:
    """Check a Skill's or a Power's name, and return it as the sheet spells it."""
    check_no_trait(name)
    context.check_no_slip(name, sheet.abilities)
    if (had := same(name, sheet.abilities)) and sheet.abilities[had].kind != kind:
        raise OtherKind(had, sheet.abilities[had].kind)
    return had or name


def buy_ability(
    campaign: AstroCampaign, event: AbilityBought, context: DecisionContext
) -> AbilityBought:
    context.active(campaign, event.character)
    sheet = campaign.sheets[event.character]
    name = _ability_named(sheet, event.name, event.what, context)
    price = (Line(event.what.title(), event.amount),)
    return replace(event, name=name, new=name not in sheet.abilities, price=price)


def change(campaign: AstroCampaign, event: StoryChanged, context: DecisionContext) -> StoryChanged:
    context.member(campaign, event.character)
    context.need_reason("A change that the story made")
    sheet, name = campaign.sheets[event.character], event.trait
    if event.lost:
        check_no_trait(name)
        name = context.find(name, sheet.abilities, event.what or "Skill or Power")
    had = sheet.abilities.get(same(name, sheet.abilities) or "")
    if what := event.what or (had.kind if had else ""):
        name = _ability_named(sheet, name, what, context)
        return replace(event, trait=name, what=what, new=not had)
    if not (same(name, TRAITS) or starting_with(name, TRAITS.values())):
        context.check_no_slip(name, [*TRAITS.values(), *sheet.abilities])
        check_can_be_new(event, KINDS, context)
    if event.raises:
        raise IsTrait(name)
    return replace(event, trait=trait_named(name))
