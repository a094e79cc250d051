"""Every line of a payout, with its rule, its arithmetic and its entries."""

from collections.abc import Iterator
from fractions import Fraction

import click
from msgspec import Struct

from plotledger.cli.arguments import character_argument
from plotledger.cli.games import Names
from plotledger.cli.games.plot.ballots import WITHHELD, ballot_table
from plotledger.cli.games.plot.dice import band_range
from plotledger.cli.games.plot.wording import decimal
from plotledger.cli.output import Block, Detail, Heading, Report
from plotledger.cli.restatements import restatement_report
from plotledger.cli.verbs import BALLOTS, reads
from plotledger.cli.wording import cited, signed
from plotledger.data.events import CharacterId
from plotledger.data.games.plot import Feat, MonthClosed
from plotledger.ledger import View
from plotledger.ledger.games.plot import dice, payout, ratings
from plotledger.ledger.games.plot.months import Month, month_report
from plotledger.ledger.games.plot.payout import Workings
from plotledger.ledger.words import counted, listed
from plotledger.projections.accounts import postings, total

BELL_CURVE_RULES = {
    "ahead": "A sole lead of at least {} loses {}.",
    "behind": "Trailing the leader by at least {} gains {}.",
}
AWARD_RULES = {
    payout.PRODUCERS_CHOICE: "The highest mean of the Producer's scores as given.",
    payout.PLAYERS_CHOICE: "The highest mean of the peers' scores.",
    payout.RANDOM_CHOICE: "Drawn at the close among those who played.",
    payout.DIALOG: "Once a month for a character with a quotable line.",
    payout.COMMENTARY: "Once a month for a player, unless they win Quotable Dialog.",
}


class Explained(Struct):
    line: str
    amount: int
    rule: str
    arithmetic: str
    entries: list[int]


