"""The ballot box as the GM sees it: who has voted, and never how."""

from collections.abc import Iterator

from plotledger.ledger import refusals
from plotledger.ledger.games.plot.box.session_ballots import SessionBallots
from plotledger.ledger.games.plot.box.turnout import EVERY_NAME, Turnout, turnout_of
from plotledger.ledger.read.players import Players
from plotledger.ledger.read.sessions import Sessions
from plotledger.ledger.read.view import View
from plotledger.ledger.text.report import Block, Heading, Report
from plotledger.ledger.text.words import listed


class BoxReport(Report):
    sessions: list[Turnout]

    def blocks(self) -> Iterator[Block]:
        if not self.sessions:
            yield "No month with a session is open, and no ballot is waiting."
        for index, each in enumerate(self.sessions):
            state = "nothing in the box" if each.missing else "every ballot is in"
            state = "ballots in the box" if each.waiting else state
            yield from [""] * bool(index)
            yield Heading(f"Session {each.session}, {each.on}: {state}")
            if each.voted:
                yield f"Voted: {listed(each.voted, most=EVERY_NAME)}."
            yield from each.still_to_vote()


def box(view: View, session: int | None = None) -> BoxReport:
    """One session, or by default those of the open months and any other with ballots waiting."""
    history = view.history
    if history.withheld or not history.store.shows_private:
        raise refusals.OutOfSight()
    if not history.is_latest:
        raise refusals.BoxKeepsNoPast()
    sessions, latest = Sessions(history, history.latest), history.latest
    numbers = {*filter(sessions.get, history.private.box)}
    numbers.update(*(history.through(month).sessions for month in latest.open_months))
    chosen = sorted(numbers) if session is None else [view.session(session)[0]]
    return BoxReport(
        [
            turnout_of(
                SessionBallots(number, held, Players(latest), view.versions, history.private)
            )
            for number in chosen
            if (held := sessions[number]).on <= view.as_of
        ]
    )
