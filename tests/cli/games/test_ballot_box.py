import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path

import pytest

from plotledger.ledger import Ledger
from plotledger.ledger.games.plot import GAME
from plotledger.ledger.games.plot import commands as plot
from plotledger.ledger.write import writer
from tests import tampering
from tests.check_export import check
from tests.running import GM
from tests.voting import counted, form, seat, turnout, votes

EVERYONE = {"GM": 3, "Ana": 1, "Ben": 2, "Cyrus": 5}
ALL_IN = {"Nova": "3/25", "Wren": "3/15", "Zed": "3/12"}


@pytest.fixture
def table(location):
    return seat(GM(location).start())


def vote(gm, *raters, options=""):
    return [gm.script(votes(each, EVERYONE[each]), options) for each in raters][-1]


def test_ballots_wait_until_the_last_and_then_become_one_commit_that_no_voter_signs(table):
    preview = table.json("month show")["payouts"]
    assert vote(table, "Ben", "GM", "Ana")["entries"] == []
    assert (counted(table), table.json("month show")["payouts"]) == ({}, preview)
    assert turnout(table) == (["Producer", "Ana", "Ben"], ["Cyrus"])
    assert "session 1 are in the box" in table("month show")
    assert vote(table, "Cyrus")["entries"] == [6, 7, 8]
    assert (counted(table), turnout(table)[1]) == (ALL_IN, [])
    assert {row["author"] for row in table.json("log --kind rating")["entries"]} == {
        "the ballot box"
    }
    assert table.json("verify")["ok"]


def test_a_voter_has_one_ballot_before_the_box_is_emptied_and_after(table):
    assert "Nothing to write" not in table("rate Nova --peer 2,2,2 --by ben")
    assert table.json("box show")["sessions"][0]["unrated"]["Ben"] == ["Zed"]
    assert "box reset --session 1" in table.refused("rate Nova --peer 5,5,5 --by Wren")
    table("box close")
    assert "--replaces 6" in table.refused("rate Nova --peer 5,5,5 --by Ben")
    table("character add Wren --player Benedict --replaces 3 --reason typo")
    assert "Benedict has already" in table.refused("rate Nova --peer 5,5,5 --by Benedict")
    table("void 6 --reason spoiled")
    table.script("rate Nova --peer 5,5,5 --by Benedict\nbox close")
    assert counted(table) == {"Nova": "/5"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Nova --peer 5,5,5 --by Ana", "own character"),
        ("Nova --peer 6,5,5 --by Ben", "from 1 to 5, not 6"),
        ("Nova --producer 5,3,3 --by GM", "from 2 to 4, not 5"),
        ("Nova --peer 3,3,3 --by GM", "Use --producer"),
        ("Nova --producer 3,3,3 --by Ben", "Use --peer"),
        ("Nova --peer 3,3,3 --peer 3,3,3 --by Ben", "one ballot"),
        ("Nova --peer 3,3,3 --by Quentin", "did not play in session 1"),
        ("Nova --peer 3,3,3 --by Ben --session 2", "no session 2"),
        ("Wren --peer 3,3,3 --by Ana", "makes 3 peer ballots"),
        ("Wren --peer 3,3,3 --by Ana --replaces 6 --reason r", "takes no corrections"),
        ("Zed --producer 3,3,3", "Producer has already rated Zed"),
        ("Zed --peer 3,3,3 --peer 3,3,3", "makes 3 peer ballots"),
    ],
)
def test_a_ballot_that_cannot_count_is_refused_at_once(gm, line, cause):
    seat(gm)("rate Wren --peer 1,1,1 --peer 1,1,1")
    gm.script("rate Zed --producer 3,3,3 --by Samira\nrate Zed --peer 3,3,3 --by Ben")
    assert cause in gm.refused(f"rate {line}")


def test_a_guest_takes_a_seat_by_any_name_that_is_not_nearly_a_players(gm):
    seat(gm, "--guests 2")
    assert "Is it Ben? If it is a guest, add --new" in gm.refused("rate Wren --peer 5,5,5 --by Bem")
    gm("rate Wren --peer 5,5,5 --by Quentin")
    assert turnout(gm)[1][-2:] == ["Quentin", "Guest 1"]
    gm.script("rate Wren --peer 5,5,5 --by Bem --new\nrate Zed --peer 5,5,5 --by bem")
    assert "--guests" in gm.refused("rate Nova --peer 5,5,5 --by Xerxes")


