"""A month's payout, worked out from the state at its end."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from msgspec import Struct

from plotledger.data.events import CharacterId, Line, Payout, PlayerId
from plotledger.data.games.plot import MonthClosed
from plotledger.ledger.games.plot import bounds, dice, ratings
from plotledger.ledger.games.plot.refusals import (
    AlreadyClosed,
    EarlierMonthOpen,
    ImpossiblePayout,
    ProducerMissing,
    WinnerDidNotPlay,
)
from plotledger.ledger.rules.context import DecisionContext
from plotledger.projections.accounts import total
from plotledger.projections.games.plot.state import PlotCampaign, Rating, Tally

RATINGS, BELL_CURVE, GUARANTEE = "Ratings", "Bell Curve", "Guarantee"
PRODUCERS_CHOICE, PLAYERS_CHOICE = "Producer's Choice", "Player's Choice"
RANDOM_CHOICE, DIALOG, COMMENTARY = "Random Choice", "Quotable Dialog", "Quotable Commentary"
AWARDS = (PRODUCERS_CHOICE, PLAYERS_CHOICE, RANDOM_CHOICE, DIALOG, COMMENTARY)


def cast_of(campaign: PlotCampaign) -> dict[CharacterId, dict[int, Rating]]:
    """Everyone who played this month, with their rating in each session."""
    cast: dict[CharacterId, dict[int, Rating]] = {}
    for session, rated in campaign.ratings.items():
        for character, rating in rated.items():
            cast.setdefault(character, {})[session] = rating
    return dict(sorted(cast.items()))


class BellCurve(Struct, frozen=True):
    """Where one character stands on the Bell Curve."""

    # The highest of the others compared: the leader, or the leader's runner-up.
    rival: CharacterId | None
    # Over the rival, and negative when behind.
    lead: int
    # The gaps that count on this side of the rival, and the Plot that each gains or loses.
    gaps: tuple[int, ...]
    amounts: tuple[int, ...]

    @property
    def plot(self) -> int:
        steps = bisect_right(self.gaps, abs(self.lead))
        amount = self.amounts[steps - 1] if steps else 0
        return -amount if self.lead > 0 else amount


class Workings:
    """The steps of a payout, kept so that `explain` shows the very figures that were paid.

    With `stated`, what rests on scores is taken from there, as on a players' copy.
    """

    def __init__(
        self, campaign: PlotCampaign, random_choice: int, stated: Sequence[Payout] | None = None
    ) -> None:
        self.campaign, self.rules = campaign, campaign.rule_table
        self.cast = cast_of(campaign)
        # A preview leaves out sessions that lack the Producer's ballot.
        self.counted = {
            character: [rating for rating in played.values() if rating.producer_entry]
            for character, played in self.cast.items()
        }
        if stated is None:
            self.ratings = {
                character: ratings.ratings_plot(counted, self.rules)
                for character, counted in self.counted.items()
            }
            self.winners = {
                PRODUCERS_CHOICE: self._highest(ratings.producers_mean),
                PLAYERS_CHOICE: self._highest(ratings.peers_mean),
            }
        else:
            paid = {(each.character, line.label): line for each in stated for line in each.lines}
            nothing = Line(RATINGS, 0)
            self.ratings = {each: paid.get((each, RATINGS), nothing).amount for each in self.cast}
            self.winners = {
                award: [character for character, label in paid if label == award]
                for award in (PRODUCERS_CHOICE, PLAYERS_CHOICE)
            }
        self.winners |= {RANDOM_CHOICE: [random_choice], **self._quoted()}
        self.compared = {
            number: campaign.accounts[number].net_worth + self.ratings.get(number, 0)
            for number, character in campaign.characters.items()
            if number in self.cast or (self.rules.bell_curve.count_absent and not character.retired)
        }

    def _highest(self, mean_of: Callable[[list[Rating]], Fraction | None]) -> list[CharacterId]:
        means = {character: mean_of(counted) for character, counted in self.counted.items()}
        best = max((mean for mean in means.values() if mean is not None), default=-1)
        return [character for character, mean in means.items() if mean == best]

    def _quoted(self) -> dict[str, list[CharacterId]]:
        quoted = [(who, award) for _, who, award in self.campaign.quotables if who in self.cast]
        dialog = [who for who, award in quoted if award == "dialog"]
        rewarded = {self.player_id(who) for who in dialog}
        commentary = []
        for who, award in quoted:
            if award == "commentary" and self.player_id(who) not in rewarded:
                rewarded.add(self.player_id(who))
                commentary.append(who)
        return {DIALOG: dialog, COMMENTARY: commentary}

    def player(self, character: CharacterId) -> str:
        return self.campaign.characters[character].player

    def player_id(self, character: CharacterId) -> PlayerId:
        return self.campaign.characters[character].player_id

    def tally(self, character: CharacterId) -> Tally:
        return self.campaign.dice.get(self.player_id(character), Tally())

    def bell_curve(self, character: CharacterId) -> BellCurve:
        others = (other for other in self.compared if other != character)
        rival = max(others, key=self.compared.__getitem__, default=None)
        lead = self.compared[character] - self.compared[rival] if rival else 0
        curve = self.rules.bell_curve
        if lead > 0:
            return BellCurve(rival, lead, curve.ahead, curve.ahead_plot)
        return BellCurve(rival, lead, curve.behind, curve.behind_plot)

    def _lines(self, character: CharacterId) -> Iterator[Line]:
        earned = [
            Line(RATINGS, self.ratings[character], net_worth=True),
            Line(BELL_CURVE, self.bell_curve(character).plot, net_worth=True),
            *dice.adjustment(self.tally(character), self.rules),
        ]
        yield from earned
        lacking = self.rules.guarantee.minimum - total(earned)
        if self.rules.guarantee.enabled and lacking > 0:
            yield Line(GUARANTEE, lacking, net_worth=True)
        awards = self.rules.awards
        prizes = (
            awards.producers_choice,
            awards.players_choice,
            awards.random_choice,
            awards.dialog,
            awards.commentary,
        )
        for award, prize in zip(AWARDS, prizes, strict=True):
            if character in self.winners[award]:
                yield Line(award, prize)

    def payouts(self) -> tuple[Payout, ...]:
        return tuple(Payout(character, tuple(self._lines(character))) for character in self.cast)


def _check_stated(workings: Workings) -> None:
    """Refuse the amounts and awards that no scores could have given."""
    name_of, rules = workings.campaign.name_of, workings.rules
    for character, played in workings.counted.items():
        possible = bounds.possible_plot(played, rules)
        if (stated := workings.ratings[character]) not in possible:
            raise ImpossiblePayout(
                f"{name_of(character)} is paid {stated} for Ratings, but the ballots cast can only "
                f"come to between {possible[0]} and {possible[-1]}."
            )
    for award, producer in (PRODUCERS_CHOICE, True), (PLAYERS_CHOICE, False):
        means = {
            who: bounds.possible_mean(played, workings.ratings[who], rules, producer=producer)
            for who, played in workings.counted.items()
            if producer or any(rating.peer_count for rating in played)
        }
        if means and not workings.winners[award]:
            raise ImpossiblePayout(f"Somebody must have won {award}, and nobody is paid for it.")
        for winner in workings.winners[award]:
            paid = f"{name_of(winner)} is paid for {award}"
            if winner not in means:
                raise ImpossiblePayout(f"{paid} with no ballot that counts for it.")
            if better := [who for who, (least, _) in means.items() if least > means[winner][1]]:
                raise ImpossiblePayout(
                    f"{paid}, but {name_of(better[0])}'s Ratings show higher scores."
                )


def close(campaign: PlotCampaign, event: MonthClosed, context: DecisionContext) -> MonthClosed:
    month = campaign.month
    if campaign.closed_through >= month:
        raise AlreadyClosed(month)
    if campaign.open_months[:1] not in ([], [month]):
        raise EarlierMonthOpen(campaign.open_months[0])
    cast = cast_of(campaign)
    missing = [
        (campaign.name_of(character), session)
        for character, played in cast.items()
        for session, rating in played.items()
        if not rating.producer_entry
    ]
    if missing:
        raise ProducerMissing(month, missing)
    winner = event.random_choice
    if winner not in cast:
        if winner and context.typed:
            raise WinnerDidNotPlay(context.member(campaign, winner).name, month)
        winner = list(cast)[context.dice(len(cast)) - 1] if cast else 0
    workings = Workings(campaign, winner, event.payouts if context.withheld else None)
    if context.withheld:
        _check_stated(workings)
    return MonthClosed(winner, payouts=workings.payouts())
