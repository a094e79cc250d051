"""Astro Cross on the command line."""

from collections.abc import Callable
from typing import Any, cast, get_args

import click

from plotledger.cli.arguments import (
    character_argument,
    choice,
    dice_option,
    flag,
    named,
    number_option,
    only_with,
    pairs_option,
    stacked,
)
from plotledger.cli.chosen_ledger import chosen_ledger
from plotledger.cli.games import GameCommands, common, fights
from plotledger.cli.games.shorthand import Shorthand, ShortRoll, dice_words, full_name, unknown_mark
from plotledger.cli.output import show
from plotledger.cli.verbs import DROP, NEW_NAME, Write, writes
from plotledger.ledger import BadValue, Command, parse_int, starting_with
from plotledger.ledger.games.astrocross import commands, refusals, reports
from plotledger.ledger.games.astrocross.commands import Ability, AbilityKind, Use
from plotledger.ledger.reports import GameSheet, listed

USES, RESULTS = get_args(Use), get_args(commands.Result)
MARKS = ("price", *USES)


def _ability(kind: AbilityKind, text: str) -> Ability:
    (name, _, value), *rest = (part.partition("=") for part in text.split(":"))
    marks = {mark.strip().lower(): amount.strip() for mark, _, amount in rest}
    if len(marks) < len(rest) or not all(mark in MARKS and marks[mark] for mark in marks):
        raise ValueError(f"after NAME=VALUE come any of {listed(f':{each}=N' for each in MARKS)}.")
    price = parse_int(marks.pop("price")) if "price" in marks else None
    return Ability(name.strip(), kind, value.strip() or 0, cast(dict[Use, str], marks), price)


def _ability_option(kind: AbilityKind, help: str) -> Callable[[Any], Any]:
    def parse(text: str) -> Ability:
        return _ability(kind, text)

    metavar = "NAME=VALUE[:MARK]"
    return click.option(f"--{kind}", type=parse, multiple=True, metavar=metavar, help=help)


_sheet_options = stacked(
    pairs_option("--trait", "traits", str, "NAME=VALUE", "A trait. Default: 0."),
    _ability_option("skill", "A Skill. Marks: price=N, running=N, swimming=N, exhaustion=N."),
    _ability_option("power", "A Power, likewise."),
)
_raises_options = stacked(
    click.option("--running", metavar="VALUE", help="What a Skill or a Power adds to running."),
    click.option("--swimming", metavar="VALUE", help="What it adds to swimming."),
    click.option("--exhaustion", metavar="VALUE", help="What it adds to Endurance in that check."),
)


def _with_sheet(typed: dict[str, Any]) -> dict[str, Any]:
    abilities = [each for kind in commands.KINDS for each in typed.pop(kind, ())]
    return typed | {"traits": named(typed.get("traits", ()), "trait"), "abilities": abilities}


def _raises(typed: dict[str, Any]) -> dict[Use, str]:
    return {use: typed.pop(use) for use in USES if use in typed}


@common.adds_character(
    "character add Kestrel --player Ana --origin-points 300 --trait AGI=5+ "
    "--skill Sprinter=2:price=12:running=1\n"
    "character add Orrery --player Ben --balance 40 --trait STU=6-"
)
@number_option("--origin-points", "Pay for the sheet out of these. The rest is the balance.")
@number_option("--balance", "Or points in hand, for a character whose sheet is not charged.")
@_sheet_options
def add(**typed: Any) -> Command:
    """Add a character. Values run in thirds: 5, 5+, 6-, 6."""
    return commands.add_character(**_with_sheet(typed))


@fights.adds_foe(
    "foe add Raider --trait AGI=4 --trait END=3+ --power Jets=3:running=2", _sheet_options
)
def add_foe(**typed: Any) -> Command:
    return commands.add_foe(**_with_sheet(typed))


@writes(
    "buy",
    "buy Kestrel advance AGI --to 6-\nbuy Kestrel skill Sprinter --price 12 --running 1",
    extras=(NEW_NAME, DROP),
)
@character_argument()
@click.argument("kind", type=choice("advance", *commands.KINDS))
@click.argument("name")
@click.option("--to", metavar="VALUE", help="The new value. For a trait, by default one more.")
@number_option("--price", "What the GM asks for a Skill or a Power.")
@_raises_options
def buy(character: str, kind: str, name: str, **typed: Any) -> Command:
    """Advance a trait, or buy or improve a Skill or a Power."""
    if kind == "advance":
        only_with(kind, ("to", "drop"), typed)
        return commands.advance(character, name, **typed)
    typed |= {"value": typed.pop("to")} if "to" in typed else {}
    raises = _raises(typed)
    return commands.buy_ability(character, cast(AbilityKind, kind), name, raises=raises, **typed)