@pytest.mark.parametrize("last", ["typed", "imported", "cast"])
def test_typed_imported_and_cast_ballots_add_up_in_any_order(table, last):
    ways = {
        "typed": lambda: table.script(votes("GM", 3).replace("--by GM", "")),
        "imported": lambda: table(form(("2026-03-14 22:00", "Ana", "- 1 1"))),
        "cast": lambda: vote(table, "Ben", "Cyrus"),
    }
    for way in sorted(ways, key=lambda way: way == last):
        ways[way]()
    assert counted(table) == ALL_IN
    again = table.json(form(("2026-03-14 22:00", "Ana", "- 1 1"), ("2026-03-15", "Ben", "5 - 5")))
    assert (again["entries"], again["skipped_because"]) == (
        [],
        {"Ben has already voted for session 1": 2},
    )


def test_the_months_close_empties_the_box_and_a_late_ballot_adds_at_once(table):
    vote(table, "Ana", "Ben")
    assert "Producer's ballot" in table.refused("month close 2026-03")
    vote(table, "GM")
    dry_run = table("month close 2026-03 --dry-run")
    assert ("would go through" in dry_run, "Ratings" in dry_run, counted(table)) == (
        True,
        False,
        {},
    )
    assert "Cyrus" not in table("month close 2026-03")
    before = table.payouts("2026-03", "ratings")
    assert "Add --reason" in table.refused("rate Nova --peer 5,5,5 --by Cyrus")
    vote(table, "Cyrus", options="--reason late")
    assert counted(table) == ALL_IN
    assert (before["Nova"], table.payouts("2026-03", "ratings")["Nova"]) == (9, 11)


def test_a_reset_lets_everyone_vote_again_and_leaves_other_ratings(table):
    table("rate Nova --producer 3,3,3")
    table.script(votes("Ben", 5))
    table("box reset")
    assert turnout(table)[0] == ["Producer"]
    table.script(f"{votes('Ben', 4)}\nbox close")
    assert "Add --reason" in table.refused("box reset")
    table("box reset --reason spoiled")
    assert (counted(table), turnout(table)[0]) == ({"Nova": "3/"}, ["Producer"])


def test_with_two_boxes_open_the_session_has_to_be_named(gm):
    vote(seat(gm), "Ben")
    gm("session add Nova Wren Zed --on 2026-03-21")
    vote(gm, "Ana")
    assert "sessions 1 and 2. Say which" in gm.refused("box reset")
    gm("box close --session 1")
    assert [each["waiting"] for each in gm.json("box show")["sessions"]] == [False, True]
    assert "keeps no past" in gm.refused("box show --known-at 5")


def test_undoing_a_commit_leaves_the_ballots_that_it_only_emptied(gm):
    vote(seat(gm), "GM", "Ben", "Cyrus")
    first = gm.json(form(("2026-03-14 22:00", "Ana", "- 4 4")))["entries"][0]
    gm(f"{form(('2026-03-14 22:00', 'Ana', '- 1 1'))} --replaces {first} --reason 'wrong file'")
    assert counted(gm) == ALL_IN


def test_waiting_ballots_follow_their_session_through_corrections(gm):
    vote(seat(gm), "GM", "Ana", "Ben")
    gm("session add Nova Wren --replaces 5 --reason 'Zed was away' --on 2026-04-04")
    assert "box reset --session 1" in gm.refused("void 5 --reason 'never played'")
    gm("month close 2026-04")
    assert counted(gm) == {"Nova": "3/2", "Wren": "3/1"}


@pytest.mark.parametrize(
    "change",
    ["session add Nova Wren --replaces 5", "rules set ratings.peer_range 1,4 --from 2026-03"],
)
def test_a_change_that_a_waiting_ballot_would_not_fit_is_refused_until_the_box_is_reset(gm, change):
    vote(seat(gm), "GM", "Cyrus")
    assert "box reset --session 1" in gm.refused(f"{change} --reason r")
    gm("box reset --session 1")
    gm(f"{change} --reason r")
    gm("rate Nova --peer 2,2,2 --by Ben")
    assert turnout(gm)[0] == ["Ben"]


