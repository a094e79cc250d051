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
from plotledger.ledger.errors import Refusal
from plotledger.ledger.game import Moment
from plotledger.ledger.games.ranks import column_of
from plotledger.ledger.names import check_new, same
from plotledger.ledger.words import counted
from plotledger.projections.campaign import Rules
from plotledger.projections.games.plot.state import PlotCampaign, Sheet


def sheet_of(campaign: PlotCampaign, character: CharacterId, moment: Moment) -> Sheet:
    moment.active(campaign, character)
    return campaign.sheets[character]


def kind_of_trait(trait: str) -> str:
    return "ability" if trait in ABILITIES else "resources" if trait == RESOURCES else "power"


def powers_of(sheet: Sheet) -> list[str]:
    return [trait for trait in sheet.traits if kind_of_trait(trait) == "power"]


def step_price(sheet: Sheet, trait: str, rules: Rules) -> tuple[Line, ...] | None:
    """The price of a trait's next step, or None if it cannot advance."""
    old, kind, suit = sheet.traits[trait], kind_of_trait(trait), trait in sheet.suit
    if old >= rules["advance.ceiling"]:
        return None
    divisor = rules[f"advance.{kind}_divisor"]
    whole, part = divmod(old + 1, divisor)
    basis = f"{old + 1}/{divisor}, rounded {'down' if suit else 'up'}"
    step = Line("Step", whole + (part > 0 and not suit), basis=basis)
    if column_of(old + 1, rules) == column_of(old, rules):
        return (step,)
    return step, Line("Cresting", rules[f"cresting.suit_{kind}" if suit else f"cresting.{kind}"])


def over_limit(campaign: PlotCampaign, character: CharacterId, trait: str) -> str | None:
    """The monthly limit that another step would pass, if any."""
    rules = campaign.rules
    taken = campaign.advances.get(character, {}).get(trait, [])
    if rules["advance.limit"] == "steps":
        steps = rules["advance.steps_per_month"]
        return counted(steps, "step") if len(taken) >= steps else None
    ranks = [*taken, campaign.sheets[character].traits[trait] + 1]
    crests = sum(column_of(rank, rules) > column_of(rank - 1, rules) for rank in ranks)
    return "one column" if crests > 1 else None


def advance(campaign: PlotCampaign, event: Advanced, moment: Moment) -> Advanced:
    sheet = sheet_of(campaign, event.character, moment)
    trait = moment.find(event.trait, sheet.traits, "trait")
    price = step_price(sheet, trait, campaign.rules)
    if price is None:
        ceiling = campaign.rules["advance.ceiling"]
        raise Refusal(f"Ranks of {ceiling} and up do not advance. Only `story` changes {trait}.")
    if limit := over_limit(campaign, event.character, trait):
        raise Refusal(
            f"A trait advances {limit} a month, and {trait} has had that in {campaign.month}. "
            "Wait for next month, or see the advance rules in `rules show`."
        )
    return replace(event, trait=trait, rank=sheet.traits[trait] + 1, price=price)


def buy_power(campaign: PlotCampaign, event: PowerBought, moment: Moment) -> PowerBought:
    sheet, rules = sheet_of(campaign, event.character, moment), campaign.rules
    check_new(event.name, sheet.traits, campaign.name_of(event.character))
    moment.check_no_slip(event.name, [*sheet.traits, *campaign.stunts[event.character]])
    if not 1 <= event.rank <= rules["power.highest_start"]:
        raise Refusal(
            f"A new power starts at 1 to {rules['power.highest_start']}, not {event.rank}. "
            "Start lower and advance it."
        )
    base, rank = rules["power.base"], rules["power.per_rank"] * event.rank
    price: tuple[Line, ...] = Line("New power", base), Line("Starting rank", rank)
    tech, learned = sheet.power_origin == "tech", sheet.power_origin == "learned"
    if tech:
        share = -(-(base + rank) // rules["power.tech_divisor"])
        price += (Line("Tech origin", share - base - rank),)
    weeks = event.rank * rules["power.weeks_per_rank"] if learned else 0
    return replace(event, price=price, training_weeks=weeks, materials=tech)


def buy_talent(campaign: PlotCampaign, event: TalentBought, moment: Moment) -> TalentBought:
    sheet, name = sheet_of(campaign, event.character, moment), campaign.name_of(event.character)
    check_new(event.name, sheet.talents, name)
    moment.check_no_slip(event.name, sheet.talents)
    if "learned" in (sheet.attribute_origin, sheet.power_origin):
        key = "talent.learned_language" if event.language else "talent.learned"
    elif event.teacher:
        key = "talent.taught"
    else:
        raise Refusal(f"{name} has no learned origin, so a talent needs a teacher. Add --teacher.")
    full, student = campaign.rules[key]
    price: tuple[Line, ...] = (Line("Language" if event.language else "Talent", full),)
    if same("Student", sheet.talents):
        price += (Line("Student", student - full),)
    return replace(event, price=price)


def buy_contact(campaign: PlotCampaign, event: ContactBought, moment: Moment) -> ContactBought:
    sheet = sheet_of(campaign, event.character, moment)
    check_new(event.name, [*sheet.contacts, *sheet.allies], campaign.name_of(event.character))
    moment.check_no_slip(event.name, [*sheet.contacts, *sheet.allies])
    return replace(event, price=(Line("Contact", campaign.rules["friends.contact"]),))


def buy_ally(campaign: PlotCampaign, event: AllyBought, moment: Moment) -> AllyBought:
    sheet, rules = sheet_of(campaign, event.character, moment), campaign.rules
    check_new(event.name, sheet.allies, campaign.name_of(event.character))
    moment.check_no_slip(event.name, [*sheet.contacts, *sheet.allies])
    contact = same(event.name, sheet.contacts)
    label, key = ("Upgrade", "friends.upgrade") if contact else ("Ally", "friends.ally")
    price = Line(label, rules[key]), Line("Resources", event.resources)
    return replace(event, name=contact or event.name, price=price)
