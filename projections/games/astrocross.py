"""Astro Cross sheets, and where each character's points came from."""

from msgspec import Struct, field

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId, Granted, TraitChanged, Transferred
from plotledger.data.games.astrocross import TRAITS, Advanced, CharacterAdded
from plotledger.data.rules.astrocross import AstroRules
from plotledger.projections.campaign import Campaign
from plotledger.projections.folds import Fold


class Sheet(Struct):
    traits: dict[str, int]
    origin_points: int
    experience_points: int = 0


class AstroCampaign(Campaign):
    rule_table: AstroRules = AstroRules()
    sheets: dict[CharacterId, Sheet] = field(default_factory=dict)


def _added(campaign: AstroCampaign, event: CharacterAdded, entry: Entry) -> None:
    campaign.sheets[entry.original] = Sheet(dict.fromkeys(TRAITS, 0) | event.traits, event.balance)


def _changed(campaign: AstroCampaign, event: Advanced | TraitChanged, _: Entry) -> None:
    campaign.sheets[event.character].traits[event.trait] = event.value


def _granted(campaign: AstroCampaign, event: Granted, _: Entry) -> None:
    campaign.sheets[event.character].experience_points += event.amount


def _transferred(campaign: AstroCampaign, event: Transferred, _: Entry) -> None:
    campaign.sheets[event.to].experience_points += event.amount


FOLDS: list[Fold[AstroCampaign]] = [
    Fold(CharacterAdded, _added),
    Fold(Advanced, _changed),
    Fold(TraitChanged, _changed),
    Fold(Granted, _granted),
    Fold(Transferred, _transferred),
]
