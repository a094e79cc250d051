"""Made-up campaigns as release 2.0.0 stored them. These files are never regenerated.

Release 1.0.0 wrote the first seven entries of `moved-on`.
"""

import json
import shutil
from pathlib import Path

import pytest

from plotledger.ledger import Ledger, table
from plotledger.ledger.games.plot import commands as plot
from tests import check_export, voting
from tests.discord import Discord
from tests.format1.test_format1 import cut_to
from tests.running import GM
from tests.web.serving import Served

HERE = Path(__file__).parent
CAMPAIGNS = ["plot", "plops", "excelsior", "astrocross", "moved-on"]


def answers(name):
    return json.loads((HERE / f"{name}.answers.json").read_text("utf-8"))


def check_answers(gm, name):
    for question, expected in answers(name).items():
        assert cut_to(gm.json(question), expected) == expected, question


def opened(file):
    """A copy of a ledger, or the ledger that an export restores to."""
    gm = GM("campaign.ledger")
    if file.endswith(".ledger"):
        shutil.copyfile(HERE / file, gm.location)
    else:
        gm("restore -", (HERE / file).read_bytes())
    return gm


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_an_export_gives_the_same_answers(name):
    check_answers(opened(f"{name}.jsonl"), name)
    assert check_export.check(HERE / f"{name}.jsonl") == answers(name)["verify"]["seal"]


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_an_export_restores_verifies_and_exports_unchanged_on_both_stores(location, name):
    gm, backup = GM(location), (HERE / f"{name}.jsonl").read_text("utf-8")
    gm("restore -", backup)
    assert gm.json(f"verify --seal {answers(name)['verify']['seal']}")["ok"]
    assert gm("export -") == backup


@pytest.mark.parametrize("name", ["plot", "moved-on"])
def test_a_sqlite_ledger_holds_what_its_export_does_and_takes_new_entries(name):
    gm = opened(f"{name}.ledger")
    assert gm("export -") == (HERE / f"{name}.jsonl").read_text("utf-8")
    gm("roll Wren 100 --on 2026-01-10 --reason late")
    assert gm.json(f"verify --seal {answers(name)['verify']['seal']}")["ok"]


@pytest.mark.parametrize("file", ["plot-players.ledger", "excelsior-players.jsonl"])
def test_a_players_copy_verifies_to_the_same_seal_and_standings(file):
    gm, expected = opened(file), answers(file.partition("-")[0])
    assert gm.json(f"verify --seal {expected['verify']['seal']}")["ok"]
    standings = expected[question := "standings --as-of 2026-03"]
    assert cut_to(gm.json(question), standings) == standings


@pytest.mark.parametrize("file", ["plot.ledger", "plot.jsonl"])
def test_a_link_still_lets_its_seat_in_and_a_revoked_one_does_not(file):
    links = ("zoe-link", "sam-link", "gm-link", "revoked-link")
    with Served(opened(file)) as site:
        zoe, guest, gm, revoked = (site.stranger().join(link) for link in links)
        # Zoë was Ana when she was given Nova.
        assert "Nova" in zoe.get("/").text
        assert [each.get("/").status for each in (zoe, guest, gm, revoked)] == [200, 200, 200, 403]
        assert [each.get("/seats").status for each in (zoe, guest, gm)] == [403, 403, 200]


@pytest.mark.parametrize("file", ["plot.ledger", "plot.jsonl"])
def test_the_ballots_in_the_box_count_when_the_month_is_closed(file):
    gm = opened(file)
    assert "already" in gm.refused("rate Nova --peer 1,1,1 --by Ben")
    gm("month close 2026-02 --random-choice Zed")
    assert voting.counted(gm, session=3) == {"Nova": "3/55", "Wren": "4/2", "Zed": "2/11"}
    assert gm.payouts("2026-02", "ratings") == {"Nova": 12, "Wren": 10, "Zed": 7}
    assert gm.json("verify")["ok"]


def test_announcing_goes_on_from_where_it_had_got_to():
    gm = opened("plot.ledger")
    with Discord() as discord:
        [post] = discord.news(gm)
    assert "It was seven" in post
    assert post.endswith(answers("plot")["verify"]["seal"])


@pytest.mark.parametrize(
    ("game", "prices"),
    [
        ("plot", {41: 7, 42: 76, 43: 10, 44: 5, 45: 16, 46: None}),
        ("plops", {23: 2, 24: 4, 25: 1, 26: 3, 30: 1}),
        ("astrocross", {23: 12, 24: 6}),
    ],
)
def test_the_command_in_a_waiting_request_still_runs_when_it_is_approved(game, prices):
    gm = opened(f"{game}.jsonl")
    assert {each: gm.json(f"approve {each}").get("cost") for each in prices} == prices
    assert gm.json("verify")["ok"]


def test_a_form_that_is_sent_again_is_known_by_its_commit_key():
    move = table.Move(table.Seat("player", "Ben"), plot.buy_contact("Wren", "The mayor"))
    with Ledger(opened("plot.ledger").location) as ledger:
        receipt = ledger.write(move, author="Ben", key="form-2")
    assert (receipt.repeated, receipt.entries[0].number) == (True, 30)