@writes(
    "story",
    "story Kestrel REP 3+ --reason 'Saved the convoy'\n"
    "story Kestrel power Jets 3 --running 2 --reason 'Issued by the fleet'\n"
    "story Kestrel power Jets --lost --reason 'Shot off'",
    extras=(NEW_NAME,),
)
@common.story_words(commands.KINDS)
@_raises_options
def story(**typed: Any) -> Command:
    """Change a sheet as the story decided, free. Needs --reason.

    KIND is skill or power. Only a new one needs it.
    """
    return commands.story(raises=_raises(typed), **typed)


@writes("action", "action Kestrel 'Fires at the engine' Magenta --against Raider", extras=(DROP,))
@character_argument()
@click.argument("action")
@click.argument("result")
@fights.target_option("Whom it was against.")
def action(**typed: Any) -> Command:
    """Record an action, with the result that the GM names.

    RESULT is Epic Fail, Crit Fail, Fail, Cyan, Magenta, Yellow or Black.
    """
    return commands.action(**typed)


class CheckOrLookUp(Write):
    """Given no result, the command shows the check's values and writes nothing."""

    def invoke(self, context: click.Context) -> None:
        chosen = chosen_ledger(context)
        options = chosen.options(context)
        if options["result"] or options["replaces"] or options["dice"]:
            return super().invoke(context)
        view, swimming = chosen.ledger.read(as_of=options["on"]), bool(options["swimming"])
        found = reports.exhaustion_check(view, options["character"], swimming=swimming)
        return show(found, as_json=options["as_json"])


@writes(
    "exhaustion",
    "exhaustion Kestrel\nexhaustion Kestrel 'Crit Fail'",
    cls=CheckOrLookUp,
    needs=("result",),
)
@character_argument()
@click.argument("result", required=False)
@flag("--swimming/--running", help="What tired them. Default: running.")
@dice_option
def exhaustion(**typed: Any) -> Command:
    """Apply an exhaustion check's result, and roll its durations.

    RESULT is as in `action`. Without one, it tells you the check's two values and writes nothing.
    """
    return commands.exhaustion(**typed)


@writes("panels", "panels 5")
@click.argument("count", type=parse_int, required=False)
def panels(**typed: Any) -> Command:
    """Let COUNT Panels pass, or one, which wears exhaustion off."""
    return commands.panels(**typed)


def _usable(sheet: GameSheet) -> dict[str, str]:
    assert isinstance(sheet, reports.AstroSheet)
    traits = {code: str(value) for code, value in sheet.traits.items()}
    return traits | {name: each.kind for name, each in sheet.abilities.items()}


def _short_roll(roll: ShortRoll) -> list[str]:
    """A result alone is an exhaustion check. Any words before the result name an action."""
    if roll.marks:
        raise unknown_mark(roll.marks[0])
    if not roll.names:
        raise BadValue(f"What was {roll.character}'s result? Type it after the action, if any.")
    count = 2 if starting_with(" ".join(roll.names[-2:]), RESULTS) else 1
    words, result = " ".join(roll.names[:-count]), " ".join(roll.names[-count:])
    if words.lower() in ("", "running", "swimming") and not roll.target:
        options = [f"--{words.lower() or 'running'}", *dice_words("--dice", roll.faces)]
        return ["exhaustion", roll.character, result, *options]
    if roll.dice:
        raise BadValue("An action takes no dice, only the result that the GM names.")
    action = full_name(words, _usable(roll.sheet))
    return ["action", roll.character, action, result, *roll.target_option]


SHORTHAND = Shorthand(
    lambda sheet: _usable(sheet) | dict.fromkeys(RESULTS, "result"),
    _short_roll,
    {
        "kestrel agi cyan": "An action, with the result that the GM names",
        "kestrel vs raider agi cyan": "The same, against somebody",
        "kestrel crit fail": "An exhaustion check's result",
        "kestrel crit fail 7 3 5": "The same, with the table's dice",
        "kestrel swimming fail": "The same, in the water",
        "panels 3": "Time passes, and exhaustion wears off",
        "foe add NAME --trait AGI=4": "A foe, who then acts as a character does",
        "initiative, order": "Roll the order of play, and see it",
    },
)


def way_out(refusal: Exception) -> str:
    match refusal:
        case refusals.NotHigher():
            return "Give a higher --to."
    return fights.way_out(refusal)


COMMANDS = GameCommands(
    add_character=add,
    commands={
        "Play": [
            fights.foes(add_foe),
            fights.initiative,
            action,
            exhaustion,
            panels,
            fights.condition,
            fights.recover,
            buy,
            common.spend,
            story,
        ],
        "Look": [fights.order],
        "Correct and prove": [common.explain],
    },
    way_out=way_out,
    shorthand=SHORTHAND,
)
