"""Plops on the command line."""

from collections.abc import Callable
from typing import Any, cast, get_args

import click

from plotledger.cli.arguments import (
    character_argument,
    choice,
    flag,
    named,
    number_option,
    only_with,
    pairs_option,
    player_option,
    session_option,
    single_option,
    whole,
)
from plotledger.cli.games import Face, Names, common
from plotledger.cli.output import Report, Table
from plotledger.cli.verbs import NEW_NAME, SIGNED, group, writes
from plotledger.cli.wording import NEW, faces, holding, marked
from plotledger.data.events import CharacterId, Event, Personal
from plotledger.data.games import plops
from plotledger.data.games.plops import Category, Class, Realm, Trait
from plotledger.ledger import Command, View
from plotledger.ledger.games.plops import commands
from plotledger.ledger.games.plops.development import step_price
from plotledger.ledger.games.plops.episodes import over_cap
from plotledger.ledger.words import listed
from plotledger.projections.games.plops import PlopsCampaign

CLASSES, REALMS = get_args(Class), get_args(Realm)
STAT_WORDS = {
    -3: "Crippled",
    -2: "Impaired",
    -1: "Below Average",
    0: "Normal",
    1: "Above Average",
    2: "Extraordinary",
    3: "World Class",
}
PURCHASES = {
    "core": ("to",),
    "stat": ("to", "realm", *CLASSES),
    **dict.fromkeys(("talent", "focus", "group"), ("to", *CLASSES)),
    "optional-stat": ("realm", *CLASSES),
    "skill": ("in_focus", "unusual", "dice"),
    "prop": ("player_designed",),
}


def _trait(category: Category) -> Callable[[str], Trait]:
    def parse(text: str) -> Trait:
        value, *marks = (part.strip() for part in text.lower().split(":"))
        realms = [mark for mark in marks if mark in REALMS and category == "stat"]
        classes = tuple(sorted({mark for mark in marks if mark in CLASSES}, reverse=True))
        if len(realms[:1]) + len(classes) != len(marks):
            raise ValueError(
                f"after the value come {listed(CLASSES, 'or')}, and for a stat one realm."
            )
        return Trait(
            category,
            whole(value),
            cast(tuple[Class, ...], classes),
            cast(Realm, realms[0]) if realms else None,
        )

    return parse


@writes("add", "character add Comet --player Ana --stat Strength=2:physical --focus Pilot=1")
@click.argument("name")
@player_option
@number_option("--balance", "Plops in hand, for a character already in play.")
@number_option("--core", "Core Dice. Default: 4.")
@pairs_option(
    "--stat", "stats", _trait("stat"), "NAME=N[:MARK]", "A stat. Marks are its realm and classes."
)
@pairs_option("--talent", "talents", _trait("talent"), "NAME=N[:MARK]", "A talent.")
@pairs_option("--focus", "foci", _trait("focus"), "NAME=N[:MARK]", "A focus.")
@pairs_option("--group", "groups", _trait("group"), "NAME=N[:MARK]", "A group skill.")
@pairs_option("--skill", "skills", whole, "NAME=N", "A skill's bonus so far.")
@click.option("--prop", "props", multiple=True, metavar="NAME", help="A prop.")
def add(
    name: str,
    player: str,
    balance: int | None,
    core: int | None,
    skills: Any,
    props: Any,
    **traits: Any,
) -> Command:
    """Add a cast member. Creation limits apply unless --balance is given."""
    given = [trait for key in ("stats", "talents", "foci", "groups") for trait in traits[key]]
    return commands.add_character(
        name,
        player,
        balance=balance,
        core=core,
        traits=given,
        skills=named(skills, "skill"),
        props=props,
    )


@writes(
    "buy", "buy Comet focus Pilot --to 3\nbuy Comet skill Docking --in-focus", extras=(NEW_NAME,)
)
@character_argument()
@click.argument("kind", metavar="KIND", type=choice(*PURCHASES))
@click.argument("name", required=False)
@number_option("--to", "The new value. Default: one step up.")
@flag("--unusual", help="Outside the character's background.")
@flag("--supernatural", help="Beyond humans, but within nature.")
@flag("--fantastic", help="Beyond nature.")
@click.option(
    "--realm",
    type=choice(*REALMS),
    metavar="REALM",
    help=f"A stat's realm: {listed(REALMS, 'or')}.",
)
@flag("--in-focus", help="The skill is within a focus.")
@common.dice_option
@flag("--player-designed", help="The player designs the prop.")
def buy(character: str, kind: str, name: str | None, **options: Any) -> Command:
    """Develop a trait, or buy a skill bonus or a prop.

    KIND is core, stat, talent, focus, group, optional-stat, skill or prop.
    """
    only_with(kind, PURCHASES[kind], **options)
    if (name is None) != (kind == "core"):
        raise click.UsageError("Every purchase but core takes a NAME.")
    name, classes = name or plops.CORE_DICE, [each for each in CLASSES if options[each]]
    if kind == "optional-stat":
        return commands.buy_optional_stat(character, name, classes, options["realm"])
    if kind in ("skill", "prop"):
        purchase = commands.buy_skill if kind == "skill" else commands.buy_prop
        return purchase(character, name, **{key: options[key] for key in PURCHASES[kind]})
    return commands.develop(
        character,
        cast(Category, kind),
        name,
        to=options["to"],
        classes=classes,
        realm=options["realm"],
    )