def test_undoing_a_correction_cannot_take_a_voters_seat_away_either(gm):
    seat(gm)("session add --guests 1 --replaces 5 --reason guest")
    gm("rate Nova --peer 2,2,2 --by Quentin")
    assert "box reset --session 1" in gm.refused("void 6 --commit --reason r")


def test_nor_can_a_handover_that_leaves_the_session_with_fewer_players(gm):
    vote(seat(gm), "Ben", "Cyrus")
    assert "box reset" in gm.refused("character handover Zed --player Ben --on 2026-03-01")
    gm("character handover Zed --player Ben --on 2026-03-14")


def test_a_box_that_no_longer_fits_all_the_same_says_how_to_go_on(gm, monkeypatch):
    vote(seat(gm), "GM", "Cyrus")
    with monkeypatch.context() as patch:
        patch.setattr(GAME, "check_draft", lambda _: None)
        gm("session add Nova Wren --replaces 5 --reason r")
    for line in "month close 2026-03", "rate Nova --peer 2,2,2 --by Ben":
        assert re.search("ask the GM.*box reset --session 1", gm.refused(line))


def test_a_reset_with_a_key_is_done_once(table):
    vote(table, "Ana")
    with Ledger(table.location) as ledger:
        ledger.write(plot.reset_box(1), key="m1")
        vote(table, "Ben")
        assert ledger.write(plot.reset_box(1), key="m1").repeated
    assert (turnout(table)[0], table.json("verify")["ok"]) == (["Ben"], True)


def test_the_gm_is_told_how_to_add_a_late_ballot_and_that_it_is_no_secret(gm):
    vote(seat(gm), "GM", "Ana")
    assert "not secret" not in gm("rate Zed --peer 1,1,1 --by Ben")
    assert "To add a late one" in gm("month close 2026-03")
    assert "To add a late one" not in gm("month show 2026-03 --chat")
    late = "rate Wren --peer 1,1,1 --by Cyrus --reason late"
    imported = form(("2026-03-15 10:00", "Cyrus", "1 - -")) + " --reason late"
    for line in f"{late} --dry-run", late, imported, "rate Nova --peer 3,3,3 --another --reason r":
        assert "A late ballot is not secret" in gm(line)
    forgotten = "session add Nova Wren --on 2026-03-21\nrate Nova --producer 3,3,3 --peer 3,3,3"
    assert "late_ballot" not in gm.script(f"{forgotten}\nrate Wren --producer 3,3,3", "--reason r")


def test_the_box_of_a_voided_session_can_be_thrown_out(gm, monkeypatch):
    assert "keeps no note" in seat(gm)("rate Nova --peer 2,2,2 --by Ben --note hush")
    with monkeypatch.context() as first_release:
        first_release.setattr("plotledger.ledger.games.plot.GAME.check_draft", lambda _: None)
        gm("void 5 --reason 'never played'")
    assert gm.json("box show")["sessions"] == []
    assert "thrown out" in gm("box reset --session 1")
    assert '"box"' not in gm("export -")


def test_the_box_survives_a_copy_and_an_export_but_is_not_in_the_players_copy(gm, location):
    vote(seat(gm), "GM", "Ana", "Ben")
    shutil.copyfile(gm.location, "copy")
    gm("export first.jsonl")
    restored = GM(location if "://" in location else "restored")
    restored("restore first.jsonl")
    assert restored("export -") == Path("first.jsonl").read_text("utf-8")
    assert check("first.jsonl") == gm.json("verify")["seal"]
    gm("publish site")
    assert b"ballot_" not in Path("site/players.ledger").read_bytes()
    assert "Only someone who can write" in GM("site/players.ledger").refused("box show")
    for each in GM("copy"), restored:
        assert "already rated" in each.refused("rate Nova --peer 1,1,1 --by Ben")
        vote(each, "Cyrus")
        assert counted(each) == ALL_IN
    assert "counted" not in restored("export - --known-at 5")


