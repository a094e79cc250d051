"""The ballot's form, and the GM's watch over the box."""

from plotledger.data.events import CharacterId
from plotledger.data.games.plot import CATEGORIES
from plotledger.data.private import Voter
from plotledger.ledger.errors import BadValue
from plotledger.ledger.games.plot import commands
from plotledger.ledger.games.plot.box.session_ballots import SessionBallots
from plotledger.ledger.games.plot.box.turnout import turnout_of
from plotledger.ledger.games.plot.refusals import MonthPaid, NothingToRate
from plotledger.ledger.games.plot.table.voting import (
    CastBallot,
    ResetOnce,
    is_late_for,
    unrated_by,
    voter_of,
)
from plotledger.ledger.read.players import Players
from plotledger.ledger.table.forms import Answers, Choice, Field, Form, Link, Task, choices
from plotledger.ledger.table.present import Present
from plotledger.ledger.table.refusals import NotFound, NotYours
from plotledger.ledger.table.seat_view import SeatView
from plotledger.ledger.text.dates import month_of
from plotledger.ledger.text.words import listed
from plotledger.ledger.write.command import Command
from plotledger.projections.games.plot.state import PlotCampaign

MEANINGS = "How entertaining", "How believable", "How much you want to know what comes next"
SECRET = (
    "Your name is never kept beside your scores, so a ballot cannot be changed once it is cast."
)
FEW_VOTERS = (
    "How many ballots each character got is public. If only one player has voted, or only one "
    "has not, the others can work out who."
)
LATE = (
    "This session's box has been closed. A late ballot still counts, but the GM could tell "
    "that it is yours."
)
GIVEN = (
    Choice("no", "No", "Count my scores below"),
    Choice("yes", "Yes", "I have voted, so skip these"),
)


def _others(ballots: SessionBallots, voter: Voter) -> list[CharacterId]:
    return [who for who in ballots.session.players if ballots.voters.owner[who] != voter]


def _resets_field(ballots: SessionBallots) -> Field:
    return Field("resets", "", "hidden", default=[str(ballots.resets)])


def _ballots(present: Present, number: int) -> SessionBallots:
    def find() -> SessionBallots:
        if not (held := present.sessions.get(number)):
            raise NotFound("session")
        players, versions = Players(present.history.latest), present.view.versions
        return SessionBallots(number, held, players, versions, present.private)

    return present.kept(("ballots", number), find)


def open_boxes(present: Present) -> list[SessionBallots]:
    """The ballots of each open month's sessions that still lack one, the latest first."""

    def find() -> list[SessionBallots]:
        history = present.history
        months = map(history.through, history.latest.open_months)
        found = (_ballots(present, number) for each in months for number in each.sessions)
        return [each for each in found if not each.is_complete][::-1]

    return present.kept("open boxes", find)


def ballot_form(seat: SeatView, arguments: Answers) -> Form:
    ballots = _ballots(seat.present, number := arguments.number("session"))
    if (voter := voter_of(seat.seat, ballots)) is None:
        raise NotYours()
    month, unrated = month_of(ballots.session.on), unrated_by(ballots, voter)
    campaign = seat.view.at(ballots.session.on).state(PlotCampaign)
    ratings, is_paid = campaign.rule_table.ratings, month <= seat.view.campaign.closed_through
    low, high = ratings.producer_range if seat.is_gm else ratings.peer_range
    # A form that has gone stale is shown again with all that was filled in.
    cast = unrated or _others(ballots, voter)
    is_late = is_late_for(ballots, voter) and not is_paid
    scale = choices(*range(low, high + 1))
    # A ballot that was stored with no name may be this voter's, and only the voter can say.
    doubtful = [who for who in cast if not seat.is_gm and ballots.unnamed(who)]
    fields: list[Field] = []
    for who in cast:
        name = seat.view.name_of(who)
        if who in doubtful:
            question = f"The GM has a ballot for {name} with no name on it. Is it yours?"
            fields.append(Field(f"{who}-given", question, "tiles", GIVEN, group=name))
        fields += (
            Field(
                f"{who}-{at}",
                title,
                "scale",
                scale,
                hint=hint,
                optional=who in doubtful,
                group=name,
            )
            for at, (title, hint) in enumerate(zip(CATEGORIES, MEANINGS, strict=True))
        )

    def command(answers: Answers) -> Command:
        number_of, scores = answers.number, {}
        claimed = [who for who in doubtful if answers.text(f"{who}-given") == "yes"]
        for who in (who for who in cast if who not in claimed):
            if not all(answers.flag(f"{who}-{at}") for at in range(len(CATEGORIES))):
                raise BadValue(f"Give {seat.view.name_of(who)} all three scores.")
            scores[who] = number_of(f"{who}-0"), number_of(f"{who}-1"), number_of(f"{who}-2")
        late, resets = answers.flag("late"), answers.number("resets")
        return CastBallot(number, scores, late, resets, bool(doubtful), claimed)

    return Form(
        title=f"Your ballot for session {number}",
        button="Cast my ballot",
        command=command,
        about=[f"Score each from {low} (worst) to {high} (best). {SECRET}", *[LATE] * is_late],
        fields=[
            *fields,
            Field("late", "", "hidden", default=["1"] * is_late),
            _resets_field(ballots),
        ],
        review=True,
        secret=True,
        done=not unrated and voter in ballots.anyone_voted(),
        unavailable=MonthPaid(month) if is_paid else None if unrated else NothingToRate(number),
    )


def _task(seat: SeatView, ballots: SessionBallots) -> Task | None:
    number, voter = ballots.number, voter_of(seat.seat, ballots)
    unrated = [] if voter is None else unrated_by(ballots, voter)
    day, which = ballots.session.on, {"session": number}
    title = f"Session {number}, {day.day} {day:%B}"
    if not seat.is_gm:
        names = listed(map(seat.view.name_of, unrated))
        link = Link("Rate them", "ballot", which, is_main=True)
        unless = ", unless the GM already has your scores" * any(map(ballots.unnamed, unrated))
        return Task(title, [f"Rate {names}{unless}."], [link]) if unrated else None
    turnout = turnout_of(ballots)
    links = [Link("Cast the Producer's ballot", "ballot", which, is_main=True)] * bool(unrated)
    links += [Link("Close the box", "close-box", which)] * turnout.waiting
    links += [Link("Reset", "reset-box", which)] * turnout.waiting
    return Task(title, list(turnout.still_to_vote()), links)


def tasks(seat: SeatView) -> list[Task]:
    return [task for ballots in open_boxes(seat.present) if (task := _task(seat, ballots))]


def close_box_form(seat: SeatView, arguments: Answers) -> Form:
    ballots = _ballots(seat.present, arguments.number("session"))
    return Form(
        title=f"Close the box for session {ballots.number}",
        button="Close the box",
        command=lambda _: commands.close_box(ballots.number),
        about=[
            *turnout_of(ballots).still_to_vote(),
            "Its ballots become entries. It closes by itself with the last ballot, or the month.",
            FEW_VOTERS,
        ],
    )


def reset_box_form(seat: SeatView, arguments: Answers) -> Form:
    ballots = _ballots(seat.present, number := arguments.number("session"))
    return Form(
        title=f"Reset the box for session {number}",
        button="Throw the ballots out",
        command=lambda answers: ResetOnce(
            number, answers.number("resets"), reason=answers.text("reason")
        ),
        about=["Every ballot that went into it is thrown out, and everyone votes again."],
        fields=[Field("reason", "Why?"), _resets_field(ballots)],
    )
