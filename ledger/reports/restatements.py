"""What an entry paid or cost when it was issued, what is right now, and what came between."""

from collections.abc import Iterator
from datetime import date
from itertools import pairwise

from msgspec import Struct, field

from plotledger.data.entries import Entry
from plotledger.data.events import CharacterId
from plotledger.ledger.read.changes import causes
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import presenter_for
from plotledger.ledger.reports.wording import Change, describe, reason_for_players
from plotledger.ledger.text.report import Block, Detail, Heading, Report
from plotledger.ledger.text.words import cited, listed, signed
from plotledger.projections.accounts import change_for, differences

MOST_CAUSES = 5


class Cause(Struct, frozen=True):
    """A typed entry that led to a restatement."""

    number: int
    # The entry that it corrected, or 0.
    corrects: int
    description: str


class Restatement(Struct, frozen=True):
    """One new version of an entry, as it touched one character."""

    entry: int
    reason: str
    # Every cause's number, and the first few in full.
    causes: list[int]
    described: list[Cause]
    changes: list[Change]
    author: str
    # The day that it was recorded.
    day: date


class Restatements(Report):
    """It has no blocks if no version changed the character's amount."""

    entry: int = 0
    paid_then: int = 0
    restatements: list[Restatement] = field(default_factory=list)

    def fields(self) -> dict[str, object]:
        then = {"paid_then": self.paid_then} if self.restatements else {}
        return {**then, "restatements": self.restatements}

    def blocks(self) -> Iterator[Block]:
        moves = [sum(line.now - line.was for line in each.changes) for each in self.restatements]
        if moves:
            now = self.paid_then + sum(moves)
            yield ""
            yield Heading(f"Entry {self.entry} was restated: {self.paid_then} then, {now} now")
        for each, move in zip(self.restatements, moves, strict=True):
            lines = listed(f"{line.line} {line.was} to {line.now}" for line in each.changes)
            yield f"{signed(move):>3} {lines} (entry {each.entry}, by {each.author} on {each.day})"
            yield Detail(f"Reason: {each.reason}")
            for cause in each.described:
                corrects = f", correcting entry {cause.corrects}" if cause.corrects else ""
                yield Detail(f"Entry {cause.number}{corrects}: {cause.description}")
            if more := each.causes[len(each.described) :]:
                yield Detail(f"And {cited(more)}")


def described(view: View, typed: list[Entry]) -> list[Cause]:
    """The first few of the entries that led to a restatement, in words."""
    presenter = presenter_for(view.game.name)

    def text(entry: Entry) -> str:
        # A players' view of one date must give nothing away about a later one.
        is_hidden = view.history.withheld and entry.on > view.as_of
        return "Moved to a later date" if is_hidden else describe(entry, presenter, view.name_of)

    return [Cause(each.number, each.replaces, text(each)) for each in typed[:MOST_CAUSES]]


def restatements_of(
    view: View, who: CharacterId, versions: list[Entry], *, for_players: bool = False
) -> Restatements:
    """`for_players` names no rating, since the characters of a late ballot say whose it is."""
    found = []
    for old, new in pairwise(versions):
        own = (each for each in differences(old, new) if each.character == who)
        if changes := [Change(view.name_of(who), each.label, each.was, each.now) for each in own]:
            typed = causes(view.history, new) if new.automatic else [new]
            typed = [each for each in typed if not (for_players and each.event.private_remarks)]
            numbers, day = [each.number for each in typed], view.history.day_of(new.recorded_at)
            is_public = for_players or view.history.withheld
            reason = reason_for_players(view, new) if is_public else new.reason
            shown = described(view, typed)
            found.append(Restatement(new.number, reason, numbers, shown, changes, new.author, day))
    if not found:
        return Restatements()
    return Restatements(versions[0].original, change_for(versions[0], who), found)