@writes("roll", "roll Comet --stat Strength --focus Pilot --boost")
@character_argument()
@single_option("--stat", "A stat that adds its dice.", absent="")
@single_option("--talent", "A talent that adds its dice.", absent="")
@single_option("--focus", "A focus that adds its dice.", absent="")
@single_option("--skill", "A skill that adds its bonus.", absent="")
@click.option("--boost", "boosts", count=True, help="Pay for two more dice. May be repeated.")
@flag("--reroll", help="Pay for this roll as a re-roll.")
@common.dice_option
def roll(character: str, **options: Any) -> Command:
    """Roll a task: Core Dice plus a stat, a talent and a focus."""
    return commands.roll(character, **options)


@writes("end", "episode end")
@session_option
def end(session: int | None) -> Command:
    """End an episode, which earns its cast a Plop each."""
    return commands.end_episode(session)


@writes(
    "story",
    "story Comet Courage -1 --reason 'Saw the void'",
    context_settings=SIGNED,
    extras=(NEW_NAME,),
)
@character_argument()
@click.argument("trait")
@click.argument("value", type=whole)
def story(character: str, trait: str, value: int) -> Command:
    """Change a value through game action, free. Needs --reason."""
    return commands.story(character, trait, value)


def describe(event: Event, names: Names) -> str | None:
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
            used = listed(filter(None, (event.stat, event.talent, event.focus, event.skill)))
            verb, dice = "re-rolled" if event.reroll else "rolled", faces(event.dice)
            return f"{who} {verb} {used or plops.CORE_DICE}: {dice}, total {event.total}"
        case plops.EpisodeEnded():
            cast = listed(names(each.character) for each in event.payouts)
            return f"Episode {event.session} ended, paying {cast}"
    return None


def _kind(trait: Trait) -> str:
    return f"{trait.realm} {trait.category}" if trait.realm else trait.category


def _remarks(trait: Trait) -> str:
    word = STAT_WORDS.get(trait.value) if trait.category == "stat" else None
    return ", ".join(filter(None, (word, *trait.classes)))


def _place(trait: Trait) -> tuple[int, bool, str]:
    return get_args(Category).index(trait.category), not trait.realm, trait.realm or ""


def sheet(view: View, character: CharacterId) -> Report:
    campaign = view.state(PlopsCampaign)
    own = campaign.sheets[character]
    core = own.traits[plops.CORE_DICE].value
    steps = {
        name: step_price(trait, trait.value, core, campaign.rules).amount
        for name, trait in own.traits.items()
    }
    rows = [
        (name, _kind(trait), trait.value, steps[name], _remarks(trait))
        for name, trait in sorted(own.traits.items(), key=lambda each: _place(each[1]))
    ]
    excess, episode = over_cap(campaign, character), campaign.on_air.get(character)
    skills = ", ".join(
        marked(f"{name} {bonus:+}", {"Unusual": name in own.unusual_skills})
        for name, bonus in own.skills.items()
    )
    notes = {
        f"Skills: {skills}": skills,
        f"Props: {', '.join(own.props)}": own.props,
        f"Over the cap: spend {excess} before the next episode.": excess,
        f"In episode {episode}.": episode,
    }
    table = Table(("Trait", "Kind", ">Value", ">Next step", ""), rows)
    values = {name: trait.value for name, trait in own.traits.items()}
    data = {
        "traits": values,
        "kinds": own.traits,
        "next_step": steps,
        "skills": own.skills,
        "props": own.props,
        "over_cap": excess,
        "episode": episode,
    }
    return Report(data, [table, *holding(notes)])


FACE = Face(
    add_character=add,
    commands={
        "Play": [
            roll,
            common.spend,
            group("episode", "End an episode. `session add` begins one.", end),
            buy,
            story,
        ],
        "Correct and prove": [common.explain],
    },
    describe=describe,
    sheet=sheet,
)
