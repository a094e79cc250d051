"""What keeps a ballot from a phone from counting twice, or from being lost."""

from tests.voting import counted, seat, turnout
from tests.web.playing import fields_on, ready, scores, send

BALLOT = "/do/ballot?session=1"


def test_a_player_is_asked_whether_a_ballot_with_no_name_is_hers(play, gm):
    seat(gm)("rate Wren --peer 5,5,5")
    table = play(gm=gm)
    ana = table["Ana"]
    assert "unless the GM already has your scores" in ana.get("/").text
    blank = fields_on(ana.get(BALLOT))
    assert "Is it yours?”" in ana.post(BALLOT, blank | scores(5, 3, 4)).text
    assert "Give Wren all three" in ana.post(BALLOT, blank | scores(5, 4) | {"3-given": "no"}).text
    send(ana, BALLOT, **scores(5, 3, 4), **{"3-given": "yes"})
    assert "Rate Wren" not in ana.get("/").text
    assert "already rated" in gm.refused("rate Wren --peer 5,5,5 --by Ana --another")
    # The ballot has a name now, so nobody else is asked.
    assert "Is it yours" not in table["Cyrus"].get(BALLOT).text
    send(table["Cyrus"], BALLOT, **scores(1, 2, 3))
    gm("box close")
    assert counted(gm) == {"Nova": "/1", "Wren": "/15", "Zed": "/5"}


def test_she_may_claim_every_ballot_and_cast_none(play, gm):
    seat(gm).script("rate Wren --peer 5,5,5\nrate Zed --peer 5,5,5")
    ana = play(gm=gm)["Ana"]
    send(ana, BALLOT, **{"3-given": "yes", "4-given": "yes"})
    assert turnout(gm)[0] == ["Ana"]
    assert counted(gm) == {"Wren": "/5", "Zed": "/5"}


def test_a_voter_cannot_be_taken_out_of_the_session_while_her_ballot_waits(play, gm):
    table = play(gm=seat(gm))
    send(table["Cyrus"], BALLOT, **scores(1, 2, 3))
    change = "/do/session?session=1"
    fields = fields_on(table["GM"].get(change)) | {"who": ["2", "3"], "reason": "Zed was away"}
    assert "Reset the box first" in table["GM"].post(change, fields).text


def test_a_reset_of_an_empty_box_that_is_sent_again_keeps_the_ballots_cast_since(play, gm):
    table = play(gm=seat(gm))
    reset = ready(table["GM"], "/do/reset-box?session=1", reason="To be sure")
    table["GM"].post(*reset)
    send(table["Ben"], BALLOT, **scores(4, 2, 4))
    table["GM"].post(*reset)
    assert turnout(gm)[0] == ["Ben"]
