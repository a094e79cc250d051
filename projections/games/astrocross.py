"""Astro Cross sheets, where each character's points came from, and who is exhausted."""

from collections.abc import Mapping
from typing import cast

from msgspec import Struct, convert, field

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId, Granted, Transferred
from plotledger.data.fights import FoeAdded
from plotledger.data.games.astrocross import (
    TRAITS,
    Ability,
    AbilityBought,
    AbilityKind,
    Advanced,
    CharacterAdded,
    ExhaustionChecked,
    PanelsPassed,
    Result,
    StoryChanged,
    Use,
)
from plotledger.data.rules.astrocross import AstroRules
from plotledger.projections.folds import Fold
from plotledger.projections.games.fights import FIGHT_FOLDS, FightCampaign


class Sheet(Struct):
    traits: dict[str, int]
    abilities: dict[str, Ability]
    origin_points: int = 0
    experience_points: int = 0


class Exhaustion(Struct, frozen=True):
    """A check's result, and the Panels that are left of it."""

    result: Result
    unconscious: int
    rest: int

    @property
    def stops_acting(self) -> bool:
        return bool(self.unconscious or (self.rest and self.result != "Cyan"))

    def after(self, panels: int) -> Exhaustion:
        """The rest begins once the blackout is over."""
        rested = max(0, panels - self.unconscious)
        return Exhaustion(
            self.result, max(0, self.unconscious - panels), max(0, self.rest - rested)
        )


class AstroCampaign(FightCampaign):
    rule_table: AstroRules = AstroRules()
    sheets: dict[CharacterId, Sheet] = field(default_factory=dict)
    # The text does not say how two results combine, so each runs its own course.
    exhausted: dict[CharacterId, list[Exhaustion]] = field(default_factory=dict)

    def is_out(self, who: CharacterId) -> bool:
        return any(each.stops_acting for each in self.exhausted.get(who, ())) or super().is_out(who)

    def can_recover(self, who: CharacterId) -> bool:
        return bool(self.exhausted.get(who)) or super().can_recover(who)

    def recover(self, who: CharacterId) -> None:
        super().recover(who)
        self.exhausted.pop(who, None)

    def leave_fight(self, who: CharacterId) -> None:
        super().leave_fight(who)
        if who in self.foes:
            del self.sheets[who]


def _added(campaign: AstroCampaign, event: CharacterAdded, entry: Entry) -> None:
    traits = dict.fromkeys(TRAITS, 0) | event.traits
    campaign.sheets[entry.original] = Sheet(traits, dict(event.abilities), event.balance)


def _foe_added(campaign: AstroCampaign, _: FoeAdded, entry: Entry) -> None:
    sheet = campaign.sheets[entry.original] = Sheet(dict.fromkeys(TRAITS, 0), {})
    for name, each in entry.foe_ratings.items():
        if each.kind == "trait":
            sheet.traits[name] = each.value
        else:
            sheet.abilities[name] = convert(each, Ability, from_attributes=True)


def _advanced(campaign: AstroCampaign, event: Advanced, _: Entry) -> None:
    campaign.sheets[event.character].traits[event.trait] = event.value


def improved(old: Ability, value: int | None, raises: Mapping[Use, int], paid: int = 0) -> Ability:
    kept = {use: amount for use, amount in {**old.raises, **raises}.items() if amount}
    return Ability(old.kind, old.value if value is None else value, kept, old.paid + paid)


def _bought(campaign: AstroCampaign, event: AbilityBought, _: Entry) -> None:
    abilities = campaign.sheets[event.character].abilities
    old = abilities.get(event.name, Ability(event.what))
    abilities[event.name] = improved(old, event.value, event.raises, event.amount)


def _changed(campaign: AstroCampaign, event: StoryChanged, _: Entry) -> None:
    sheet, name = campaign.sheets[event.character], event.trait
    if not event.what:
        sheet.traits[name] = event.value
    elif event.lost:
        del sheet.abilities[name]
    else:
        old = sheet.abilities.get(name, Ability(cast(AbilityKind, event.what)))
        sheet.abilities[name] = improved(old, event.value, event.raises)


def _checked(campaign: AstroCampaign, event: ExhaustionChecked, _: Entry) -> None:
    """A second wind has no length in the text, so it lasts until the next check."""
    old = campaign.exhausted.get(event.character, ())
    new = Exhaustion(event.result, event.unconscious, event.rest)
    lasting = [each for each in (*old, new) if each.unconscious or each.rest]
    campaign.exhausted[event.character] = lasting + [new] * (event.result == "Black")


def _passed(campaign: AstroCampaign, event: PanelsPassed, _: Entry) -> None:
    elsewhere = {who for fight in [*campaign.fights.values()][:-1] for who in fight.fighters}
    for who in campaign.exhausted.keys() - elsewhere:
        later = (each.after(event.count) for each in campaign.exhausted[who])
        campaign.exhausted[who] = [
            each for each in later if each.unconscious or each.rest or each.result == "Black"
        ]


def _granted(campaign: AstroCampaign, event: Granted, _: Entry) -> None:
    campaign.sheets[event.character].experience_points += event.amount


def _transferred(campaign: AstroCampaign, event: Transferred, _: Entry) -> None:
    campaign.sheets[event.to].experience_points += event.amount


FOLDS: list[Fold[AstroCampaign]] = [
    *FIGHT_FOLDS,
    Fold(CharacterAdded, _added),
    Fold(FoeAdded, _foe_added),
    Fold(Advanced, _advanced),
    Fold(AbilityBought, _bought),
    Fold(StoryChanged, _changed),
    Fold(ExhaustionChecked, _checked),
    Fold(PanelsPassed, _passed),
    Fold(Granted, _granted),
    Fold(Transferred, _transferred),
]
