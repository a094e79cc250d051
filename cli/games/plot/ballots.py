"""A month's scores, which only --ballots shows."""

from typing import Any

from plotledger.cli.games import Names
from plotledger.cli.output import Heading, Report, Table
from plotledger.cli.wording import faces
from plotledger.ledger.games.plot import ratings
from plotledger.ledger.games.plot.months import Month

WITHHELD = "This is a players' copy: scores are withheld, and ratings Plot is as the GM stated it."


def _averages(month: Month, names: Names) -> list[dict[str, Any]]:
    if not (workings := month.workings):
        return []
    return [
        {
            "character": names(character),
            "session": session,
            "producer": rating.producer,
            "overruled_to": ratings.overruled(rating, workings.rules),
            "peers": rating.peers,
            "averages": [tenths / 10 for tenths in ratings.tenths(rating, workings.rules)],
        }
        for character, played in workings.cast.items()
        for session, rating in played.items()
        if rating.producer
    ]


def ballot_table(month: Month, names: Names, only: str | None = None) -> Report:
    found = [each for each in _averages(month, names) if only in (None, each["character"])]
    rows = [
        (
            each["character"],
            each["session"],
            ",".join(
                f"{given}>{used}" if given != used else str(given)
                for given, used in zip(each["producer"], each["overruled_to"], strict=True)
            ),
            " ".join(map(str, each["averages"])),
            " ".join(map(faces, each["peers"])),
        )
        for each in found
    ]
    table = Table(("Character", ">Session", "Producer", "Averages", "Peers, sorted"), rows)
    heading = Heading("Ballots (private; > marks an overrule)")
    return Report({"ballots": found}, ["", heading, table] if rows else [])
