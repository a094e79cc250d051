"""A form counts once however often it comes, and never does what its page did not show."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from plotledger.data.events import Closing
from tests.line import Line
from tests.running import GM, quick_for, unix_only
from tests.voting import CAST, seat, turnout
from tests.web.playing import NIGHTS, fields_on, ready, scores, send, ticket, went_through

ROLL, BALLOT = "/do/roll?character=2", "/do/ballot?session=5"


def is_answered(page):
    """A reset may leave no entry to show, so a second one is told that it came too late."""
    return went_through(page) or "has been reset since" in page.text


@pytest.mark.parametrize("game", quick_for(["astrocross"], NIGHTS))
def test_a_form_writes_once_and_never_rolls_again(play, serve, clock, game):
    table, sent = play(game), []

    def check_repeats(forms):
        for phone, sending in forms:
            before = table.stored(), table.dice.rolled
            assert is_answered(phone.post(*sending)), sending
            assert (table.stored(), table.dice.rolled) == before, sending

    start = table.stored()[0]
    for step in NIGHTS[game]:
        phone, sending, last = table[step.seat], table.ready(step), table.stored()[0]
        with ThreadPoolExecutor() as pool:
            taps = [pool.submit(phone.post, *sending) for _ in range(2)]
        assert [is_answered(each.result()) for each in taps] == [True, True], step
        assert len({each.commit for each in table.entries(last)}) == bool(step.writes), step
        check_repeats([(phone, sending)])
        sent += [(phone, sending)] * bool(step.writes)

    # A month's close is the one write that cannot be undone.
    undone = {each.commit for each in table.entries(start) if not isinstance(each.event, Closing)}
    for last in sorted(undone, reverse=True):
        table.gm(f"void {last} --commit --reason Undone")
    restarted = serve(table.gm, clock=clock, dice=table.dice)
    for phone in table.phones.values():
        phone.client.base_url = restarted.url
    check_repeats(sent)
    assert table.gm.json("verify")["ok"]


def test_a_reset_that_is_sent_again_keeps_the_ballots_cast_since(play):
    table = play()
    send(table["Ana"], BALLOT, **scores(1, 3, 4, 5))
    reset = ready(table["GM"], "/do/reset-box?session=5", reason="Too early")
    assert went_through(table["GM"].post(*reset))
    send(table["Ben"], BALLOT, **scores(4, 2, 4, 5))
    table["GM"].post(*reset)
    assert turnout(table.gm, 5)[0] == ["Ben"]


def test_a_ballot_that_was_thrown_out_does_not_come_back_with_a_reload(play):
    table = play()
    ballot = ready(table["Ana"], BALLOT, **scores(1, 3, 4, 5))
    assert went_through(table["Ana"].post(*ballot))
    table.gm("box reset")
    table["Ana"].post(*ballot)
    assert turnout(table.gm, 5)[0] == []


def test_a_form_for_a_link_makes_one_link_and_ends_no_later_one(play):
    table = play()
    gm = table["GM"]
    make = gm.get("/seats").filled("Make a link", name="Ana")
    first, second = (gm.post(*make).html.get_element_by_id("link").text for _ in range(2))
    assert first == second
    revoke = gm.get("/seats").filled("Revoke")
    assert gm.post(*revoke).status == 200
    ana = table["Ana"]
    assert (gm.post(*make).status, gm.post(*revoke).status) == (409, 409)
    assert (ana.get("/").status, ana.post("/join", {"token": first}).status) == (200, 403)


def stale(table, seat, address, meanwhile, **answers):
    """The page that refuses a form which was filled in before some commands."""
    sending = ready(table[seat], address, **answers)
    table.gm.script(meanwhile)
    before = table.stored()
    page = table[seat].post(*sending)
    assert not page.response.history, page.text
    assert table.stored() == before
    assert "plotledger" not in page.text
    assert "--" not in page.text
    assert {name: fields_on(page).get(name) for name in answers} == {
        name: [value] for name, value in answers.items()
    }
    return page


def test_a_changed_price_is_refused_and_then_offered(play):
    table = play()
    rule = "rules set friends.contact 9 --from 2026-04"
    page = stale(table, "Ana", "/do/contact?character=2", rule, name="Mags")
    assert "price has changed" in page.text
    assert went_through(page.press("Ask the GM"))
    assert table.entries()[-1].event.quoted[0].amount == 9

    rule, stunt = "rules set stunt.fee 13 --from 2026-04", {"what": "stunt:Ice Bridge", "die": "7"}
    page = stale(table, "Ana", ROLL, rule, **stunt)
    assert (page.status, table.gm.standings()["Nova"][0]) == (409, 33)
    assert went_through(table["Ana"].post(ROLL, fields_on(page)))
    assert table.gm.standings()["Nova"][0] == 20

    page = stale(
        table, "GM", "/do/approve?number=93", "rules set friends.contact 10 --from 2026-04"
    )
    assert page.status == 409


def test_a_form_for_a_step_that_has_since_been_bought_does_not_buy_the_next(play):
    table = play()
    table.gm("rules set advance.steps_per_month 2 --from 2026-04")
    link = table["Ana"].get("/characters/2").html.xpath("//a[contains(@href, 'Agility')]/@href")[0]
    first, second = (ready(table["Ana"], link) for _ in range(2))
    assert went_through(table["Ana"].post(*first))
    before = table.stored()
    assert (went_through(table["Ana"].post(*second)), table.stored()) == (False, before)


def test_other_stale_forms_are_refused_with_their_answers_kept(play):
    table = play()
    ana = table["Ana"]
    send(table["Ben"], BALLOT, **scores(2, 2, 4, 5))
    page = stale(table, "Ana", BALLOT, "box close", **scores(4, 3, 4, 5))
    assert page.status == 409
    # She has now been told, so she can cast it late.
    assert went_through(ana.post(BALLOT, fields_on(page) | {"step": "send"}))

    send(ana, "/do/contact?character=2", name="Mags")
    number = table.stored()[0]
    page = stale(table, "GM", f"/do/decline?number={number}", f"approve {number}", reason="No")
    assert page.status == 409

    send(ana, ROLL, what="trait:Flight", announce="1")
    page = stale(table, "Ana", f"/do/add-plot?entry={table.stored()[0]}&spend=3", "roll Nova 5")
    assert page.status == 409

    spent = f"grant Nova -{table.gm.standings()['Nova'][0]} --reason Robbed"
    page = stale(table, "Ana", ROLL, spent, what="trait:Flight", announce="1", die="12")
    assert (page.status, "afford" in page.text) == (409, True)


def test_a_ballot_for_a_month_that_has_closed_is_refused_with_its_scores_kept(play, gm):
    table = play(gm=seat(gm))
    send(table["GM"], "/do/ballot?session=1", **scores(3, 2, 3, 4))
    page = stale(table, "Ana", "/do/ballot?session=1", "month close 2026-03", **scores(4, 3, 4))
    assert page.status == 409


def test_a_form_for_a_character_who_was_handed_over_is_refused_with_its_words_kept(play):
    table = play()
    dispute = ready(table["Ana"], "/do/dispute?character=2&entry=79", text="A long account")
    table.gm("character handover Nova --player Ben")
    before, page = table.stored(), table["Ana"].post(*dispute)
    assert (page.status in (403, 409), table.stored()) == (True, before)
    assert "A long account" in page.response.text


def test_dice_count_only_on_the_night_and_in_ones_own_session(play, gm, clock):
    gm.script("\n".join(f"character add {who} --player {CAST[who]}" for who in CAST))
    table = play(gm=gm)

    def roll(name, time):
        """The date that a roll is given, if it counts."""
        clock.set(time)
        phone, last = table[name], table.stored()[0]
        rolled = table.dice.rolled
        page = phone.post("/do/roll", {"ticket": ticket(phone.get("/")), "what": "bare"})
        added = table.entries(last)
        assert (page.status, table.dice.rolled - rolled) == ((200, 1) if added else (409, 0))
        return str(added[0].on) if added else None

    assert roll("Ana", "2026-04-30 19:00") is None
    gm("session add Nova Wren")
    assert roll("Ana", "2026-04-30 20:00") == "2026-04-30"
    assert roll("Cyrus", "2026-04-30 20:00") is None
    assert roll("Ana", "2026-05-01 04:59") == "2026-04-30"
    assert roll("Ana", "2026-05-01 05:00") is None
    clock.set("2026-05-31 20:00")
    gm("session add Nova Wren")
    assert roll("Ben", "2026-06-01 01:00") == "2026-05-31"
    for number, month in enumerate(("2026-04", "2026-05"), 1):
        rated = (f"rate {who} --session {number} --producer 3,3,3" for who in ("Nova", "Wren"))
        gm.script("\n".join([*rated, f"month close {month}"]))
    assert roll("Ben", "2026-06-01 01:01") is None


def test_plot_is_added_only_to_a_roll_that_announced_it(play):
    table = play()
    send(table["Ana"], ROLL, what="trait:Flight")
    before = table.stored()
    adding = ready(table["Ana"], f"/do/add-plot?entry={before[0]}&spend=3")
    assert (table["Ana"].post(*adding).status, table.stored()) == (409, before)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("plotledger.ledger.table.live.FAULT_SECONDS", 0)
    monkeypatch.setattr("plotledger.ledger.store.sqlite.LOCK_SECONDS", 0)
    # The writer's library takes whole seconds, and reads 0 as its default.
    monkeypatch.setattr("eventsourcing.sqlite.SQLITE3_DEFAULT_LOCK_TIMEOUT", 0.05)


def check_sent_again(table, page, last):
    assert page.status == 503, page.text
    assert not any(word in page.response.text for word in (".ledger", "postgres", "Nova"))
    assert [page.press("Send it again").status for _ in range(2)] == [200, 200]
    assert [each.author for each in table.entries(last)] == ["Ana"]


@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"])
def test_a_locked_ledger_says_so(impatient, play, lock):
    table = play()
    roll = ready(table["Ana"], ROLL, what="bare")
    with closing(sqlite3.connect(table.gm.location, isolation_level=None)) as other:
        other.execute(f"BEGIN {lock}")
        page = table["Ana"].post(*roll)
        assert table["Ana"].get("/").status == (200 if lock == "IMMEDIATE" else 503)
    check_sent_again(table, page, 91)


@unix_only
def test_a_ledger_that_was_moved_says_so_until_it_is_back(impatient, play):
    table = play()
    roll = ready(table["Ana"], ROLL, what="bare")
    moved = Path(table.gm.location).rename("elsewhere")
    pages = [table["Ana"].post(*roll) for _ in range(2)]
    moved.rename(table.gm.location)
    assert [page.status for page in pages] == [503, 503]
    check_sent_again(table, pages[-1], 91)


@pytest.mark.parametrize("delivered", [True, False])
def test_a_cut_line_says_so(impatient, play, postgres, monkeypatch, delivered):
    monkeypatch.setattr("plotledger.ledger.store.postgres.RESEND_SECONDS", 0.05)
    monkeypatch.setattr("plotledger.ledger.store.postgres_application.RECONNECT_SECONDS", 1)
    with closing(Line(postgres)) as line:
        gm = seat(GM(line.url).start())
        gm("session add Nova Wren")
        table = play(gm=gm)
        roll = ready(table["Ana"], ROLL, what="bare")
        line.cut(delivered=delivered, stays_down=True)
        page = table["Ana"].post(*roll)
        # Pages are read over a line of their own.
        line.cut(b"", stays_down=True)
        assert [table["Ana"].get("/").status for _ in range(2)] == [503, 503]
        line.up = True
        check_sent_again(table, page, 6)
        assert (line.cuts, table.dice.rolled) == (2, 1 if delivered else 2)


def test_polling_gives_304_until_something_changes(play, location, clock):
    gm = seat(GM(location).start())
    gm("session add Nova Wren Zed")
    table, versions = play(gm=gm), {}
    watched = [("Ana", each) for each in ("/", ROLL, "/standings", "/characters/2")] + [("GM", "/")]

    def changed():
        found = set()
        for name, address in watched:
            page = table[name].get(
                address, headers={"if-none-match": versions.get((name, address), "")}
            )
            assert page.status in (200, 304)
            versions[name, address] = page.response.headers["etag"]
            found |= {name} if page.status == 200 else set()
        return found

    assert (changed(), changed()) == ({"Ana", "GM"}, set())
    gm("roll Wren 5")
    assert (changed(), changed()) == ({"Ana", "GM"}, set())
    send(table["Ben"], "/do/ballot?session=2", **scores(3, 2, 4))
    assert (changed(), changed()) == ({"GM"}, set())
    clock.set("2026-04-05 04:00")
    changed()
    clock.set("2026-04-05 05:00")
    assert (changed(), changed()) == ({"Ana", "GM"}, set())
    gm("invite Ana --revoke")
    assert table["Ana"].get("/", headers={"if-none-match": versions["Ana", "/"]}).status == 403


def test_a_new_link_gets_no_304_for_a_page_whose_forms_were_made_for_the_old_one(play):
    table = play()
    kept = table["Ana"].get(ROLL).response.headers["etag"]
    table["Ana"].join(table.site.link("Ana"))
    assert table["Ana"].get(ROLL, headers={"if-none-match": kept}).status == 200
