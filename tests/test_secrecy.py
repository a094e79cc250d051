"""Nothing that is stored or shown may tell how a voter voted."""

import os
import random
import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime
from pathlib import Path

import pytest

from plotledger.ledger import Ledger, commands, reports
from plotledger.ledger.games.plot import commands as plot
from plotledger.ledger.games.plot.imports import import_ballots
from plotledger.ledger.games.plot.sheets import OpeningSheet
from plotledger.web.publish import write_site
from tests import published
from tests.chat import unwrapped
from tests.running import GM
from tests.voting import CAST, CATEGORIES, form, seat, votes

NOW = datetime(2026, 6, 1, 12, tzinfo=UTC)
PEERS = (*CAST.values(), "Quentin", "Xerxes")
SECRET = "Ben marked him down"


def dealt(shuffler, session, voters):
    """Each character gets the same scores in every deal, but from other voters."""
    ballots = {voter: {} for voter in voters}
    for who, player in CAST.items():
        raters, same = [each for each in voters if each != player], random.Random(f"{session}{who}")
        columns = [[same.randint(1, 5) for _ in raters] for _ in CATEGORIES]
        for column in columns:
            shuffler.shuffle(column)
        for rater, scores in zip(raters, zip(*columns, strict=True), strict=True):
            ballots[rater][who] = scores
    return ballots


