"""A month's payout, worked out from the state at its end."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from plotledger.data.events import CharacterId, Line, Payout
from plotledger.data.games.plot import MonthClosed
from plotledger.ledger.errors import Refusal
from plotledger.ledger.game import Moment
from plotledger.ledger.games.plot import bounds, dice, ratings
from plotledger.ledger.words import listed
from plotledger.projections.accounts import total
from plotledger.projections.games.plot.state import PlotCampaign, Rating, Tally

RATINGS, BELL_CURVE, GUARANTEE = "Ratings", "Bell Curve", "Guarantee"
PRODUCERS_CHOICE, PLAYERS_CHOICE = "Producer's Choice", "Player's Choice"
RANDOM_CHOICE, DIALOG, COMMENTARY = "Random Choice", "Quotable Dialog", "Quotable Commentary"
AWARDS = {
    PRODUCERS_CHOICE: "awards.producers_choice",
    PLAYERS_CHOICE: "awards.players_choice",
    RANDOM_CHOICE: "awards.random_choice",
    DIALOG: "awards.dialog",
    COMMENTARY: "awards.commentary",
}


def cast_of(campaign: PlotCampaign) -> dict[CharacterId, dict[int, Rating]]:
    """Everyone who played this month, with their rating in each session."""
    cast: dict[CharacterId, dict[int, Rating]] = {}
    for session, rated in campaign.ratings.items():
        for character, rating in rated.items():
            cast.setdefault(character, {})[session] = rating
    return dict(sorted(cast.items()))


class Workings:
    """The steps of a payout, kept so that `explain` shows the very figures that were paid.

    With `stated`, what rests on scores is taken from there, as on a players' copy.
    """

    def __init__(
        self, campaign: PlotCampaign, random_choice: int, stated: Sequence[Payout] | None = None
    ) -> None:
        self.campaign, self.rules = campaign, campaign.rules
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
            if number in self.cast
            or (self.rules["bell_curve.count_absent"] and not character.retired)
        }

    def _highest(self, mean_of: Callable[[list[Rating]], Fraction | None]) -> list[CharacterId]:
        means = {character: mean_of(counted) for character, counted in self.counted.items()}
        best = max((mean for mean in means.values() if mean is not None), default=-1)
        return [character for character, mean in means.items() if mean == best]

    def _quoted(self) -> dict[str, list[CharacterId]]:
        quoted = [(who, award) for _, who, award in self.campaign.quotables if who in self.cast]
        dialog = [who for who, award in quoted if award == "dialog"]
        rewarded = {self.player(who) for who in dialog}
        commentary = []
        for who, award in quoted:
            if award == "commentary" and self.player(who) not in rewarded:
                rewarded.add(self.player(who))
                commentary.append(who)
        return {DIALOG: dialog, COMMENTARY: commentary}

    def player(self, character: CharacterId) -> str:
        return self.campaign.characters[character].player

    def tally(self, character: CharacterId) -> Tally:
        return self.campaign.dice.get(self.player(character), Tally())

    def rival(self, character: CharacterId) -> CharacterId | None:
        """The highest of the others compared: the leader, or the leader's runner-up."""
        others = (other for other in self.compared if other != character)
        return max(others, key=self.compared.__getitem__, default=None)

    def bell_curve(self, character: CharacterId) -> int:
        rival = self.rival(character)
        lead = self.compared[character] - self.compared[rival] if rival else 0
        side, sign = ("ahead", -1) if lead > 0 else ("behind", 1)
        steps = bisect_right(self.rules[f"bell_curve.{side}"], abs(lead))
        return sign * int(self.rules[f"bell_curve.{side}_plot"][steps - 1]) if steps else 0

    def _lines(self, character: CharacterId) -> Iterator[Line]:
        earned = [
            Line(RATINGS, self.ratings[character], net_worth=True),
            Line(BELL_CURVE, self.bell_curve(character), net_worth=True),
            *dice.adjustment(self.tally(character), self.rules),
        ]
        yield from earned
        lacking = self.rules["guarantee.minimum"] - total(earned)
        if self.rules["guarantee.enabled"] and lacking > 0:
            yield Line(GUARANTEE, lacking, net_worth=True)
        for award, key in AWARDS.items():
            if character in self.winners[award]:
                yield Line(award, self.rules[key])

    def payouts(self) -> tuple[Payout, ...]:
        return tuple(Payout(character, tuple(self._lines(character))) for character in self.cast)


def _check_stated(workings: Workings) -> None:
    """Refuse the amounts and awards that no scores could have given."""
    name_of, rules = workings.campaign.name_of, workings.rules
    for character, played in workings.counted.items():
        possible = bounds.possible_plot(played, rules)
        if (stated := workings.ratings[character]) not in possible:
            raise Refusal(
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
            raise Refusal(f"Somebody must have won {award}, and nobody is paid for it.")
        for winner in workings.winners[award]:
            paid = f"{name_of(winner)} is paid for {award}"
            if winner not in means:
                raise Refusal(f"{paid} with no ballot that counts for it.")
            if better := [who for who, (least, _) in means.items() if least > means[winner][1]]:
                raise Refusal(f"{paid}, but {name_of(better[0])}'s Ratings show higher scores.")


def close(campaign: PlotCampaign, event: MonthClosed, moment: Moment) -> MonthClosed:
    month = campaign.month
    if campaign.closed_through >= month:
        raise Refusal(f"{month} is already closed. See `plotledger month show {month}`.")
    if campaign.open_months[:1] not in ([], [month]):
        earlier = campaign.open_months[0]
        raise Refusal(
            f"{earlier} has sessions and is still open. Run `month close {earlier}` first."
        )
    cast = cast_of(campaign)
    missing = [
        f"{campaign.name_of(character)} in session {session}"
        for character, played in cast.items()
        for session, rating in played.items()
        if not rating.producer_entry
    ]
    if missing:
        raise Refusal(
            f"{month} cannot close without the Producer's ballot for {listed(missing)}. "
            "Add each with `rate CHARACTER --session N --producer A,B,C`."
        )
    winner = event.random_choice
    if winner not in cast:
        if winner and moment.typed:
            name = moment.member(campaign, winner).name
            raise Refusal(f"{name} did not play in {month}. Random Choice goes to someone who did.")
        winner = list(cast)[moment.dice(len(cast)) - 1] if cast else 0
    workings = Workings(campaign, winner, event.payouts if moment.withheld else None)
    if moment.withheld:
        _check_stated(workings)
    return MonthClosed(winner, payouts=workings.payouts())
