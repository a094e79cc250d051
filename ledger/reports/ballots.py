"""An entry's scores or a foe's ratings, for the reports that the GM asks to have them."""

from typing import Self

from msgspec import Struct

from plotledger.data.entries import Entry, Scores
from plotledger.ledger.reports.presenter import GamePresenter
from plotledger.ledger.text.words import faces


class ShownBallots(Struct, frozen=True):
    producer: Scores | None
    peers: tuple[Scores, ...]

    @classmethod
    def of(cls, entry: Entry) -> Self | None:
        return cls(entry.ballots.producer, entry.ballots.peers) if entry.ballots else None


def is_withheld(entry: Entry) -> bool:
    return bool(entry.digest) and not entry.secret


def foe_text(entry: Entry, presenter: GamePresenter) -> str | None:
    if not ((sheet := entry.foe_sheet) and presenter.fights):
        return None
    return "; ".join(filter(None, (presenter.fights.sheet_text(sheet), sheet.note)))


def secret_text(ballots: ShownBallots | None, foe: str | None, *, withheld: bool) -> str:
    if not ballots:
        return f" [{foe}]" if foe else " [scores withheld]" if withheld else ""
    parts = [f"Producer {faces(ballots.producer)}"] if ballots.producer else []
    parts += [f"peers, sorted, {' '.join(map(faces, ballots.peers))}"] if ballots.peers else []
    return f" [{'; '.join(parts)}]"
