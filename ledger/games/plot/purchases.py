"""What Plot buys, and at what price."""

from msgspec.structs import replace

from plotledger.data.events import CharacterId, Line
from plotledger.data.games.plot import (
    ABILITIES,
    RESOURCES,
    Advanced,
    AllyBought,
    ContactBought,
    PowerBought,
    TalentBought,
)
from plotledger.data.rules.plot import PlotRules
from plotledger.ledger.games.plot.refusals import (
    AtCeiling,
    BadStartingRank,
    MonthlyLimit,
    NeedsTeacher,
    NotAbove,
    TooManySteps,
)
from plotledger.ledger.games.ranks import column_of
from plotledger.ledger.rules.context import DecisionContext
from plotledger.ledger.text.names import check_new, same
from plotledger.ledger.text.words import counted
from plotledger.projections.games.plot.state import PlotCampaign, Sheet


def sheet_of(campaign: PlotCampaign, character: CharacterId, context: DecisionContext) -> Sheet:
    context.active(campaign, character)
    return campaign.sheets[character]


def kind_of_trait(trait: str) -> str:
    return "ability" if trait in ABILITIES else "resources" if trait == RESOURCES else "power"


def powers_of(sheet: Sheet) -> list[str]:
    return [trait for trait in sheet.traits if kind_of_trait(trait) == "power"]


def step_price(
    sheet: Sheet, trait: str, rules: PlotRules, step: int = 1
) -> tuple[Line, ...] | None:
    """The price of a trait's next step or of a later one, or None if it cannot advance so far."""
    old, kind, suit = sheet.traits[trait] + step - 1, kind_of_trait(trait), trait in sheet.suit
    if old >= rules.advance.ceiling:
        return None
    steps, crests = rules.advance, rules.cresting
    divisor, cresting = {
        "ability": (steps.ability_divisor, crests.suit_ability if suit else crests.ability),
        "resources": (steps.resources_divisor, crests.resources),
        "power": (steps.power_divisor, crests.suit_power if suit else crests.power),
    }[kind]
    quotient, part = divmod(old + 1, divisor)
    basis = f"{old + 1}/{divisor}, rounded {'down' if suit else 'up'}"
    line = Line("Step", quotient + (part > 0 and not suit), basis=basis)
    if column_of(old + 1, rules.ranks) == column_of(old, rules.ranks):
        return (line,)
    return line, Line("Cresting", cresting)


def over_limit(
    campaign: PlotCampaign, character: CharacterId, trait: str, steps: int = 1
) -> str | None:
    """The monthly limit that so many more steps would pass, if any."""
    rules, old = campaign.rule_table, campaign.sheets[character].traits[trait]
    taken = campaign.advances.get(character, {}).get(trait, [])
    if rules.advance.limit == "steps":
        most = rules.advance.steps_per_month
        return counted(most, "step") if len(taken) + steps > most else None
    ranks = [*taken, *range(old + 1, old + steps + 1)]
    crests = sum(column_of(rank, rules.ranks) > column_of(rank - 1, rules.ranks) for rank in ranks)
    return "one column" if crests > 1 else None


def _summed(steps: list[tuple[Line, ...]]) -> tuple[Line, ...]:
    amounts = [step.amount for step, *_ in steps]
    line = Line("Steps", sum(amounts), basis=" + ".join(map(str, amounts)))
    crests = [crest.amount for _, *rest in steps for crest in rest]
    return (line, Line("Cresting", sum(crests))) if crests else (line,)


def advance(campaign: PlotCampaign, event: Advanced, context: DecisionContext) -> Advanced:
    sheet, rules = sheet_of(campaign, event.character, context), campaign.rule_table
    trait = context.find(event.trait, sheet.traits, "trait")
    old, steps = sheet.traits[trait], []
    new = old + 1 if event.up_to is None else event.up_to
    if new <= old:
        raise NotAbove(trait, old, new)
    for step in range(1, new - old + 1):
        if (lines := step_price(sheet, trait, rules, step)) is None:
            raise AtCeiling(trait, rules.advance.ceiling)
        if limit := over_limit(campaign, event.character, trait, step):
            if step == 1:
                raise MonthlyLimit(trait, limit, campaign.month)
            raise TooManySteps(trait, limit, campaign.month, old, old + step - 1, new)
        steps.append(lines)
    return replace(event, trait=trait, rank=new, price=_summed(steps) if steps[1:] else steps[0])


def power_price(sheet: Sheet, start: int, rules: PlotRules) -> tuple[Line, ...]:
    base, rank = rules.power.base, rules.power.per_rank * start
    price = Line("New power", base), Line("Starting rank", rank)
    if sheet.power_origin != "tech":
        return price
    share = -(-(base + rank) // rules.power.tech_divisor)
    return *price, Line("Tech origin", share - base - rank)


def buy_power(campaign: PlotCampaign, event: PowerBought, context: DecisionContext) -> PowerBought:
    sheet, rules = sheet_of(campaign, event.character, context), campaign.rule_table
    check_new(event.name, sheet.traits, campaign.name_of(event.character))
    context.check_no_slip(event.name, [*sheet.traits, *campaign.stunts[event.character]])
    if not 1 <= event.rank <= rules.power.highest_start:
        raise BadStartingRank(event.rank, rules.power.highest_start)
    tech, learned = sheet.power_origin == "tech", sheet.power_origin == "learned"
    weeks = event.rank * rules.power.weeks_per_rank if learned else 0
    price = power_price(sheet, event.rank, rules)
    return replace(event, price=price, training_weeks=weeks, materials=tech)


def is_learned(sheet: Sheet) -> bool:
    return "learned" in (sheet.attribute_origin, sheet.power_origin)


def talent_price(sheet: Sheet, rules: PlotRules, *, language: bool) -> tuple[Line, ...]:
    prices = rules.talent
    learned = prices.learned_language if language else prices.learned
    full, student = learned if is_learned(sheet) else prices.taught
    price = Line("Language" if language else "Talent", full)
    return (price, Line("Student", student - full)) if same("Student", sheet.talents) else (price,)


def buy_talent(
    campaign: PlotCampaign, event: TalentBought, context: DecisionContext
) -> TalentBought:
    sheet, name = sheet_of(campaign, event.character, context), campaign.name_of(event.character)
    check_new(event.name, sheet.talents, name)
    context.check_no_slip(event.name, sheet.talents)
    if not (event.teacher or is_learned(sheet)):
        raise NeedsTeacher(name)
    return replace(event, price=talent_price(sheet, campaign.rule_table, language=event.language))


def buy_contact(
    campaign: PlotCampaign, event: ContactBought, context: DecisionContext
) -> ContactBought:
    sheet = sheet_of(campaign, event.character, context)
    check_new(event.name, [*sheet.contacts, *sheet.allies], campaign.name_of(event.character))
    context.check_no_slip(event.name, [*sheet.contacts, *sheet.allies])
    return replace(event, price=(Line("Contact", campaign.rule_table.friends.contact),))


def buy_ally(campaign: PlotCampaign, event: AllyBought, context: DecisionContext) -> AllyBought:
    sheet, rules = sheet_of(campaign, event.character, context), campaign.rule_table
    check_new(event.name, sheet.allies, campaign.name_of(event.character))
    context.check_no_slip(event.name, [*sheet.contacts, *sheet.allies])
    contact = same(event.name, sheet.contacts)
    base = Line("Upgrade", rules.friends.upgrade) if contact else Line("Ally", rules.friends.ally)
    price = base, Line("Resources", event.resources)
    return replace(event, name=contact or event.name, price=price)
