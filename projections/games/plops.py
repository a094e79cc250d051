"""Plops sheets, and the episodes under way."""

from msgspec import Struct, field
from msgspec.structs import replace

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId, SessionHeld, TraitChanged
from plotledger.data.games.plops import (
    CharacterAdded,
    Developed,
    EpisodeEnded,
    OptionalStatBought,
    PropBought,
    SkillBought,
    Trait,
)
from plotledger.data.rules.plops import PlopsRules
from plotledger.projections.campaign import Campaign
from plotledger.projections.folds import Fold

UNLISTED_STAT = Trait("stat", 0)


class Sheet(Struct):
    traits: dict[str, Trait]
    skills: dict[str, int]
    props: list[str]
    unusual_skills: list[str] = field(default_factory=list)


class PlopsCampaign(Campaign):
    rule_table: PlopsRules = PlopsRules()
    sheets: dict[CharacterId, Sheet] = field(default_factory=dict)
    # The episode that each character is in the middle of.
    on_air: dict[CharacterId, int] = field(default_factory=dict)


def _added(campaign: PlopsCampaign, event: CharacterAdded, entry: Entry) -> None:
    sheet = Sheet(dict(event.traits), dict(event.skills), list(event.props))
    campaign.sheets[entry.original] = sheet


def _developed(campaign: PlopsCampaign, event: Developed, _: Entry) -> None:
    campaign.sheets[event.character].traits[event.name] = event.trait or UNLISTED_STAT


def _changed(campaign: PlopsCampaign, event: TraitChanged, _: Entry) -> None:
    traits = campaign.sheets[event.character].traits
    traits[event.trait] = replace(traits.get(event.trait, UNLISTED_STAT), value=event.value)


def _optional_stat_bought(campaign: PlopsCampaign, event: OptionalStatBought, _: Entry) -> None:
    trait = Trait("stat", 0, event.classes, event.realm)
    campaign.sheets[event.character].traits[event.name] = trait


def _skill_bought(campaign: PlopsCampaign, event: SkillBought, _: Entry) -> None:
    sheet = campaign.sheets[event.character]
    sheet.skills[event.name] = sheet.skills.get(event.name, 0) + event.bonus
    if event.unusual:
        sheet.unusual_skills.append(event.name)


def _prop_bought(campaign: PlopsCampaign, event: PropBought, _: Entry) -> None:
    campaign.sheets[event.character].props.append(event.name)


def _begun(campaign: PlopsCampaign, event: SessionHeld, _: Entry) -> None:
    campaign.on_air |= dict.fromkeys(event.characters, event.session)


def _ended(campaign: PlopsCampaign, event: EpisodeEnded, _: Entry) -> None:
    for payout in event.payouts:
        del campaign.on_air[payout.character]


FOLDS: list[Fold[PlopsCampaign]] = [
    Fold(CharacterAdded, _added),
    Fold(Developed, _developed),
    Fold(TraitChanged, _changed),
    Fold(OptionalStatBought, _optional_stat_bought),
    Fold(SkillBought, _skill_bought),
    Fold(PropBought, _prop_bought),
    Fold(SessionHeld, _begun),
    Fold(EpisodeEnded, _ended),
]
