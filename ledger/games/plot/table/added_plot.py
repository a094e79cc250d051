"""Plot that is added to a roll once its die has been seen."""

from collections.abc import Sequence

from msgspec.structs import replace

from plotledger.data.entries import Entry
from plotledger.data.games.plot import Feat
from plotledger.data.private import Seat
from plotledger.data.rules.plot import PlotRules
from plotledger.ledger.games.plot import commands, feats
from plotledger.ledger.games.plot.commands.rolls import SPENT_AFTER
from plotledger.ledger.games.plot.refusals import NothingToAdd, RolledSince
from plotledger.ledger.table.forms import Answers, Form, Link
from plotledger.ledger.table.game_table import SeatCommand
from plotledger.ledger.table.moves import is_own, night_of_play
from plotledger.ledger.table.refusals import NotYours
from plotledger.ledger.table.seat_view import SeatView
from plotledger.ledger.text.dates import month_of
from plotledger.ledger.text.report import Report
from plotledger.ledger.write.draft import Draft
from plotledger.projections.games.plot.state import PlotCampaign


def after_roll(seat: SeatView, entry: Entry) -> list[Link]:
    feat, rules = entry.event, seat.view.state(PlotCampaign).rule_table
    if not isinstance(feat, Feat):
        return []
    offers = feats.better_colours(feat, rules)
    more = feats.raised(feat.natural, feat.spend + 1, rules)
    if feat.spend and not feat.column and more > feat.result:
        offers = {str(more): feat.spend + 1}
    return [
        Link(
            label,
            "add-plot",
            {"entry": entry.number, "spend": spend},
            price=spend - feat.spend,
            blocked="" if feat.spend else "not announced",
        )
        for label, spend in offers.items()
    ]


class AddPlot(SeatCommand, frozen=True, tag="plot.table.add_plot"):
    """Raise the Plot on a player's own last roll, on its night."""

    entry: int
    # In all.
    spend: int

    def stage_for(self, draft: Draft, seat: Seat) -> Sequence[Report]:
        versions, cast = draft.versions_of(self.entry), draft.references.characters
        live, feat = versions[-1], versions[-1].event
        if not isinstance(feat, Feat):
            raise RolledSince()
        if not (seat.role == "gm" or is_own(seat, cast[feat.character])):
            raise NotYours()
        player, rules = cast[feat.character].player, draft.rules_on(live.on, PlotRules)
        has_rolled = any(
            isinstance(each.event, Feat) and cast[each.event.character].player == player
            for each in draft.versions.latest_in(month_of(live.on))
            if each.on >= live.on and each.original > live.original
        )
        if has_rolled or night_of_play(draft, feat.character) != live.on:
            raise RolledSince()
        # The GM may have corrected the die since it was shown.
        shown = draft.entry(self.entry).event.facts()
        if not isinstance(shown, Feat) or shown != replace(feat.facts(), spend=shown.spend):
            raise RolledSince()
        if not feat.spend < self.spend <= feats.most_of_use(feat.natural, rules):
            raise NothingToAdd(feat.spend)
        return draft.run(commands.SpendAfterRoll(live.original, self.spend))


def add_plot_form(seat: SeatView, arguments: Answers) -> Form:
    number, spend = arguments.number("entry"), arguments.number("spend")
    line = seat.pages.line(number)
    if not seat.may_act_for(line.character_id):
        raise NotYours()
    return Form(
        title="Add Plot to a roll",
        button=f"Spend {spend} Plot in all",
        command=lambda _: AddPlot(number, spend),
        about=[line.text],
        then="dice",
    )


def is_added_plot(first: Entry, later: Entry) -> bool:
    """Whether a later version only adds Plot to a roll, or was restated because of that.

    Anyone can type the same reason, so the rest of the roll is compared too.
    """
    if later.reason != SPENT_AFTER:
        return False
    old, new = first.event, later.event
    if not (isinstance(old, Feat) and isinstance(new, Feat)):
        return later.automatic
    raised = replace(old.facts(), spend=new.spend)
    return first.on == later.on and old.spend <= new.spend and raised == new.facts()
