"""A month's scores, which are shown only when the GM asks for them."""

from msgspec import Struct

from plotledger.data.entries import Scores
from plotledger.data.events import CharacterId
from plotledger.ledger.games.plot import ratings
from plotledger.ledger.games.plot.months import Month
from plotledger.ledger.games.plot.ratings import sorted_by_category
from plotledger.ledger.reports.presenter import NameOf
from plotledger.ledger.text.report import Block, Heading, Table
from plotledger.ledger.text.words import faces

WITHHELD = "This is a players' copy: scores are withheld, and ratings Plot is as the GM stated it."


class SessionScores(Struct, frozen=True):
    """All the scores for one character in one session."""

    character: str
    session: int
    producer: Scores
    # The Producer's scores as they counted.
    overruled_to: list[int]
    peers: list[Scores]
    averages: list[float]

    def row(self) -> tuple[object, ...]:
        pairs = zip(self.producer, self.overruled_to, strict=True)
        producer = ",".join(
            f"{given}>{used}" if given != used else str(given) for given, used in pairs
        )
        averages = " ".join(map(str, self.averages))
        peers = " ".join(map(faces, sorted_by_category(self.peers)))
        return self.character, self.session, producer, averages, peers


def session_scores(
    month: Month, names: NameOf, only: CharacterId | None = None
) -> list[SessionScores]:
    if not (workings := month.workings):
        return []
    return [
        SessionScores(
            names(character),
            session,
            rating.producer,
            ratings.overruled(rating, workings.rules),
            rating.peers,
            [tenths / 10 for tenths in ratings.tenths(rating, workings.rules)],
        )
        for character, played in workings.cast.items()
        for session, rating in played.items()
        if rating.producer and only in (None, character)
    ]


def ballot_blocks(ballots: list[SessionScores]) -> list[Block]:
    columns = "Character", ">Session", "Producer", "Averages", "Peers, sorted"
    table = Table(columns, [each.row() for each in ballots])
    return ["", Heading("Ballots (private; > marks an overrule)"), table] if ballots else []
