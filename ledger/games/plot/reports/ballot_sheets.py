"""A session's blank ballot sheet."""

import io

from msgspec import Struct

from plotledger.data.games.plot import CATEGORIES
from plotledger.ledger.games.plot.box.session_ballots import MOST_GUESTS, SessionBallots
from plotledger.ledger.games.plot.box.voters import PRODUCER, PRODUCER_NAME
from plotledger.ledger.read.players import Players
from plotledger.ledger.read.view import View
from plotledger.ledger.text.report import Block, Report
from plotledger.ledger.text.spreadsheet_cells import cell


class BlankBallot(Struct, frozen=True):
    rater: str
    character: str


class BallotSheet(Report):
    """Its blocks are lines of CSV, to fill in and import."""

    session: int
    ballots: list[BlankBallot]

    def blocks(self) -> list[Block]:
        import csv

        writer = csv.writer(text := io.StringIO(), lineterminator="\n")
        writer.writerow(("Session", "Rater", "Character", *CATEGORIES))
        writer.writerows(
            (self.session, cell(each.rater), cell(each.character), "", "", "")
            for each in self.ballots
        )
        return [*text.getvalue().splitlines()]


def ballot_sheet(view: View, session: int | None = None) -> BallotSheet:
    """Who is to rate whom in a session, by default the latest."""
    number, held = view.session(session)
    guests = (f"Guest {index + 1}" for index in range(min(held.guests, MOST_GUESTS)))
    voters = SessionBallots(
        number, held, Players(view.campaign), view.versions, view.history.private
    ).voters
    raters = {PRODUCER_NAME: PRODUCER, **voters.players, **dict.fromkeys(guests)}
    return BallotSheet(
        number,
        [
            BlankBallot(rater, view.name_of(who))
            for rater, voter in raters.items()
            for who in held.players
            if voters.owner[who] != voter
        ],
    )