def test_a_damaged_box_is_named_as_such_in_a_ledger_and_in_an_export(gm):
    vote(seat(gm), "Ben")
    assert "box is damaged" in GM("new").refused(
        "restore -", gm("export -").replace("waiting", "x")
    )
    tampering.sql(gm.location, "UPDATE ballot_box SET state = 7")
    assert "box is damaged" in gm.refused("month close 2026-03")


def test_voters_at_once_each_count_once(location):
    gm, guests = seat(GM(location).start(), "--guests 6"), [f"Guest {n}" for n in range(6)]

    def cast(guest):
        with Ledger(location) as ledger:
            ledger.write(plot.vote(guest, {"Nova": (1, 1, 1), "Zed": (2, 2, 2)}))
            ledger.write(plot.roll("Nova", 5), on=date(2026, 3, 14))

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(cast, guests))
    gm("box close")
    assert counted(gm) == {"Nova": "/111111", "Zed": "/222222"}


@pytest.mark.parametrize("first", ["vote", "close"])
def test_a_ballot_that_races_the_close_is_not_left_in_the_box(table, monkeypatch, first):
    vote(table, "GM")
    writes = {
        "vote": plot.vote("Ben", {"Nova": (2, 2, 2)}, reason="late"),
        "close": plot.close_month("2026-03"),
    }
    rivals, hide = [writes.pop(first)], writer.hide_remarks

    def overtaken(draft):
        if rivals:
            with Ledger(table.location) as other:
                other.write(rivals.pop())
        hide(draft)

    monkeypatch.setattr(writer, "hide_remarks", overtaken)
    with Ledger(table.location) as ledger:
        ledger.write(*writes.values())
    assert (counted(table)["Nova"], table.json("verify")["ok"]) == ("3/2", True)


def test_a_guest_who_has_begun_to_vote_keeps_a_name_that_a_player_takes_later(gm):
    seat(gm, "--guests 1")("rate Nova --peer 1,1,1 --by Quentin")
    gm("player rename Ben Quentin")
    gm.script("rate Wren --peer 1,1,1 --by Quentin\nrate Zed --peer 1,1,1 --by Quentin")
    assert turnout(gm) == (["Quentin"], ["Producer", "Ana", "Cyrus", "Ben"])
    assert {row["rater"] for row in gm.json("ballot")["ballots"]} & {"Ben", "Quentin"} == {"Ben"}
    gm.script(f"{votes('Ben', 2)}\nbox close")
    assert counted(gm) == {"Nova": "/12", "Wren": "/1", "Zed": "/12"}


def test_a_form_is_not_counted_again_once_a_player_has_its_guests_name(gm):
    line = form(("2026-03-14 23:00", "Quentin", "1 1 1"), ("2026-03-14 23:05", "Ben", "2 - 2"))
    seat(gm, "--guests 1")(f"{line} --map Quentin=guest")
    gm("player rename Ben Quentin")
    again = gm.json(line)
    assert (again["entries"], again["already"], again["skipped"]) == ([], 5, 0)


def test_the_chat_cites_no_rating_since_a_late_one_would_show_whose_it_is(gm):
    seat(gm).script(f"{votes('GM', 3)}\n{votes('Ana', 3)}\nmonth close 2026-03")
    gm.script(votes("Ben", 1, "--reason Late"))
    ratings = {row["number"] for row in gm.json("log --kind rating")["entries"]}

    def cited(line):
        return {number for each in gm.json(line)["lines"] for number in each["entries"]}

    for who in "Nova", "Wren":
        line = f"explain {who} 2026-03"
        assert cited(line) & ratings
        assert cited(f"{line} --chat") == cited(line) - ratings != set()


def test_a_narrower_range_is_refused_whatever_scores_are_waiting(gm):
    seat(gm)("rate Nova --peer 2,3,2 --by Ben")
    for scores in "1,3", "3,5":
        line = f"rules set ratings.peer_range {scores} --from 2026-03 --dry-run"
        assert "Reset the box first" in gm.refused(line)
    gm("rules set ratings.peer_range 0,6 --from 2026-03")


def test_a_reset_of_an_empty_box_changes_nothing_without_a_site(gm):
    before = seat(gm)("export -")
    gm("box reset")
    assert gm("export -") == before