class Explanation:
    def __init__(
        self, month: Month, workings: Workings, who: CharacterId, names: Names, ballots: bool
    ) -> None:
        self.month, self.workings, self.who, self.names = month, workings, who, names
        self.rules, self.counted = workings.rules, workings.counted[who]
        self.scores = ballots and all(rating.producer for rating in self.counted)
        self.entries = month.entries
        self.paid = {
            line.label: line
            for each in month.payouts
            if each.character == who
            for line in each.lines
        }

    def _amount(self, *labels: str) -> int:
        return total(line for label, line in self.paid.items() if label in labels)

    def _rating_entries(self) -> list[int]:
        return [number for rating in self.counted for number in rating.entries]

    def _ratings(self) -> Explained:
        rule = (
            "Each session's category averages are rounded down to a tenth. "
            "The month's three means are added, and rounded down."
        )
        sums = f"Over {counted(len(self.counted), 'session')}; the means are private (--ballots)."
        if self.scores and self.counted:
            means = ratings.category_means(self.counted, self.rules)
            terms = " + ".join(f"{float(mean):.4g}" for mean in means)
            sums = f"{terms} = {decimal(sum(means, Fraction()))}."
        return Explained(
            payout.RATINGS, self._amount(payout.RATINGS), rule, sums, self._rating_entries()
        )

    def _bell_curve(self) -> Explained:
        workings, rival = self.workings, self.workings.rival(self.who)
        own, rated = workings.compared[self.who], workings.ratings[self.who]
        lead = own - workings.compared[rival] if rival else 0
        side = "ahead" if lead > 0 else "behind"
        gaps, amounts = self.rules[f"bell_curve.{side}"], self.rules[f"bell_curve.{side}_plot"]
        rule = BELL_CURVE_RULES[side].format(listed(gaps, "or"), listed(amounts, "or"))
        sums = f"Net worth {own - rated} + ratings {rated} = {own}, "
        if rival:
            gap = f"{lead} ahead of" if lead > 0 else f"{-lead} behind" if lead else "level with"
            sums += f"{gap} {self.names(rival)}'s {workings.compared[rival]}."
        else:
            sums += "with nobody to compare."
        moved = [
            entry.original
            for entry in self.entries
            if not isinstance(entry.event, MonthClosed)
            and any(
                item.net_worth and item.character in (self.who, rival) for item in postings(entry)
            )
        ]
        rated_by = [
            number
            for each in (self.who, rival)
            for rating in workings.counted.get(each or 0, ())
            for number in rating.entries
        ]
        return Explained(
            payout.BELL_CURVE, self._amount(payout.BELL_CURVE), rule, sums, moved + rated_by
        )

    def _dice(self) -> Explained:
        tally, player = self.workings.tally(self.who), self.workings.player(self.who)
        characters, least = self.workings.campaign.characters, self.rules["dice.minimum_rolls"]
        rolls = [
            entry.original
            for entry in self.entries
            if isinstance(entry.event, Feat)
            and characters[entry.event.character].player_on(entry.on) == player
        ]
        sums = (
            f"{player} has {counted(tally.count, 'roll')} in all, {len(rolls)} of them this month"
        )
        if tally.count < least:
            label, rule = "Dice", f"An adjustment needs {least} rolls."
        else:
            band = dice.band(tally.mean, self.rules)
            label = "Dice" if band == dice.NO_BAND else band
            rule = f"{band}: a mean {band_range(band, self.rules)}."
            sums += f": {tally.sum} ÷ {tally.count} = {decimal(tally.mean)}"
        return Explained(label, self._amount(*dice.BANDS), rule, f"{sums}.", rolls)

    def _guarantee(self) -> Explained:
        earned = self._amount(payout.RATINGS, payout.BELL_CURVE, *dice.BANDS)
        least = self.rules["guarantee.minimum"]
        rule = f"A month pays at least {least} before awards."
        return Explained(
            payout.GUARANTEE, self._amount(payout.GUARANTEE), rule, f"{least} − {earned}.", []
        )

    def _award(self, award: str) -> Explained:
        winners = [self.names(each) for each in dict.fromkeys(self.workings.winners[award]) if each]
        sums, entries = f"Won by {listed(winners) or 'nobody'}.", []
        if award in (payout.DIALOG, payout.COMMENTARY):
            quoted = self.workings.campaign.quotables
            entries = [
                number for number, who, kind in quoted if who == self.who and kind in award.lower()
            ]
        elif award == payout.RANDOM_CHOICE:
            entries = [close.original for close in self.month.closes[:1]]
            sums = sums if entries else "Not drawn yet."
        else:
            entries = self._rating_entries()
            mean_of = (
                ratings.producers_mean if award == payout.PRODUCERS_CHOICE else ratings.peers_mean
            )
            if self.scores and (mean := mean_of(self.counted)) is not None:
                sums += f" {self.names(self.who)}'s mean is {decimal(mean)}."
        return Explained(award, self._amount(award), AWARD_RULES[award], sums, entries)

    def lines(self) -> Iterator[Explained]:
        yield from (self._ratings(), self._bell_curve(), self._dice())
        if payout.GUARANTEE in self.paid:
            yield self._guarantee()
        # An award that went elsewhere is shown wherever the character was in the running.
        yield from (line for line in map(self._award, payout.AWARDS) if line.amount or line.entries)


@reads("explain", "explain Nova 2026-03", BALLOTS)
@character_argument()
@click.argument("month")
def explain(view: View, character: str, month: str, ballots: bool) -> Report:
    """Show how a payout was worked out, and how it was restated."""
    who, found = view.character(character), month_report(view, month)
    name, withheld, lines = view.name_of(who), view.book.store.withheld, []
    if found.workings and who in found.workings.cast:
        lines = list(Explanation(found, found.workings, who, view.name_of, ballots).lines())
    paid = sum(line.amount for line in lines)
    if not found.workings and not found.closed:
        summary = "open, and a players' copy has no preview"
    elif not lines:
        summary = "no session, so no payout"
    elif found.closed:
        summary = f"{paid} Plot, paid by entry {found.closes[0].original}"
    else:
        summary = f"{paid} Plot so far (a preview)"
    blocks: list[Block] = [Heading(f"{name}, {found.month}: {summary}")]
    if lines:
        blocks.append("")
    for line in lines:
        source = f" ({cited(line.entries)})" if line.entries else ""
        blocks += [
            f"{signed(line.amount):>3} {line.line}",
            Detail(f"{line.rule} {line.arithmetic}{source}"),
        ]
    restated = restatement_report(view, who, found.closes)
    private = ballot_table(found, view.name_of, only=name) if ballots else Report({}, [])
    blocks += [*restated.blocks, *private.blocks]
    if withheld:
        blocks += ["", WITHHELD]
    data = {
        "character": name,
        "month": found.month,
        "closed": found.closed,
        "total": paid,
        "lines": lines,
        "withheld": withheld,
    }
    return Report(data | restated.data | private.data, blocks)
