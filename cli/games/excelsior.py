"""Excelsior Endeavor on the command line."""

import re
import shlex
from collections.abc import Iterator
from typing import Any

import click

from plotledger.cli.arguments import (
    character_argument,
    dice_option,
    named,
    number_option,
    pairs_option,
    single_option,
)
from plotledger.cli.chosen_ledger import chosen_ledger
from plotledger.cli.games import GameCommands, common, fights
from plotledger.cli.games.shorthand import (
    Shorthand,
    ShortRoll,
    d6_faces,
    dice_words,
    full_name,
    unknown_mark,
)
from plotledger.cli.output import show
from plotledger.cli.verbs import DROP, JSON, NEW_NAME, does, reads, writes
from plotledger.ledger import BadValue, Command, Receipt, View, matching, parse_int, parse_ints
from plotledger.ledger.games.excelsior import commands, refusals, reports
from plotledger.ledger.reports import GameSheet, Report

attribute_option = pairs_option(
    "--attribute", "attributes", parse_int, "NAME=N", "An attribute of the campaign's layout."
)
power_option = pairs_option("--power", "powers", parse_int, "NAME=N", "A power.")
own_armour_option = number_option("--armour", "Short for --power Armour=N.")
target_armour_option = number_option("--armour", "The target's armour. Default: that on the sheet.")
null_option = click.option(
    "--null", type=parse_ints, metavar="A,B,...", help="Every face of the Null Die."
)
extra_option = number_option("--extra", "More dice, or with a minus sign fewer, as the GM allows.")
spend_option = number_option("--spend", "Hero Points to pay for that, at the GM's price.")


def _with_sheet(typed: dict[str, Any]) -> dict[str, Any]:
    return typed | {f"{kind}s": named(typed.get(f"{kind}s", ()), kind) for kind in commands.KINDS}


@common.adds_character("character add Volt --player Ana --attribute Strength=4 --power Lightning=7")
@number_option("--balance", "Hero Points in hand.")
@attribute_option
@power_option
@own_armour_option
def add(**typed: Any) -> Command:
    """Add a character, with ratings from 1 to 15."""
    return commands.add_character(**_with_sheet(typed))


@fights.adds_foe(
    "foe add Brute --attribute Strength=8 --others 3 --armour 2",
    attribute_option,
    number_option("--others", "The rating of each attribute that is not named."),
    power_option,
    own_armour_option,
)
def add_foe(**typed: Any) -> Command:
    return commands.add_foe(**_with_sheet(typed))


@writes(
    "roll", "roll Volt --trait Strength --dice 6,2,3,1 --null 6,1", extras=(DROP,), needs=("trait",)
)
@character_argument()
@single_option("--trait", "The attribute or power. Only a correction may leave it out.")
@dice_option
@null_option
@extra_option
@spend_option
@number_option("--against", "The resistance, for an opposed roll.")
@single_option("--with", "What damages a target that has no sheet.", "power", metavar="SOURCE")
@number_option("--armour", "That target's armour.")
@click.option("--rank", metavar="RANK", help="The effect's rank, to apply a column shift to.")
def roll(**typed: Any) -> Command:
    """Roll a rating in d6, plus the Null Die.

    It wounds nobody. For that, see `attack`.
    """
    return commands.roll(**typed)


def _rulings(receipt: Receipt) -> Iterator[str]:
    event = receipt.entries[0].event
    if ruling := reports.RULINGS.get(getattr(event, "colour", "")):
        target = shlex.quote(receipt.name_of(getattr(event, "target", 0)))
        condition = "stunned" if "Stun" in ruling else "slammed"
        yield f"You may rule {ruling}: condition {target} {condition}"


@writes(
    "attack",
    "attack Volt Brute --trait Combatives --with Strength\n"
    "attack Brute Volt --with 'Physical Power' --dice 6,2 --null 4",
    extras=(DROP,),
    needs=("power",),
    advice=_rulings,
)
@character_argument(metavar="ATTACKER")
@character_argument("target")
@single_option("--trait", "What is rolled to hit. Default: a Power attribute's own Accuracy.")
@single_option("--with", "What does the damage: Strength, or a power.", "power", metavar="SOURCE")
@dice_option
@null_option
@extra_option
@spend_option
@single_option("--defence", "The target's trait that opposes the roll.", metavar="TRAIT")
@single_option("--resist", "The target's trait that resists the damage.", metavar="TRAIT")
@target_armour_option
def attack(**typed: Any) -> Command:
    """Roll to hit a character or a foe, and record the wound.

    In the grid layout, the target defends with Accuracy and resists with Resistance, in the
    attack's realm. In the named one, nothing defends and Conditioning resists.
    """
    return commands.attack(**typed)


@writes("damage", "damage Volt 6 --armour 2", extras=(DROP,))
@character_argument()
@click.argument("rating", type=parse_int)
@click.option("--resist", metavar="TRAIT", help="Default: Conditioning, or Physical Resistance.")
@target_armour_option
def damage(**typed: Any) -> Command:
    """Record a hit from something of this rating, with no roll."""
    return commands.damage(**typed)


