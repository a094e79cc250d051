"""Roll Enhancement on a receipt: what more Plot would do, and Plot that did nothing."""

from collections.abc import Iterator
from datetime import date
from functools import cache

from plotledger.data.entries import Entry
from plotledger.data.games.plot import Feat
from plotledger.data.rules.plot import PlotRules
from plotledger.ledger.games.plot.feats import HIGHEST_FACE, better_colours, most_of_use
from plotledger.ledger.games.plot.reports.wording import describe
from plotledger.ledger.text.report import Block, Report
from plotledger.ledger.text.words import cited, listed
from plotledger.ledger.write.receipt import Commit
from plotledger.projections.accounts import total
from plotledger.projections.campaign import rules_in_force


def _needs(plot: dict[str, int], verb: str, unit: str) -> str:
    (colour, first), *others = plot.items()
    return listed([f"{colour} {verb} {first} {unit}", *(f"{name} {n}" for name, n in others)]) + "."


class Enhancement(Report):
    """What Plot can do for the one roll of a commit."""

    description: str
    # Empty for a roll on no column.
    colour: str
    # The Plot that is on it.
    spend: int
    # The least Plot, in all, for each colour above its own.
    better_colours: dict[str, int]
    # How much more would still raise the result, and how much its character has left.
    useful: int
    balance: int

    def fields(self) -> dict[str, object]:
        return {"better_colours": self.better_colours}

    def blocks(self) -> Iterator[Block]:
        if self.better_colours:
            yield _needs(self.better_colours, "would have needed", "Plot")

    @property
    def is_worth_asking(self) -> bool:
        """Whether more Plot is at hand, and could lift the colour or a roll that has none."""
        return self.balance > 0 and bool(self.better_colours if self.colour else self.useful)

    def offer(self) -> list[str]:
        """What to show while more Plot can still be added."""
        more = {colour: plot - self.spend for colour, plot in self.better_colours.items()}
        needs = _needs(more or {f"A result of {HIGHEST_FACE}": self.useful}, "needs", "more Plot")
        return [self.description, f"{needs} Plot left: {self.balance}."]


class WastedPlot(Report):
    """Plot that was spent past the highest result. The point that is announced is never wasted."""

    # By entry number.
    wasted: dict[int, int]

    def fields(self) -> dict[str, object]:
        return {"wasted_plot": [{"entry": key, "plot": plot} for key, plot in self.wasted.items()]}

    def blocks(self) -> Iterator[Block]:
        yield (
            f"A result stops at {HIGHEST_FACE}, so {sum(self.wasted.values())} of the Plot on "
            f"{cited(self.wasted)} changed nothing."
        )


def _left(commit: Commit, entry: Entry, feat: Feat) -> int:
    """The Plot that is left to add to a roll. Later income cannot pay for a back-dated one."""
    left = commit.campaign.accounts[feat.character].balance
    if feat.spend and not entry.replaces and commit.campaign.position[0] > entry.on:
        then = commit.history.at(entry.on).accounts.get(feat.character)
        return min(left, then.balance - total(feat.price)) if then else left
    return left


def findings_on_rolls(commit: Commit) -> Iterator[Report]:
    campaign = commit.campaign

    @cache
    def rules_on(day: date) -> PlotRules:
        return rules_in_force(PlotRules, campaign.opening_rules, campaign.house_rules, day)

    typed = [
        (entry, entry.event)
        for entry in commit.entries
        if isinstance(entry.event, Feat) and not entry.automatic
    ]
    wasted = {
        entry.original: feat.spend - max(1, most_of_use(feat.natural, rules_on(entry.on)))
        for entry, feat in typed
        if feat.spend > 1
    }
    if wasted := {number: plot for number, plot in wasted.items() if plot > 0}:
        yield WastedPlot(wasted)
    match typed:
        case [(entry, feat)] if feat.result:
            rules = rules_on(entry.on)
            yield Enhancement(
                describe(feat, campaign.name_of) or "",
                feat.colour,
                feat.spend,
                better_colours(feat, rules),
                max(0, most_of_use(feat.natural, rules) - feat.spend),
                _left(commit, entry, feat),
            )
