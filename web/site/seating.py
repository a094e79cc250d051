"""Joining by a link, leaving, and the GM's page of links."""

from starlette.responses import Response

from plotledger.ledger import BadValue, NotAllowed, table
from plotledger.ledger.table import Invitation, Role
from plotledger.web.site.tickets import signature
from plotledger.web.site.visit import Visit, see_other

# Browsers keep no cookie for longer.
COOKIE_SECONDS = 400 * 86_400


def join_page(visit: Visit) -> Response:
    return visit.plain_page("join.html", has_seat=bool(visit.token))


def _with_cookie(visit: Visit, response: Response, token: str, seconds: int) -> Response:
    site = visit.site
    response.set_cookie(site.cookie, token, seconds, secure=site.is_secure, httponly=True)
    return response


def join(visit: Visit) -> Response:
    """The cookie is the link's own token, so it ends when the link does."""
    # Without script, the whole link is pasted.
    token = visit.answers.text("token").rpartition("#")[2]
    with visit.site.campaign.seat(token):
        return _with_cookie(visit, see_other("/"), token, COOKIE_SECONDS)


def leave(visit: Visit) -> Response:
    response = _with_cookie(visit, see_other("/join"), "", 0)
    response.headers["clear-site-data"] = '"cache"'
    return response


def seats(
    visit: Visit, invitation: Invitation | None = None, refusal: NotAllowed | None = None
) -> Response:
    code = ""
    if invitation and invitation.url:
        import segno

        code = segno.make_qr(invitation.url).svg_data_uri(light="#fff", omitsize=True)
    with visit.seat() as seat:
        return visit.page(
            "seats.html",
            seat,
            409 if refusal else 200,
            secret=True,
            invitation=invitation,
            code=code,
            problem=str(refusal or ""),
        )


def change_seat(visit: Visit) -> Response:
    """A link's token follows from its form's, so the same form sent again gives the same link."""
    answers, site = visit.answers, visit.site
    role: Role = "guest" if answers.text("role") == "guest" else "player"
    try:
        if not (name := answers.text("name")):
            raise BadValue("Give the guest's name.")
        with site.campaign.writer.taken() as ledger:
            if answers.flag("revoke"):
                invitation = table.revoke(ledger, role, name, link=answers.text("revoke"))
            else:
                token = signature(visit.token, f"link for {role} {name} by {visit.ticket}")
                session = answers.number("session") or None
                invitation = table.invite(
                    ledger,
                    site.address.url,
                    role,
                    name,
                    session=session,
                    add_place=bool(session),
                    token=token,
                )
    except NotAllowed as refusal:
        return seats(visit, refusal=refusal)
    return seats(visit, invitation)
