import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from plotledger.ledger.read import relay
from plotledger.ledger.read.relay import WORTH_SHARING
from tests import tampering
from tests.published import everything
from tests.running import GM, PLOTLEDGER, quick_for, unix_only


def problem(gm, options=""):
    result = gm.run(f"verify {options} --json")
    verdict = json.loads(result.stdout)
    assert (result.exit_code, verdict["ok"]) == (1, False)
    return verdict["problem"]


@pytest.fixture(params=["one process", pytest.param("two", marks=unix_only)])
def audited(request, sample, monkeypatch):
    if request.param == "two":
        monkeypatch.setattr(relay, "WORTH_SHARING", 0)
        # The test runner has a thread of its own, which the child never touches.
        monkeypatch.setattr(relay, "can_fork", lambda: True)
    return sample


pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


def test_a_sound_ledger_verifies_without_a_cache_or_a_changed_byte(audited, monkeypatch):
    seal, before = audited.json("month show 2026-02")["seal"], Path(audited.location).read_bytes()
    monkeypatch.setenv("PLOTLEDGER_CACHE", "untouched")
    verdict = audited.json(f"verify --seal {seal.upper()}")
    assert (verdict["ok"], verdict["entries"], verdict["seal"]) == (True, 90, seal)
    assert Path(audited.location).read_bytes() == before
    assert not Path("untouched").exists()


def test_the_first_damaged_entry_is_named(audited):
    audited("roll Nova 5 --on 2026-01-02 --reason late")
    tampering.edit(audited.location, 91, b"late", b"lace")
    tampering.edit(audited.location, 79, b":60", b":61")
    assert problem(audited)["entry"] == 79


@pytest.mark.parametrize(("close", "who", "ratings"), [(50, "Nova", 11), (72, "Nova", 12)])
def test_a_wrong_outcome_is_shown_with_expected_actual_and_difference_and_can_be_restated(
    audited, close, who, ratings
):
    tampering.edit(audited.location, close, b'"amount":%d' % ratings, b'"amount":15')
    tampering.rehash(audited.location)
    found = problem(audited)
    assert found["entry"] == close
    assert found["differences"] == [
        {"what": f"{who}: Ratings", "expected": ratings, "actual": 15, "difference": 15 - ratings}
    ]
    assert audited.run(f"replay {'2026-01' if close == 50 else '2026-02'}").exit_code == 1
    assert audited.json("verify --as-of 2026-01-30")["ok"]
    assert audited.json("restate --reason upgrade")["entries"] == [91]
    assert audited.json("verify")["ok"]
    assert audited.json("restate --reason again")["entries"] == []


def test_only_the_seal_catches_a_history_rewritten_with_fresh_hashes(sample):
    seal = sample.json("verify")["seal"]
    tampering.edit(sample.location, 79, b":60", b":61")
    tampering.rehash(sample.location)
    assert sample.json("verify")["ok"]
    assert "rewritten" in problem(sample, f"--seal {seal}")["cause"]


@pytest.mark.parametrize(
    ("number", "old", "new"),
    [
        (32, b":91", b":19"),
        (32, b":91", b":191"),
        (90, b'"kind":"award"', b'"kind":"other"'),
        (1, b'"format":2', b'"format":9'),
        (1, b'"game":"plot"', b'"game":"chess"'),
    ],
    ids=["another outcome", "not allowed", "unreadable", "a newer format", "an unknown game"],
)
def test_a_broken_seal_is_reported_before_anything_else(sample, number, old, new):
    seal = sample.json("verify")["seal"]
    tampering.edit(sample.location, number, old, new)
    tampering.rehash(sample.location)
    result = sample.run(f"verify --seal {seal}")
    assert (result.exit_code, seal in result.stdout, "rewritten" in result.stdout) == (
        1,
        True,
        True,
    )
    assert "upgrade" not in result.output.lower()


def test_a_seal_from_after_known_at_is_not_called_a_cut(sample):
    seal = sample.json("roll Nova 1")["seal"]
    assert "stops at entry 90" in sample.refused(f"verify --seal {seal} --known-at 90")


def test_only_the_seal_catches_a_tail_cut_off_at_a_commit(sample):
    seal = sample.json("roll Nova 1 2")["seal"]
    tampering.sql(sample.location, "DELETE FROM stored_events WHERE originator_version = 92")
    assert problem(sample)["entry"] == 92
    assert "cut off" in problem(sample, f"--seal {seal}")["cause"]
    tampering.sql(sample.location, "DELETE FROM stored_events WHERE originator_version = 91")
    assert sample.json("verify")["ok"]
    assert "cut off" in problem(sample, f"--seal {seal}")["cause"]
    assert "not a seal" in sample.refused(f"verify --seal {seal[:-1]}")


