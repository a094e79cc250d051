"""The Plot game's events in words."""

from fractions import Fraction

from plotledger.data.events import Event, Personal
from plotledger.data.games import plot
from plotledger.ledger.games.plot.reports.payouts import Payouts, payout_row
from plotledger.ledger.reports.presenter import NameOf
from plotledger.ledger.text.report import Notice, Report
from plotledger.ledger.text.words import counted, marked, phrases_that_apply


def decimal(value: Fraction) -> str:
    """Two places, or as many more as keep a mean from looking as if it were on a band's edge."""
    places = 2
    while (rounded := round(value, places)) != value and (2 * rounded).denominator == 1:
        places += 1
    return f"{float(value):.{places}f}"


def _feat(event: plot.Feat) -> str:
    text = marked(str(event.natural), {"drawn": event.drawn, "imported": event.source})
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


def describe(event: Event, names: NameOf) -> str | None:
    who = names(event.character) if isinstance(event, Personal) else ""
    match event:
        case plot.Rolled(trait=""):
            return f"{who} rolled {_feat(event)}"
        case plot.Rolled():
            return f"{who} rolled {event.trait} {_feat(event)}"
        case plot.Rated():
            raters = phrases_that_apply(
                {"Producer": event.producer, counted(event.peers, "peer"): event.peers}
            )
            return f"{who} was rated for session {event.session} by {' and '.join(raters)}"
        case plot.Quoted():
            quote = event.quote and f": “{event.quote}”"
            return f"{who} had quotable {event.award}{quote}"
        case plot.StuntAttempted():
            verdict = "success" if event.success else f"needed {event.needed}"
            verdict = "mastered" if event.mastered else verdict
            return f"{who} tried {event.name}, rolling {_feat(event)}, {verdict}"
        case plot.Advanced():
            return f"{who} advanced {event.trait} to {event.rank}"
        case plot.PowerBought():
            return f"{who} bought the power {event.name} at {event.rank}"
        case plot.TalentBought():
            teacher = event.teacher and f" from {event.teacher}"
            return f"{who} learned {event.name}{teacher}"
        case plot.ContactBought():
            return f"{who} made the contact {event.name}"
        case plot.AllyBought():
            return f"{who} made the ally {event.name}, Resources {event.resources}"
        case plot.Hindered(columns=0):
            return f"{who}'s {event.power} is free again"
        case plot.Hindered():
            return f"{who}'s {event.power} is hindered by {counted(event.columns, 'column')}"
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


def details(event: Event, names: NameOf) -> Report | None:
    match event:
        case plot.MonthClosed():
            return Payouts([payout_row(paid, names) for paid in event.payouts])
        case plot.PowerBought(materials=True):
            return Notice("A tech power needs materials, and time to make them work.")
        case plot.PowerBought(training_weeks=weeks) if weeks:
            return Notice(
                f"A learned power needs {counted(weeks, 'week')} of training, in game time."
            )
        case plot.StuntAttempted():
            mastered = ", and it is now a power" if event.mastered else ""
            return Notice(f"Its rank is {event.rank}{mastered}.")
    return None
