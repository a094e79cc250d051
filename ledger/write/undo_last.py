"""Finding an author's last commit that still stands, and taking it back."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import groupby
from operator import attrgetter

from msgspec.structs import replace

from plotledger.ledger import refusals
from plotledger.ledger.errors import BadValue
from plotledger.ledger.text.report import Block
from plotledger.ledger.text.words import cited
from plotledger.ledger.write.command import Command
from plotledger.ledger.write.corrections import undo_commit
from plotledger.ledger.write.draft import Draft
from plotledger.ledger.write.receipt import Preface

TAKEN_BACK = "Taken back"


class TakenBack(Preface):
    entries: list[int]
    # In the campaign's zone.
    written_at: datetime
    # If so, the author may have meant to take back a vote, which an undo cannot do.
    box_has_ballots: bool

    def fields(self) -> dict[str, object]:
        return {"taken_back": self.entries}

    def blocks(self) -> Iterator[Block]:
        yield f"Taking back {cited(self.entries)}, written {self.written_at:%Y-%m-%d at %H:%M}."
        if self.box_has_ballots:
            yield "This does not take back any ballot that is waiting in the box."


def _own_commits(draft: Draft) -> Iterator[int]:
    """The author's commits by last entry, newest first, skipping undos and what they undid."""
    undone = set[int]()
    for last, entries in groupby(draft.history.backwards(), attrgetter("commit")):
        typed = [each for each in entries if not each.automatic]
        if all(each.undoes for each in typed):
            undone.update(each.undoes for each in typed)
        # Entry 1 opens the book, and is never taken back.
        elif last > 1 and last not in undone and any(e.author == draft.author for e in typed):
            yield last


def undo_last(draft: Draft, command: Command) -> TakenBack:
    if draft.staged or command.replaces is not None:
        raise BadValue(
            "An undo is for what is already stored. It replaces nothing, and comes first."
        )
    command = command.using(reason=TAKEN_BACK)
    for last in _own_commits(draft):
        with suppress(refusals.NothingToUndo):
            typed = undo_commit(draft, command, last)
            for entry in draft.entries:
                draft.amend(replace(entry, undoes=last))
            return TakenBack(
                [each.number for each in typed],
                typed[0].recorded_at.astimezone(draft.history.zone),
                bool(draft.history.private.stored.box),
            )
    raise refusals.NothingOfTheirs(draft.author)
