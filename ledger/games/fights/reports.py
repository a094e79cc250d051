"""A fight's events in words, and its reports."""

from collections.abc import Callable

from plotledger.data.events import CharacterId, Event, InitiativeRolled, PoolThrow
from plotledger.data.fights import DOWN, ConditionRuled, FoeAdded, FoeLeft, Recovered
from plotledger.ledger.games.fights.foe_sheets import foes as foes
from plotledger.ledger.games.fights.foe_sheets import sheet_text as sheet_text
from plotledger.ledger.games.fights.rules import in_order
from plotledger.ledger.games.fights.turn_order import order as order
from plotledger.ledger.reports.knock_on import MOST_LISTED
from plotledger.ledger.reports.presenter import NameOf, presenter_for
from plotledger.ledger.text.report import Block, Report
from plotledger.ledger.text.words import marked
from plotledger.ledger.write.receipt import Commit
from plotledger.projections.games.fights import FightCampaign

OUT = "cannot act"
UNCHECKED = (
    "This is a players' copy, without the foes' ratings. Not checked: whatever follows from "
    "those, such as how many dice a foe has, and its place in the order."
)


def noting_old_pool(text: str, event: PoolThrow) -> str:
    return marked(text, {"thrown from the old pool": event.old_pool})


def _initiative_text(event: InitiativeRolled, names: NameOf, shown: Callable[[int], object]) -> str:
    dice = dict(zip(event.characters, event.dice, strict=False))
    totals = dict(zip(event.characters, event.totals, strict=False))

    def turn(who: CharacterId) -> str:
        total = f" {shown(totals[who])}" if who in totals else ""
        return f"{names(who)}{total} (rolled {dice.get(who)}{f', {OUT}' * (who in event.out)})"

    order = sorted(in_order(event), key=event.out.__contains__)
    return f"Initiative: {', '.join(map(turn, order))}"


def _condition_text(condition: str, is_out: bool) -> str:
    return marked(condition, {OUT: is_out and condition != DOWN})


def describe_fight(event: Event, names: NameOf, shown: Callable[[int], object] = str) -> str | None:
    match event:
        case FoeAdded():
            return f"{event.name} entered the fight of session {event.session}"
        case FoeLeft():
            return f"{names(event.character)} left the fight"
        case ConditionRuled():
            return f"{names(event.character)} is {_condition_text(event.condition, event.out)}"
        case Recovered(condition=""):
            return f"{names(event.character)} recovered"
        case Recovered():
            return f"{names(event.character)} is no longer {event.condition}"
        case InitiativeRolled():
            return _initiative_text(event, names, shown)
    return None


def conditions_of(campaign: FightCampaign, who: CharacterId) -> list[str]:
    ruled = campaign.conditions.get(who, {})
    return [_condition_text(*each) for each in ruled.items()]


def state_lines(state: list[str]) -> list[str]:
    """The line of a sheet that says what state its character is in, if any."""
    return [f"Now: {', '.join(state)}."] if state else []


class Aftermath(Report):
    """The state in which a commit leaves those whom it is about."""

    states: dict[str, list[str]]

    def blocks(self) -> list[Block]:
        return [f"{name}: {', '.join(state) or 'fit'}." for name, state in self.states.items()]


def aftermath(commit: Commit, about: Callable[[Event], list[CharacterId]]) -> list[Report]:
    """The state of each fighter whom a commit touched. `about` says whom an event touches."""
    campaign, presenter = commit.campaign, presenter_for(commit.history.game.name).fights
    if not presenter or len(commit.entries) > MOST_LISTED:
        return []
    events = [each.event for each in commit.entries]
    touched = [who for each in events for who in about(each)]
    touched += (each.character for each in events if isinstance(each, Recovered))
    present = {*campaign.characters, *(who for who, each in campaign.foes.items() if each.session)}
    states = {
        campaign.name_of(who): presenter.state(campaign, who) for who in touched if who in present
    }
    return [Aftermath(states)] if states else []
