"""What every request has to pass, and what no input can do."""

import logging
import random
import re
import shlex
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

import pytest

from plotledger.web.site import guards, tickets
from plotledger.web.site.routes import ROUTES
from tests import published
from tests.running import quick_for
from tests.web.playing import NIGHTS, crawl, ready, scores, send, ticket, went_through

# These names only ever go into headers and fields. Every request is sent to loopback.
OWN, OTHER = "game.example.org", "other.example"
ODD = (
    *("", " ", "0", "-1", "1", "2", "6", "9999999999", "9" * 30, "1.5", "²", "٣", "x", "é" * 300),
    *("\0", "\r\n", "%", "%s{0}", "'\"<", "#1", "5+", "99-", "1900-01", "2199-12", "2026-13"),
    *("0001-01-01", "1900-01-01", "9999-12-31", "2026-02-30", "9999-12-31 23:59-12:00"),
)
# How many of them each argument and each answer of a form is tried with.
TRIES = 1
MARKUP = "\"'><x-y z=1>&lt;</textarea>{{7*7}}"


def test_a_request_for_another_host_or_from_another_origin_does_nothing(play):
    table = play()
    ana, port = table["Ana"], table.site.server.port
    roll, before = ready(ana, "/do/roll", what="bare"), table.stored()
    for host in OTHER, f"{OTHER}:{port}", "127.0.0.1", f"127.0.0.1.{OTHER}:{port}", "":
        headers = {"host": host, "x-forwarded-host": f"127.0.0.1:{port}"}
        for page in ana.get("/", headers=headers), ana.post(*roll, headers=headers):
            assert (page.status, "Nova" in page.text) == (400, False), host
    own = table.site.url
    for origin in "null", "", f"http://{OTHER}", "http://127.0.0.1", f"{own}0", f"https{own[4:]}":
        for sending in roll, ("/join", {"token": next(iter(ana.client.cookies.values()))}):
            assert ana.post(*sending, headers={"origin": origin}).status == 403, origin
    assert table.stored() == before
    assert went_through(ana.post(*roll, headers={"origin": own}))


def test_a_form_needs_a_ticket_of_its_own_seat(play):
    table = play()
    gm, others = table["GM"], ticket(table["Ana"].get("/"))
    own, before = ticket(gm.get("/")), table.stored()
    fields = {"who": "2", "amount": "5", "reason": "Why not", "name": "Ana", "step": "send"}
    for wrong in "", others, own[:-1], f"1{own}", own.rpartition(".")[0], "..", "é.é.é", "9" * 5000:
        for address in "/do/grant", "/seats", "/leave":
            assert gm.post(address, fields | {"ticket": wrong}).status == 403, (address, wrong)
    assert gm.post(f"/do/grant?ticket={own}", fields).status == 403
    assert table.stored() == before
    assert went_through(gm.post("/do/grant", fields | {"ticket": own}))


def test_every_answer_has_the_headers_and_none_leads_elsewhere(play):
    table = play()
    ana, stranger, away = table["Ana"].client, table.site.stranger().client, f"//{OTHER}/"
    lures = dict.fromkeys(["next", "url", "redirect", "done", "then"], away)
    address, fields = ready(table["Ana"], "/do/roll", what="bare")
    token, once = next(iter(ana.cookies.values())), {"follow_redirects": False}
    paths = (
        "/",
        "/join",
        "/join/",
        "/static/site.js",
        "/nowhere",
        away,
        f"/%2F{OTHER}/",
        f"/\\{OTHER}/",
    )
    answers = [
        *(ana.get(table.site.url + path, **once) for path in paths),
        stranger.get("/", **once),
        ana.get("/", headers={"host": OTHER}, **once),
        ana.put("/", **once),
        ana.post(address, params=lures, data=lures | fields, **once),
        stranger.post("/join", params=lures, data=lures | {"token": token}, **once),
        ana.post("/leave", params=lures, data=lures | fields, headers={"referer": away}, **once),
    ]
    assert {each.status_code for each in answers} == {200, 303, 400, 403, 404, 405}
    for answer in answers:
        headers = answer.headers
        policy = dict(
            each.split(maxsplit=1) for each in headers["content-security-policy"].split(";")
        )
        assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
        assert policy["script-src"] == policy["style-src"] == policy["form-action"] == "'self'"
        assert headers["referrer-policy"] == "same-origin"
        assert headers["x-content-type-options"] == "nosniff"
        assert "public" not in headers["cache-control"] or "static" in answer.url.path
        assert re.fullmatch(r"/(\w[\w/?=&]*)?", headers.get("location", "/"))