@writes("heal", "heal Volt 3", extras=(DROP,))
@character_argument()
@click.argument("amount", type=parse_int, required=False)
def heal(**typed: Any) -> Command:
    """Restore some of a character's or a foe's health, or all of it."""
    return commands.heal(**typed)


@writes(
    "story",
    "story Volt Strength 5 --reason 'A year of training'\n"
    "story Volt power Flight 3 --reason 'Struck twice'\n"
    "story Volt power Flight --lost --reason 'Grounded'",
    extras=(NEW_NAME,),
)
@common.story_words(commands.KINDS)
def story(value: str | None, **typed: Any) -> Command:
    """Set a rating as the table decided. Needs --reason.

    KIND is attribute or power. Only a new power needs it.
    """
    return commands.story(rating=common.whole_number(value), **typed)


@does("odds", "odds 5", JSON)
@click.argument("dice", type=parse_int)
def show_odds(dice: int, as_json: bool) -> None:
    """Show exact chances for DICE dice, counting the Null Die."""
    chosen = chosen_ledger()
    show(
        reports.odds(dice, chosen.ledger.read() if chosen.game == "excelsior" else None),
        as_json=as_json,
    )


@reads("dice", "dice")
def dice(view: View) -> Report:
    """Compare each player's levels and fumbles with expectation."""
    return reports.dice(view)


def _ratings(sheet: GameSheet) -> dict[str, str]:
    return {name: str(rating) for name, rating in sheet.traits.items()}


def _trait(typed: str, sheet: GameSheet) -> str:
    """A trait by its name or its initials, since the grid's names share their words."""
    initials = {"".join(word[0] for word in name.split()).lower(): name for name in sheet.traits}
    if typed[1:] and not matching(typed, sheet.traits):
        return initials.get(typed.lower(), typed)
    return full_name(typed, sheet.traits)


def _short_roll(roll: ShortRoll) -> list[str]:
    for mark in roll.marks:
        if roll.marks[1:] or not re.fullmatch(r"[-+][0-9]{1,3}", mark):
            raise unknown_mark(mark)
    # The Null Die can have several faces, so they are the last word, or else the last digit.
    *pool, null = roll.dice if roll.dice[1:] else list(d6_faces(roll.dice)) or [""]
    options = dice_words("--dice", d6_faces(pool)) + dice_words("--null", d6_faces([null]))
    options += (f"--extra={mark}" for mark in roll.marks)
    if roll.target:
        if len(roll.names) not in (1, 2):
            raise BadValue(
                f"What does {roll.character} attack with? Type the trait that hits, and then the "
                "one that does the damage, with one word for each."
            )
        *hits, hurts = (_trait(each, roll.sheet) for each in roll.names)
        options += (f"--trait={each}" for each in hits)
        return ["attack", roll.character, roll.target, f"--with={hurts}", *options]
    if not (trait := _trait(" ".join(roll.names), roll.sheet)):
        raise BadValue(f"Which trait did {roll.character} roll? Type it before the dice.")
    return ["roll", roll.character, f"--trait={trait}", *options]


SHORTHAND = Shorthand(
    _ratings,
    _short_roll,
    {
        "volt strength": "A roll of a trait",
        "volt strength 6231 4": "The same with the table's dice, the Null Die last",
        "volt strength +1": "One die more",
        "volt vs brute comb str": "An attack: what hits, then what does the damage",
        "volt vs brute pa light": "In the grid, pa is Physical Accuracy",
        "foe add NAME --others 3": "A foe with every attribute at 3",
        "initiative, order": "Roll the order of play, and see it",
    },
)


def way_out(refusal: Exception) -> str:
    match refusal:
        case refusals.OtherLayout():
            return (
                f"To switch, run `rules set attributes.layout {refusal.its_layout} --from MONTH`."
            )
        case refusals.FoeUnrated():
            rating = shlex.quote(f"{refusal.attribute}=N")
            return f"Type `foe add --attribute {rating} --replaces {refusal.entry} --reason TEXT`."
        case refusals.Unrated() | refusals.NoInitiative():
            return "Give the rating with `story`."
        case refusals.WhichTraitHits():
            return "Give --trait."
        case refusals.BadNullDie():
            return "Write them like --null 3 or --null 6,6,2."
        case refusals.ArmourUnopposed():
            return "Add --against, or take a correction's old armour away with --armour 0."
    return fights.way_out(refusal)


COMMANDS = GameCommands(
    add_character=add,
    commands={
        "Play": [
            fights.foes(add_foe),
            fights.initiative,
            roll,
            attack,
            damage,
            heal,
            fights.condition,
            fights.recover,
            common.spend,
            story,
        ],
        "Look": [dice, show_odds, fights.order],
        "Correct and prove": [common.explain],
    },
    way_out=way_out,
    shorthand=SHORTHAND,
    standalone=("odds",),
)
