"""Astro Cross's events, sheets and order of play, in words."""

from collections.abc import Iterator
from typing import Any

import msgspec

from plotledger.data.events import (
    CharacterId,
    Event,
    InitiativeRolled,
    Personal,
    TraitChanged,
    Voided,
)
from plotledger.data.games import astrocross
from plotledger.ledger.games.astrocross import rules
from plotledger.ledger.games.astrocross.rules import THIRDS, metapoints
from plotledger.ledger.games.turn_order import TurnOrder, initiative_text, turn_order
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import EventData, GamePresenter, GameSheet, NameOf
from plotledger.ledger.text.report import Block, Table
from plotledger.ledger.text.words import counted, phrases_that_apply
from plotledger.projections.games.astrocross import AstroCampaign

EFFECTS = {
    "Epic Fail": "blackout",
    "Crit Fail": "total collapse",
    "Fail": "collapse",
    "Cyan": "winded",
    "Black": "second wind, and a respite from checks",
}


def exhaustion_text(event: astrocross.ExhaustionChecked) -> str:
    limit = {"Cyan": " without moving", "Epic Fail": ""}.get(event.result, " without acting")
    durations = {
        f"unconscious {counted(event.unconscious, 'Panel')}": event.unconscious,
        f"rests {counted(event.rest, 'Panel')}{limit}": event.rest,
    }
    return ", ".join([EFFECTS.get(event.result, "no effect"), *phrases_that_apply(durations)])


def describe(event: Event, names: NameOf) -> str | None:
    who = names(event.character) if isinstance(event, Personal) else ""
    match event:
        case astrocross.Advanced():
            return f"{who} advanced {event.trait} to {metapoints(event.value)}"
        case TraitChanged():
            return f"{who}'s {event.trait} became {metapoints(event.value)}"
        case astrocross.ExhaustionChecked():
            return f"{who} checked exhaustion, {event.result}: {exhaustion_text(event)}"
        case InitiativeRolled():
            return initiative_text(event, names, metapoints)
    return None


def event_data(event: Event) -> EventData:
    """Values as 5+ and 6-, not as the thirds that are stored."""
    if isinstance(event, Voided):
        return event
    found: dict[str, Any] = msgspec.to_builtins(event)
    if isinstance(event, astrocross.CharacterAdded):
        found["traits"] = {code: metapoints(value) for code, value in event.traits.items()}
    elif isinstance(event, InitiativeRolled):
        found["totals"] = list(map(metapoints, event.totals))
    elif isinstance(event, astrocross.Advanced | TraitChanged):
        found |= {key: metapoints(found[key]) for key in ("to", "value") if key in found}
    return found


class AstroSheet(GameSheet):
    """Values are in Metapoints, such as "5+"."""

    # What each trait's next third costs, and its next whole Metapoint.
    next_third: dict[str, int]
    next_step: dict[str, int]
    initiative: str
    running: str
    swimming: str
    # Where the character's points came from.
    origin_points: int
    experience_points: int

    def blocks(self) -> Iterator[Block]:
        rows = [
            (code, astrocross.TRAITS[code], value, self.next_third[code], self.next_step[code])
            for code, value in self.traits.items()
        ]
        yield from (Table(("Trait", "", "Value", ">Next third", ">Next Metapoint"), rows), "")
        yield f"Initiative {self.initiative}, running {self.running}, swimming {self.swimming}"
        origin, experience = self.origin_points, self.experience_points
        yield f"Received: {origin} Origin Points, {experience} Experience Points"


def astro_sheet(view: View, who: CharacterId) -> AstroSheet:
    campaign = view.state(AstroCampaign)
    own = campaign.sheets[who]
    third, metapoint = (
        {
            code: rules.cost(code, value, value + step, campaign.rule_table)
            for code, value in own.traits.items()
        }
        for step in (1, THIRDS)
    )
    running, swimming = rules.movement(own, campaign.rule_table)
    return AstroSheet(
        traits={code: metapoints(value) for code, value in own.traits.items()},
        next_third=third,
        next_step=metapoint,
        initiative=metapoints(rules.base_initiative(own)),
        running=metapoints(running),
        swimming=metapoints(swimming),
        origin_points=own.origin_points,
        experience_points=own.experience_points,
    )


def order(view: View, session: int | None = None) -> TurnOrder:
    """A session's characters by initiative, before the die."""
    sheets = view.state(AstroCampaign).sheets
    return turn_order(view, session, lambda who: rules.base_initiative(sheets[who]), metapoints)


PRESENTER = GamePresenter(describe=describe, data=event_data, sheet=astro_sheet)
