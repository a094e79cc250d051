"""Excelsior Endeavor's events, sheets, luck and odds, in words."""

from collections.abc import Iterator
from math import fsum

from msgspec import Struct
from msgspec.structs import astuple

from plotledger.data.events import CharacterId, Event, InitiativeRolled, Personal
from plotledger.data.games import excelsior
from plotledger.data.rules.excelsior import ExcelsiorRules
from plotledger.ledger.games.excelsior import odds as chances
from plotledger.ledger.games.excelsior import rules
from plotledger.ledger.games.turn_order import TurnOrder, initiative_text, turn_order
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import GamePresenter, GameSheet, NameOf
from plotledger.ledger.text.report import Block, Heading, Report, Table
from plotledger.ledger.text.words import counted, faces, phrases_that_apply
from plotledger.projections.games.excelsior import ExcelsiorCampaign

# Levels that are less likely than this would be shown as 0.00%.
LEAST_SHOWN = 0.00005


def _result(event: excelsior.PoolRolled) -> str:
    if not event.levels:
        return "a fumble" if event.fumble else "no success"
    effects = {
        f"effect up {counted(event.shift, 'column')}": event.shift,
        f"{event.column} {event.effect}": event.effect is not None,
        f"damage {event.damage}": event.damage is not None,
    }
    return ", ".join([counted(event.levels, "level"), event.colour, *phrases_that_apply(effects)])


def describe(event: Event, names: NameOf) -> str | None:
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
            return initiative_text(event, names)
    return None


class ExcelsiorSheet(GameSheet):
    layout: excelsior.Layout
    # None until the sheet has every attribute that it is made from, as is `initiative`.
    health: int | None
    wounds: int
    initiative: int | None
    initiative_die: int
    # Human, super or cosmic, for each trait.
    scales: dict[str, str]

    def blocks(self) -> Iterator[Block]:
        names = dict.fromkeys([*excelsior.LAYOUTS[self.layout], *self.traits])
        rows = [(name, self.traits.get(name, "-"), self.scales.get(name, "")) for name in names]
        yield from (Table(("Trait", ">Rating", "Scale"), rows), "")
        if self.health is None:
            yield f"Health needs {', '.join(rules.HEALTH[self.layout])}. Wounds: {self.wounds}"
        else:
            yield f"Health: {self.health - self.wounds} of {self.health}"
        if self.initiative is not None:
            yield f"Initiative: {self.initiative} + d{self.initiative_die}"


def _sheet(view: View, who: CharacterId) -> ExcelsiorSheet:
    campaign = view.state(ExcelsiorCampaign)
    own = campaign.sheets[who]
    return ExcelsiorSheet(
        traits=own.traits,
        layout=own.layout,
        health=rules.health(own),
        wounds=own.wounds,
        initiative=rules.base_initiative(own),
        initiative_die=campaign.rule_table.initiative.die,
        scales={
            name: rules.scale(rating, campaign.rule_table) for name, rating in own.traits.items()
        },
    )


def order(view: View, session: int | None = None) -> TurnOrder:
    """A session's characters by initiative, before the die."""
    sheets = view.state(ExcelsiorCampaign).sheets
    return turn_order(view, session, lambda who: rules.base_initiative(sheets[who]))


class PlayerLuck(Struct, frozen=True):
    """What a player's rolls gave, and what those pools give on average."""

    player: str
    count: int
    levels: int
    expected_levels: float
    fumbles: int
    expected_fumbles: float


class LuckReport(Report):
    players: list[PlayerLuck]

    def blocks(self) -> list[Block]:
        rows = [
            [f"{cell:.1f}" if isinstance(cell, float) else cell for cell in astuple(each)]
            for each in self.players
        ]
        table = Table(("Player", ">Rolls", ">Levels", ">Expected", ">Fumbles", ">Expected"), rows)
        return [table if rows else "Nobody has rolled yet."]


def dice(view: View) -> LuckReport:
    """Each player's levels and fumbles, beside what is expected."""
    found = []
    tallies, name = view.state(ExcelsiorCampaign).luck, view.campaign.player_names.now
    for player, luck in sorted(tallies.items(), key=lambda each: name(each[0])):
        levels, fumbles = map(float, chances.expected(luck))
        count = sum(luck.pools.values())
        found.append(PlayerLuck(name(player), count, luck.levels, levels, luck.fumbles, fumbles))
    return LuckReport(found)


class Odds(Report):
    # The pool, counting the Null Die.
    dice: int
    # For 0, 1, 2 and more levels: the chance of exactly that many, and the result that it is.
    levels: list[float]
    results: list[str]
    fumble: float

    def blocks(self) -> Iterator[Block]:
        rows = [
            (level, f"{chance:.2%}", f"{1 - fsum(self.levels[:level]):.2%}", self.results[level])
            for level, chance in enumerate(self.levels)
            if chance >= LEAST_SHOWN
        ]
        yield Heading(
            f"{counted(self.dice, 'die', 'dice')}: a rating of {self.dice - 1} and the Null Die"
        )
        yield Table((">Levels", ">Exactly", ">At least", "Result"), rows)
        yield f"Fumble: {self.fumble:.2%}"


def odds(dice: int, view: View | None = None) -> Odds:
    """The chances for a pool, with the colours of a campaign's rules or else of the game's own."""
    table = view.state(ExcelsiorCampaign).rule_table if view else ExcelsiorRules()
    levels = list(map(float, chances.levels(dice)))
    colours = (rules.colour_of(level, table) for level in range(len(levels)))
    results = [f"{colour} +{shift}" if shift else colour for colour, shift in colours]
    return Odds(dice, levels, results, float(chances.fumble(dice)))


PRESENTER = GamePresenter(describe=describe, sheet=_sheet, sections={"Dice": dice})