@pytest.mark.parametrize("is_public", [False, True])
def test_a_link_gives_a_guarded_cookie_only_when_it_is_posted(play, is_public):
    table = play(public_url=f"https://{OWN}" if is_public else None)
    client, link = table.site.stranger().client, table.site.link("Ana")
    client.follow_redirects, token, before = False, link.partition("#")[2], table.stored()
    assert len(token) >= 22
    if is_public:
        assert client.get("/join").status_code == 400
        client.headers.update({"host": OWN, "origin": f"https://{OWN}"})
        plain = {"origin": f"http://{OWN}"}
        assert client.post("/join", data={"token": token}, headers=plain).status_code == 403
    for fetched in client.get(link), client.get("/join", params={"token": token}):
        assert (fetched.status_code, fetched.headers.get("set-cookie")) == (200, None)
        assert token not in fetched.text
    cookie, *flags = client.post("/join", data={"token": link}).headers["set-cookie"].split("; ")
    flags = {each.lower() for each in flags}
    assert {"httponly", "path=/"} <= flags
    assert flags & {"samesite=lax", "samesite=strict"}
    assert ("secure" in flags, cookie.startswith("__Host-")) == (is_public, is_public)
    assert "Nova" in client.get("/", headers={"cookie": cookie}).text
    assert table.stored() == before


def test_no_token_is_stored_published_or_logged(play, caplog, capfd, tmp_path):
    caplog.set_level(logging.DEBUG, "plotledger")
    table = play()
    made = table["GM"].get("/seats").press("Make a link", name="Ben")
    ben = table.site.stranger().join(made.html.get_element_by_id("link").text)
    phones = [ben, table["Ana"], table["Sam"], table["GM"]]
    tokens = [token for phone in phones for token in phone.client.cookies.values()]
    pages = [send(ben, "/do/roll", what="bare"), *(phone.get("/") for phone in phones)]
    pages.append(table["GM"].get("/seats"))
    table.gm("invite Ana --revoke")
    pages.append(table["Ana"].post("/join", {"token": tokens[1]}))
    table.gm("export backup.jsonl")
    table.gm("publish site")
    files = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    said = caplog.text + "".join(capfd.readouterr()) + "".join(each.response.text for each in pages)
    everything = b"".join([said.encode(), *files.values()])
    assert len(tokens) == 4
    assert [token for token in tokens if token.encode() in everything] == []
    digests = re.findall(rb"[0-9a-f]{64}", table.stored()[1].seats)
    public = published.everything()
    assert [digest in public for digest in digests] == [False] * 4


