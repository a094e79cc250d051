"""Payouts as rows and as a table."""

from collections.abc import Iterator

from msgspec import Struct

from plotledger.data.events import Payout
from plotledger.ledger.games.plot import dice, payout
from plotledger.ledger.reports.presenter import NameOf
from plotledger.ledger.text.report import Block, Report, Table
from plotledger.ledger.text.words import listed, signed
from plotledger.projections.accounts import total


class PayoutRow(Struct, frozen=True):
    """One character's payout, with its lines summed by kind."""

    character: str
    ratings: int
    bell_curve: int
    dice: int
    guarantee: int
    awards: int
    total: int
    # Each line's amount, by its label.
    lines: dict[str, int]


def payout_row(paid: Payout, names: NameOf) -> PayoutRow:
    kinds = [payout.RATINGS], [payout.BELL_CURVE], dice.BANDS, [payout.GUARANTEE], payout.AWARDS
    ratings, curve, rolls, guarantee, awards = (
        total(line for line in paid.lines if line.label in labels) for labels in kinds
    )
    lines = {line.label: line.amount for line in paid.lines}
    return PayoutRow(
        names(paid.character), ratings, curve, rolls, guarantee, awards, total(paid.lines), lines
    )


class Payouts(Report):
    payouts: list[PayoutRow]

    def blocks(self) -> Iterator[Block]:
        if not (found := sorted(self.payouts, key=lambda row: -row.total)):
            yield "Nobody played."
            return
        adjustments = {
            "Bell Curve": [row.bell_curve for row in found],
            "Dice": [row.dice for row in found],
            "Guarantee": [row.guarantee for row in found],
            "Awards": [row.awards for row in found],
        }
        if not any(adjustments["Guarantee"]):
            del adjustments["Guarantee"]
        rows = [
            (row.character, row.ratings, *map(signed, amounts), row.total)
            for row, *amounts in zip(found, *adjustments.values(), strict=True)
        ]
        yield Table(
            ["Character", *(f">{title}" for title in ("Ratings", *adjustments, "Total"))], rows
        )
        yield ""
        for label in (*dice.BANDS, *payout.AWARDS):
            if winners := [row for row in found if label in row.lines]:
                who = listed((row.character for row in winners), most=100)
                yield f"{label} ({signed(winners[0].lines[label])}): {who}"
