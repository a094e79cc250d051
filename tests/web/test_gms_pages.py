"""What the GM is shown before and after a write."""

from tests.web.playing import ready, scores, send

CLOSE = "/do/close-month?month=2026-04"


def test_the_checklist_has_no_amounts_while_ballots_wait_and_the_close_counts_them(play, clock):
    table = play()
    table.gm("month close 2026-03")
    assert "Still to vote for session 5: Producer" in table["GM"].get(CLOSE).text
    send(table["GM"], "/do/ballot?session=5", **scores(3, 2, 3, 4, 5))
    clock.set("2026-05-01 09:00")
    page = table["GM"].get(CLOSE)
    assert "Still to vote for session 5: Ana, Ben" in page.text
    assert not page.html.xpath("//table")
    assert "Recorded. Payout for the month" in send(table["GM"], CLOSE).text
    assert set(table.gm.payouts("2026-04", "ratings").values()) == {12}


def test_striking_out_an_approval_takes_its_charge_too(play):
    table = play("plops")
    before, number = table.gm.standings(), table.stored()[0] + 1
    send(table["Ana"], "/do/spend", purpose="a favour", amount="5")
    send(table["GM"], f"/do/approve?number={number}")
    send(table["GM"], f"/do/undo?entry={number + 1}", how="entry")
    assert table.gm.standings() == before
    send(table["GM"], f"/do/approve?number={number}")
    assert table.gm.standings()["Comet"][0] == before["Comet"][0] - 5
    table.gm(f"void {table.stored()[0]} --reason 'Taken back'")
    assert "is struck out" in table["Ana"].get(f"/entries/{number}").text


def test_a_ruling_shows_its_grant_and_the_seal_of_what_it_restated(play):
    table = play()
    send(table["Ana"], "/do/dispute?entry=32", text="It was 19")
    number = table.stored()[0]
    page = send(table["GM"], f"/do/settle?number={number}", reason="Yes", die="19", amount="3")
    assert "restated the payout for January 2026, February 2026" in page.text
    assert table.gm.json("verify")["seal"] in page.text
    assert "Nova was granted 3" in table["Ana"].get("/entries/32").text


def test_a_guests_link_gives_tonights_session_a_place_once(play):
    table = play()
    table["Sam"].get("/")
    make = table["GM"].get("/seats").filled("Make a guest's link", name="Kit")
    for _ in range(2):
        assert table["GM"].post(*make).status == 200
    assert "and 2 guests" in table["GM"].get("/").text


def test_a_roll_stays_its_players_in_the_workings_after_a_handover_that_night(play, clock):
    table = play()
    table.gm("month close 2026-03")
    send(table["Ben"], "/do/roll", what="bare")
    table.gm("character handover Basalt --player Zoe --on 2026-04-04")
    send(table["Zoe"], "/do/roll", what="bare")
    send(table["GM"], "/do/ballot?session=5", **scores(3, 2, 3, 4, 5))
    clock.set("2026-05-01 09:00")
    table["GM"].post(*ready(table["GM"], CLOSE))
    assert (
        "Zoe has 1 roll in all, 1 of them" in table["Zoe"].get("/characters/3/months/2026-04").text
    )


def test_a_look_back_that_cannot_be_read_stays_on_its_page(play):
    page = play()["GM"].get("/standings?known_at=last+week")
    assert (page.status, page.html.get_element_by_id("known_at").value) == (200, "last week")
    assert "not a date" in page.text
