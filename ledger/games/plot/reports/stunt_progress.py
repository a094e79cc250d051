"""How far each stunt has come."""

from msgspec import Struct
from msgspec.structs import asdict

from plotledger.ledger.games.plot import feats
from plotledger.ledger.read.view import View
from plotledger.ledger.text.report import Block, Report, Table
from plotledger.projections.games.plot.state import PlotCampaign


class StuntRow(Struct, frozen=True):
    """One character's stunt. See `Stunt` for the fields that it shares."""

    character: str
    name: str
    power: str
    rank: int
    attempts: int
    successes: int
    mastered: bool
    # The colour that its next attempt needs, or None if it is mastered.
    needs: str | None


class Stunts(Report):
    stunts: list[StuntRow]
    # How many successes master one.
    goal: int

    def blocks(self) -> list[Block]:
        rows = [
            (
                each.character,
                each.name,
                each.power,
                each.rank,
                each.attempts,
                f"{each.successes} of {self.goal}",
                each.needs or "mastered",
            )
            for each in self.stunts
        ]
        table = Table(("Character", "Stunt", "Source", ">Rank", ">Tries", ">Won", "Needs"), rows)
        return [table if rows else "No stunt has been tried yet."]


def stunts(view: View) -> Stunts:
    """Each stunt's progress, and what its next attempt needs."""
    campaign = view.state(PlotCampaign)
    found = [
        StuntRow(
            campaign.name_of(who),
            name,
            **asdict(stunt),
            needs=None if stunt.mastered else feats.needed(stunt, campaign.rule_table),
        )
        for who, own in campaign.stunts.items()
        for name, stunt in own.items()
    ]
    return Stunts(found, campaign.rule_table.stunt.mastered_after)
