"""Plops on the command line."""

import re
from collections.abc import Callable, Iterator
from typing import Any, cast, get_args

import click
from msgspec import UNSET

from plotledger.cli.arguments import (
    character_argument,
    choice,
    dice_option,
    flag,
    named,
    number_option,
    only_with,
    pairs_option,
    session_option,
    single_option,
    stacked,
)
from plotledger.cli.games import GameCommands, common, fights
from plotledger.cli.games.shorthand import (
    Shorthand,
    ShortRoll,
    d6_faces,
    dice_words,
    full_name,
    unknown_mark,
)
from plotledger.cli.verbs import DROP, NEW_NAME, SIGNED, group, writes
from plotledger.ledger import BadValue, Command, parse_int, same
from plotledger.ledger.games.plops import commands, refusals, reports
from plotledger.ledger.games.plops.commands import CORE_DICE, Category, Class, Realm, Trait
from plotledger.ledger.reports import GameSheet, listed

CLASSES, REALMS = get_args(Class), get_args(Realm)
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
            parse_int(value),
            cast(tuple[Class, ...], classes),
            cast(Realm, realms[0]) if realms else None,
        )

    return parse


_sheet_options = stacked(
    number_option("--core", "Core Dice. Default: 4."),
    pairs_option(
        "--stat",
        "stats",
        _trait("stat"),
        "NAME=N[:MARK]",
        "A stat. Marks are its realm and classes.",
    ),
    pairs_option("--talent", "talents", _trait("talent"), "NAME=N[:MARK]", "A talent."),
    pairs_option("--focus", "foci", _trait("focus"), "NAME=N[:MARK]", "A focus."),
    pairs_option("--group", "groups", _trait("group"), "NAME=N[:MARK]", "A group skill."),
    pairs_option("--skill", "skills", parse_int, "NAME=N", "A skill's bonus so far."),
)
_class_options = stacked(
    flag("--unusual", help="Outside the character's background."),
    flag("--supernatural", help="Beyond humans, but within nature."),
    flag("--fantastic", help="Beyond nature."),
    click.option(
        "--realm",
        type=choice(*REALMS),
        metavar="REALM",
        help=f"A stat's realm: {listed(REALMS, 'or')}.",
    ),
)


def _with_sheet(typed: dict[str, Any]) -> dict[str, Any]:
    traits = [each for key in ("stats", "talents", "foci", "groups") for each in typed.pop(key, ())]
    return typed | {"traits": traits, "skills": named(typed.get("skills", ()), "skill")}


def _classes(typed: dict[str, Any]) -> list[Class]:
    return [each for each in CLASSES if typed.pop(each, None)]


@common.adds_character(
    "character add Comet --player Ana --stat Strength=2:physical --focus Pilot=1"
)
@number_option("--balance", "Plops in hand, for a character already in play.")
@_sheet_options
@click.option("--prop", "props", multiple=True, metavar="NAME", help="A prop.")
def add(**typed: Any) -> Command:
    """Add a cast member. Creation limits and fees apply unless --balance is given."""
    return commands.add_character(**_with_sheet(typed))


@fights.adds_foe("foe add Kraken --core 5 --stat Strength=4 --talent Grabbing=2", _sheet_options)
def add_foe(**typed: Any) -> Command:
    return commands.add_foe(**_with_sheet(typed))


@writes(
    "buy",
    "buy Comet focus Pilot --to 3\nbuy Comet skill Docking --in-focus",
    extras=(NEW_NAME, DROP),
)
@character_argument()
@click.argument("kind", metavar="KIND", type=choice(*PURCHASES))
@click.argument("name", required=False)
@number_option("--to", "The new value. Default: one step up.")
@_class_options
@flag("--in-focus/--no-in-focus", help="The skill is within a focus. Default: as it was before.")
@dice_option
@flag("--player-designed", help="The player designs the prop.")
def buy(character: str, kind: str, name: str | None = None, **typed: Any) -> Command:
    """Develop a trait, or buy a skill bonus or a prop.

    KIND is core, stat, talent, focus, group, optional-stat, skill or prop.
    """
    only_with(kind, (*PURCHASES[kind], "drop"), typed)
    if (name is None) != (kind == "core"):
        raise click.UsageError("Every purchase but core takes a NAME.")
    name = name or CORE_DICE
    if kind == "skill":
        return commands.buy_skill(character, name, **typed)
    if kind == "prop":
        return commands.buy_prop(character, name, **typed)
    classes = _classes(typed)
    if kind == "optional-stat":
        return commands.buy_optional_stat(character, name, classes, **typed)
    return commands.develop(character, cast(Category, kind), name, classes=classes, **typed)


