"""Character sheets."""

from plotledger.data.entries import Entry
from plotledger.data.games.plot import (
    Advanced,
    AllyBought,
    CharacterAdded,
    ContactBought,
    Hindered,
    PowerBought,
    StoryChanged,
    StuntAttempted,
    TalentBought,
)
from plotledger.projections.folds import Fold
from plotledger.projections.games.plot.state import PlotCampaign, Sheet


def _gain_power(sheet: Sheet, name: str, rank: int, *, suit: bool) -> None:
    sheet.traits[name] = rank
    if suit:
        sheet.suit.add(name)
    else:
        sheet.suit.discard(name)


def _gain_ally(sheet: Sheet, name: str, resources: int) -> None:
    sheet.allies[name] = resources
    sheet.contacts = [contact for contact in sheet.contacts if contact != name]


def _added(campaign: PlotCampaign, event: CharacterAdded, entry: Entry) -> None:
    sheet = campaign.sheets[entry.original] = Sheet(
        traits=event.abilities | event.powers,
        suit=set(event.suit),
        talents=list(event.talents),
        contacts=list(event.contacts),
        allies=dict(event.allies),
        attribute_origin=event.attribute_origin,
        power_origin=event.power_origin,
    )
    for name, stunt in event.stunts.items():
        if stunt.mastered:
            _gain_power(sheet, name, stunt.rank, suit=stunt.power in sheet.suit)


def _advanced(campaign: PlotCampaign, event: Advanced, _: Entry) -> None:
    traits = campaign.sheets[event.character].traits
    taken = campaign.advances.setdefault(event.character, {}).setdefault(event.trait, [])
    if event.up_to:
        # No rank advances past 1000, but a forged one could fill the memory.
        taken += range(traits[event.trait] + 1, min(event.rank, 1000))
    taken.append(event.rank)
    traits[event.trait] = event.rank


def _power_bought(campaign: PlotCampaign, event: PowerBought, _: Entry) -> None:
    _gain_power(campaign.sheets[event.character], event.name, event.rank, suit=event.suit)


def _talent_bought(campaign: PlotCampaign, event: TalentBought, _: Entry) -> None:
    campaign.sheets[event.character].talents.append(event.name)


def _contact_bought(campaign: PlotCampaign, event: ContactBought, _: Entry) -> None:
    campaign.sheets[event.character].contacts.append(event.name)


def _ally_bought(campaign: PlotCampaign, event: AllyBought, _: Entry) -> None:
    _gain_ally(campaign.sheets[event.character], event.name, event.resources)


def _attempted(campaign: PlotCampaign, event: StuntAttempted, _: Entry) -> None:
    if event.mastered:
        sheet = campaign.sheets[event.character]
        _gain_power(sheet, event.name, event.rank, suit=event.power in sheet.suit)


def _hindered(campaign: PlotCampaign, event: Hindered, _: Entry) -> None:
    campaign.sheets[event.character].hindrances[event.power] = event.columns


def _story_changed(campaign: PlotCampaign, event: StoryChanged, _: Entry) -> None:
    sheet, name = campaign.sheets[event.character], event.name
    match event.what, event.lost:
        case "talent" | "contact", _:
            names = sheet.talents if event.what == "talent" else sheet.contacts
            (names.remove if event.lost else names.append)(name)
        case "ally", True:
            del sheet.allies[name]
        case "ally", False:
            _gain_ally(sheet, name, event.rank or 0)
        case _, True:
            del sheet.traits[name]
            sheet.suit.discard(name)
            sheet.hindrances.pop(name, None)
        case _:
            rank = sheet.traits[name] if event.rank is None else event.rank
            suit = name in sheet.suit if event.suit is None else event.suit
            _gain_power(sheet, name, rank, suit=suit)


FOLDS: list[Fold[PlotCampaign]] = [
    Fold(CharacterAdded, _added),
    Fold(Advanced, _advanced),
    Fold(PowerBought, _power_bought),
    Fold(TalentBought, _talent_bought),
    Fold(ContactBought, _contact_bought),
    Fold(AllyBought, _ally_bought),
    Fold(StuntAttempted, _attempted),
    Fold(Hindered, _hindered),
    Fold(StoryChanged, _story_changed),
]