def play(folder, deal, monkeypatch):
    """Many sessions by box and by file, of which the last few still have ballots waiting."""
    monkeypatch.setenv("PLOTLEDGER_CACHE", str(folder / "cache"))
    monkeypatch.setattr(os, "urandom", random.Random(0).randbytes)
    folder.mkdir()
    shuffler, sheet = random.Random(deal), Path("sheet.csv")
    with Ledger.create(folder / "book", "T", clock=lambda: NOW, dice=lambda _: 1) as ledger:
        for who, player in CAST.items():
            ledger.write(plot.add_character(OpeningSheet(who, player)))
        for session in range(1, 13):
            day = date(2026, 3 if session < 5 else 4, session)
            ledger.write(commands.add_session(*CAST, guests=2), on=day)
            ledger.write(plot.vote("GM", dict.fromkeys(CAST, (3, 3, 3))))
            ballots = dealt(shuffler, session, PEERS if session % 2 and session < 8 else PEERS[:4])
            if session in (2, 3):
                rows = [
                    (voter, who, *scores)
                    for voter in ballots
                    for who, scores in ballots[voter].items()
                ]
                lines = [("Rater", "Character", *CATEGORIES), *rows]
                sheet.write_text("\n".join(",".join(map(str, line)) for line in lines), "utf-8")
                ledger.write(import_ballots(str(sheet), session=session), note="From Quentin")
                continue
            if session == 5:
                # Cast at the very end, so that nothing is written over the box as it was before.
                last = plot.vote("Xerxes", ballots.pop("Xerxes"), session)
            for voter, scores in ballots.items():
                ledger.write(plot.vote(voter, scores))
        ledger.write(plot.close_month("2026-03"))
        ledger.write(last)
        reports.export_to_file(ledger.read(), str(folder / "export.jsonl"))
        write_site(ledger, folder / "site")
    return {
        path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def test_no_file_depends_on_who_gave_which_score(tmp_path, monkeypatch):
    """Any link between a voter and a score, even in a freed page, would differ between deals."""
    first, second = (play(tmp_path / f"deal{deal}", deal, monkeypatch) for deal in (1, 2))
    assert dealt(random.Random(1), 1, PEERS) != dealt(random.Random(2), 1, PEERS)
    assert {path.parts[0] for path in first} == {"book", "export.jsonl", "cache", "site"}
    assert [path for path in {*first, *second} if first.get(path) != second.get(path)] == []

    with closing(sqlite3.connect(tmp_path / "deal1/book")) as book:
        tables = book.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        rows = [row[-1] for (table,) in tables for row in book.execute(f"SELECT * FROM {table}")]
    records = [*rows, *first[Path("export.jsonl")].splitlines()]
    scored = [each for each in records if re.search(rb'"peers":\[\[', each)]
    assert len(scored) > 20
    assert not re.search("|".join(PEERS).encode(), b"".join(each[32:] for each in scored), re.I)
    public = [content for path, content in first.items() if path.parts[0] in ("site", "cache")]
    assert not any(b"quentin" in each.lower() for each in public)


def public_text(gm):
    """All that reaches the players, and the chain that they can read."""
    gm("publish site")
    asked = (
        "month show 2026-03 --chat",
        "statement Nova --chat",
        "sheet Nova --chat",
        "explain Nova 2026-03",
        "explain Nova 2026-03 --chat",
        "replay 2026-03",
    )
    files = published.everything().decode(errors="replace")
    shown = [*map(gm, asked), gm("export - --format csv"), gm("log --ballots"), files]
    return unwrapped("".join(shown))


@pytest.mark.parametrize(
    "line",
    [
        "rate Nova --peer 1,1,1",
        "rate Nova --peer 1,1,1 --by Ben --another",
        "rate Nova --peer 1,1,1 --replaces 6",
        "rate Nova --session 2 --replaces 9",
        "void 9",
        "import ballots form.csv --map Benny=Ben --another",
        "batch late.txt",
        "batch guest.txt",
    ],
)
def test_no_reason_or_note_on_a_rating_is_public(gm, line):
    seat(gm).script(votes("GM", 3).replace("--by GM", "") + "\nrate Nova --peer 5,5,5")
    gm.script("session add Nova Wren --on 2026-04-04\nmonth close 2026-03")
    form(("2026-03-15 10:00", "Benny", "1 - 1"))
    Path("late.txt").write_text("rate Nova --session 1 --peer 1,1,1\nroll Nova 5 --on 2026-03-14")
    session = "--session 1" * (line.startswith("rate") and "--session" not in line)
    guest = "session add --guests 1 --replaces 5\nrate Nova --session 1 --peer 1,1,1 --by Quentin"
    Path("guest.txt").write_text(f"{guest} --another")
    note = f"--note '{SECRET}'" * ("guest" not in line)
    receipt = gm(f"{line} {session} --reason '{SECRET}' {note}")
    assert "Restated because: Ballots were added or corrected" in receipt
    assert not re.search(f"{SECRET}|benny", receipt + public_text(gm), re.I)
    assert gm.json(f"log --text '{SECRET}'")["entries"][0]["reason"] == SECRET
    assert gm.json("verify")["ok"]


def test_a_private_note_stays_with_its_rating_and_out_of_a_scripts_key(gm):
    seat(gm).script("rate Nova --peer 1,1,1 --note 'from Ben'")
    assert "already in the book" in gm.refused("batch -", "rate Nova --peer 1,1,1 --note other")
    gm("rate Nova --peer 2,2,2 --replaces 6 --reason typo")
    gm("session add --replaces 5 --on 2026-03-15 --reason 'It was Sunday'")
    last = gm.json("log --kind rating")["entries"][-1]
    assert (last["note"], last["reason"]) == ("from Ben", "It was Sunday")
    assert "from Ben" not in public_text(gm)


PREVIEWS = "month show", "month close 2026-03 --dry-run", "explain Nova 2026-03"


@pytest.mark.parametrize("line", PREVIEWS)
@pytest.mark.parametrize("box", ["", "box close"])
def test_the_chat_has_no_amount_that_the_next_ballot_would_move(gm, line, box):
    seat(gm).script("\n".join([votes("GM", 3), votes("Ana", 1), votes("Ben", 1), box]))
    assert "Ratings" in gm(line) or not box
    shown, data = gm(f"{line} --chat"), gm.json(f"{line} --chat")
    assert "No amounts" in shown and not re.search("Ratings|Choice|Plot", shown + str(data))
    assert (data.get("payouts", []), data.get("total", 0)) == ([], 0)
    gm.script(votes("Cyrus", 1))
    assert "Ratings" in gm(f"{line} --chat")
    assert not gm.json("month show 2026-03")["closed"]


@pytest.mark.parametrize("line", [*PREVIEWS, "sheet Nova", "inbox"])
def test_the_chat_is_the_same_whoever_has_not_voted(line):
    shown = set()
    for voters in ("Ana", "Ben"), ("Ben", "Cyrus"):
        gm = seat(GM(f"{voters[0]}.ledger").start())
        gm.script("\n".join([votes("GM", 3), *(votes(each, 5) for each in voters), "box close"]))
        shown.add(gm(f"{line} --chat"))
    [text] = shown
    assert not re.search("--|Cyrus|Ben|to vote|5,5", text)


def test_a_close_for_the_chat_does_not_list_the_ratings_from_the_box(gm):
    seat(gm).script("\n".join([votes("GM", 3), votes("Ana", 1)]))
    shown = unwrapped(gm("month close 2026-03 --chat"))
    assert "Session 1 lacks ballots from at least 2 peers" in shown
    assert not re.search("rated|box|Ana|Ben|Cyrus", shown)


def test_the_chat_explains_a_late_ballot_without_naming_its_ratings(gm):
    seat(gm).script(f"{votes('GM', 3)}\n{votes('Ana', 3)}\nmonth close 2026-03")
    gm.script(votes("Ben", 1, "--reason 'Ben was ill'"))
    assert "Zed was rated" in gm("explain Nova 2026-03")
    shown = unwrapped(gm("explain Nova 2026-03 --chat"))
    assert "Ballots were added or corrected" in shown
    assert not re.search("rated|Ben|mean is", shown + gm("explain Nova 2026-03 --chat --json"))


@pytest.mark.parametrize("line", ["month show 2026-01", "explain Nova 2026-01"])
@pytest.mark.parametrize("form", ["", "--json"])
def test_scores_cannot_be_asked_for_the_chat(sample, line, form):
    assert "private scores" in sample.refused(f"{line} --chat --ballots {form}")


def test_a_seats_link_stays_out_of_the_chat(sample):
    link = sample.json("invite Ana")["url"]
    sample(f"dispute open Nova --entry 32 --text 'See {link}'")
    for line in "inbox", "dispute show 91":
        assert "See [a private link]" in unwrapped(sample(f"{line} --chat"))


def test_a_reason_that_format_1_copied_onto_the_chain_stays_off_the_page_and_the_chat(
    blank, monkeypatch
):
    shutil.copyfile(Path(__file__).with_name("format1") / "plot.ledger", blank.location)
    monkeypatch.setattr("plotledger.ledger.write.writer.hide_remarks", lambda _: None)
    first = blank.json("log --kind rating --month 2026-01")["entries"][0]
    who, session = first["description"].split()[0], first["event"]["session"]
    line = f"rate {who} --session {session} --peer 1,1,1 --replaces {first['number']}"
    blank(f"{line} --reason '{SECRET}'")
    blank("publish site")
    assert SECRET in blank("month show 2026-01")
    pages = (each.read_text("utf-8") for each in published.files() if each.suffix == ".html")
    assert SECRET in unwrapped(blank(f"explain {who} 2026-01"))
    chats = (blank(f"{each} 2026-01 --chat") for each in ("month show", f"explain {who}"))
    assert SECRET not in unwrapped("".join([*chats, *pages]))
