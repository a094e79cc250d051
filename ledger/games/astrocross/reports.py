"""Astro Cross's events and sheets, in words."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, get_args

import msgspec
from msgspec import Struct

from plotledger.data.events import CharacterId, Event, InitiativeRolled, Personal, Voided
from plotledger.data.games import astrocross
from plotledger.data.games.astrocross import Movement, Use
from plotledger.ledger.games.astrocross import play, rules
from plotledger.ledger.games.astrocross.rules import THIRDS, metapoints
from plotledger.ledger.games.fights import reports as fights
from plotledger.ledger.games.fights.reports import order as order
from plotledger.ledger.games.story import story_text
from plotledger.ledger.read.view import View
from plotledger.ledger.refusals import NotInFight
from plotledger.ledger.reports.presenter import (
    EventData,
    FightPresenter,
    GamePresenter,
    GameSheet,
    NameOf,
)
from plotledger.ledger.reports.wording import NEW
from plotledger.ledger.text.report import Block, Report, Table
from plotledger.ledger.text.words import counted, marked, phrases_that_apply
from plotledger.ledger.write.receipt import Commit
from plotledger.projections.games.astrocross import AstroCampaign, Exhaustion

EFFECTS = {
    "Epic Fail": "blackout",
    "Crit Fail": "total collapse",
    "Fail": "collapse",
    "Cyan": "winded",
    "Black": "second wind, and a respite from checks",
}
HAVE_THIRDS = (
    astrocross.CharacterAdded,
    astrocross.Advanced,
    astrocross.AbilityBought,
    astrocross.StoryChanged,
    astrocross.ExhaustionChecked,
    InitiativeRolled,
)
# The fields of those, at any depth, whose numbers are thirds.
IN_THIRDS = ("traits", "totals", "to", "value", "values", "raises")


def exhaustion_text(event: astrocross.ExhaustionChecked) -> str:
    limit = {"Cyan": " without moving", "Epic Fail": ""}.get(event.result, " without acting")
    durations = {
        f"unconscious {counted(event.unconscious, 'Panel')}": event.unconscious,
        f"rests {counted(event.rest, 'Panel')}{limit}": event.rest,
    }
    return ", ".join([EFFECTS.get(event.result, "no effect"), *phrases_that_apply(durations)])


def values_text(movement: Movement, values: tuple[int, int]) -> str:
    active, opposed = map(metapoints, values)
    return f"{movement}: Active {active}, Opposed {opposed}"


def values_note(event: astrocross.ExhaustionChecked) -> str:
    """In brackets, for a check whose values are on record."""
    return (
        f" ({values_text(event.movement, event.values)})" if event.movement and event.values else ""
    )


def _shown(raises: Mapping[Use, int]) -> dict[Use, str]:
    return {use: metapoints(amount) for use, amount in raises.items()}


def _raise_marks(raises: Mapping[Use, str]) -> dict[str, object]:
    return {", ".join(f"{use} +{amount}" for use, amount in raises.items()): raises}


def describe(event: Event, names: NameOf) -> str | None:
    who = names(event.character) if isinstance(event, Personal) else ""
    match event:
        case astrocross.Advanced():
            return f"{who} advanced {event.trait} to {metapoints(event.value)}"
        case astrocross.AbilityBought():
            value = "" if event.value is None else f" at {metapoints(event.value)}"
            text = f"{who} bought the {event.what} {event.name}{value}"
            return marked(text, _raise_marks(_shown(event.raises)) | {NEW: event.new})
        case astrocross.StoryChanged():
            return marked(story_text(event, who, metapoints), _raise_marks(_shown(event.raises)))
        case astrocross.Acted():
            against = f" against {names(event.target)}" if event.target else ""
            return f"{who} acted{against} ({event.action}): {event.result}"
        case astrocross.ExhaustionChecked():
            values = values_note(event)
            return f"{who} checked exhaustion{values}, {event.result}: {exhaustion_text(event)}"
        case astrocross.PanelsPassed():
            return f"{counted(event.count, 'Panel')} passed"
    return fights.describe_fight(event, names, metapoints)


def _in_metapoints(value: Any, *, is_thirds: bool = False) -> Any:
    match value:
        case dict():
            return {
                key: _in_metapoints(each, is_thirds=is_thirds or key in IN_THIRDS)
                for key, each in value.items()
            }
        case list() | tuple():
            return [_in_metapoints(each, is_thirds=is_thirds) for each in value]
    return metapoints(value) if is_thirds and isinstance(value, int) else value


def event_data(event: Event) -> EventData:
    """Values as 5+ and 6-, not as the thirds that are stored."""
    if isinstance(event, Voided):
        return event
    found: dict[str, Any] = msgspec.to_builtins(event)
    return _in_metapoints(found) if isinstance(event, HAVE_THIRDS) else found


def _exhaustion_left(exhaustion: Exhaustion) -> str:
    if exhaustion.unconscious:
        then = f" and then resting for {exhaustion.rest}" if exhaustion.rest else ""
        return f"unconscious for {counted(exhaustion.unconscious, 'Panel')}{then}"
    if not exhaustion.rest:
        return "second wind"
    rest = counted(exhaustion.rest, "Panel")
    return f"resting for {rest}" if exhaustion.stops_acting else f"winded and not moving for {rest}"


def _state(campaign: AstroCampaign, who: CharacterId) -> list[str]:
    exhaustion = map(_exhaustion_left, campaign.exhausted.get(who, ()))
    return [*exhaustion, *fights.conditions_of(campaign, who)]


def checks_of(campaign: AstroCampaign, who: CharacterId) -> dict[str, str]:
    """For each form of movement, an exhaustion check's two values in words."""
    sheet, table = campaign.sheets[who], campaign.rule_table
    return {
        each: values_text(each, play.check_values(sheet, each, table))
        for each in get_args(Movement)
    }


