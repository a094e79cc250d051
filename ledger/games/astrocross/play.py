"""The derived traits, and what happens in a fight: actions, exhaustion and initiative."""

from typing import get_args

from msgspec.structs import replace

from plotledger.data.events import CharacterId, InitiativeRolled
from plotledger.data.fights import FoeAdded
from plotledger.data.games.astrocross import (
    Ability,
    Acted,
    ExhaustionChecked,
    Movement,
    PanelsPassed,
    Use,
)
from plotledger.data.rules.astrocross import AstroRules
from plotledger.ledger.games.astrocross.rules import KINDS, THIRDS, check_no_trait
from plotledger.ledger.games.fights.rules import admit_foe, decide_initiative, name_in_fight
from plotledger.ledger.refusals import OutOfRange
from plotledger.ledger.rules.context import DecisionContext
from plotledger.projections.games.astrocross import AstroCampaign, Sheet

MOST_PANELS = 10_000


def base_initiative(campaign: AstroCampaign, who: CharacterId) -> int:
    traits = campaign.sheets[who].traits
    return traits["AGI"] + traits["STU"] + traits["NTU"]


def speed(sheet: Sheet, movement: Movement, rules: AstroRules) -> int:
    steps = rules.movement.running - rules.movement.swimming * (movement == "swimming")
    raised = sum(each.raises.get(movement, 0) for each in sheet.abilities.values())
    return min(sheet.traits["AGI"], sheet.traits["STR"]) + THIRDS * steps + raised


def _helps(ability: Ability, movement: Movement) -> bool:
    """Whether it counts in this check: it raises this movement, or raises only exhaustion."""
    return movement in ability.raises or {*ability.raises} == {"exhaustion"}


def check_values(sheet: Sheet, movement: Movement, rules: AstroRules) -> tuple[int, int]:
    """An exhaustion check's Active Value and Opposed Value."""
    helping = (each for each in sheet.abilities.values() if _helps(each, movement))
    bonus = sum(each.raises.get("exhaustion", 0) for each in helping)
    return speed(sheet, movement, rules), sheet.traits["END"] + bonus


def add_foe(campaign: AstroCampaign, event: FoeAdded, context: DecisionContext) -> FoeAdded:
    ratings = admit_foe(campaign, event, context, ("trait", *KINDS), get_args(Use))
    for name, rating in ratings.items():
        if rating.kind != "trait":
            check_no_trait(name)
    return event


def act(campaign: AstroCampaign, event: Acted, context: DecisionContext) -> Acted:
    for who in event.character, *filter(None, [event.target]):
        name_in_fight(campaign, who, context)
    return event


def exhaust(
    campaign: AstroCampaign, event: ExhaustionChecked, context: DecisionContext
) -> ExhaustionChecked:
    name_in_fight(campaign, who := event.character, context)
    table = campaign.rule_table.exhaustion
    durations = {
        "Epic Fail": table.epic_fail,
        "Crit Fail": table.crit_fail,
        "Fail": table.fail,
        "Cyan": table.cyan,
    }
    out, rest = durations.get(event.result, (0, 0))
    dice, values = context.throw(event.dice, event.drawn, out + rest, 10), None
    if event.movement and who not in campaign.foes:
        values = check_values(campaign.sheets[who], event.movement, campaign.rule_table)
    return replace(
        event, dice=dice, unconscious=sum(dice[:out]), rest=sum(dice[out:]), values=values
    )


def pass_panels(_campaign: AstroCampaign, event: PanelsPassed, _: DecisionContext) -> PanelsPassed:
    if not 1 <= event.count <= MOST_PANELS:
        raise OutOfRange("The number of Panels", 1, MOST_PANELS, event.count)
    return event


def initiative(
    campaign: AstroCampaign, event: InitiativeRolled, context: DecisionContext
) -> InitiativeRolled:
    def total(who: CharacterId, die: int) -> int:
        return base_initiative(campaign, who) + THIRDS * die

    return decide_initiative(campaign, event, context, campaign.rule_table.initiative.die, total)
