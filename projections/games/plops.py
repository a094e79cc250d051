"""Plops sheets, and the episodes under way."""

from typing import cast

from msgspec import Struct, convert, field
from msgspec.structs import replace

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId, SessionHeld
from plotledger.data.fights import FoeAdded
from plotledger.data.games.plops import (
    Category,
    CharacterAdded,
    Developed,
    EpisodeEnded,
    OptionalStatBought,
    PropBought,
    SkillBought,
    StoryChanged,
    TaskRolled,
    Trait,
)
from plotledger.data.rules.plops import PlopsRules
from plotledger.projections.folds import Fold
from plotledger.projections.games.fights import FIGHT_FOLDS, FightCampaign


class Sheet(Struct):
    traits: dict[str, Trait]
    skills: dict[str, int]
    props: list[str]
    unusual_skills: list[str] = field(default_factory=list)
    focus_skills: list[str] = field(default_factory=list)


class PlopsCampaign(FightCampaign):
    rule_table: PlopsRules = PlopsRules()
    sheets: dict[CharacterId, Sheet] = field(default_factory=dict)
    # The episode that each character is in the middle of. It has its first session's number.
    on_air: dict[CharacterId, int] = field(default_factory=dict)
    # The episode of each of their sessions.
    episodes: dict[int, int] = field(default_factory=dict)
    # Each one's last roll in the fight, which another can answer.
    last_totals: dict[CharacterId, int] = field(default_factory=dict)

    def leave_fight(self, who: CharacterId) -> None:
        super().leave_fight(who)
        self.last_totals.pop(who, None)
        if who in self.foes:
            del self.sheets[who]


def _added(campaign: PlopsCampaign, event: CharacterAdded, entry: Entry) -> None:
    sheet = Sheet(dict(event.traits), dict(event.skills), list(event.props))
    campaign.sheets[entry.original] = sheet


def _developed(campaign: PlopsCampaign, event: Developed, _: Entry) -> None:
    campaign.sheets[event.character].traits[event.name] = event.trait or Trait("stat", 0)


def _foe_added(campaign: PlopsCampaign, _: FoeAdded, entry: Entry) -> None:
    sheet = campaign.sheets[entry.original] = Sheet({}, {}, [])
    for name, rating in entry.foe_ratings.items():
        if rating.kind == "skill":
            sheet.skills[name] = rating.value
        else:
            sheet.traits[name] = convert({"category": rating.kind, "value": rating.value}, Trait)


def trait_after(sheet: Sheet, event: StoryChanged) -> Trait:
    old = sheet.traits.get(event.trait) or Trait(cast(Category, event.what or "stat"), 0)
    classes = event.classes or old.classes
    return replace(old, value=event.value, classes=classes, realm=event.realm or old.realm)


def _changed(campaign: PlopsCampaign, event: StoryChanged, _: Entry) -> None:
    sheet, name = campaign.sheets[event.character], event.trait
    match event.what, event.lost:
        case "prop", True:
            sheet.props.remove(name)
        case "prop", False:
            sheet.props.append(name)
        case "skill", True:
            del sheet.skills[name]
            sheet.unusual_skills = [each for each in sheet.unusual_skills if each != name]
            _put_in_focus(sheet, name, False)
        case "skill", False:
            sheet.skills[name] = event.value
        case _, True:
            del sheet.traits[name]
        case _:
            sheet.traits[name] = trait_after(sheet, event)


def _put_in_focus(sheet: Sheet, skill: str, is_in: bool) -> None:
    sheet.focus_skills = [each for each in sheet.focus_skills if each != skill] + [skill] * is_in


def _rolled(campaign: PlopsCampaign, event: TaskRolled, _: Entry) -> None:
    campaign.last_totals[event.character] = event.total


def _optional_stat_bought(campaign: PlopsCampaign, event: OptionalStatBought, _: Entry) -> None:
    trait = Trait("stat", 0, event.classes, event.realm)
    campaign.sheets[event.character].traits[event.name] = trait


def _skill_bought(campaign: PlopsCampaign, event: SkillBought, _: Entry) -> None:
    sheet = campaign.sheets[event.character]
    sheet.skills[event.name] = sheet.skills.get(event.name, 0) + event.bonus
    if event.unusual:
        sheet.unusual_skills.append(event.name)
    _put_in_focus(sheet, event.name, bool(event.in_focus))


def _prop_bought(campaign: PlopsCampaign, event: PropBought, _: Entry) -> None:
    campaign.sheets[event.character].props.append(event.name)


def _begun(campaign: PlopsCampaign, event: SessionHeld, _: Entry) -> None:
    episode = campaign.episodes[event.session] = event.episode or event.session
    campaign.on_air |= dict.fromkeys(event.characters, episode)


def _ended(campaign: PlopsCampaign, event: EpisodeEnded, _: Entry) -> None:
    for payout in event.payouts:
        del campaign.on_air[payout.character]
    ended = event.episode or event.session
    campaign.episodes = {key: each for key, each in campaign.episodes.items() if each != ended}


FOLDS: list[Fold[PlopsCampaign]] = [
    *FIGHT_FOLDS,
    Fold(CharacterAdded, _added),
    Fold(FoeAdded, _foe_added),
    Fold(TaskRolled, _rolled),
    Fold(Developed, _developed),
    Fold(StoryChanged, _changed),
    Fold(OptionalStatBought, _optional_stat_bought),
    Fold(SkillBought, _skill_bought),
    Fold(PropBought, _prop_bought),
    Fold(SessionHeld, _begun),
    Fold(EpisodeEnded, _ended),
]
