"""Showing a form, reviewing it and sending it. The library says what each one asks and does."""

from contextlib import suppress

from starlette.responses import Response

from plotledger.ledger import NotAllowed, checked_month, table
from plotledger.ledger.table import Answers, Form, Review, SeatView
from plotledger.web.site.visit import STEP, Visit, see_other


def _form(visit: Visit, seat: SeatView) -> Form:
    return table.form_for(seat, visit.part("form"), visit.arguments)


def _form_page(
    visit: Visit, refusal: NotAllowed | None = None, review: Review | None = None
) -> Response:
    """The form as it now stands, with whatever was filled in."""
    with visit.seat() as seat:
        form = _form(visit, seat)
        if form.done:
            return see_other("/", done="ballot")
        if refusal:
            form = table.after_refusal(form, refusal)
        stopped = refusal or (None if visit.is_post else form.unavailable)
        words = table.refusals.in_gms_words if seat.is_gm else table.refusals.in_players_words
        return visit.page(
            "form.html",
            seat,
            409 if refusal and visit.is_post else 200,
            live=form.then == "dice",
            secret=form.secret,
            form=form,
            review=review,
            problem=words(stopped) if stopped else "",
            # A form with nothing to fill in is shown only as its review.
            is_open=review or ((form.asks or not form.review) and (visit.is_post or not stopped)),
        )


def _review_page(visit: Visit, answers: Answers, earlier: NotAllowed | None = None) -> Response:
    try:
        with visit.seat() as seat:
            move = table.move_for(seat, _form(visit, seat), answers)
        with visit.site.campaign.writer.taken() as ledger:
            review = table.review(ledger, move)
    except NotAllowed as refusal:
        return _form_page(visit, refusal)
    return _form_page(visit, earlier, review)


def _redirect(visit: Visit, form: Form | None, entry: table.MainEntry, *, again: bool) -> Response:
    """Lead to the page that follows a form, so that a reload does not send it again."""
    query = {"done": entry.number or "box", "again": int(again)}
    match form and form.then:
        case "dice":
            return see_other("/do/roll", character=entry.character, **query)
        case "sheet":
            return see_other(f"/characters/{entry.character}", **query)
        case "entry":
            subject = visit.arguments.number("entry") or visit.arguments.number("number")
            return see_other(f"/entries/{subject}", **query)
        case "month":
            return see_other(f"/months/{checked_month(visit.arguments.text('month'))}", **query)
    return see_other("/", **query)


def _sent_before(visit: Visit) -> Response | None:
    with visit.seat() as seat:
        if not (entry := table.already_sent(seat, visit.ticket, visit.made_after)):
            return None
        form = None
        with suppress(NotAllowed):
            form = _form(visit, seat)
    return _redirect(visit, form, entry, again=True)


def _send(visit: Visit, form: Form) -> Response:
    try:
        with visit.seat() as seat:
            move = table.move_for(seat, form, visit.answers)
        with visit.site.campaign.writer.taken() as ledger:
            receipt = table.send(ledger, form, move, visit.ticket, visit.made_after)
    except table.refusals.NotYours:
        raise
    except table.refusals.PriceChanged as refusal:
        if form.review:
            return _review_page(visit, visit.answers, refusal)
        return _form_page(visit, refusal)
    except NotAllowed as refusal:
        return _form_page(visit, refusal)
    if form.secret:
        return see_other("/", done="ballot")
    return _redirect(visit, form, table.main_entry(receipt.entries), again=receipt.repeated)


def show(visit: Visit) -> Response:
    with visit.seat() as seat:
        form = _form(visit, seat)
        if form.then == "dice" and (unchanged := visit.unchanged(seat)):
            return unchanged
    return _review_page(visit, Answers({})) if form.review and not form.asks else _form_page(visit)


def submit(visit: Visit) -> Response:
    if earlier := _sent_before(visit):
        return earlier
    with visit.seat() as seat:
        form, step = _form(visit, seat), visit.answers.text(STEP)
    if step == "change":
        return _form_page(visit)
    if form.review and step != "send":
        return _review_page(visit, visit.answers)
    return _send(visit, form)
