"""A renamed player's seat, a transfer's pages, and Plot that came in after a roll."""

from tests.web.playing import scores, send, went_through

CONTACT = "/do/contact?character=2"


def test_her_link_requests_and_ballot_follow_a_rename_and_its_undoing(play):
    table = play()
    ana = table["Ana"]
    send(ana, CONTACT, name="Quill")
    send(table["GM"], "/do/rename-player", player="Ana", name="Anna")
    assert "Anna" in ana.get("/").text and "Nova" in ana.get("/").text
    assert "already been sent" in ana.post(CONTACT, _asking(ana, "Quill")).text
    send(ana, CONTACT, name="Mags")
    send(ana, "/do/ballot?session=5", **scores(4, 3, 4, 5))
    assert table.gm.json("box show --session 5")["sessions"][0]["voted"] == ["Anna"]
    assert "Dice" in ana.get("/characters/2/charts").text
    assert table["GM"].get("/seats").text.count("Anna") == 1
    first, second = table.gm.json("inbox")["open"]
    assert first["by"] == second["by"] == "Anna"
    send(ana, f"/do/withdraw?number={first['number']}")
    table.gm(f"void {first['number'] + 1} --reason slip")
    send(ana, f"/do/withdraw?number={second['number']}")
    assert "Anna" not in table["GM"].get("/seats").text and table.gm.json("verify")["ok"]


def _asking(phone, name):
    page = phone.get(CONTACT)
    return page.filled("Review", name=name)[1]


def test_a_newcomer_with_the_old_name_has_a_seat_of_her_own(play):
    table = play()
    first = table["Ana"]
    send(first, CONTACT, name="Quill")
    table.gm.script("player rename Ana Anna\ncharacter add Kid --player Ana --new")
    newcomer, [request] = table.site.phone("Ana"), table.gm.json("inbox")["open"]
    assert [each.get(CONTACT).status for each in (first, newcomer)] == [200, 403]
    assert "Quill" in first.get("/").text
    assert newcomer.get(f"/do/withdraw?number={request['number']}").status == 403
    assert "let Ana in no longer works" in table.gm("invite Ana --revoke")
    assert [each.get("/standings").status == 200 for each in (first, newcomer)] == [True, False]
    assert "let Anna in no longer works" in table.gm("invite Anna --revoke")
    assert first.get("/standings").status != 200


def test_a_transfer_is_reviewed_with_both_balances_and_shows_on_both_statements(play):
    table = play()
    before, form = table.gm.standings(), table["GM"].get("/do/grant").follow("Pass it")
    review = form.press("Review", giver="2", who="5", amount="3", reason="A loan")
    for name, change in ("Nova", -3), ("Wren", 3):
        assert f"{name} would have {before[name][0] + change}." in review.text
    assert went_through(review.press("Record it"))
    assert "Gave 3 to Wren" in table["Ana"].get("/characters/2/statement").text
    assert "Nova gave 3 to Wren" in table["Ana"].get("/characters/5/statement").text
    table.gm(f"void {table.entries()[-1].number} --reason repaid")
    for who in 2, 5:
        assert "Nova gave 3 to Wren" in table["Ana"].get(f"/characters/{who}/statement").text


def test_plot_that_came_in_after_a_roll_cannot_be_added_to_it(play):
    table = play()
    table.gm(f"grant Nova {1 - table.gm.standings()['Nova'][0]} --reason fine")
    send(table["Ana"], "/do/roll?character=2", what="trait:Flight", announce="1")
    roll = table.entries()[-1].number
    table.gm("grant Nova 5 --reason prize")
    page = table["Ana"].get(f"/do/add-plot?entry={roll}&spend=3").press("Spend 3")
    assert "What came in afterwards cannot be spent on it." in page.text
    page = table["GM"].get(f"/do/correct-die?entry={roll}")
    said = page.press("Review", die="40", spend="3", reason="slip").text
    assert f"Strike out entry {roll} and enter it anew" in said
    send(table["GM"], f"/do/undo?entry={roll}", how="entry")
    assert table.gm.cost("roll Nova 40 --trait Flight --spend 3") == 3
