"""Metapoints in thirds, their price, the derived traits, and exhaustion."""

import re
from fractions import Fraction
from math import ceil

from msgspec.structs import replace

from plotledger.data.events import CharacterId, InitiativeRolled, Line, TraitChanged
from plotledger.data.games.astrocross import TRAITS, Advanced, ExhaustionChecked
from plotledger.ledger.errors import Refusal
from plotledger.ledger.game import Moment
from plotledger.ledger.games.initiative import decide_initiative
from plotledger.ledger.names import find, same
from plotledger.projections.campaign import Rules
from plotledger.projections.games.astrocross import AstroCampaign, Sheet

WHOLE = 3
SIGNS = {"": 0, "+": 1, "-": -1, "−": -1}


def thirds(value: int | str) -> int:
    found = re.fullmatch(r"([0-9]{1,3}) ?([-−+]?)", str(value).strip())
    if not found or (count := WHOLE * int(found[1]) + SIGNS[found[2]]) < 0:
        raise Refusal(f"{value!r} is not a value from 0 to 999. Write it like 5, 5+ or 6-.")
    return count


def metapoints(count: int) -> str:
    whole, part = divmod(count + 1, WHOLE)
    return f"{whole}{('-', '', '+')[part]}"


def trait_named(name: str) -> str:
    codes = {full: code for code, full in TRAITS.items()}
    return same(name, TRAITS) or codes[find(name, codes, "trait")]


def total_cost(trait: str, count: int, rules: Rules) -> int:
    """What a value costs from 0. Rounding only this total makes thirds cost the same as wholes."""
    whole, part = divmod(count, WHOLE)
    if rules["cost.reading"] == "flat":
        units = Fraction(count, WHOLE)
    else:
        units = whole * (whole + 1) // 2 + Fraction(part * (whole + 1), WHOLE)
    return ceil(units * int(rules[f"multiplier.{trait.lower()}"]))


def cost(trait: str, old: int, new: int, rules: Rules) -> int:
    return total_cost(trait, new, rules) - total_cost(trait, old, rules)


def base_initiative(sheet: Sheet) -> int:
    return sheet.traits["AGI"] + sheet.traits["STU"] + sheet.traits["NTU"]


def movement(sheet: Sheet, rules: Rules) -> tuple[int, int]:
    """Running and swimming."""
    running = min(sheet.traits["AGI"], sheet.traits["STR"]) + WHOLE * rules["movement.running"]
    return running, running - WHOLE * rules["movement.swimming"]


def advance(campaign: AstroCampaign, event: Advanced, moment: Moment) -> Advanced:
    moment.active(campaign, event.character)
    old = campaign.sheets[event.character].traits[event.trait]
    new = old + WHOLE if event.to is None else event.to
    if new <= old:
        raise Refusal(f"{event.trait} is already {metapoints(old)}. Give a higher --to.")
    after, before = (total_cost(event.trait, value, campaign.rules) for value in (new, old))
    basis = f"{after} at {metapoints(new)}, less {before} at {metapoints(old)}"
    step = Line("Metapoints", after - before, basis=basis)
    return replace(event, value=new, price=(step,))


def change(campaign: AstroCampaign, event: TraitChanged, moment: Moment) -> TraitChanged:
    moment.member(campaign, event.character)
    moment.need_reason("A change that the story made")
    return event


def exhaust(campaign: AstroCampaign, event: ExhaustionChecked, moment: Moment) -> ExhaustionChecked:
    moment.active(campaign, event.character)
    out, rest = campaign.rules.get(f"exhaustion.{event.result.lower().replace(' ', '_')}", (0, 0))
    dice = moment.throw(event.dice, event.drawn, out + rest, 10)
    return replace(event, dice=dice, unconscious=sum(dice[:out]), rest=sum(dice[out:]))


def initiative(
    campaign: AstroCampaign, event: InitiativeRolled, moment: Moment
) -> InitiativeRolled:
    def total(character: CharacterId, die: int) -> int:
        return base_initiative(campaign.sheets[character]) + WHOLE * die

    return decide_initiative(campaign, event, moment, total)
