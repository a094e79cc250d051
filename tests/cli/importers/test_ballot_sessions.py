"""Which session and which voter each answer counts for, however many files it takes."""

import random
from pathlib import Path

import pytest

from tests.voting import CATEGORIES, counted, form, seat, turnout

FIRST, SECOND = "2026-03-14 22:00", "2026-03-21 22:00"
GM, ANA, BEN, CYRUS = (
    (FIRST, "GM", "2 3 4"),
    (FIRST, "Ana", "- 1 1"),
    (FIRST, "Ben", "2 - 2"),
    (FIRST, "Cyrus", "5 5 -"),
)
ALL_IN = {"Nova": "2/25", "Wren": "3/15", "Zed": "4/12"}


@pytest.fixture
def weekly(gm):
    seat(gm)("session add Nova Wren Zed --on 2026-03-21")
    return gm


def nameless(*answers):
    return form(*((f"{FIRST[:-1]}{minute}", "", each[2]) for minute, each in enumerate(answers)))


def test_one_form_serves_every_week(weekly):
    rows = [("2026-03-01", "GM", "4 4 4"), GM, ("2026-03-21 02:00", "Ben", "2 - 2")]
    rows += [(SECOND, "GM", "4 4 4"), ("2026-03-20 09:00", "Ana", "- 1 1"), (FIRST, "Ana", "- 5 5")]
    report = weekly.json(form(*rows))
    assert counted(weekly) == {"Nova": "2/", "Wren": "3/1", "Zed": "4/1"}
    assert counted(weekly, 2) == {"Nova": "4/2", "Wren": "4/", "Zed": "4/2"}
    assert report["skipped_because"]["answered before the first session"] == 3
    weekly("month close 2026-03")
    weekly("session add Nova Wren Zed --on 2026-04-04")
    assert weekly.json(form(*rows, ("2026-04-05", "GM", "3 3 3")))["new"] == 3


def test_an_answer_in_the_small_hours_is_for_that_nights_session_in_the_campaigns_zone(blank):
    gm = seat(blank.start(options="--timezone Asia/Tokyo"))
    gm("session add Nova Wren Zed --on 2026-03-15")
    gm(form(("2026/03/14 7:59:00 PM GMT", *GM[1:]), ("2026/03/14 8:00:00 PM GMT", *BEN[1:])))
    assert (turnout(gm)[0], turnout(gm, 2)[0]) == (["Producer"], ["Ben"])


def test_a_session_takes_later_answers_only_if_it_has_none_or_the_gm_asks(weekly):
    line = form(GM, (SECOND, "GM", "4 4 4"), (SECOND, *BEN[1:]))
    assert "add --late" in weekly(f"{line} --session 1")
    assert counted(weekly)["Nova"] == "2/"
    weekly(f"{line} --session 1 --late")
    weekly(f"{form((SECOND, *CYRUS[1:]), name='own')} --session 1")
    assert counted(weekly)["Nova"] == "2/25"
    assert "answered before session 2" in weekly(f"{form(ANA, name='own')} --session 2")
    assert (weekly.json(line)["new"], counted(weekly)["Nova"]) == (3, "2/25")
    assert turnout(weekly, 2)[0] == ["Producer"]
    assert "Give --session" in weekly.refused(f"{line} --late")


def test_two_sessions_on_a_day_are_told_apart_by_their_casts_or_else_asked_about(gm):
    seat(gm)("session add Nova Wren --on 2026-03-14")
    assert "row 3: Sessions 1 and 2 were all on" in gm.refused(form(GM, (FIRST, "GM", "3 3 -")))
    gm("import ballots form.csv --session 1")
    assert counted(gm, 2) == {}


def test_the_order_of_a_date_is_asked_for_only_where_it_matters(weekly):
    weekly("session add Nova Wren Zed --on 2026-05-01")
    assert "--dates" in weekly.refused(form(("4/5/2026 20:00", *GM[1:])))
    assert weekly.json(form(("3/4/2026 20:00", *GM[1:])) + " --dates dmy")["new"] == 3
    weekly("session add Nova Wren Zed --on 2026-08-01")
    assert weekly.json(form(("6/7/2026 20:00", *GM[1:])))["sessions"][0]["session"] == 3


def test_a_late_voters_own_file_adds_even_with_a_reason(gm):
    seat(gm)(form(GM, ANA, BEN))
    gm("month close 2026-03")
    late = form(("2026-04-02 10:00", *CYRUS[1:]), name="late")
    assert gm.json(f"{late} --session 1 --reason late")["new"] == 2
    for again in late, form(GM, ANA, BEN), form(GM, ANA, BEN, CYRUS):
        assert gm.json(again)["entries"] == []
    gm(form(GM, ANA, BEN, (FIRST, "Cyrus", "4 5 -")) + " --reason changed")
    assert counted(gm) == ALL_IN | {"Nova": "2/24"}


def test_a_file_with_only_some_of_an_imports_raters_is_refused_by_name(gm):
    seat(gm)(form(GM, ANA, BEN))
    message = gm.refused(form((FIRST, "Ben", "5 - 5"), CYRUS) + " --reason r")
    assert "had Ben, and also Ana and Producer" in message
    gm("import ballots form.csv --replaces 6 --reason r")
    assert turnout(gm)[0] == ["Ben", "Cyrus"]


def test_undoing_an_import_brings_back_who_had_voted(gm):
    seat(gm)(form(GM, ANA))
    second = gm.json(form(GM, ANA, BEN))["entries"][0]
    gm(f"void {second} --commit --reason undo")
    assert turnout(gm)[0] == ["Producer", "Ana"]
    gm(form(BEN, CYRUS))
    assert counted(gm) == ALL_IN


