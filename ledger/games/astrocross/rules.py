"""Metapoints in thirds, their price, the derived traits, and exhaustion."""

import re
from fractions import Fraction
from math import ceil

from msgspec.structs import replace

from plotledger.data.events import CharacterId, InitiativeRolled, Line, TraitChanged
from plotledger.data.games.astrocross import TRAITS, Advanced, ExhaustionChecked
from plotledger.data.rules.astrocross import AstroRules
from plotledger.ledger.errors import BadValue
from plotledger.ledger.games.astrocross.refusals import NotHigher
from plotledger.ledger.games.initiative import decide_initiative
from plotledger.ledger.rules.context import DecisionContext
from plotledger.ledger.text.names import find, same
from plotledger.projections.games.astrocross import AstroCampaign, Sheet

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


def base_initiative(sheet: Sheet) -> int:
    return sheet.traits["AGI"] + sheet.traits["STU"] + sheet.traits["NTU"]


def movement(sheet: Sheet, rules: AstroRules) -> tuple[int, int]:
    """Running and swimming."""
    running = min(sheet.traits["AGI"], sheet.traits["STR"]) + THIRDS * rules.movement.running
    return running, running - THIRDS * rules.movement.swimming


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


def change(campaign: AstroCampaign, event: TraitChanged, context: DecisionContext) -> TraitChanged:
    context.member(campaign, event.character)
    context.need_reason("A change that the story made")
    context.find(event.trait, TRAITS, "trait")
    return event


def exhaust(
    campaign: AstroCampaign, event: ExhaustionChecked, context: DecisionContext
) -> ExhaustionChecked:
    context.active(campaign, event.character)
    table = campaign.rule_table.exhaustion
    durations = {
        "Epic Fail": table.epic_fail,
        "Crit Fail": table.crit_fail,
        "Fail": table.fail,
        "Cyan": table.cyan,
    }
    out, rest = durations.get(event.result, (0, 0))
    dice = context.throw(event.dice, event.drawn, out + rest, 10)
    return replace(event, dice=dice, unconscious=sum(dice[:out]), rest=sum(dice[out:]))


def initiative(
    campaign: AstroCampaign, event: InitiativeRolled, context: DecisionContext
) -> InitiativeRolled:
    def total(character: CharacterId, die: int) -> int:
        return base_initiative(campaign.sheets[character]) + THIRDS * die

    return decide_initiative(campaign, event, context, campaign.rule_table.initiative.die, total)
