"""A ballot with no name meets a named one only once someone has said that they are two."""

import pytest

from tests.voting import counted, form, seat, turnout

NIGHT = "2026-03-14 22:00"
GM, ANA, BEN, CYRUS = (
    (NIGHT, "GM", "2 3 4"),
    (NIGHT, "Ana", "- 1 1"),
    (NIGHT, "Ben", "2 - 2"),
    (NIGHT, "Cyrus", "5 5 -"),
)


@pytest.fixture
def old(gm, monkeypatch):
    """The GM, Ana and Ben were imported as release 1.0.0 did it, with no record of who voted."""
    with monkeypatch.context() as patch:
        patch.setattr("plotledger.ledger.games.plot.box.ballot_box.BallotBox.record", lambda *_: 0)
        seat(gm)(form(GM, ANA, BEN))
    return gm


@pytest.mark.parametrize("score", [2, 4])
@pytest.mark.parametrize("imported", [False, True])
def test_a_named_ballot_after_a_nameless_one_is_asked_about(gm, imported, score):
    seat(gm)("rate Nova --peer 2,2,2")
    typed = f"rate Nova --peer {score},{score},{score} --by Ben"
    line = form((NIGHT, "Ben", f"{score} - -")) if imported else typed
    message = gm.refused(line)
    assert "If it is from Ben" in message and "--another" in message and "--replaces 6" in message
    gm(f"{line} --another")
    gm("box close")
    assert counted(gm) == {"Nova": f"/2{score}"}


def test_a_nameless_ballot_is_asked_about_if_a_voter_has_used_the_box(gm):
    seat(gm)("rate Nova --peer 2,2,2 --by Ben")
    for _ in "waiting", "counted":
        assert "may be from Ben" in gm.refused("rate Nova --peer 4,4,4")
        gm("box close")
    gm("rate Nova --peer 4,4,4 --another")
    assert counted(gm) == {"Nova": "/24"}


def test_a_nameless_ballot_is_asked_about_if_an_import_has_its_scores(gm):
    seat(gm)(form(BEN))
    assert "may be from Ben" in gm.refused("rate Nova --peer 2,2,2")
    gm("rate Nova --peer 2,2,3")
    assert counted(gm)["Nova"] == "/22"


def test_an_anonymous_answer_is_asked_about_if_a_voter_has_used_the_box(gm):
    seat(gm).script("rate Nova --producer 3,3,3\nrate Nova --peer 2,2,2 --by Ben")
    assert "may be from Ben" in gm.refused(form((NIGHT, "", "2 - -")))


def test_an_import_that_matches_a_typed_ballot_learns_whose_it_is(gm):
    seat(gm)("rate Nova --peer 2,2,2")
    gm("session add --replaces 5 --on 2026-03-13 --reason 'It was Friday'")
    assert gm.json(form((NIGHT, "Ben", "2 - -"), CYRUS))["recognised"] == 1
    assert turnout(gm)[0] == ["Ben", "Cyrus"]


def test_an_old_file_that_is_imported_again_says_who_voted(old):
    assert turnout(old)[1] == ["Ana", "Ben", "Cyrus"]
    report = old.json(form(GM, ANA, BEN))
    assert (report["entries"], report["recognised"], [*report["missing"]["1"]]) == (
        [],
        4,
        ["Cyrus"],
    )
    assert "Ben has already rated" in old.refused("rate Nova --peer 2,2,2 --by Ben")
    assert "Nothing to write" in old(form(GM, ANA, BEN))
    old(form(CYRUS))
    assert counted(old) == {"Nova": "2/25", "Wren": "3/15", "Zed": "4/12"}


def test_an_import_whose_raters_were_never_kept_is_replaced_or_added_to(old):
    assert "not known whose" in old.refused(form(GM, ANA) + " --reason r")
    assert "whose raters are not known" in old.refused(form((NIGHT, "Ben", "4 - 4")))
    assert "If it is from Cyrus" in old.refused(form(CYRUS))
    old(form(CYRUS) + " --another")
    old(form(GM, (NIGHT, "Ana", "- 3 1"), BEN, CYRUS))
    assert counted(old) == {"Nova": "2/25", "Wren": "3/35", "Zed": "4/12"}
