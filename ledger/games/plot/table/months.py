"""A month's payout from a seat: nominating a line for it, closing it, and its workings."""

from collections.abc import Callable, Iterator

from plotledger.data.events import CharacterId
from plotledger.ledger.games.plot import commands
from plotledger.ledger.games.plot.box.turnout import turnout_of
from plotledger.ledger.games.plot.months import month_in
from plotledger.ledger.games.plot.refusals import AlreadyClosed, MonthNotOver
from plotledger.ledger.games.plot.reports.explanations import explained
from plotledger.ledger.games.plot.reports.months import MonthReport
from plotledger.ledger.games.plot.reports.months import month as month_report
from plotledger.ledger.games.plot.table.ballots import FEW_VOTERS, open_boxes
from plotledger.ledger.read.view import View
from plotledger.ledger.table.common_forms import cast_field, chosen
from plotledger.ledger.table.forms import Answers, Choice, Field, Form, Link, Task
from plotledger.ledger.table.game_table import Working
from plotledger.ledger.table.seat_view import SeatView
from plotledger.ledger.text.dates import checked_month, first_day, month_of
from plotledger.ledger.text.report import Block
from plotledger.ledger.text.words import counted
from plotledger.projections.games.plot.state import PlotCampaign


def workings(view: View, month: str) -> Callable[[CharacterId], list[Working]]:
    found = month_in(view, month)
    return lambda who: [
        Working(each.line, each.amount, [each.rule, each.arithmetic], each.entries)
        for each in explained(view, found, who, ballots=False)
    ]


def _is_being_played(seat: SeatView, month: str) -> bool:
    return any(month_of(held.on) == month for held in seat.present.tonight.values())


def tasks(seat: SeatView) -> list[Task]:
    """The GM's task for the earliest open month, which is the next to be closed."""
    found = []
    for month in seat.view.campaign.open_months[:1] if seat.is_gm else ():
        name = f"{first_day(month):%B %Y}"
        is_over = month < month_of(seat.view.as_of) and not _is_being_played(seat, month)
        state = (
            "It is over, and waiting to be paid." if is_over else "It can be paid once it is over."
        )
        label = f"Check and close {name}" if is_over else "See the checklist"
        link = Link(label, "close-month", {"month": month}, is_main=is_over)
        found.append(Task(name, [state], [link]))
    return found


def _checklist(seat: SeatView, report: MonthReport) -> Iterator[Block]:
    if report.month < month_of(seat.view.as_of) and _is_being_played(seat, report.month):
        yield "Tonight's session belongs to this month. Closing it ends its dice and its ballots."
    if report.in_box or any(each.producer for each in report.missing):
        # The report leaves those sessions out, so its amounts would not be the ones paid.
        yield "There is no preview while ballots are to come. The close counts any in the box."
        for each in reversed(open_boxes(seat.present)):
            if month_of(each.session.on) == report.month:
                yield from turnout_of(each).still_to_vote()
        yield "A missing Producer's ballot blocks the close. A player's does not."
    elif not report.closed:
        _, *preview = report.blocks()
        yield from ("This is what it would pay, as things stand.", *preview)
    if report.missing and not report.closed:
        yield FEW_VOTERS
        yield "After the close, a late ballot has to be typed at the command line, with a reason."
    if waiting := sum(not each.answer for each in seat.view.campaign.inbox.values()):
        items = counted(waiting, "request or dispute is", "requests or disputes are")
        yield f"{items} waiting. A line that is approved later restates the payout."


def close_month_form(seat: SeatView, arguments: Answers) -> Form:
    month = checked_month(arguments.text("month"))
    report = month_report(seat.present.with_scores, month)
    cast = [Choice(each.character, each.character) for each in report.payouts]
    unavailable = MonthNotOver(month) if month >= month_of(seat.view.as_of) else None
    return Form(
        title=f"Close {first_day(month):%B %Y}",
        button="Close the month and pay it",
        command=lambda answers: commands.close_month(month, answers.text("random") or None),
        about=list(_checklist(seat, report)),
        fields=[
            Field(
                "random",
                "Random Choice",
                "list",
                [Choice("", "Draw it for me"), *cast],
                hint="Name the winner if it was rolled at the table.",
                optional=True,
            )
        ],
        unavailable=AlreadyClosed(month) if report.closed else unavailable,
        then="month",
    )


def nominate_form(seat: SeatView, _: Answers) -> Form:
    awards = seat.view.state(PlotCampaign).rule_table.awards
    kinds = [
        Choice("dialog", "Dialog", f"In character: {awards.dialog} Plot"),
        Choice("commentary", "Commentary", f"Out of character: {awards.commentary} Plot"),
    ]
    return Form(
        title="Nominate a quotable line",
        button="Award it" if seat.is_gm else "Send to the GM",
        command=lambda answers: commands.award(
            chosen(seat, answers)[0],
            "dialog" if answers.text("award") == "dialog" else "commentary",
            answers.text("quote"),
        ),
        about=["An award is paid with the month, once however many lines a character has."],
        fields=[
            cast_field(seat, "Whose line?"),
            Field("award", "Which award?", "tiles", kinds, ["dialog"]),
            Field("quote", "What was said?", "lines"),
        ],
    )
