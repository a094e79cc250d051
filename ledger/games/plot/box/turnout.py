"""Who has voted in a session and who has not. Nothing here holds a score."""

from collections.abc import Iterator
from datetime import date

from msgspec import Struct

from plotledger.ledger.games.plot.box.session_ballots import SessionBallots
from plotledger.ledger.games.plot.box.voters import PRODUCER, is_anonymous
from plotledger.ledger.text.words import listed

# Names are never cut short here, since the GM has to ask each of them.
EVERY_NAME = 1000


class Turnout(Struct, frozen=True):
    """Someone who has rated only some of the characters is in both `voted` and `missing`."""

    session: int
    on: date
    voted: list[str]
    missing: list[str]
    # Whom each of the missing has yet to rate.
    unrated: dict[str, list[str]]
    # Some ballots are in the box, and not yet entries.
    waiting: bool
    # A character who lacks ballots has one with no name, which may be from one of the missing.
    unnamed: bool

    def still_to_vote(self) -> Iterator[str]:
        if self.missing:
            names = (
                f"{name} (for {listed(self.unrated[name])})" if name in self.voted else name
                for name in self.missing
            )
            doubt = " Some may have voted already, on a ballot with no name." * self.unnamed
            who = listed(names, most=EVERY_NAME)
            yield f"Still to vote for session {self.session}: {who}.{doubt}"


def turnout_of(ballots: SessionBallots) -> Turnout:
    name, cast = ballots.voters.name, ballots.session.players
    voted = (voter for voter in ballots.anyone_voted() if not is_anonymous(voter))
    unrated = {
        name(voter): [ballots.characters[who].name for who in characters]
        for voter, characters in ballots.unrated().items()
    }
    return Turnout(
        ballots.number,
        ballots.session.on,
        list(map(name, sorted(voted, key=lambda voter: (voter != PRODUCER, name(voter))))),
        list(unrated),
        unrated,
        waiting=any(map(ballots.in_box, cast)),
        unnamed=any(ballots.unnamed(who) and ballots.free_seats(who) > 0 for who in cast),
    )
