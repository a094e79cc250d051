"""The events and sheets of Plops, in words."""

from typing import get_args

from plotledger.data.events import CharacterId, Event, Personal
from plotledger.data.games import plops
from plotledger.data.games.plops import Category, Trait
from plotledger.ledger.games.fights import reports as fights
from plotledger.ledger.games.plops.development import step_price
from plotledger.ledger.games.plops.episodes import over_cap
from plotledger.ledger.games.story import story_text
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import FightPresenter, GamePresenter, GameSheet, NameOf
from plotledger.ledger.reports.wording import NEW
from plotledger.ledger.text.report import Block, Table
from plotledger.ledger.text.words import faces, listed, marked, phrases_that_apply
from plotledger.projections.games.plops import PlopsCampaign

STAT_WORDS = {
    -3: "Crippled",
    -2: "Impaired",
    -1: "Below Average",
    0: "Normal",
    1: "Above Average",
    2: "Extraordinary",
    3: "World Class",
}


def traits_used(event: plops.TaskRolled) -> str:
    used = event.stat, event.talent, event.focus, event.group, event.skill
    return listed(filter(None, used)) or plops.CORE_DICE


def dice_text(event: plops.TaskRolled) -> str:
    bonus = event.total - sum(event.dice)
    dice = marked(faces(event.dice), {"boosted": event.boosts})
    return dice + f", and {bonus} for the skill" * bool(bonus)


def contest(event: plops.TaskRolled, names: NameOf) -> str:
    """The higher roll wins. A tie is the table's to settle."""
    if not event.target:
        return ""
    lead = event.total - event.to_beat
    verb = "beats" if lead > 0 else "loses to" if lead else "ties with"
    return f"{verb} {names(event.target)}'s {event.to_beat}"


def describe(event: Event, names: NameOf) -> str | None:
    who = names(event.character) if isinstance(event, Personal) else ""
    match event:
        case plops.Developed():
            value = event.trait.value if event.trait else event.to
            return marked(f"{who} took {event.name} to {value}", {NEW: event.new})
        case plops.OptionalStatBought():
            return f"{who} gained the optional stat {event.name}"
        case plops.SkillBought():
            rolled = {f"rolled {faces(event.dice)}": event.dice}
            return marked(f"{who} added {event.bonus} to {event.name}", rolled)
        case plops.PropBought():
            return f"{who} got the prop {event.name}"
        case plops.TaskRolled():
            verb = "re-rolled" if event.reroll else "rolled"
            text = f"{who} {verb} {traits_used(event)}: {dice_text(event)}, total {event.total}"
            text += f", which {contest(event, names)}" * bool(event.target)
            return fights.noting_old_pool(text, event)
        case plops.EpisodeEnded():
            cast = listed(names(each.character) for each in event.payouts)
            return f"Episode {event.episode or event.session} ended, paying {cast}"
        case plops.StoryChanged(what="prop", lost=False):
            return f"{who} was given the prop {event.trait}"
        case plops.StoryChanged():
            return story_text(event, who)
    return fights.describe_fight(event, names)


def _kind(trait: Trait) -> str:
    return f"{trait.realm} {trait.category}" if trait.realm else trait.category


def _remarks(trait: Trait) -> str:
    word = STAT_WORDS.get(trait.value) if trait.category == "stat" else None
    return ", ".join(filter(None, (word, *trait.classes)))


def _sheet_order(trait: Trait) -> tuple[int, bool, str]:
    return get_args(Category).index(trait.category), not trait.realm, trait.realm or ""


class PlopsSheet(GameSheet):
    kinds: dict[str, Trait]
    # What each trait's next step costs.
    next_step: dict[str, int]
    skills: dict[str, int]
    unusual_skills: list[str]
    focus_skills: list[str]
    props: list[str]
    # How many Plops have to be spent before the next episode.
    over_cap: int
    # The episode that the character is in the middle of.
    episode: int | None
    conditions: list[str]

    def rows(self) -> list[tuple[str, str, int, int, str]]:
        return [
            (name, _kind(trait), trait.value, self.next_step[name], _remarks(trait))
            for name, trait in sorted(self.kinds.items(), key=lambda each: _sheet_order(each[1]))
        ]

    def blocks(self) -> list[Block]:
        skills = ", ".join(
            marked(
                f"{name} {bonus:+}",
                {"in focus": name in self.focus_skills, "Unusual": name in self.unusual_skills},
            )
            for name, bonus in self.skills.items()
        )
        notes = {
            f"Skills: {skills}": skills,
            f"Props: {', '.join(self.props)}": self.props,
            f"Over the cap: spend {self.over_cap} before the next episode.": self.over_cap,
            f"In episode {self.episode}.": self.episode,
        }
        return [
            Table(("Trait", "Kind", ">Value", ">Next step", ""), self.rows()),
            *phrases_that_apply(notes),
            *fights.state_lines(self.conditions),
        ]


def plops_sheet(view: View, who: CharacterId) -> PlopsSheet:
    campaign = view.state(PlopsCampaign)
    own, rules = campaign.sheets[who], campaign.rule_table
    core = own.traits[plops.CORE_DICE].value
    return PlopsSheet(
        traits={name: trait.value for name, trait in own.traits.items()},
        kinds=own.traits,
        next_step={
            name: step_price(trait, trait.value, core, rules).amount
            for name, trait in own.traits.items()
        },
        skills=own.skills,
        unusual_skills=own.unusual_skills,
        focus_skills=own.focus_skills,
        props=own.props,
        over_cap=over_cap(campaign, who) if who in campaign.accounts else 0,
        conditions=fights.conditions_of(campaign, who),
        episode=campaign.on_air.get(who),
    )


PRESENTER = GamePresenter(
    describe=describe,
    sheet=plops_sheet,
    fights=FightPresenter(state=fights.conditions_of, sheet_text=fights.sheet_text),
    unchecked=fights.UNCHECKED,
)
