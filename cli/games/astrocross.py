"""Astro Cross on the command line."""

from typing import Any

import click
import msgspec

from plotledger.cli.arguments import (
    character_argument,
    choice,
    named,
    number_option,
    pairs_option,
    player_option,
)
from plotledger.cli.games import Face, Names, common
from plotledger.cli.output import Block, Report, Table
from plotledger.cli.verbs import writes
from plotledger.cli.wording import holding
from plotledger.data.events import CharacterId, Event, InitiativeRolled, Personal, TraitChanged
from plotledger.data.games import astrocross
from plotledger.ledger import Command, View
from plotledger.ledger.games.astrocross import commands, rules
from plotledger.ledger.games.astrocross.rules import WHOLE, metapoints
from plotledger.ledger.words import counted
from plotledger.projections.games.astrocross import AstroCampaign

EFFECTS = {
    "Epic Fail": "blackout",
    "Crit Fail": "total collapse",
    "Fail": "collapse",
    "Cyan": "winded",
    "Black": "second wind, and a respite from checks",
}


@writes("add", "character add Kestrel --player Ana --balance 120 --trait AGI=5+")
@click.argument("name")
@player_option
@number_option("--balance", "Origin Points to spend.", default="0")
@pairs_option("--trait", "traits", str, "NAME=VALUE", "A trait, not charged. Default: 0.")
def add(name: str, player: str, balance: int, traits: Any) -> Command:
    """Add a character. Values run in thirds: 5, 5+, 6-, 6."""
    return commands.add_character(name, player, balance=balance, traits=named(traits, "trait"))


@writes("buy", "buy Kestrel advance AGI --to 6-")
@character_argument()
@click.argument("kind", type=choice("advance"), expose_value=False)
@click.argument("trait")
@click.option("--to", metavar="VALUE", help="The new value. Default: one Metapoint up.")
def buy(character: str, trait: str, to: str | None) -> Command:
    """Advance a trait with Origin or Experience Points."""
    return commands.advance(character, trait, to)


@writes("story", "story Kestrel REP 3+ --reason 'Saved the convoy'")
@character_argument()
@click.argument("trait")
@click.argument("value")
def story(character: str, trait: str, value: str) -> Command:
    """Set a trait as the story decided, free. Needs --reason."""
    return commands.story(character, trait, value)


@writes("exhaustion", "exhaustion Kestrel 'Crit Fail'")
@character_argument()
@click.argument("result")
@common.dice_option
def exhaustion(character: str, result: str, dice: tuple[int, ...] | None) -> Command:
    """Apply an exhaustion check's result, and roll its durations.

    RESULT is Epic Fail, Crit Fail, Fail, Cyan, Magenta, Yellow or Black.
    """
    return commands.exhaustion(character, result, dice)


def _base_initiative(view: View, who: CharacterId) -> int:
    return rules.base_initiative(view.state(AstroCampaign).sheets[who])


def _exhaustion(event: astrocross.ExhaustionChecked) -> str:
    limit = {"Cyan": " without moving", "Epic Fail": ""}.get(event.result, " without acting")
    durations = {
        f"unconscious {counted(event.unconscious, 'Panel')}": event.unconscious,
        f"rests {counted(event.rest, 'Panel')}{limit}": event.rest,
    }
    return ", ".join([EFFECTS.get(event.result, "no effect"), *holding(durations)])


def describe(event: Event, names: Names) -> str | None:
    who = names(event.character) if isinstance(event, Personal) else ""
    match event:
        case astrocross.Advanced():
            return f"{who} advanced {event.trait} to {metapoints(event.value)}"
        case TraitChanged():
            return f"{who}'s {event.trait} became {metapoints(event.value)}"
        case astrocross.ExhaustionChecked():
            return f"{who} checked exhaustion, {event.result}: {_exhaustion(event)}"
        case InitiativeRolled():
            return common.initiative_text(event, names, metapoints)
    return None


def event_data(event: Event) -> object:
    """Values as 5+ and 6-, not as the thirds that are stored."""
    found = msgspec.to_builtins(event)
    if isinstance(event, astrocross.CharacterAdded):
        found["traits"] = {code: metapoints(value) for code, value in event.traits.items()}
    elif isinstance(event, InitiativeRolled):
        found["totals"] = list(map(metapoints, event.totals))
    elif isinstance(event, astrocross.Advanced | TraitChanged):
        found |= {key: metapoints(found[key]) for key in ("to", "value") if key in found}
    return found


def sheet(view: View, character: CharacterId) -> Report:
    campaign = view.state(AstroCampaign)
    own = campaign.sheets[character]
    steps = {
        code: [rules.cost(code, value, value + step, campaign.rules) for step in (1, WHOLE)]
        for code, value in own.traits.items()
    }
    values = {code: metapoints(value) for code, value in own.traits.items()}
    rows = [(code, astrocross.TRAITS[code], value, *steps[code]) for code, value in values.items()]
    initiative, running, swimming = map(
        metapoints, (rules.base_initiative(own), *rules.movement(own, campaign.rules))
    )
    blocks: list[Block] = [
        Table(("Trait", "", "Value", ">Next third", ">Next Metapoint"), rows),
        "",
        f"Initiative {initiative}, running {running}, swimming {swimming}",
        f"Received: {own.origin_points} Origin Points, {own.experience_points} Experience Points",
    ]
    data = {
        "traits": values,
        "next_step": {code: whole for code, (_, whole) in steps.items()},
        "initiative": initiative,
        "running": running,
        "swimming": swimming,
        "origin_points": own.origin_points,
        "experience_points": own.experience_points,
    }
    return Report(data, blocks)


FACE = Face(
    add_character=add,
    commands={
        "Play": [buy, common.initiative, exhaustion, common.spend, story],
        "Look": [common.order_command(_base_initiative, metapoints)],
        "Correct and prove": [common.explain],
    },
    describe=describe,
    data=event_data,
    sheet=sheet,
)