@pytest.mark.parametrize(
    ("number", "old", "new", "cause"),
    [
        (79, b'"kind":"roll"', b'"kind":"os:system"', "cannot read it"),
        (79, b'"natural"', b'"extra":1,"natural"', "cannot read it"),
        (79, b":60", b":101", "1 to 100"),
        (79, b'"character":2', b'"character":9', "needs the character who joined in entry 9"),
        (79, b'"on":"2026-03', b'"on":"2026-02', "wrong month"),
        (79, b'"recorded_at":"2', b'"recorded_at":"1', "out of order"),
        (79, b'"author"', b'"replaces":80,"author"', "not a possible one"),
        (79, b'"author"', b'"replaces":32,"reason":"r","author"', "not a possible one"),
        (79, b'"author"', b'"replaces":73,"reason":"r","author"', "not a possible one"),
        (79, b'"commit":90', b'"commit":85', "not a possible one"),
        (7, b'"producer":[3', b'"producer":[4', "digest"),
        (7, b'"peers":2', b'"peers":1', "not those of the ballots counted"),
        (7, b'"on":"2026-01-10', b'"on":"2026-01-11', "no session 1 on 2026-01-11"),
        (1, b'"stunt.fee":10,', b"", "every rule of its game"),
        (79, b":60", b':60,"result":100', "another outcome"),
        (50, b'"random_choice":4', b'"random_choice":1', "stored draw"),
    ],
)
def test_a_forged_entry_fails_even_with_fresh_hashes(sample, number, old, new, cause):
    tampering.edit(sample.location, number, old, new)
    tampering.rehash(sample.location)
    found = problem(sample)
    assert (found["entry"], cause in found["cause"]) == (number, True), found
    assert sample.run("standings").exit_code in (0, 1)


def test_an_entry_filed_under_another_month_is_caught(audited):
    tampering.sql(
        audited.location, "UPDATE stored_events SET topic = '../x' WHERE originator_version = 79"
    )
    assert problem(audited)["entry"] == 79


def test_scores_cannot_be_stripped_from_a_full_ledger(sample):
    content = tampering.state(sample.location, 7)
    tampering.put(sample.location, 7, content[: content.rindex(b"\n")])
    assert problem(sample)["entry"] == 7


READS = [
    "standings",
    "sheet Nova",
    "statement Nova",
    "dice",
    "dice Ana",
    "stunts",
    "log --all",
    "rules show",
    "month show",
    "month show 2026-01",
    "explain Nova 2026-01",
    "explain Nova 2026-03",
    "replay 2026-01",
    "diff 2026-01 2026-02",
    "ballot",
    "verify",
]
SCORES = re.compile(r'\bsalt\b|"producer": ?\[|averages":|\d,\d,\d|\b[345]\.\d\b(?!\d)')


def test_scores_are_shown_only_under_ballots(sample):
    for line in READS:
        if not line.startswith(("rules", "dice")):
            assert not SCORES.search(sample(line)), line
            assert not re.search('"salt|"producer":\\[|"averages"', sample(f"{line} --json")), line
    assert not SCORES.search(
        sample("rate Tinker --peer 1,2,3") + sample("export - --format hledger")
    )
    for line in "log --all", "month show 2026-01", "explain Nova 2026-01", "replay 2026-01":
        assert SCORES.search(sample(f"{line} --ballots")), line


def test_peers_scores_are_sorted_within_each_category(sample):
    found = sample.json("log --kind rating --ballots")["entries"][0]["ballots"]["peers"]
    assert found == [[4, 3, 4], [4, 4, 5]]


def test_the_players_copy_has_the_seal_and_every_read_but_no_score_and_no_write(sample):
    sample("export backup.jsonl")
    salts = re.findall(rb'"salt":"(\w{32})"', Path("backup.jsonl").read_bytes())
    seal = sample.json("publish site")["seal"]
    published = everything()
    assert len(set(salts)) == 14
    assert not any(
        secret in published for secret in [*salts, b'"salt"', b'"producer":[', b'"peers":[']
    )
    players = GM("site/players.ledger")
    for line in READS:
        players(line)
    assert "Not checked" in players(f"verify --seal {seal}")
    assert players.payouts("2026-01") == sample.payouts("2026-01")
    assert players.payouts("2026-03") == {}
    assert not SCORES.search(
        players("month show --ballots") + players("explain Nova 2026-01 --ballots")
    )
    assert "read-only" in players.refused("roll Nova 5")
    players("export copy.jsonl")
    assert GM("again").json("restore copy.jsonl")["seal"] == seal
    assert "read-only" in GM("again").refused("roll Nova 5")


def test_the_players_copy_still_checks_what_does_not_rest_on_scores(sample):
    sample("publish site")
    tampering.edit(
        "site/players.ledger", 50, b'"Bell Curve","amount":1', b'"Bell Curve","amount":3'
    )
    tampering.rehash("site/players.ledger")
    assert problem(GM("site/players.ledger"))["differences"][0]["difference"] == 2


PLAYERS_CHOICE = b""",{"label":"Player's Choice","amount":1}"""
PRODUCERS_CHOICE = PLAYERS_CHOICE.replace(b"Player", b"Producer")


