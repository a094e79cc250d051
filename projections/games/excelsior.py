"""Excelsior Endeavor sheets, wounds, and each player's luck."""

from msgspec import Struct, field

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId, PlayerId, TraitChanged
from plotledger.data.games.excelsior import CharacterAdded, Healed, Layout, PoolRolled, Wounded
from plotledger.data.rules.excelsior import ExcelsiorRules
from plotledger.projections.campaign import Campaign
from plotledger.projections.folds import Fold


class Sheet(Struct):
    layout: Layout
    traits: dict[str, int]
    wounds: int = 0


class Luck(Struct):
    # How many rolls were made with each number of dice, the Null Die included.
    pools: dict[int, int] = field(default_factory=dict)
    levels: int = 0
    fumbles: int = 0


class ExcelsiorCampaign(Campaign):
    rule_table: ExcelsiorRules = ExcelsiorRules()
    sheets: dict[CharacterId, Sheet] = field(default_factory=dict)
    luck: dict[PlayerId, Luck] = field(default_factory=dict)


def _added(campaign: ExcelsiorCampaign, event: CharacterAdded, entry: Entry) -> None:
    campaign.sheets[entry.original] = Sheet(event.layout, dict(event.traits))


def _changed(campaign: ExcelsiorCampaign, event: TraitChanged, _: Entry) -> None:
    campaign.sheets[event.character].traits[event.trait] = event.value


def _rolled(campaign: ExcelsiorCampaign, event: PoolRolled, _: Entry) -> None:
    luck = campaign.luck.setdefault(campaign.characters[event.character].player_id, Luck())
    size = len(event.dice) + 1
    luck.pools[size] = luck.pools.get(size, 0) + 1
    luck.levels += event.levels
    luck.fumbles += event.fumble


def _damaged(campaign: ExcelsiorCampaign, event: Wounded, _: Entry) -> None:
    campaign.sheets[event.character].wounds += event.damage


def _healed(campaign: ExcelsiorCampaign, event: Healed, _: Entry) -> None:
    sheet = campaign.sheets[event.character]
    sheet.wounds = 0 if event.amount is None else max(0, sheet.wounds - event.amount)


FOLDS: list[Fold[ExcelsiorCampaign]] = [
    Fold(CharacterAdded, _added),
    Fold(TraitChanged, _changed),
    Fold(PoolRolled, _rolled),
    Fold(Wounded, _damaged),
    Fold(Healed, _healed),
]
