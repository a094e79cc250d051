"""What the story does to a sheet, for free."""

from collections.abc import Collection

from msgspec.structs import replace

from plotledger.data.games.plot import Hindered, Possession, StoryChanged
from plotledger.ledger.games.plot.purchases import kind_of_trait, powers_of
from plotledger.ledger.games.plot.refusals import CannotBeLost, NeedsRank, NotHindered, TakesNoRank
from plotledger.ledger.games.plot.sheets import checked_suit
from plotledger.ledger.rules.context import DecisionContext
from plotledger.ledger.text.names import check_new, same
from plotledger.projections.games.plot.state import PlotCampaign, Sheet


def hinder(campaign: PlotCampaign, event: Hindered, context: DecisionContext) -> Hindered:
    context.member(campaign, event.character)
    sheet = campaign.sheets[event.character]
    power = context.find(event.power, powers_of(sheet), "power")
    if context.typed and not event.columns and not sheet.hindrances.get(power):
        raise NotHindered(power)
    return replace(event, power=power)


def _owned(sheet: Sheet, what: Possession) -> Collection[str]:
    lists = {"talent": sheet.talents, "contact": sheet.contacts, "ally": list(sheet.allies)}
    return lists.get(what, sheet.traits)


def _subject(campaign: PlotCampaign, event: StoryChanged, context: DecisionContext) -> str:
    """The name of what changes, as the sheet spells it if it is there."""
    sheet = campaign.sheets[event.character]
    owned = _owned(sheet, event.what)
    if event.lost or event.what == "trait":
        return context.find(event.name, owned, event.what)
    if event.what in ("ally", "contact"):
        owned = [*sheet.allies, *sheet.contacts]
    stunts = campaign.stunts[event.character] if event.what == "power" else ()
    context.check_no_slip(event.name, [*owned, *stunts])
    if event.what in ("talent", "contact"):
        check_new(event.name, owned, campaign.name_of(event.character))
    return same(event.name, owned) or event.name


def change(campaign: PlotCampaign, event: StoryChanged, context: DecisionContext) -> StoryChanged:
    context.member(campaign, event.character)
    sheet = campaign.sheets[event.character]
    context.need_reason("A change that the story made")
    is_trait = event.what in ("trait", "power")
    takes_rank = (is_trait or event.what == "ally") and not event.lost
    takes_suit = is_trait and not event.lost
    if (event.rank is not None and not takes_rank) or (event.suit is not None and not takes_suit):
        raise TakesNoRank()
    name = _subject(campaign, event, context)
    if event.lost and is_trait and kind_of_trait(name) != "power":
        raise CannotBeLost(name)
    if takes_rank and event.rank is None and (event.suit is None or name not in sheet.traits):
        raise NeedsRank(name)
    return replace(event, name=checked_suit(name) if event.suit else name)
