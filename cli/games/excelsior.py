"""Excelsior Endeavor on the command line."""

from typing import Any

import click

from plotledger.cli.arguments import (
    character_argument,
    named,
    number_option,
    pairs_option,
    player_option,
    whole,
    wholes,
)
from plotledger.cli.games import Face, Names, common
from plotledger.cli.output import Block, Heading, Report, Table, show
from plotledger.cli.verbs import JSON, NEW_NAME, does, reads, writes
from plotledger.cli.wording import faces, holding
from plotledger.data.events import CharacterId, Event, InitiativeRolled, Personal
from plotledger.data.games import excelsior
from plotledger.ledger import Command, View
from plotledger.ledger.games.excelsior import commands, odds, rules
from plotledger.ledger.games.universal_table import COLOURS
from plotledger.ledger.words import counted
from plotledger.projections.games.excelsior import ExcelsiorCampaign

armour_option = number_option("--armour", "The target's armour.", default="0")


@writes("add", "character add Volt --player Ana --attribute Strength=4 --power Lightning=7")
@click.argument("name")
@player_option
@number_option("--balance", "Hero Points in hand.", default="0")
@pairs_option(
    "--attribute", "attributes", whole, "NAME=N", "An attribute of the campaign's layout."
)
@pairs_option("--power", "powers", whole, "NAME=N", "A power.")
def add(name: str, player: str, balance: int, attributes: Any, powers: Any) -> Command:
    """Add a character, with ratings from 1 to 15."""
    return commands.add_character(
        name,
        player,
        balance=balance,
        attributes=named(attributes, "attribute"),
        powers=named(powers, "power"),
    )


@writes("roll", "roll Volt --trait Strength --dice 6,2,3,1 --null 6,1")
@character_argument()
@click.option("--trait", required=True, help="The attribute or power.")
@common.dice_option
@click.option("--null", type=wholes, metavar="A,B,...", help="Every face of the Null Die.")
@number_option("--against", "The resistance, for an opposed roll.")
@armour_option
@click.option("--rank", metavar="RANK", help="The effect's rank, to apply a column shift to.")
def roll(character: str, trait: str, **options: Any) -> Command:
    """Roll a rating in d6, plus the Null Die."""
    return commands.roll(character, trait, **options)


@writes("damage", "damage Volt 6 --armour 2")
@character_argument()
@click.argument("rating", type=whole)
@click.option(
    "--resist", default="", metavar="TRAIT", help="Default: Conditioning, or Physical Resistance."
)
@armour_option
def damage(character: str, rating: int, resist: str, armour: int) -> Command:
    """Record a hit on a character from a power of this rating."""
    return commands.damage(character, rating, resist=resist, armour=armour)


@writes("heal", "heal Volt 3")
@character_argument()
@click.argument("amount", type=whole, required=False)
def heal(character: str, amount: int | None) -> Command:
    """Restore some of a character's health, or all of it."""
    return commands.heal(character, amount)


@writes("story", "story Volt Strength 5 --reason 'A year of training'", extras=(NEW_NAME,))
@character_argument()
@click.argument("trait")
@click.argument("rating", type=whole)
def story(character: str, trait: str, rating: int) -> Command:
    """Set a rating as the table decided. Needs --reason."""
    return commands.story(character, trait, rating)


def _base_initiative(view: View, who: CharacterId) -> int | None:
    return rules.base_initiative(view.state(ExcelsiorCampaign).sheets[who])


@does("odds", "odds 5", JSON)
@click.argument("dice", type=whole)
def show_odds(dice: int, as_json: bool) -> None:
    """Show exact chances for DICE dice, counting the Null Die."""
    levels, fumble = odds.levels(dice), float(odds.fumble(dice))
    rows = [
        (
            level,
            f"{float(chance):.2%}",
            f"{float(1 - sum(levels[:level])):.2%}",
            f"Red +{level - 3}" if level > 3 else COLOURS[level],
        )
        for level, chance in enumerate(levels)
        if chance >= 0.00005
    ]
    blocks: list[Block] = [
        Heading(f"{counted(dice, 'die', 'dice')}: a rating of {dice - 1} and the Null Die"),
        Table((">Levels", ">Exactly", ">At least", "Result"), rows),
        f"Fumble: {fumble:.2%}",
    ]
    show(
        Report({"dice": dice, "levels": list(map(float, levels)), "fumble": fumble}, blocks),
        as_json=as_json,
    )


