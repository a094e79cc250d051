"""What game action does to a sheet, for free."""

from msgspec.structs import replace

from plotledger.data.games.plops import CORE_DICE, StoryChanged
from plotledger.ledger.errors import BadValue
from plotledger.ledger.games.plops.development import check_value, checked_classes
from plotledger.ledger.games.plops.refusals import NoCoreDice, OtherCategory
from plotledger.ledger.games.story import check_can_be_new
from plotledger.ledger.rules.context import DecisionContext
from plotledger.ledger.text.names import check_new, same
from plotledger.projections.games.plops import PlopsCampaign, Sheet, trait_after

KINDS = ("stat", "talent", "focus", "group", "skill", "prop")


def _with_kind(sheet: Sheet, event: StoryChanged, context: DecisionContext) -> StoryChanged:
    """A name that is typed without its kind may be that of a skill, or of a prop that is lost."""
    if event.what or not context.typed or same(event.trait, [*sheet.traits, "core"]):
        return event
    if same(event.trait, sheet.props) and not (event.lost or same(event.trait, sheet.skills)):
        raise BadValue(f"{event.trait} is a prop, which has no value.")
    owned = {"skill": list(sheet.skills), "prop": sheet.props}
    return replace(event, what=next((each for each in owned if same(event.trait, owned[each])), ""))


def change(campaign: PlopsCampaign, event: StoryChanged, context: DecisionContext) -> StoryChanged:
    owner = context.member(campaign, event.character).name
    context.need_reason("A change through game action")
    sheet = campaign.sheets[event.character]
    event = _with_kind(sheet, event, context)
    owned = {"skill": list(sheet.skills), "prop": sheet.props}.get(event.what, list(sheet.traits))
    is_trait = event.what not in ("skill", "prop")
    name = same(event.trait, owned) or (CORE_DICE if same(event.trait, ["core"]) else event.trait)
    if event.lost:
        name = context.find(name, owned, event.what or "trait")
    context.check_no_slip(name, owned)
    if name not in owned:
        check_can_be_new(event, KINDS, context)
    elif event.what == "prop" and not event.lost:
        check_new(name, owned, owner)
    event = replace(
        event, trait=name, new=name not in owned, classes=checked_classes(*event.classes)
    )
    if not is_trait:
        if event.value < 0 or event.classes or event.realm:
            raise BadValue("A skill's bonus is 0 or more, and only a trait has a class or a realm.")
        return event
    trait = trait_after(sheet, event)
    if event.what not in ("", trait.category):
        raise OtherCategory(name, trait.category, event.what)
    if not event.lost:
        check_value(name, trait)
    elif name == CORE_DICE:
        raise NoCoreDice()
    return event