@writes("roll", "roll Comet --stat Strength --focus Pilot --boost", extras=(DROP,))
@character_argument()
@single_option("--stat", "A stat that adds its dice.")
@single_option("--talent", "A talent that adds its dice.")
@single_option("--focus", "A focus that adds its dice.")
@single_option("--group", "A group skill that adds its dice.")
@single_option("--skill", "A skill that adds its bonus.")
@click.option("--boost", "boosts", count=True, help="Pay for two more dice. May be repeated.")
@flag("--reroll", help="Pay for this roll as a re-roll.")
@fights.target_option("Whose last roll it has to beat.")
@dice_option
def roll(boosts: int, **typed: Any) -> Command:
    """Roll a task: Core Dice, plus one trait of each kind."""
    return commands.roll(boosts=boosts or UNSET, **typed)


@writes("end", "episode end")
@session_option
def end(session: int | None = None) -> Command:
    """End an episode, which earns each who was in it a Plop."""
    return commands.end_episode(session)


@writes(
    "story",
    "story Comet Courage -1 --reason 'Saw the void'\n"
    "story Comet talent Lucky 1 --reason 'Kissed the stone'\n"
    "story Comet prop Helmet --lost --reason 'It sank'",
    context_settings=SIGNED,
    extras=(NEW_NAME,),
)
@common.story_words(commands.KINDS)
@_class_options
def story(value: str | None, **typed: Any) -> Command:
    """Change something through game action, free. Needs --reason.

    KIND is stat, talent, focus, group, skill or prop. Only what is new needs it.
    """
    return commands.story(value=common.whole_number(value), classes=_classes(typed), **typed)


def _rollable(sheet: GameSheet) -> dict[str, str]:
    assert isinstance(sheet, reports.PlopsSheet)
    kinds = {name: str(trait.category) for name, trait in sheet.kinds.items()}
    rolled = {name: kind for name, kind in kinds.items() if kind != "core"}
    return dict.fromkeys(sheet.skills, "skill") | rolled


def _trait_options(names: list[str], kinds: dict[str, str]) -> Iterator[str]:
    """A stat that the sheet lacks has to follow the word "stat", or any slip would be rolled."""
    words = iter(names)
    for typed in words:
        if typed.lower() == "stat" and not same(typed, kinds) and (stat := next(words, None)):
            yield f"--stat={stat}"
        elif (name := full_name(typed, kinds)) in kinds:
            yield f"--{kinds[name]}={name}"
        else:
            raise BadValue(
                f"There is no trait called {typed[:40]!r} on the sheet, which has "
                f"{listed(kinds) or 'none'}. For a stat at 0, type `stat` before its name."
            )


def _short_roll(roll: ShortRoll) -> list[str]:
    options = list(_trait_options(roll.names, _rollable(roll.sheet)))
    for mark in roll.marks:
        if not re.fullmatch(r"\+[1-9]?", mark):
            raise unknown_mark(mark)
        options += ["--boost"] * int(mark[1:] or 1)
    options += roll.target_option
    return ["roll", roll.character, *options, *dice_words("--dice", d6_faces(roll.dice))]


SHORTHAND = Shorthand(
    _rollable,
    _short_roll,
    {
        "comet strength pilot": "A task, with any traits and a skill",
        "comet strength 352614": "The same, with the table's dice",
        "comet strength +": "The same, with a boost",
        "comet stat courage": "A task with a stat that is not on the sheet, and so is 0",
        "comet strength vs kraken": "A task that has to beat Kraken's last roll",
        "foe add NAME --stat Strength=3": "A foe, who then rolls as a character does",
    },
)


def way_out(refusal: Exception) -> str:
    match refusal:
        case refusals.StatsTooHigh() | refusals.StatTooHigh() | refusals.StatTooLow():
            return "For a character already in play, give --balance."
        case refusals.DuringEpisode() | refusals.StillInEpisode():
            return "Run `episode end --on DATE` first, with --replaces if it has too late a date."
        case refusals.NotUnderWay():
            return "See `plotledger log --kind session --kind episode-end`."
        case refusals.OverCap():
            return "See `plotledger buy --help`."
        case refusals.ShortenedName():
            return "Or add --to 1 for a new trait."
    return fights.way_out(refusal)


COMMANDS = GameCommands(
    add_character=add,
    commands={
        "Play": [
            fights.foes(add_foe),
            roll,
            fights.condition,
            fights.recover,
            common.spend,
            group("episode", "End an episode, of one session or of several.", end),
            buy,
            story,
        ],
        "Look": [fights.order],
        "Correct and prove": [common.explain],
    },
    way_out=way_out,
    shorthand=SHORTHAND,
)