def luck_report(view: View) -> Report:
    found: list[dict[str, Any]] = []
    for player, luck in sorted(view.state(ExcelsiorCampaign).luck.items()):
        levels, fumbles = map(float, odds.expected(luck))
        found.append(
            {
                "player": player,
                "count": sum(luck.pools.values()),
                "levels": luck.levels,
                "expected_levels": levels,
                "fumbles": luck.fumbles,
                "expected_fumbles": fumbles,
            }
        )
    rows = [
        [f"{cell:.1f}" if isinstance(cell, float) else cell for cell in each.values()]
        for each in found
    ]
    table = Table(("Player", ">Rolls", ">Levels", ">Expected", ">Fumbles", ">Expected"), rows)
    return Report({"players": found}, [table if rows else "Nobody has rolled yet."])


@reads("dice", "dice")
def dice(view: View) -> Report:
    """Compare each player's levels and fumbles with expectation."""
    return luck_report(view)


def _result(event: excelsior.PoolRolled) -> str:
    if not event.levels:
        return "a fumble" if event.fumble else "no success"
    effects = {
        f"effect up {counted(event.shift, 'column')}": event.shift,
        f"{event.column} {event.effect}": event.effect is not None,
        f"damage {event.damage}": event.damage is not None,
    }
    return ", ".join([counted(event.levels, "level"), event.colour, *holding(effects)])


def describe(event: Event, names: Names) -> str | None:
    who = names(event.character) if isinstance(event, Personal) else ""
    match event:
        case excelsior.PoolRolled():
            against = "" if event.against is None else f" against {event.against}"
            pool = f"{faces(event.dice)}; Null {faces(event.null)}"
            return f"{who} rolled {event.trait}{against} ({pool}): {_result(event)}"
        case excelsior.Wounded():
            return f"{who} took {event.damage} damage from a rating of {event.rating}"
        case excelsior.Healed():
            return f"{who} healed {'fully' if event.amount is None else event.amount}"
        case InitiativeRolled():
            return common.initiative_text(event, names)
    return None


def sheet(view: View, character: CharacterId) -> Report:
    campaign = view.state(ExcelsiorCampaign)
    own = campaign.sheets[character]
    health, initiative = rules.health(own), rules.base_initiative(own)
    rows = [
        (name, rating, rules.scale(rating, campaign.rules))
        if (rating := own.traits.get(name)) is not None
        else (name, "-", "")
        for name in dict.fromkeys([*excelsior.LAYOUTS[own.layout], *own.traits])
    ]
    blocks: list[Block] = [Table(("Trait", ">Rating", "Scale"), rows), ""]
    if health is None:
        blocks.append(f"Health needs {', '.join(rules.HEALTH[own.layout])}. Wounds: {own.wounds}")
    else:
        blocks.append(f"Health: {health - own.wounds} of {health}")
    if initiative is not None:
        blocks.append(f"Initiative: {initiative} + d{campaign.rules['initiative.die']}")
    data = {
        "layout": own.layout,
        "traits": own.traits,
        "health": health,
        "wounds": own.wounds,
        "initiative": initiative,
    }
    return Report(data, blocks)


FACE = Face(
    add_character=add,
    commands={
        "Play": [roll, common.initiative, damage, heal, common.spend, story],
        "Look": [dice, show_odds, common.order_command(_base_initiative)],
        "Correct and prove": [common.explain],
    },
    describe=describe,
    sheet=sheet,
    sections={"Dice": luck_report},
    standalone=("odds",),
)