class ExhaustionCheck(Report):
    """What the GM needs in order to name a check's result."""

    character: str
    movement: Movement
    active: str
    opposed: str

    def blocks(self) -> list[Block]:
        values = f"Active {self.active}, Opposed {self.opposed}"
        return [f"{self.character}'s exhaustion check, {self.movement}: {values}."]


def exhaustion_check(view: View, name: str, *, swimming: bool = False) -> ExhaustionCheck:
    """A check's two values, for a character or for a foe who is in a fight."""
    campaign, who = view.state(AstroCampaign), view.fighter(name)
    if not (sheet := campaign.sheets.get(who)) or campaign.is_hidden(who):
        raise NotInFight(view.name_of(who), view.as_of)
    movement: Movement = "swimming" if swimming else "running"
    active, opposed = map(metapoints, play.check_values(sheet, movement, campaign.rule_table))
    return ExhaustionCheck(view.name_of(who), movement, active, opposed)


def _figures(campaign: AstroCampaign, who: CharacterId) -> list[str]:
    initiative = metapoints(play.base_initiative(campaign, who))
    checks = checks_of(campaign, who).values()
    return [f"Base initiative: {initiative}", *(f"Exhaustion check, {each}" for each in checks)]


def _findings(commit: Commit) -> list[Report]:
    before = commit.history.latest
    assert isinstance(before, AstroCampaign)
    tired = [who for who, each in before.exhausted.items() if each]
    return fights.aftermath(
        commit, lambda event: tired if isinstance(event, astrocross.PanelsPassed) else []
    )


class ShownAbility(Struct, frozen=True):
    kind: str
    value: str
    raises: dict[Use, str]
    paid: int

    def text(self, name: str) -> str:
        return marked(name + f" {self.value}" * (self.value != "0"), _raise_marks(self.raises))


class AstroSheet(GameSheet):
    """Values are in Metapoints, such as "5+"."""

    # What each trait's next third costs, and its next whole Metapoint.
    next_third: dict[str, int]
    next_step: dict[str, int]
    abilities: dict[str, ShownAbility]
    initiative: str
    running: str
    swimming: str
    # For each of those two, an exhaustion check's values in words.
    exhaustion_checks: dict[str, str]
    # What is left of any exhaustion, and the conditions that the GM has ruled.
    conditions: list[str]
    # What the traits cost from nothing, and what was paid for the Skills and Powers.
    total_value: int
    # Where the character's points came from.
    origin_points: int
    experience_points: int

    def blocks(self) -> Iterator[Block]:
        rows = [
            (code, astrocross.TRAITS[code], value, self.next_third[code], self.next_step[code])
            for code, value in self.traits.items()
        ]
        yield from (Table(("Trait", "", "Value", ">Next third", ">Next Metapoint"), rows), "")
        for kind in rules.KINDS:
            texts = [each.text(name) for name, each in self.abilities.items() if each.kind == kind]
            if texts:
                yield f"{kind.title()}s: {', '.join(texts)}"
        yield f"Initiative {self.initiative}, running {self.running}, swimming {self.swimming}"
        yield f"Exhaustion check, {'; '.join(self.exhaustion_checks.values())}"
        yield f"Total value: {self.total_value} points"
        origin, experience = self.origin_points, self.experience_points
        yield f"Received: {origin} Origin Points, {experience} Experience Points"
        yield from fights.state_lines(self.conditions)


def astro_sheet(view: View, who: CharacterId) -> AstroSheet:
    campaign = view.state(AstroCampaign)
    own, table = campaign.sheets[who], campaign.rule_table
    third, metapoint = (
        {code: rules.cost(code, value, value + step, table) for code, value in own.traits.items()}
        for step in (1, THIRDS)
    )
    return AstroSheet(
        traits={code: metapoints(value) for code, value in own.traits.items()},
        next_third=third,
        next_step=metapoint,
        abilities={
            name: ShownAbility(each.kind, metapoints(each.value), _shown(each.raises), each.paid)
            for name, each in own.abilities.items()
        },
        initiative=metapoints(play.base_initiative(campaign, who)),
        running=metapoints(play.speed(own, "running", table)),
        swimming=metapoints(play.speed(own, "swimming", table)),
        exhaustion_checks=checks_of(campaign, who),
        conditions=_state(campaign, who),
        total_value=rules.total_value(own, table),
        origin_points=own.origin_points,
        experience_points=own.experience_points,
    )


PRESENTER = GamePresenter(
    describe=describe,
    data=event_data,
    sheet=astro_sheet,
    findings=_findings,
    fights=FightPresenter(
        state=_state,
        initiative=play.base_initiative,
        shown=metapoints,
        sheet_text=partial(fights.sheet_text, shown=metapoints),
        figures=_figures,
    ),
    unchecked=fights.UNCHECKED,
)
