"""The Plot game's events in words."""

from fractions import Fraction

from plotledger.cli.games import Names
from plotledger.data.events import Event, Personal
from plotledger.data.games import plot
from plotledger.ledger.names import counted


def decimal(value: Fraction) -> str:
    """Two places, or as many more as keep a mean from looking as if it were on a band's edge."""
    places = 2
    while (rounded := round(value, places)) != value and (2 * rounded).denominator == 1:
        places += 1
    return f"{float(value):.{places}f}"


def _feat(event: plot.Feat) -> str:
    text = f"{event.natural}{' (drawn)' * event.drawn}{' (imported)' * bool(event.source)}"
    if event.spend:
        text += f", {event.result} with {event.spend} Plot"
    return f"{text}: {event.colour} on {event.column}" if event.colour else text


def _story(event: plot.StoryChanged) -> str:
    if event.lost:
        return f"lost {event.name}"
    if event.what in ("talent", "contact", "ally"):
        return f"gained the {event.what} {event.name}"
    rank = "" if event.rank is None else f" at {event.rank}"
    suit = {None: "", True: " in the suit", False: " outside the suit"}[event.suit]
    return f"now has {event.name}{rank}{suit}"


def describe(event: Event, names: Names) -> str | None:
    who = names(event.character) if isinstance(event, Personal) else ""
    match event:
        case plot.Rolled():
            return f"{who} rolled {event.trait}{' ' * bool(event.trait)}{_feat(event)}"
        case plot.Rated():
            ballots = ["Producer"] * event.producer + [counted(event.peers, "peer")] * bool(
                event.peers
            )
            return f"{who} was rated for session {event.session} by {' and '.join(ballots)}"
        case plot.Quoted():
            return f"{who} had quotable {event.award}" + (
                f": “{event.quote}”" if event.quote else ""
            )
        case plot.StuntAttempted():
            verdict = (
                "mastered"
                if event.mastered
                else "success"
                if event.success
                else f"needed {event.needed}"
            )
            return f"{who} tried {event.name}, {_feat(event)}, {verdict}"
        case plot.Advanced():
            return f"{who} advanced {event.trait} to {event.rank}"
        case plot.PowerBought():
            return f"{who} bought the power {event.name} at {event.rank}"
        case plot.TalentBought():
            return f"{who} learned {event.name}" + (
                f" from {event.teacher}" if event.teacher else ""
            )
        case plot.ContactBought():
            return f"{who} made the contact {event.name}"
        case plot.AllyBought():
            return f"{who} made the ally {event.name}, Resources {event.resources}"
        case plot.Hindered():
            state = (
                f"hindered by {counted(event.columns, 'column')}" if event.columns else "free again"
            )
            return f"{who}'s {event.power} is {state}"
        case plot.StoryChanged():
            return f"{who} {_story(event)}"
        case plot.MonthClosed():
            return "Payout for the month"
        case plot.RollerMapped():
            who = names(event.character) if event.character else ""
            return f"Roller {event.roller} is {who or 'ignored'}"
        case plot.TwinMatched():
            return f"{who}'s roll in entry {event.roll} was found in an import, and counts once"
    return None
