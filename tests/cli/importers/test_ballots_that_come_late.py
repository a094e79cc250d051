"""An answer to a form counts for one session, and never silently for the wrong one."""

import pytest

from tests.voting import counted, form, seat, turnout

FIRST, SECOND = "2026-03-14 22:00", "2026-03-21 22:00"
GM, ANA = (FIRST, "GM", "2 3 4"), (FIRST, "Ana", "- 1 1")
LATE_BEN = ("2026-03-22 10:00", "Ben", "2 - 2")
NEXT_WEEK = (SECOND, "GM", "4 4 4"), (SECOND, "Ana", "- 5 5")
ADD_SECOND = "session add Nova Wren Zed --on 2026-03-21"


@pytest.mark.parametrize("others", [(), NEXT_WEEK])
@pytest.mark.parametrize("closed", [False, True])
def test_a_late_answer_moves_out_of_the_session_that_it_was_taken_for(gm, others, closed):
    seat(gm)(ADD_SECOND)
    if closed:
        gm.script("\n".join(f"rate {who} --producer 4,4,4" for who in ("Nova", "Wren", "Zed")))
    line = form(GM, ANA, *others, LATE_BEN)
    gm(line)
    if closed:
        gm("month close 2026-03")
        assert "Add --reason" in gm.refused(f"{line} --session 1 --late")
    before = counted(gm), counted(gm, 2)
    moved = gm.json(f"{line} --session 1 --late {'--reason late' * closed}")
    assert moved["moved_from"] == [2]
    for again in "", "--session 2", "--session 1 --late":
        assert gm.json(f"{line} {again}")["entries"] == []
    assert counted(gm) == {"Nova": "2/2", "Wren": "3/1", "Zed": "4/12"}
    assert "2" not in "".join(counted(gm, 2).values())
    assert ("Ana" in turnout(gm, 2)[0], "Ben" in turnout(gm, 2)[0]) == (bool(others), False)
    gm(f"void {moved['entries'][0]} --commit --reason undo")
    assert ((counted(gm), counted(gm, 2)), gm.json(line)["entries"]) == (before, [])


def test_an_answer_is_moved_only_if_the_gm_says_that_it_is_late(gm):
    seat(gm)(ADD_SECOND)
    gm(line := form(LATE_BEN))
    assert "counts for session 2. To move it" in gm.refused(f"{line} --session 1")


def test_a_voter_whose_late_answer_was_moved_can_still_answer_for_the_later_session(gm):
    seat(gm)(ADD_SECOND)
    gm(line := form(GM, LATE_BEN))
    gm(f"{line} --session 1 --late")
    line = form(GM, LATE_BEN, ("2026-03-22 10:05", "Ben", "2 - 3"))
    gm(line)
    gm(f"{line} --session 1 --late")
    assert (counted(gm)["Zed"], counted(gm, 2)) == ("4/2", {"Nova": "/2", "Zed": "/3"})


def test_someone_who_voted_another_way_keeps_her_answer_for_the_later_session(gm):
    seat(gm).script(f"rate Nova --peer 5,5,5 --by Ben\n{ADD_SECOND}")
    gm(line := form(GM, LATE_BEN))
    gm(f"{line} --session 1 --late")
    assert (counted(gm)["Zed"], counted(gm, 2)) == ("4/", {"Nova": "/2", "Zed": "/2"})


@pytest.mark.parametrize(
    ("rows", "options"),
    [
        ((GM, ANA, *NEXT_WEEK), ""),
        ((GM, ANA, *NEXT_WEEK), "--session 1"),
        (NEXT_WEEK, ""),
        ((GM, ANA, LATE_BEN), ""),
        ((GM, ANA, ("2026-03-17 22:00", "Ana", "- 5 5")), ""),
    ],
)
def test_answers_that_may_be_for_a_session_not_yet_added_are_refused(gm, rows, options):
    seat(gm)(form(GM, ANA))
    message = gm.refused(f"{form(*rows)} {options}")
    assert "add that session first" in message and "--session 1 --late" in message


def test_they_go_through_once_it_is_added(gm):
    line = form(GM, *NEXT_WEEK)
    assert "not yet recorded" in seat(gm).refused(line)
    gm(ADD_SECOND)
    gm(line)
    assert (counted(gm)["Nova"], counted(gm, 2)["Nova"]) == ("2/", "4/")


def test_a_changed_answer_that_is_meant_for_the_old_session_stays_there(gm):
    seat(gm)(form(GM, ANA))
    line = form(GM, ANA, (SECOND, "Ana", "- 5 1"), LATE_BEN)
    said = gm(f"{line} --session 1 --late")
    assert "2 new, 1 replaced, 4 already there" in said and "undo" not in said
    assert gm.json(line)["entries"] == []
    gm(ADD_SECOND)
    assert (gm.json(line)["entries"], counted(gm)["Wren"]) == ([], "3/5")


def test_answers_long_after_a_session_that_the_gm_names_come_with_a_warning(gm):
    line = form(GM, *NEXT_WEEK[:1])
    assert "later session, undo this import" in seat(gm)(f"{line} --session 1")
    gm(ADD_SECOND)
    gm(line)
    assert (counted(gm)["Nova"], counted(gm, 2)["Nova"]) == ("2/", "4/")