def test_bodies_fields_text_and_each_seats_writes_have_limits(play, monkeypatch):
    assert guards.MOST_WRITES_A_MINUTE >= 60
    monkeypatch.setattr(guards, "MOST_WRITES_A_MINUTE", 5)
    table = play()
    link = table.site.link("Ana")
    ana, laptop = (table.site.stranger().join(link) for _ in range(2))
    address, fields = ready(ana, "/do/dispute?entry=79", text="x")
    before = table.stored()
    assert ana.post(address, fields | {"text": "x" * guards.LARGEST_BODY}).status == 413
    assert ana.post(address, fields | {"x": ["1"] * guards.MOST_FIELDS}).status == 413
    assert ana.get("/?" + "x=1&" * (guards.MOST_FIELDS + 1)).status == 413
    chunks = (b"x" * 1024 for _ in range(guards.LARGEST_BODY // 1024 + 1))
    assert ana.client.post("/join", content=chunks).status_code == 413
    long = ana.post(address, fields | {"text": "x" * 4001})
    assert (long.status, "x" * 4001 in long.text, table.stored()) == (409, True, before)
    # The longest text fits in a body, in any script.
    assert went_through(ana.post(address, fields | {"text": "🎲" * 4000}))

    rolls = [ready(ana, "/do/roll", what="bare") for _ in range(4)]
    assert [laptop.post(*roll).status for roll in rolls] == [200, 200, 200, 429]
    assert (ana.get("/").status, len(table.entries(before[0]))) == (200, 4)
    send(table["Ben"], "/do/roll", what="bare")


class Faults:
    """The requests that got a 500, after which the server drops the line."""

    def __init__(self):
        self.found = []

    def ask(self, phone, address, fields=None):
        options = {"data": fields, "headers": {"connection": "close"}}
        answer = phone.client.request("POST" if fields else "GET", address, **options)
        if answer.status_code >= 500:
            self.found.append((address, fields))


def test_odd_addresses_give_no_500(play):
    table, faults, chance = play(), Faults(), random.Random(1)
    usual = {"name": "site.js", "form": "roll", "character": "2", "entry": "79"}
    usual |= {"month": "2026-01", "day": "2026-01-10"}
    # The last two could collide with the parameters of a function that is given them.
    arguments = "as_of", "known_at", "done", "again", "first", "year", "path", "self"
    for route in (each for each in ROUTES if each.method == "GET"):
        phone = table["GM" if route.path == "/seats" else "Ana"]
        for part in re.findall(r"{(\w+)}", route.path):
            for value in chance.sample(ODD, 10):
                faults.ask(phone, route.path.format_map(usual | {part: quote(value, safe="")}))
        for name in arguments:
            # Looking back to before the campaign began leaves a page with nothing to show.
            for value in ("1900-01-01", *chance.sample(ODD, 1)):
                faults.ask(phone, f"{route.path.format_map(usual)}?{urlencode({name: value})}")
    assert faults.found == []


@pytest.mark.parametrize("game", quick_for(["plops"], NIGHTS))
def test_odd_arguments_and_answers_give_no_500(play, monkeypatch, game):
    monkeypatch.setattr(guards, "MOST_WRITES_A_MINUTE", 10**6)
    table, faults, chance, forms = play(game), Faults(), random.Random(game), {}
    for step in NIGHTS[game]:
        forms[step.form.partition("?")[0]] = table[step.seat], (sending := table.ready(step))
        table[step.seat].post(*sending)
    forms["change"] = table["GM"], ready(table["GM"], "/do/session?session=2", title="Renamed")
    forms["seats"] = table["GM"], table["GM"].get("/seats").filled("guest", name="Sam", revoke="")
    for phone, (address, fields) in forms.values():
        path, arguments = urlsplit(address).path, dict(parse_qsl(urlsplit(address).query))
        token = next(iter(phone.client.cookies.values()))
        for name in sorted({*arguments, *fields} - {"ticket"}):
            for value in chance.sample(ODD, TRIES):
                fresh = fields | {"ticket": tickets.new_ticket(token, 1)}
                if name in arguments:
                    odd = f"{path}?{urlencode(arguments | {name: value})}"
                    faults.ask(phone, odd)
                    faults.ask(phone, odd, fresh)
                else:
                    faults.ask(phone, address, fresh | {name: value})
    assert faults.found == []
    assert table.gm.json("verify")["ok"]


def test_an_open_month_of_an_unknown_character_is_not_found(play):
    ana = play()["Ana"]
    for address in "/characters/99/months/2026-04", "/characters/2/months/2026-01?known_at=1":
        assert ana.get(address).status == 404, address


def test_a_campaign_with_nobody_in_it_gives_no_500(play, gm):
    table, faults = play(gm=gm), Faults()
    phone = table["GM"]
    assert {page.status for page in crawl(phone)} == {200}
    faults.ask(phone, "/characters/2/statement")
    for form in "session", "grant", "nominate":
        fields = {"ticket": ticket(phone.get("/")), "amount": "1", "reason": "x", "quote": "x"}
        for who in "x", "2":
            faults.ask(phone, f"/do/{form}", fields | {"who": who, "award": "dialog"})
    assert faults.found == []


def test_markup_stays_text_on_every_page(play, blank):
    def marked(word):
        return shlex.quote(word + MARKUP)

    blank(f"init {marked('Campaign')} --timezone UTC")
    blank.script(
        f"""character add {marked("Nova")} --player {marked("Ana")} --power {marked("Ice")}=20
        character add Wren --player Ben
        grant Nova 99 --reason {marked("Reason")} --note {marked("Note")} --on 2026-03-01
        session add Nova Wren --title {marked("Title")} --on 2026-03-14
        award Nova dialog --quote {marked("Quote")} --on 2026-03-14
        rate Nova --producer 3,3,3
        rate Wren --producer 3,3,3
        month close 2026-03
        session add Nova Wren --title {marked("Tonight")} --guests 1"""
    )
    table = play(gm=blank)
    ana, gm, guest = table["Ana" + MARKUP], table["GM"], table.site.phone("Sam" + MARKUP, "guest")
    pages = [
        send(ana, "/do/stunt", name="Stunt" + MARKUP, power="Ice" + MARKUP),
        send(ana, "/do/contact", name="Mags" + MARKUP),
        send(gm, f"/do/decline?number={table.stored()[0]}", reason="No" + MARKUP),
        send(ana, "/do/nominate", who="2", quote="Line" + MARKUP),
        send(ana, "/do/dispute?entry=4", text="Dispute" + MARKUP),
        send(gm, f"/do/settle?number={table.stored()[0]}", reason="Ruling" + MARKUP, amount="1"),
        send(ana, "/do/dispute?month=2026-03", text="Month" + MARKUP),
        send(guest, "/do/ballot?session=2", **scores(3, 2, 3)),
        ana.get("/do/contact").press("Review", name=MARKUP, **{MARKUP: MARKUP}),
        ana.get("/do/roll").press("Roll", what="bare", die=MARKUP),
        ana.get("/standings", params={"known_at": MARKUP}),
        ana.get("/do/roll", params={MARKUP: MARKUP, "done": MARKUP}),
        gm.get("/seats").press("guest", name=MARKUP),
        gm.get("/seats").press("Replace link"),
    ]
    pages += (page for phone in (ana, gm, guest) for page in crawl(phone))
    [export] = {page.response.headers["content-type"] for page in pages if "jsonl" in page.path}
    assert export.startswith("text/plain")
    pages = [page for page in pages if "jsonl" not in page.path]
    for page in pages:
        assert page.status < 500, page.path
        assert page.html.xpath("//x-y | //*[@z] | //@style") == [], page.path
        assert "<x-y" not in page.response.text, page.path
    text = " ".join(page.text for page in pages)
    words = "Campaign Nova Ana Ice Reason Note Title Quote Sam Stunt Mags No Line Dispute Ruling"
    assert [word for word in words.split() if word + MARKUP not in text] == []
