"""The forms that open a dispute, and that answer a dispute or a request."""

from plotledger.ledger import commands
from plotledger.ledger.errors import NotAllowed
from plotledger.ledger.refusals import AlreadyAnswered
from plotledger.ledger.table.answers import Approve, Decline, OpenDispute, SettleDispute, Withdraw
from plotledger.ledger.table.figures import figures_of
from plotledger.ledger.table.forms import Answers, Field, Form
from plotledger.ledger.table.inbox_items import Item, figures_text, item_of
from plotledger.ledger.table.refusals import NotFound, NotYours
from plotledger.ledger.table.seat_view import SeatView
from plotledger.ledger.text.dates import checked_month
from plotledger.ledger.write.command import Command


def _item(seat: SeatView, arguments: Answers) -> tuple[Item, NotAllowed | None]:
    item = item_of(seat.view, arguments.number("number"))
    return item, AlreadyAnswered(item.number, item.answer.entry) if item.answer else None


def _about(item: Item) -> list[str]:
    then = [f"It then stood at: {figures_text(item.figures)}"] if item.figures else []
    return [f"From {item.by}, for {item.character}. {item.summary()}", *then]


def approve_form(seat: SeatView, arguments: Answers) -> Form:
    item, answered = _item(seat, arguments)
    return Form(
        title="Approve a request",
        button="Approve",
        command=lambda _: Approve(item.number),
        about=_about(item),
        unavailable=answered,
    )


def decline_form(seat: SeatView, arguments: Answers) -> Form:
    item, answered = _item(seat, arguments)
    return Form(
        title="Decline a request",
        button="Decline",
        command=lambda answers: Decline(item.number, reason=answers.text("reason")),
        about=_about(item),
        fields=[Field("reason", "Why?", "lines", hint="Everyone can read this.")],
        unavailable=answered,
    )


def withdraw_form(seat: SeatView, arguments: Answers) -> Form:
    item, answered = _item(seat, arguments)
    if not (seat.is_gm or seat.wrote(item.number)):
        raise NotYours()
    return Form(
        title=f"Withdraw a {item.kind}",
        button="Withdraw it",
        command=lambda _: Withdraw(item.number),
        about=_about(item),
        unavailable=answered,
    )


def settle_form(seat: SeatView, arguments: Answers) -> Form:
    """The game's own correction of the disputed entry goes in the same commit as the ruling."""
    item, answered = _item(seat, arguments)
    fix, about = None, _about(item)
    links = seat.corrections(item.entry) if item.entry else []
    for link in (each for each in links if each.is_main):
        values = {name: [str(value)] for name, value in link.arguments.items()}
        fix = seat.table.gm_forms[link.form](seat, Answers(values))
    if item.figures:
        now = figures_of(seat.view, item.character_id, item.entry or 0, item.month or "")
        if now != item.figures:
            about.append(f"It now stands at: {figures_text(now)}")

    def command(answers: Answers) -> Command:
        steps: list[Command] = []
        if answers.flag("strike") and item.entry:
            steps.append(commands.void(item.entry))
        elif fix and answers.flag(fix.fields[0].name):
            steps.append(fix.command(answers))
        if amount := answers.number("amount"):
            steps.append(commands.grant(item.character, amount))
        steps.append(SettleDispute(item.number))
        return commands.together(steps, reason=answers.text("reason"))

    can_strike = item.entry and seat.pages.line(item.entry).can_be_struck
    own = fix.fields[:1] if fix else ()
    strike = [Field("strike", "Strike the entry out", "switch")] if can_strike else []
    return Form(
        title="Settle a dispute",
        button="Settle it",
        command=command,
        about=about,
        fields=[
            Field("reason", "Your ruling", "lines", hint="Everyone can read this."),
            *(Field(each.name, each.label, each.kind, optional=True) for each in own),
            *strike,
            Field("amount", f"Give {item.character} an amount", optional=True),
        ],
        review=True,
        unavailable=answered,
        then="entry",
    )


def dispute_form(seat: SeatView, arguments: Answers) -> Form:
    who, name = seat.character(arguments)
    entry = seat.live(arguments.number("entry")).original if arguments.flag("entry") else None
    month = None if entry else checked_month(arguments.text("month"))
    if month and month not in {*seat.view.history.months, *seat.pages.months}:
        raise NotFound("month")
    return Form(
        title=f"Dispute {month or f'entry {entry}'}",
        button="Send to the GM",
        command=lambda answers: OpenDispute(name, answers.text("text"), entry, month),
        about=[figures_text(figures_of(seat.view, who, entry or 0, month or ""))],
        fields=[
            Field(
                "text",
                "What is wrong?",
                "lines",
                hint="It stays on the record with these figures and the answer, for all to read.",
            )
        ],
    )
