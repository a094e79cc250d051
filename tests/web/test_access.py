"""Who may use each route and each form. The answers are written out here, apart from the source."""

import pytest

from plotledger.ledger import Ledger
from plotledger.ledger.table import common_forms
from plotledger.ledger.table.game_table import table_for
from plotledger.web.site.routes import ROUTES
from plotledger.web.site.tickets import new_ticket
from tests.running import GM, quick_for
from tests.voting import turnout
from tests.web.playing import CASTS, NIGHTS, ready, scores, send, ticket, went_through

# Sam is a guest. Whatever belongs to a player here is Ana's, so Ben is the other player.
VISITORS = ("stranger", "revoked", "Sam", "Ben", "GM")
SEATED, MEMBERS, ONLY_GM = ("Sam", "Ben", "GM"), ("Ben", "GM"), ("GM",)
# For each route, an address that it answers and who is let in. Leaving has to come last.
ALLOWED = {
    ("GET", "/"): ("/", SEATED),
    ("GET", "/static/{name}"): ("/static/site.css", VISITORS),
    ("GET", "/join"): ("/join", VISITORS),
    ("POST", "/join"): ("/join", SEATED),
    ("GET", "/seats"): ("/seats", ONLY_GM),
    ("POST", "/seats"): ("/seats", ONLY_GM),
    ("GET", "/do/{form}"): ("/do/ballot?session=5", SEATED),
    ("POST", "/do/{form}"): ("/do/ballot?session=5", SEATED),
    ("GET", "/standings"): ("/standings", MEMBERS),
    ("GET", "/characters/{character}"): ("/characters/2", MEMBERS),
    ("GET", "/characters/{character}/statement"): ("/characters/2/statement", MEMBERS),
    ("GET", "/characters/{character}/months/{month}"): ("/characters/2/months/2026-01", MEMBERS),
    ("GET", "/months/{month}"): ("/months/2026-01", MEMBERS),
    ("GET", "/days/{day}"): ("/days/2026-01-10", MEMBERS),
    ("GET", "/entries/{entry}"): ("/entries/79", MEMBERS),
    ("GET", "/inbox"): ("/inbox", MEMBERS),
    ("GET", "/characters"): ("/characters", MEMBERS),
    ("GET", "/characters/{character}/rolls"): ("/characters/2/rolls", MEMBERS),
    ("GET", "/characters/{character}/charts"): ("/characters/2/charts", MEMBERS),
    ("GET", "/months"): ("/months", MEMBERS),
    ("GET", "/seals"): ("/seals", MEMBERS),
    ("GET", "/check.html"): ("/check.html", MEMBERS),
    ("GET", "/index.html"): ("/index.html", MEMBERS),
    ("GET", "/players.jsonl"): ("/players.jsonl", MEMBERS),
    ("POST", "/leave"): ("/leave", SEATED),
}
# Ana has her own forms, and the GM has them too.
HERS = ("Ana", "GM")
COMMON = {
    **dict.fromkeys(["roll", "dispute", "withdraw"], HERS),
    **dict.fromkeys(["session", "grant", "approve", "decline", "settle", "undo"], ONLY_GM),
    **dict.fromkeys(["transfer", "rename-player"], ONLY_GM),
}
FIGHTS = dict.fromkeys(["foe", "remove-foe", "condition", "recover"], ONLY_GM)
FORMS = {
    "plot": {
        **dict.fromkeys(["stunt", "add-plot", "advance"], HERS),
        **dict.fromkeys(["contact", "talent", "ally", "power"], HERS),
        **dict.fromkeys(["close-box", "reset-box", "close-month", "correct-die"], ONLY_GM),
        "nominate": ("Ana", *MEMBERS),
        "ballot": ("Ana", *SEATED),
    },
    "plops": {
        **dict.fromkeys(["advance", "trait", "skill", "prop", "spend"], HERS),
        **FIGHTS,
        "end-episode": ONLY_GM,
    },
    "excelsior": {
        **FIGHTS,
        **dict.fromkeys(["attack", "spend"], HERS),
        **dict.fromkeys(["initiative", "damage", "heal"], ONLY_GM),
    },
    "astrocross": {
        **FIGHTS,
        **dict.fromkeys(["exhaustion", "advance", "ability", "spend"], HERS),
        **dict.fromkeys(["initiative", "panels"], ONLY_GM),
    },
}


