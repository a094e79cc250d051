"""Payouts as rows and as a table."""

from collections.abc import Sequence
from typing import Any

from plotledger.cli.games import Names
from plotledger.cli.output import Block, Table
from plotledger.cli.wording import signed
from plotledger.data.events import Payout
from plotledger.ledger.games.plot import dice, payout
from plotledger.ledger.words import listed
from plotledger.projections.accounts import total

COLUMNS = {
    payout.RATINGS: "ratings",
    payout.BELL_CURVE: "bell_curve",
    payout.GUARANTEE: "guarantee",
    **dict.fromkeys(dice.BANDS, "dice"),
}


def payout_row(paid: Payout, names: Names) -> dict[str, Any]:
    amounts = dict.fromkeys(("ratings", "bell_curve", "dice", "guarantee", "awards"), 0)
    for line in paid.lines:
        amounts[COLUMNS.get(line.label, "awards")] += line.amount
    lines = {line.label: line.amount for line in paid.lines}
    return {
        "character": names(paid.character),
        **amounts,
        "total": total(paid.lines),
        "lines": lines,
    }


def payout_blocks(payouts: Sequence[Payout], names: Names) -> list[Block]:
    if not payouts:
        return ["Nobody played."]
    found = sorted((payout_row(paid, names) for paid in payouts), key=lambda row: -row["total"])
    adjustments = ["bell_curve", "dice", "guarantee", "awards"]
    if not any(row["guarantee"] for row in found):
        adjustments.remove("guarantee")
    titles = [f">{key.replace('_', ' ').title()}" for key in ("ratings", *adjustments, "total")]
    rows = [
        (row["character"], row["ratings"], *(signed(row[key]) for key in adjustments), row["total"])
        for row in found
    ]
    blocks: list[Block] = [Table(["Character", *titles], rows), ""]
    for label in (*dice.BANDS, *payout.AWARDS):
        if winners := [row for row in found if label in row["lines"]]:
            who = listed((row["character"] for row in winners), most=100)
            blocks.append(f"{label} ({signed(winners[0]['lines'][label])}): {who}")
    return blocks
