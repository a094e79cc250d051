"""Entries and figures in words. Nothing here shows a score."""

from collections.abc import Iterable, Mapping
from datetime import date
from itertools import groupby
from typing import Any

from plotledger.cli.games import Face, Names
from plotledger.data import events
from plotledger.data.entries import START, Entry
from plotledger.data.events import Line, RuleValue
from plotledger.ledger.words import counted, listed
from plotledger.projections.accounts import Difference

# Names are free in some games, so a slip makes a new trait, which has to show.
NEW = "new on the sheet"
NOT_WRITTEN = "Dry run: nothing was written."


def signed(amount: int) -> str:
    return f"{amount:+}" if amount else "0"


def dated(day: date) -> str:
    return "start" if day == START else day.isoformat()


def json_date(day: date) -> date | None:
    return None if day == START else day


def rule_text(value: RuleValue) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value).lower()


def faces(dice: Iterable[int]) -> str:
    return ",".join(map(str, dice)) or "no dice"


def holding(phrases: Mapping[str, object]) -> list[str]:
    """The phrases whose conditions hold."""
    return [phrase for phrase, holds in phrases.items() if holds]


def marked(text: str, marks: Mapping[str, object]) -> str:
    return text + "".join(f" ({mark})" for mark in holding(marks))


def itemised(lines: Iterable[Line]) -> str:
    return ", ".join(
        marked(f"{each.label} {each.amount}", {each.basis: each.basis}) for each in lines
    )


def cited(numbers: Iterable[int]) -> str:
    """Entry numbers with runs joined: "entries 3-6 and 9"."""
    ordered = sorted(set(numbers))
    runs = [
        [number for _, number in run]
        for _, run in groupby(enumerate(ordered), lambda pair: pair[1] - pair[0])
    ]
    text = listed((f"{run[0]}-{run[-1]}" if len(run) > 1 else run[0] for run in runs), most=40)
    return f"{'entry' if len(ordered) == 1 else 'entries'} {text}" if ordered else ""


def change_data(change: Difference, names: Names) -> dict[str, Any]:
    who = names(change.character)
    return {"character": who, "line": change.label, "was": change.was, "now": change.now}


def in_debt(debts: dict[str, int]) -> list[str]:
    return [
        f"{name} is {owed} in debt, and cannot spend until that is earned back."
        for name, owed in debts.items()
    ]


def describe(entry: Entry, face: Face, names: Names) -> str:
    event = entry.event
    if text := face.describe(event, names):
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
        case events.Retired():
            return f"{who} retired"
        case events.Returned():
            return f"{who} returned"
        case events.SessionHeld():
            guests = [counted(event.guests, "guest")] if event.guests else []
            title = f" “{event.title}”" if event.title else ""
            cast = listed([*map(names, event.characters), *guests])
            return f"Session {event.session}{title}: {cast}"
        case events.Granted():
            verb = "granted" if event.amount > 0 else "fined"
            text = f"{who} was {verb} {abs(event.amount)}"
            return text if event.net_worth else f"{text}, balance only"
        case events.Spent():
            return f"{who} spent {event.amount} on {event.purpose}"
        case events.TraitChanged():
            return marked(f"{who}'s {event.trait} became {event.value}", {NEW: event.new})
        case events.Voided(moved_to=None):
            return f"Voided entry {entry.replaces}"
        case events.Voided(moved_to=date() as day):
            return f"Moved entry {entry.replaces} to {dated(day)}"
    return events.kind_of(event)


def with_remarks(text: str, entry: Entry, purpose: str = "") -> str:
    """`purpose` is what the entry was for, where a correction has given it another reason."""
    remarks = "; ".join(filter(None, dict.fromkeys((purpose, entry.reason, entry.note))))
    return f"{text} ({remarks})" if remarks else text
