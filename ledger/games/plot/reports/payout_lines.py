"""Every line of a payout, with its rule, its arithmetic and its entries."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from plotledger.data.events import CharacterId
from plotledger.data.games.plot import Feat, MonthClosed
from plotledger.ledger.games.plot import dice, payout, ratings
from plotledger.ledger.games.plot.months import Month
from plotledger.ledger.games.plot.payout import Workings
from plotledger.ledger.games.plot.reports.quotables import quotables, why_unpaid
from plotledger.ledger.games.plot.reports.roll_averages import band_range
from plotledger.ledger.games.plot.reports.wording import decimal
from plotledger.ledger.reports.presenter import NameOf
from plotledger.ledger.text.words import counted, listed
from plotledger.projections.accounts import postings, total

AWARD_RULES = {
    payout.PRODUCERS_CHOICE: "The highest mean of the Producer's scores as given.",
    payout.PLAYERS_CHOICE: "The highest mean of the peers' scores.",
    payout.RANDOM_CHOICE: "Drawn at the close among those who played.",
    payout.DIALOG: "Once a month for a character with a quotable line.",
    payout.COMMENTARY: "Once a month for a player, unless they win Quotable Dialog.",
}


class Explained(Struct):
    """One line of a payout, or of an award that went elsewhere."""

    line: str
    amount: int
    rule: str
    arithmetic: str
    # The entries that it rests on.
    entries: list[int]


def absent_lines(month: Month, who: CharacterId, names: NameOf) -> list[Explained]:
    """A character who did not play has no payout, but may have been quoted."""
    return [
        Explained(
            award,
            0,
            AWARD_RULES[award],
            why_unpaid(month, who, award, len(entries), names),
            entries,
        )
        for (quoted, award), entries in quotables(month).items()
        if quoted == who
    ]


class PayoutExplainer:
    """With `ballots`, the arithmetic shows means of scores."""

    def __init__(
        self, month: Month, workings: Workings, who: CharacterId, names: NameOf, ballots: bool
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
        sums = f"Over {counted(len(self.counted), 'session')}; the means are private."
        if self.scores and self.counted:
            means = ratings.category_means(self.counted, self.rules)
            terms = " + ".join(f"{float(mean):.4g}" for mean in means)
            sums = f"{terms} = {decimal(sum(means, Fraction()))}."
        return Explained(
            payout.RATINGS, self._amount(payout.RATINGS), rule, sums, self._rating_entries()
        )

    def _bell_curve(self) -> Explained:
        workings, curve = self.workings, self.workings.bell_curve(self.who)
        own, rated = workings.compared[self.who], workings.ratings[self.who]
        rival, lead = curve.rival, curve.lead
        gaps, amounts = listed(curve.gaps, "or"), listed(curve.amounts, "or")
        if lead > 0:
            rule = f"A sole lead of at least {gaps} loses {amounts}."
        else:
            rule = f"Trailing the leader by at least {gaps} gains {amounts}."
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
        characters, least = self.workings.campaign.characters, self.rules.dice.minimum_rolls
        rolls = [
            entry.original
            for entry in self.entries
            if isinstance(entry.event, Feat)
            and characters[entry.event.character].player_at(entry.on, entry.original)
            == self.workings.player_id(self.who)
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
        least = self.rules.guarantee.minimum
        rule = f"A month pays at least {least} before awards."
        return Explained(
            payout.GUARANTEE, self._amount(payout.GUARANTEE), rule, f"{least} − {earned}.", []
        )

    def _award(self, award: str) -> Explained:
        winners = [self.names(each) for each in dict.fromkeys(self.workings.winners[award]) if each]
        sums, entries = f"Won by {listed(winners) or 'nobody'}.", []
        if award in (payout.DIALOG, payout.COMMENTARY):
            entries = quotables(self.month).get((self.who, award), [])
            if entries and (
                why := why_unpaid(self.month, self.who, award, len(entries), self.names)
            ):
                sums = f"{sums} {why}" if winners else why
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
