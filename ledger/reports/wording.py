"""Entries and figures in words. Nothing here shows a score."""

from collections.abc import Iterable, Mapping
from datetime import date

from msgspec import Struct

from plotledger.data import events, inbox
from plotledger.data.entries import START, Entry
from plotledger.data.events import Line, RuleValue
from plotledger.data.private import PUBLIC_REASON
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import GamePresenter, NameOf, presenter_for
from plotledger.ledger.text.words import counted, dated, listed, marked, phrases_that_apply
from plotledger.projections.accounts import differences, total

# Names are free in some games, so a slip makes a new trait, which has to show.
NEW = "new on the sheet"
NOT_WRITTEN = "Dry run: nothing was written."


def json_date(day: date) -> date | None:
    return None if day == START else day


def rule_text(value: RuleValue) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value).lower()


def itemised(lines: Iterable[Line]) -> str:
    return ", ".join(
        marked(f"{each.label} {each.amount}", {each.basis: each.basis}) for each in lines
    )


def in_debt(balances: Mapping[str, int]) -> list[str]:
    """A sentence for each of these balances, by name, that is below 0."""
    return [
        f"{name} is {-balance} in debt, and cannot spend until that is earned back."
        for name, balance in balances.items()
        if balance < 0
    ]


def describe(entry: Entry, presenter: GamePresenter, names: NameOf) -> str:
    event = entry.event
    if text := presenter.describe(event, names):
        return text
    who = names(event.character) if isinstance(event, events.Personal) else ""
    match event:
        case events.Opened():
            return f"Opened {event.name} ({event.game}, {event.timezone})"
        case events.RuleSet():
            return f"House rule: {event.key} is {rule_text(event.value)}"
        case events.Joined():
            return f"{event.name} joined, played by {event.player}"
        case events.Renamed():
            return f"{event.former or who} was renamed {event.name}"
        case events.HandedOver():
            return f"{who} passed to {event.player}"
        case events.PlayerRenamed():
            return f"The player {event.former} was renamed {event.name}"
        case events.Retired():
            return f"{who} retired"
        case events.Returned():
            return f"{who} returned"
        case events.SessionHeld():
            guests = [counted(event.guests, "guest")] if event.guests else []
            title = f" “{event.title}”" if event.title else ""
            cast = listed([*map(names, event.characters), *guests])
            earlier = {f"episode {event.episode}": event.episode, "the fight": event.same_fight}
            goes_on = listed(phrases_that_apply(earlier))
            return marked(
                f"Session {event.session}{title}: {cast}", {f"continuing {goes_on}": goes_on}
            )
        case events.Granted():
            verb = "granted" if event.amount > 0 else "fined"
            text = f"{who} was {verb} {abs(event.amount)}"
            return text if event.net_worth else f"{text}, balance only"
        case events.Transferred():
            text = f"{who} gave {event.amount} to {names(event.to)}"
            return f"{text}, net worth too" if event.net_worth else text
        case events.Spent():
            return f"{who} spent {event.amount} on {event.purpose}"
        case inbox.Requested():
            price = f", at {total(event.quoted)}" if event.quoted else ""
            return f"Request for {who}: {event.what}{price}"
        case inbox.Disputed():
            return f"{who} disputes {event.month or f'entry {event.entry}'}: “{event.text}”"
        case inbox.Answered():
            return f"Entry {event.number}, for {who}, was {event.verdict}"
        case events.Voided(moved_to=None):
            return f"Voided entry {entry.replaces}"
        case events.Voided(moved_to=date() as day):
            return f"Moved entry {entry.replaces} to {dated(day)}"
    return events.kind_of(event)


def remarks_on(entry: Entry, purpose: str = "") -> str:
    """`purpose` is what the entry was for, where a correction has given it another reason."""
    return joined_remarks(purpose, entry.reason, entry.note)


def joined_remarks(*remarks: str) -> str:
    joined = "; ".join(filter(None, dict.fromkeys(remarks)))
    return joined and f" ({joined})"


def described_in(view: View, entry: Entry) -> str:
    """An entry's line, with its reason and its note."""
    line = describe(entry, presenter_for(view.game.name), view.name_of)
    return line + remarks_on(entry, view.purpose(entry))


def reason_for_players(view: View, entry: Entry) -> str:
    """Format 1 copied a rating's reason onto the chain, where it has to stay. A page need not."""
    history = view.history
    in_format_1 = history.format == 1 or history.head.upgrade_to_format
    if not (entry.reason and in_format_1) or entry.upgrade_to_format or entry.event.needs_reason:
        return entry.reason
    typed = [each for each in history.commit_of(entry.number) if not each.automatic]
    about = [(history.entry(each.replaces) if each.replaces else each).event for each in typed]
    if any(isinstance(each, events.SessionHeld) for each in about):
        return entry.reason
    return PUBLIC_REASON if any(each.private_remarks for each in about) else entry.reason


class Change(Struct, frozen=True):
    """One line of a character's price or payout, in two versions of an entry."""

    character: str
    line: str
    was: int
    now: int


def changes_between(old: Entry | None, new: Entry, names: NameOf) -> list[Change]:
    return [
        Change(names(each.character), each.label, each.was, each.now)
        for each in differences(old, new)
    ]
