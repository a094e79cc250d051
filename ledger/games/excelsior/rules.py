"""What a sheet may hold, and initiative."""

from bisect import bisect_right
from collections.abc import Iterable

from msgspec.structs import replace

from plotledger.data.events import CharacterId, InitiativeRolled, TraitChanged
from plotledger.data.fights import FoeAdded
from plotledger.data.games.excelsior import LAYOUTS, CharacterAdded, Layout
from plotledger.data.rules.excelsior import ExcelsiorRules
from plotledger.ledger.games.excelsior.refusals import (
    IsAttribute,
    NoInitiative,
    OtherLayout,
    RatingOutOfRange,
)
from plotledger.ledger.games.fights.rules import admit_foe, decide_initiative
from plotledger.ledger.games.story import check_can_be_new
from plotledger.ledger.rules.context import DecisionContext
from plotledger.ledger.rules.deciders import join
from plotledger.ledger.text.names import same
from plotledger.projections.games.excelsior import ExcelsiorCampaign

ACCURACY = LAYOUTS["grid"][1::3]
KINDS = ("attribute", "power")
# The kind of a foe's attributes that were given one rating together.
OTHER = "other"


def base_initiative(campaign: ExcelsiorCampaign, who: CharacterId) -> int | None:
    """The sum of the three Accuracies. A foe may lack some, and then those count as 0."""
    sheet = campaign.sheets[who]
    had = [each for each in ACCURACY if each in sheet.traits or who not in campaign.foes]
    return sheet.sum_of(had) if sheet.layout == "grid" else None


def scale(rating: int, rules: ExcelsiorRules) -> str:
    return ("human", "super", "cosmic")[bisect_right(rules.attributes.scales, rating - 1)]


def _check_rating(name: str, rating: int, rules: ExcelsiorRules) -> None:
    low, high = rules.attributes.range
    if not low <= rating <= high:
        raise RatingOutOfRange(name, rating, low, high)


def check_layout(attributes: Iterable[str], layout: Layout) -> None:
    for attribute in attributes:
        for other, names in LAYOUTS.items():
            if other != layout and same(attribute, names):
                raise OtherLayout(attribute, other, layout)


def create(
    campaign: ExcelsiorCampaign, event: CharacterAdded, context: DecisionContext
) -> CharacterAdded:
    for name, rating in event.traits.items():
        _check_rating(name, rating, campaign.rule_table)
    return join(campaign, event, context)


def add_foe(campaign: ExcelsiorCampaign, event: FoeAdded, context: DecisionContext) -> FoeAdded:
    rules = campaign.rule_table
    for name, rating in admit_foe(campaign, event, context, (*KINDS, OTHER)).items():
        check_layout([name] * (rating.kind != "power"), rules.attributes.layout)
        _check_rating(name, rating.value, rules)
    return event


def change(
    campaign: ExcelsiorCampaign, event: TraitChanged, context: DecisionContext
) -> TraitChanged:
    context.member(campaign, event.character)
    context.need_reason("A change of rating")
    sheet = campaign.sheets[event.character]
    attributes = LAYOUTS[sheet.layout]
    known = list(dict.fromkeys([*sheet.traits, *attributes]))
    if event.what == "attribute":
        name = context.find(event.trait, attributes, "attribute")
    elif event.lost:
        name = context.find(event.trait, known, "power")
    elif not (name := same(event.trait, known) or ""):
        context.check_no_slip(name := event.trait, known)
        check_can_be_new(event, KINDS, context)
    if name in attributes and (event.lost or event.what == "power"):
        raise IsAttribute(name)
    if not event.lost:
        _check_rating(name, event.value, campaign.rule_table)
    return replace(event, trait=name, new=name not in sheet.traits)


def initiative(
    campaign: ExcelsiorCampaign, event: InitiativeRolled, context: DecisionContext
) -> InitiativeRolled:
    def total(who: CharacterId, die: int) -> int:
        base = base_initiative(campaign, who)
        if base is None and campaign.sheets[who].layout == "grid":
            raise NoInitiative(campaign.name_of(who))
        return (base or 0) + die

    return decide_initiative(campaign, event, context, campaign.rule_table.initiative.die, total)
