"""A character's sheet, with the price of each trait's next step."""

from collections.abc import Iterator

from msgspec import Struct

from plotledger.data.events import CharacterId
from plotledger.data.games.plot import Origin
from plotledger.ledger.games.plot import feats, purchases
from plotledger.ledger.games.ranks import rank_name
from plotledger.ledger.read.view import View
from plotledger.ledger.reports.presenter import GameSheet
from plotledger.ledger.text.report import Block, Table
from plotledger.ledger.text.words import counted, phrases_that_apply
from plotledger.projections.accounts import total
from plotledger.projections.games.plot.state import PlotCampaign

MONTHLY_LIMIT = "not again this month"


class TraitRow(Struct, frozen=True):
    name: str
    # Its column and its number, such as "Remarkable 30".
    rank: str
    # What its next step costs, or None if it cannot advance.
    next_step: int | None
    # Such as "crests" and "suit".
    notes: list[str]


class PlotSheet(GameSheet):
    """A sheet as it is shown. See the projections' `Sheet` for the fields that it shares."""

    suit: list[str]
    talents: list[str]
    contacts: list[str]
    allies: dict[str, int]
    attribute_origin: Origin
    power_origin: Origin
    hindrances: dict[str, int]
    rows: list[TraitRow]
    # The successes of each stunt that is not yet mastered.
    stunts_under_way: dict[str, int]

    def fields(self) -> dict[str, object]:
        return super().fields() | {"next_step": {row.name: row.next_step for row in self.rows}}

    def blocks(self) -> Iterator[Block]:
        rows = [
            (
                row.name,
                row.rank,
                "-" if row.next_step is None else row.next_step,
                ", ".join(row.notes),
            )
            for row in self.rows
        ]
        lists = {
            "Talents": self.talents,
            "Contacts": self.contacts,
            "Allies": [f"{name} (Resources {rank})" for name, rank in self.allies.items()],
            "Stunts under way": [
                f"{name} ({counted(won, 'success', 'successes')})"
                for name, won in self.stunts_under_way.items()
            ],
        }
        yield from (Table(("Trait", "Rank", ">Next step", ""), rows), "")
        yield from (f"{title}: {', '.join(items)}" for title, items in lists.items() if items)
        yield f"Origins: {self.attribute_origin} attributes, {self.power_origin} powers"


def _row(campaign: PlotCampaign, who: CharacterId, trait: str) -> TraitRow:
    own, hindrance = campaign.sheets[who], feats.hindrance(campaign, who, trait)
    price = purchases.step_price(own, trait, campaign.rule_table)
    notes = {
        "crests": price and len(price) > 1,
        MONTHLY_LIMIT: price and purchases.over_limit(campaign, who, trait),
        "suit": trait in own.suit,
        "stunt": trait in campaign.stunts[who],
        f"hindered {counted(hindrance, 'column')}": hindrance,
    }
    rank = rank_name(own.traits[trait], campaign.rule_table.ranks)
    return TraitRow(trait, rank, total(price) if price else None, phrases_that_apply(notes))


def plot_sheet(view: View, who: CharacterId) -> PlotSheet:
    campaign = view.state(PlotCampaign)
    own, stunts = campaign.sheets[who], campaign.stunts[who]
    return PlotSheet(
        traits=own.traits,
        suit=sorted(own.suit),
        talents=own.talents,
        contacts=own.contacts,
        allies=own.allies,
        attribute_origin=own.attribute_origin,
        power_origin=own.power_origin,
        hindrances=own.hindrances,
        rows=[_row(campaign, who, trait) for trait in own.traits],
        stunts_under_way={
            name: each.successes for name, each in stunts.items() if not each.mastered
        },
    )