def token_of(phone):
    return next(iter(phone.client.cookies.values()), "")


def visitors(table):
    """Each one's phone, and a ticket that is right for whatever cookie it has."""
    phones = {"stranger": table.site.stranger(), "revoked": table.site.phone("Ben")}
    table.gm("invite Ben --revoke")
    tickets = {name: new_ticket(token_of(phone), 1) for name, phone in phones.items()}
    for name in "Ana", *SEATED:
        phones[name], tickets[name] = table[name], ticket(table[name].get("/"))
    with Ledger(table.gm.location) as ledger:
        title = ledger.read_for_players().name
    return phones, tickets, title


def check_refused(page, game, title, case):
    assert page.status == 403, case
    private = title, "Ana", "Ben", *CASTS[game].split()
    # The page holds what was sent to it, so that it can be sent again.
    sent = page.response.request.read().decode()
    assert [word for word in private if word in page.response.text and word not in sent] == [], case


def test_every_route_lets_in_only_those_listed(play):
    assert sorted((each.method, each.path) for each in ROUTES) == sorted(ALLOWED)
    table = play()
    app = table.site.server._server.config.app
    while not hasattr(app, "routes"):
        app = getattr(app, "app", None) or app._app
    built = [(method, each.path) for each in app.routes for method in each.methods - {"HEAD"}]
    assert sorted(built) == sorted(ALLOWED)

    phones, tickets, title = visitors(table)
    for (method, _), (address, allowed) in ALLOWED.items():
        for name in VISITORS:
            phone, before = phones[name], table.stored()
            fields = {"ticket": tickets[name], "token": token_of(phone), "name": "Dev"}
            fields |= scores(3, 2, 3, 4, 5) | {"step": "send"}
            page = phone.get(address) if method == "GET" else phone.post(address, fields)
            if name in allowed:
                assert page.status == 200, (method, address, name)
                assert allowed != VISITORS or title not in page.response.text
            else:
                check_refused(page, "plot", title, (method, address, name))
            if name not in allowed or method == "GET":
                assert table.stored() == before, (method, address, name)
    assert [phones[name].get("/").status for name in SEATED] == [403] * 3


@pytest.mark.parametrize("game", quick_for(["plot"], FORMS))
def test_every_form_is_only_for_those_listed(play, game):
    listed, own = COMMON | FORMS[game], table_for(game)
    assert {*listed} == {*common_forms.FORMS, *common_forms.GM_FORMS, *own.forms, *own.gm_forms}
    table, tried = play(game), set()
    phones, tickets, title = visitors(table)
    for step in NIGHTS[game]:
        (address, fields), form = table.ready(step), step.form.partition("?")[0]
        others = [] if form in tried else [name for name in phones if name != step.seat]
        tried.add(form)
        before = table.stored()
        for name in others:
            page = phones[name].get(address)
            if name in listed[form]:
                assert page.status == 200, (address, name)
                continue
            # These are the very answers that go through for the right seat.
            sent = phones[name].post(address, fields | {"ticket": tickets[name]})
            check_refused(page, game, title, (address, name))
            check_refused(sent, game, title, (address, name))
        assert table.stored() == before, address
        assert went_through(phones[step.seat].post(address, fields)), address
        for name in {*others} & {*listed[form]}:
            page = phones[name].post(address, {"ticket": tickets[name]})
            assert page.status in (200, 409), (address, name)
    assert tried == {*listed}


def test_a_link_works_on_several_devices_until_there_is_another(play):
    table = play()
    link, ben = table.site.link("Ana"), table["Ben"]
    devices = [table.site.stranger().join(link) for _ in range(3)]
    devices.pop().get("/").press("Leave")
    for device in devices:
        send(device, "/do/roll", what="bare")
    assert [each.author for each in table.entries(91)] == ["Ana", "Ana"]
    unsent = ready(devices[0], "/do/roll", what="bare")

    new = table["GM"].get("/seats").press("Replace link", name="Ana")
    assert [each.get("/").status for each in devices] == [403, 403]
    assert devices[0].post(*unsent).status == 403
    assert devices[1].post("/join", {"token": link}).status == 403
    assert "Nova" in devices[1].join(new.html.get_element_by_id("link").text).get("/").text
    assert (ben.get("/").status, table.stored()[0]) == (200, 93)