@pytest.mark.parametrize(
    ("number", "old", "new", "cause"),
    [
        (7, b'"Ratings","amount":12', b'"Ratings","amount":500', "between 10 and 13"),
        (7, b'"Ratings","amount":12', b'"Ratings","amount":14', "between 10 and 13"),
        (7, b'"Ratings","amount":12', b'"Ratings","amount":9', "between 10 and 13"),
        (7, PRODUCERS_CHOICE, PRODUCERS_CHOICE + PLAYERS_CHOICE, "no ballot that counts"),
        (7, PRODUCERS_CHOICE, b"", "must have won Producer's Choice"),
        (7, PLAYERS_CHOICE, b"", "must have won Player's Choice"),
        (7, PLAYERS_CHOICE, PLAYERS_CHOICE * 2, "another outcome"),
        (6, b'"producer":true,"peers":1', b'"producer":false,"peers":0', "needs a ballot"),
        (6, b'"digest"', b'"note"', "scores are missing"),
        (6, b'"peers":1', b'"peers":2', "has 1 peer"),
    ],
)
def test_the_players_copy_refuses_what_no_scores_could_give(gm, number, old, new, cause):
    gm.script(
        """character add A --player P
        character add B --player Q
        session add A B
        rate A --producer 3,3,3
        rate B --producer 2,2,2 --peer 2,2,2
        month close 2026-01""",
        "--on 2026-01-10",
    )
    gm("publish site")
    players = GM("site/players.ledger")
    assert players.json("verify")["ok"]
    tampering.edit(players.location, number, old, new)
    tampering.rehash(players.location)
    found = problem(players)
    assert (found["entry"], cause in found["cause"]) == (number, True), found
    assert players.run("replay 2026-01").exit_code == 1


@pytest.mark.parametrize(
    ("best", "worst", "line"),
    [
        ("4,4,4", "2,2,2", PRODUCERS_CHOICE),
        ("3,3,3 --peer 5,5,5", "3,3,3 --peer 1,1,1", PLAYERS_CHOICE),
    ],
)
def test_the_players_copy_refuses_an_award_that_the_ratings_rule_out(gm, best, worst, line):
    cast = "character add A --player P\ncharacter add B --player Q\nsession add A B"
    rated = f"rate A --producer {worst}\nrate B --producer {best}"
    gm.script(f"{cast}\n{rated}\nmonth close 2026-01 --random-choice A", "--on 2026-01-10")
    gm("publish site")
    random_choice = b',{"label":"Random Choice"'
    tampering.edit("site/players.ledger", 7, random_choice, line + random_choice)
    tampering.rehash("site/players.ledger")
    assert "B's Ratings show higher scores" in problem(GM("site/players.ledger"))["cause"]


def test_a_players_copy_with_scores_in_it_fails(sample):
    tampering.sql(sample.location, f"PRAGMA application_id = {int.from_bytes(b'PLAY')}")
    assert "a players' copy never has" in problem(sample)["cause"]


IN_A_POOL = """
from multiprocessing import get_context
from plotledger.ledger import Damaged, Ledger, verify
from plotledger.ledger.read import relay

def check(path):
    relay.WORTH_SHARING = 0
    with Ledger(path) as ledger:
        return verify(ledger.book(cache=False))

with get_context("fork").Pool(1) as pool:
    sound, wrong = pool.map(check, ["campaign.ledger", "wrong"])
    try:
        pool.apply(check, ["cut"])
    except Damaged as damage:
        print(sound.ok, wrong.problem.actual.number, damage.number)
"""


@unix_only
def test_verify_works_in_a_pools_worker_and_its_answers_come_back(sample):
    for path in "wrong", "cut":
        shutil.copy(sample.location, path)
    tampering.edit("wrong", 50, b'"amount":11', b'"amount":15')
    tampering.rehash("wrong")
    tampering.sql("cut", "DELETE FROM stored_events WHERE originator_version = 90")
    done = subprocess.run([sys.executable, "-c", IN_A_POOL], capture_output=True, timeout=60)
    assert (done.stdout, done.stderr) == (b"True 50 90\n", b"")


@pytest.mark.parametrize("forged", quick_for([3800], [None, 2900, 3800]))
@unix_only
def test_a_ledger_long_enough_for_two_processes_gets_the_same_verdict(gm, forged):
    rolls = "".join(f"roll A {'50 ' * 900} --on 2025-0{n % 9 + 1}-01\n" for n in range(18))
    gm.script(f"character add A --player P\n{rolls}")
    if forged:
        tampering.edit(gm.location, forged, b'"natural":50', b'"natural":500')
        tampering.rehash(gm.location)
    done = subprocess.run([PLOTLEDGER, "verify", "--json"], capture_output=True)
    verdict = json.loads(done.stdout)
    assert verdict["entries"] == 16_202 > WORTH_SHARING
    assert ((verdict["problem"] or {}).get("entry"), done.stderr) == (forged, b"")