@pytest.mark.parametrize("rest", [(GM, ANA, CYRUS), (GM, ANA, CYRUS, BEN)])
@pytest.mark.parametrize("by", ["", "--by Ben"])
def test_a_typed_ballot_does_not_block_the_rest(gm, rest, by):
    seat(gm).script(f"rate Nova --peer 2,2,2 {by}\nrate Zed --peer 2,2,2 {by}")
    gm("rate Wren --producer 3,3,3")
    gm(form(*rest) + " --another" * (not by and BEN not in rest))
    assert (gm.json(form(*rest))["entries"], counted(gm)) == ([], ALL_IN)


@pytest.mark.parametrize("seed", range(12))
def test_however_the_ballots_are_split_and_repeated_each_counts_once(gm, seed):
    rng, rows, files = random.Random(seed), [GM, ANA, BEN, CYRUS], [[]]
    seat(gm)
    for row in rng.sample(rows, 4):
        if rng.random() < 0.3:
            side = "--producer" if row == GM else "--peer"
            for who, score in zip(ALL_IN, row[2].split(), strict=True):
                if score != "-":
                    gm(f"rate {who} {side} {score},{score},{score} --by {row[1]}")
        else:
            files.append([*rng.choice([[], files[-1]]), row])
            gm(form(*files[-1]))
        if rng.random() < 0.3:
            gm("box close")
    assert (counted(gm), gm.json(form(*rows))["entries"]) == (ALL_IN, [])


def test_with_a_guest_seat_a_misspelt_player_is_not_the_guest(gm):
    seat(gm, "--guests 1")
    for name in "Bem", "Benjamin", "Bubba":
        assert f"{name!r} could be a guest" in gm.refused(form(GM, (FIRST, name, "2 5 2")))
    guest = (FIRST, "Quentin", "3 3 3")
    assert "--map Sam=GM" in gm.refused(form((FIRST, "Sam", "3 3 3"), ANA, BEN, CYRUS))
    assert "Is it Ben?" in gm.refused(form(GM, ANA, BEN, CYRUS, (FIRST, "Bem", "2 5 2")))
    report = gm.json(form(GM, ANA, CYRUS, guest, (FIRST, "Bubba", "2 5 2")) + " --map bubba=ben")
    assert (report["skipped_because"], counted(gm)["Wren"]) == ({"a self-rating": 1}, "3/135")


def test_nicknames_are_remembered_and_every_row_that_stops_an_import_is_named_at_once(weekly):
    weekly("session add --guests 1 --replaces 5 --reason guest")
    rows = [
        (FIRST, "Sam", "2 3 4"),
        (FIRST, "Bubba", "2 - 2"),
        (FIRST, "Q", "3 3 3"),
        (FIRST, "test", "1 1 1"),
    ]
    wrong = [(FIRST, "Ana", "- 7 1"), (FIRST, "Cyrus", "x 1 -"), ("soon", "Ana", "- 1 1")]
    lines = weekly.refused(form(*rows, *wrong)).splitlines()[1:]
    assert [line.split(":")[0] for line in lines] == [f"  form.csv, row {n}" for n in range(2, 9)]
    assert all(f"--map {row[1]}=" in line for row, line in zip(rows, lines, strict=False))
    assert "no player called 'Bob'" in weekly.refused(form(*rows) + " --map Bubba=Bob")
    weekly(form(*rows) + " --map Sam=GM --map Bubba=Ben --map Q=guest --map test=")
    weekly(form(*rows, (SECOND, "sam", "3 3 3")))
    weekly("rate Nova --peer 1,1,1 --by Bubba")
    assert (turnout(weekly)[0], turnout(weekly, 2)[0]) == (
        ["Producer", "Ben", "Q"],
        ["Producer", "Ben"],
    )


def test_an_absent_player_is_not_taken_for_one_whose_name_begins_alike(gm):
    seat(gm)("character add Elm --player Cy")
    assert "'Cy' did not play" in gm.refused(form((FIRST, "Cy", "5 5 5")))


def test_an_anonymous_sheet_is_taken_when_the_producers_row_can_be_told(gm):
    seat(gm)(nameless(ANA, GM, (FIRST, "", "5 - 5"), BEN))
    line = nameless(ANA, GM, (FIRST, "", "5 - 5"), BEN, CYRUS)
    assert (gm.json(line)["new"], counted(gm), gm.json(line)["entries"]) == (2, ALL_IN, [])


def test_an_anonymous_sheet_waits_for_the_producers_ballot_where_it_cannot(gm):
    line = nameless(GM, (FIRST, "", "3 3 3"), ANA)
    assert "rows 2-3: The answers for session 1 have no names" in seat(gm, "--guests 1").refused(
        line
    )
    gm.script("rate Nova --producer 2,2,2\nrate Wren --producer 3,3,3\nrate Zed --producer 4,4,4")
    gm(line)
    gm(nameless(GM, (FIRST, "", "3 3 3"), ANA, BEN))
    assert counted(gm) == {"Nova": "2/23", "Wren": "3/13", "Zed": "4/123"}
    assert "may hold a self-rating" in gm.refused(
        nameless(GM, (FIRST, "", "3 3 3"), (FIRST, "", "5 5 5"))
    )


def test_a_second_anonymous_file_never_takes_the_place_of_the_first(gm):
    seat(gm)("rate Nova --producer 2,2,2")
    for score in 1, 5:
        Path(f"{score}.csv").write_text(f"Character,{','.join(CATEGORIES)}\nNova,{score},1,1")
    gm("import ballots 1.csv --session 1")
    assert "not known whose" in gm.refused("import ballots 5.csv --session 1")
    gm("import ballots 1.csv 5.csv --session 1")
    assert counted(gm) == {"Nova": "2/15"}
