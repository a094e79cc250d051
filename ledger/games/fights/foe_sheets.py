"""Foes' ratings, for the GM alone."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from plotledger.data.entries import FoeRating, FoeSheet
from plotledger.data.events import CharacterId
from plotledger.data.fights import FoeAdded
from plotledger.ledger.games.fights.turn_order import fight_presenter
from plotledger.ledger.read.view import View
from plotledger.ledger.text.dates import month_of
from plotledger.ledger.text.report import Block, Detail, Heading, Report
from plotledger.ledger.text.words import marked
from plotledger.projections.games.fights import Fight, FightCampaign


class FoeRow(Struct, frozen=True):
    name: str
    entry: int
    # These are empty where they are withheld.
    ratings: dict[str, int | str]
    text: str
    note: str
    # What follows from his ratings, and the state that he is in. Both end with his fight.
    figures: list[str]
    state: list[str]

    def blocks(self) -> Iterator[Block]:
        yield Heading(f"{self.name} (entry {self.entry})")
        lines = self.text, *self.figures, ", ".join(self.state), self.note
        yield from (Detail(line[0].upper() + line[1:]) for line in lines if line)


class FoeList(Report):
    """It holds their ratings, so keep it from the players."""

    foes: list[FoeRow]

    def blocks(self) -> list[Block]:
        found = [block for each in self.foes for block in each.blocks()]
        return found or ["No foe is in the fight."]


def rating_text(name: str, rating: FoeRating, shown: Callable[[int], object] = str) -> str:
    raises = (f"{what} +{shown(amount)}" for what, amount in rating.raises.items())
    kind = [rating.kind] * (rating.kind not in ("attribute", "other", "trait", "core"))
    about = ", ".join([*kind, *raises])
    return marked(f"{name} {shown(rating.value)}", {about: about})


def sheet_text(sheet: FoeSheet, shown: Callable[[int], object] = str) -> str:
    return ", ".join(rating_text(*each, shown) for each in sheet.ratings.items()) or "no ratings"


def foe_row(view: View, who: CharacterId) -> FoeRow:
    (campaign, presenter), sheet = fight_presenter(view), view.versions.of(who)[-1].foe_sheet
    ratings = sheet.ratings if sheet else {}
    is_present = who in campaign.foes and campaign.foes[who].session
    return FoeRow(
        view.name_of(who),
        who,
        {name: presenter.shown(each.value) for name, each in ratings.items()},
        presenter.sheet_text(sheet) if sheet else "the ratings are withheld",
        sheet.note if sheet else "",
        presenter.figures(campaign, who) if sheet and is_present else [],
        presenter.state(campaign, who) if is_present else ["no longer in the fight"],
    )


def foes(view: View, name: str | None = None, session: int | None = None) -> FoeList:
    """The private ratings of one foe, or of all who are in a session's fight."""
    if name:
        return FoeList([foe_row(view, view.foes.find(name, view.as_of))])
    number, held = view.session(session)
    if fight := view.state(FightCampaign).fights.get(number):
        return FoeList([foe_row(view, who) for who in fight.foes])
    # The fight is over, so list the foes that its session added and those carried into it.
    that_day = view.at(held.on)
    then = that_day.state(FightCampaign).fights.get(number, Fight([]))
    entries = that_day.timeline(month_of(held.on))
    own = [
        each.original
        for each in entries
        if isinstance(each.event, FoeAdded) and each.event.session == number
    ]
    return FoeList([foe_row(view, who) for who in sorted({*own, *then.foes})])