def test_a_seat_of_another_campaign_is_no_seat(play):
    here, twin = play(), GM("twin.ledger").sample()
    there = play(gm=twin)
    [cookie], before = here["Ben"].client.cookies, here.stored()
    for name in "Ana", "GM":
        token, phone = token_of(there[name]), here.site.stranger()
        assert there[name].get(here.site.url).status == 403
        assert phone.get("/", headers={"cookie": f"{cookie}={token}"}).status == 403
        assert phone.post("/join", {"token": token}).status == 403
    assert here.stored() == before


def test_a_seat_follows_a_rename_and_a_character_follows_a_handover(play):
    table = play()
    ana, ben = table["Ana"], table["Ben"]
    roll = ready(ana, "/do/roll?character=2", what="bare")
    table.gm("character rename Nova Supernova")
    assert "Supernova" in ana.get("/").text
    assert went_through(ana.post(*roll))
    send(ana, "/do/contact?character=2", name="Mags")
    # Her old name now belongs to somebody else's character.
    table.gm("character rename Basalt Nova")
    assert went_through(table["GM"].get("/").press("Approve"))
    assert table.entries()[-1].event.character == 2

    roll = ready(ana, "/do/roll?character=2", what="bare")
    table.gm("character handover Supernova --player Ben")
    before = table.stored()
    assert ana.get("/do/roll?character=2").status == 403
    assert not went_through(ana.post(*roll))
    assert (ana.get("/").status, table.stored()) == (200, before)
    send(ben, "/do/roll?character=2", what="bare")
    assert [(each.author, each.event.character) for each in table.entries(before[0])] == [
        ("Ben", 2)
    ]


def test_a_guest_has_only_her_own_session(play, clock):
    table = play()
    sam = table["Sam"]
    send(table["Ana"], "/do/roll", what="trait:Flight")
    clock.set("2026-04-11 19:00")
    table.gm("session add Nova Basalt --guests 1 --title Sequel")
    send(table["Ana"], "/do/roll", what="trait:Psyche")
    address, fields = ready(sam, "/do/ballot?session=5", **scores(3, 2, 3, 4, 5))
    before = table.stored()
    for other in "/do/ballot?session=4", "/do/ballot?session=6":
        assert (sam.get(other).status, sam.post(other, fields).status) == (403, 403)
    assert table.stored() == before
    home = sam.get("/?done=94").text
    assert [word in home for word in ("Flight", "Psyche", "Sequel")] == [True, False, False]
    assert went_through(sam.post(address, fields))
    assert turnout(table.gm, 5)[0] == ["Sam"]


def test_a_guest_sees_no_dice_of_another_session_on_her_day(play):
    table = play()
    sam = table["Sam"]
    table.gm.script("character add Zed --player Eve\nsession add Zed\nroll Zed 13\nroll Nova 14")
    home = sam.get("/").text
    assert ("14" in home, "Zed" in home) == (True, False)


def test_a_handover_later_that_night_does_not_make_her_ballot_his(play):
    table = play()
    send(table["Ana"], "/do/ballot?session=5", **scores(3, 3, 4, 5))
    table.gm("character handover Nova --player Ben")
    voted, missing = turnout(table.gm, 5)
    assert ("Ben" in voted, "Ben" in missing) == (False, True)


@pytest.mark.parametrize("name", ["gm", "Producer"])
def test_a_player_with_the_name_of_the_gm_is_only_a_player(play, gm, name):
    gm(f"character add Nova --player {name}")
    gm.script("character add Wren --player Ben\nsession add Nova Wren")
    table = play(gm=gm)
    phone = table[name]
    assert [phone.get(each).status for each in ("/seats", "/do/grant")] == [403, 403]
    send(phone, "/do/ballot?session=1", **scores(5, 3))
    send(table["GM"], "/do/ballot?session=1", **scores(2, 2, 3))
    send(table["Ben"], "/do/ballot?session=1", **scores(1, 2))
    ballots = [(each.ballots.producer, each.ballots.peers) for each in table.entries(4)]
    assert ballots == [((2, 2, 2), ((1, 1, 1),)), ((2, 2, 2), ((5, 5, 5),))]

    # The GM signs as gm, and opens this one for Ben.
    gm("dispute open Wren --entry 4 --text 'He was not there'")
    page = phone.post("/do/withdraw?number=7", {"ticket": ticket(phone.get("/"))})
    assert (page.status, len(gm.json("inbox")["open"])) == (403, 1)
