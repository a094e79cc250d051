"""How a payout was worked out, and how it was restated."""

from collections.abc import Iterator

from msgspec.structs import asdict

from plotledger.data.events import CharacterId
from plotledger.data.games.plot import Rated
from plotledger.ledger.games.plot.months import Month, month_in
from plotledger.ledger.games.plot.reports.ballots import (
    WITHHELD,
    SessionScores,
    ballot_blocks,
    session_scores,
)
from plotledger.ledger.games.plot.reports.months import HELD_BACK, is_unsettled
from plotledger.ledger.games.plot.reports.payout_lines import (
    Explained,
    PayoutExplainer,
    absent_lines,
)
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.restatements import Restatements, restatements_of
from plotledger.ledger.text.report import Block, Detail, Heading, Report
from plotledger.ledger.text.words import cited, signed


class Explanation(Report):
    """Its JSON has the fields of `history` beside its own."""

    character: str
    month: str
    closed: bool
    total: int
    lines: list[Explained]
    # There are no scores here, so what rests on them is as the GM stated it.
    withheld: bool
    # It is for the players and ballots are missing, so it has no lines.
    held_back: bool
    # The character had a session that month.
    played: bool
    # The close that paid it, if one has.
    paid_by: int | None
    history: Restatements

    def fields(self) -> dict[str, object]:
        own = super().fields()
        del own["history"]
        return own | self.history.fields()

    def _summary(self) -> str:
        if self.withheld and not self.closed:
            return "open, and a players' copy has no preview"
        if not self.played:
            return "no session, so no payout"
        if self.held_back:
            return "open"
        if self.closed:
            return f"{self.total} Plot, paid by entry {self.paid_by}"
        return f"{self.total} Plot so far (a preview)"

    def blocks(self) -> Iterator[Block]:
        yield Heading(f"{self.character}, {self.month}: {self._summary()}")
        if self.held_back:
            yield HELD_BACK
        if self.lines:
            yield ""
        for line in self.lines:
            source = f" ({cited(line.entries)})" if line.entries else ""
            yield f"{signed(line.amount):>3} {line.line}"
            yield Detail(f"{line.rule} {line.arithmetic}{source}")
        yield from self.history.blocks()
        if self.withheld:
            yield from ("", WITHHELD)


class ExplanationWithBallots(Explanation):
    ballots: list[SessionScores]

    def blocks(self) -> Iterator[Block]:
        yield from super().blocks()
        yield from ballot_blocks(self.ballots)


def explained(view: View, found: Month, who: CharacterId, *, ballots: bool) -> list[Explained]:
    if not found.workings:
        return []
    if who not in found.workings.cast:
        return absent_lines(found, who, view.name_of)
    return list(PayoutExplainer(found, found.workings, who, view.name_of, ballots).lines())


def explain_payout(
    view: View, character: str, month: str, *, ballots: bool = False, for_players: bool = False
) -> Explanation:
    """`ballots` adds the private scores. With `for_players`, no rating is cited, and a preview has
    no amounts while a ballot is missing.
    """
    who, found = view.character(character), month_in(view, month)
    played = bool(found.workings and who in found.workings.cast)
    held_back = for_players and played and is_unsettled(found)
    lines = [] if held_back else explained(view, found, who, ballots=ballots)
    if for_players:
        # A late ballot adds an entry for every character but its voter's own.
        ratings = {each.original for each in found.entries if isinstance(each.event, Rated)}
        for line in lines:
            line.entries = [number for number in line.entries if number not in ratings]
    public = Explanation(
        character=view.name_of(who),
        month=found.month,
        closed=found.closed,
        total=sum(line.amount for line in lines),
        lines=lines,
        withheld=view.history.withheld,
        held_back=held_back,
        played=played,
        paid_by=found.closes[0].original if found.closes else None,
        history=restatements_of(view, who, found.closes, for_players=for_players),
    )
    if not ballots:
        return public
    return ExplanationWithBallots(
        **asdict(public), ballots=session_scores(found, view.name_of, only=who)
    )
