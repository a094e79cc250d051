"""Excelsior Endeavor sheets, wounds, and each player's luck."""

from collections.abc import Iterable

from msgspec import Struct, field

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId, PlayerId, TraitChanged
from plotledger.data.fights import FoeAdded
from plotledger.data.games.excelsior import (
    LAYOUTS,
    Attacked,
    CharacterAdded,
    Healed,
    Layout,
    Pool,
    Wounded,
)
from plotledger.data.rules.excelsior import ExcelsiorRules
from plotledger.projections.folds import Fold
from plotledger.projections.games.fights import FIGHT_FOLDS, FightCampaign

HEALTH = {"named": LAYOUTS["named"][:4], "grid": LAYOUTS["grid"][2::3]}


class Sheet(Struct):
    layout: Layout
    traits: dict[str, int]
    wounds: int = 0
    # What the last entry about a foe said, which is all that the players have to go by.
    was_down: bool = False

    def sum_of(self, attributes: Iterable[str]) -> int | None:
        """None until the sheet has them all."""
        ratings = [self.traits.get(attribute) for attribute in attributes]
        return None if None in ratings else sum(filter(None, ratings))

    @property
    def health(self) -> int | None:
        return self.sum_of(HEALTH[self.layout])

    def is_down_at(self, wounds: int) -> bool:
        return (health := self.health) is not None and wounds >= health

    def healed(self, amount: int | None) -> int:
        """The wounds that would be left."""
        return 0 if amount is None else max(0, self.wounds - amount)


class Luck(Struct):
    # How many rolls were made with each number of dice, the Null Die included.
    pools: dict[int, int] = field(default_factory=dict)
    levels: int = 0
    fumbles: int = 0


class ExcelsiorCampaign(FightCampaign):
    rule_table: ExcelsiorRules = ExcelsiorRules()
    sheets: dict[CharacterId, Sheet] = field(default_factory=dict)
    luck: dict[PlayerId, Luck] = field(default_factory=dict)

    def is_down(self, who: CharacterId) -> bool:
        sheet = self.sheets[who]
        return sheet.was_down if self.is_hidden(who) else sheet.is_down_at(sheet.wounds)

    def is_out(self, who: CharacterId) -> bool:
        return self.is_down(who) or super().is_out(who)

    def leave_fight(self, who: CharacterId) -> None:
        super().leave_fight(who)
        if who in self.foes:
            del self.sheets[who]


def _added(campaign: ExcelsiorCampaign, event: CharacterAdded, entry: Entry) -> None:
    campaign.sheets[entry.original] = Sheet(event.layout, dict(event.traits))


def _foe_added(campaign: ExcelsiorCampaign, _: FoeAdded, entry: Entry) -> None:
    traits = {name: each.value for name, each in entry.foe_ratings.items()}
    campaign.sheets[entry.original] = Sheet(campaign.rule_table.attributes.layout, traits)


def _changed(campaign: ExcelsiorCampaign, event: TraitChanged, _: Entry) -> None:
    traits = campaign.sheets[event.character].traits
    if event.lost:
        del traits[event.trait]
    else:
        traits[event.trait] = event.value


def _rolled(campaign: ExcelsiorCampaign, event: Pool, _: Entry) -> None:
    if event.character in campaign.foes:
        return
    luck = campaign.luck.setdefault(campaign.characters[event.character].player_id, Luck())
    size = len(event.dice) + 1
    luck.pools[size] = luck.pools.get(size, 0) + 1
    luck.levels += event.levels
    luck.fumbles += event.fumble


def _damaged(campaign: ExcelsiorCampaign, event: Attacked | Wounded, _: Entry) -> None:
    sheet = campaign.sheets[event.target if isinstance(event, Attacked) else event.character]
    sheet.wounds, sheet.was_down = sheet.wounds + (event.damage or 0), event.down


def _healed(campaign: ExcelsiorCampaign, event: Healed, _: Entry) -> None:
    sheet = campaign.sheets[event.character]
    sheet.wounds, sheet.was_down = sheet.healed(event.amount), event.down


FOLDS: list[Fold[ExcelsiorCampaign]] = [
    *FIGHT_FOLDS,
    Fold(CharacterAdded, _added),
    Fold(FoeAdded, _foe_added),
    Fold(TraitChanged, _changed),
    Fold(Pool, _rolled),
    Fold(Attacked, _damaged),
    Fold(Wounded, _damaged),
    Fold(Healed, _healed),
]
