"""No page holds a score, other than a voter's own ballot before she casts it."""

import re
import shutil
from pathlib import Path

import pytest

from plotledger.data.entries import BALLOT_BOX
from tests.running import GM
from tests.voting import seat
from tests.web.playing import crawl, ready, scores, send, went_through

BALLOT = "/do/ballot?session=1"
# Whom each voter rates.
RATED = {"GM": (2, 3, 4), "Ana": (3, 4), "Ben": (2, 4), "Cyrus": (2, 3), "Sam": (2, 3, 4)}
SECRET = "marked him down"


def masked(page):
    """Tickets, seals and the digests of links are random. The clock stands still."""
    headers = {name: value for name, value in page.response.headers.items() if name != "date"}
    headers.pop("content-length", None)
    text = f"{page.status} {page.response.url.raw_path} {headers} {page.response.text}"
    return re.sub(r'[0-9a-f]{16,}|name="revoke" value="\w+"', "", text)


def sent_while_others_give(play, producer, peer):
    """What Ana and the guest are sent in an open month, and the GM before the box opens."""
    gm = seat(GM(f"{peer}.ledger").start(), "--guests 1")
    table, sent = play(gm=gm), []

    def look(*names):
        sent.extend(masked(page) for name in names for page in crawl(table[name]))

    for name, score in ("GM", producer), ("Ben", peer), ("Ana", 3), ("Sam", 3):
        sent.append(masked(send(table[name], BALLOT, **scores(score, *RATED[name]))))
    look("Ana", "Sam", "GM")
    send(table["Cyrus"], BALLOT, **scores(peer, *RATED["Cyrus"]))
    send(table["Ana"], "/do/dispute?character=2&entry=6", text="Too low")
    look("Ana", "Sam")
    for address in "/characters/2/months/2026-03", "/do/dispute?month=2026-03", BALLOT:
        sent += (masked(table["Ana"].get(address + past)) for past in ("", "?as_of=2026-03"))
    return sent, gm.payouts("2026-03")


def test_nothing_that_a_player_is_sent_depends_on_the_scores_of_others(play):
    (low, paid_low), (high, paid_high) = (
        sent_while_others_give(play, *s) for s in ((2, 1), (4, 5))
    )
    assert paid_low != paid_high
    assert len(low) > 50
    for one, other in zip(low, high, strict=True):
        assert one == other


def test_a_ballot_is_shown_only_until_it_is_cast_and_no_commit_points_to_its_voter(play, gm):
    table = play(gm=seat(gm, "--guests 1"))
    for name in "GM", "Ana", "Ben", "Sam":
        phone, answers = table[name], scores(4, *RATED[name])
        address, fields = ready(phone, BALLOT, **answers)
        for page in phone.get(BALLOT), phone.post(address, fields | {"step": "change"}):
            assert page.response.headers["cache-control"] == "no-store"
        assert went_through(phone.post(address, fields))
        for step in "change", "review", "send":
            page = phone.post(address, fields | {"step": step})
            assert not {*answers} & {*page.html.xpath("//@name")}
    assert table.entries(5) == []
    send(table["Cyrus"], BALLOT, **scores(1, *RATED["Cyrus"]))
    gm.script("session add Nova Wren Zed --on 2026-03-21")
    # The second of these is late, and so ends in a commit of its own.
    send(table["Ana"], "/do/ballot?session=2", **scores(2, *RATED["Ana"]))
    gm("box close")
    send(table["Ben"], "/do/ballot?session=2", **scores(2, *RATED["Ben"]))
    gm("box close")
    ratings = [each for each in table.entries() if each.ballots]
    assert len({each.commit for each in ratings}) == 3
    assert {each.author for each in ratings} == {BALLOT_BOX}
    assert {(each.commit_key, each.key) for each in table.entries(5) if each.ballots} == {("", "")}
    assert {each.author for each in table.entries()} == {BALLOT_BOX, "gm"}


@pytest.mark.parametrize("format", [1, 2])
def test_no_page_shows_the_note_or_the_reason_of_a_rating(play, blank, clock, monkeypatch, format):
    clock.set("2040-01-01 12:00")
    shutil.copyfile(Path(__file__).parents[1] / "format1/plot.ledger", blank.location)
    first = blank.json("log --kind rating --month 2026-01")["entries"][0]
    who, remarks = first["description"].split()[0], f"--reason '{SECRET}' --note '{SECRET}'"
    with monkeypatch.context() as patch:
        # Format 1 kept these words on the chain.
        if format == 1:
            patch.setattr("plotledger.ledger.write.writer.hide_remarks", lambda _: None)
        blank(f"rate {who} --session 1 --peer 1,1,1 --replaces {first['number']} {remarks}")
        late = blank.json(f"rate Tinker --session 4 --peer 5,5,5 {remarks}")["entries"][0]
        blank(f"void {late} {remarks}")
    table = play(gm=blank)
    assert (SECRET in repr(table.entries())) == (format == 1)
    addresses = ["/", "/months/2026-01", "/days/2026-01-10", f"/do/dispute?entry={first['number']}"]
    addresses += ["/days/2026-03-14", "/characters/2/statement?year=2026"]
    addresses += ["/characters/2/months/2026-01", "/characters/4/months/2026-03"]
    changed = {each.original for each in table.entries(134)}
    addresses += [f"/entries/{number}?done={number}" for number in changed]
    # A first entry of format 2 changes how the older ones are told apart.
    for _ in range(2):
        pages = [table["Fay"].get(each) for each in addresses]
        assert {page.status for page in pages} == {200}
        assert [page.path for page in pages if SECRET in page.text] == []
        blank("dispute open Wren --month 2026-01 --text Why")
