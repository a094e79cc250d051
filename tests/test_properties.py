"""What must hold for every history of every game."""

import random
import re
import shutil
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

import pytest
from msgspec.structs import replace

from plotledger.ledger import Ledger
from plotledger.ledger.games import GAMES
from tests import histories, published, tampering
from tests.check_export import check
from tests.running import GM, quick_for, working_in

SEEDED = [*((game, 1) for game in GAMES), ("plot", 2), ("plot", 3)]


@pytest.fixture(scope="module", params=quick_for([("plot", 1), ("excelsior", 1)], SEEDED), ids=str)
def built(request, tmp_path_factory):
    (game, seed), folder = request.param, tmp_path_factory.mktemp("history")
    rng = random.Random(seed)
    with working_in(folder):
        histories.with_mistakes(GM("messy"), game, rng, histories.clean(GM("clean"), game, rng))
    return game, seed, folder


@pytest.fixture
def case(built):
    """The game, dice for the test, and private copies of both ledgers with their warm cache."""
    game, seed, folder = built
    shutil.copytree(folder, Path.cwd(), dirs_exist_ok=True)
    return game, random.Random(seed), GM("clean"), GM("messy")


def test_a_corrected_history_gives_the_answers_of_the_clean_one(case):
    game, _, clean, messy = case
    assert {"voided", "replaced"} <= {row["status"] for row in messy.json("log")["entries"]}
    for options in "", "--as-of 2025-02-11", "--as-of 2025-02":
        assert histories.answers(messy, game, options) == histories.answers(clean, game, options)
    assert messy.json("verify")["ok"]


FIGHT_KINDS = {
    "plops": {"foe", "condition", "story", "roll"},
    "excelsior": {"foe", "condition", "attack", "initiative"},
    "astrocross": {"foe", "condition", "recovery", "ability", "action", "panels", "initiative"},
}


def test_the_histories_have_fights_whose_secrets_are_corrected_too(case):
    game, _, clean, messy = case
    assert FIGHT_KINDS.get(game, set()) <= {row["kind"] for row in clean.json("log")["entries"]}
    for month in ("2025-01", "2025-02", "2025-03") if game in FIGHT_KINDS else ():
        found = (each.json(f"foe show --as-of {month}")["foes"] for each in (clean, messy))
        ours, theirs = ([foe | {"entry": 0} for foe in each] for each in found)
        assert ours == theirs != []


def state(gm):
    """All that is folded, but for session numbers, which are never used again."""
    with Ledger(gm.location) as ledger:
        book = ledger.book()
        ends = [book.at(date(2025, month, 1) - timedelta(days=1)) for month in range(2, 6)]
    return [replace(each, sessions_issued=0, position=None) for each in ends]


def test_undoing_any_run_of_commits_restores_the_state(case):
    game, rng, _, messy = case
    before = state(messy), histories.answers(messy, game)
    for _ in range(6):
        states, commits = [], []
        for script in histories.changes(messy, game, rng, rng.randint(1, 4)):
            was = state(messy)
            if receipt := histories.attempt(messy, "batch - --again", script):
                states.append(was)
                commits.append(receipt["entries"][0])
        for number, expected in reversed(list(zip(commits, states, strict=True))):
            messy(f"void {number} --commit --reason undo")
            assert state(messy) == expected
    assert (state(messy), histories.answers(messy, game)) == before
    assert messy.json("verify")["ok"]


def test_a_receipts_total_is_the_change_in_the_standings(case):
    game, rng, _, messy = case
    totals = 0
    for script in histories.changes(messy, game, rng, 30):
        before = messy.standings()
        quoted = messy.run("batch - --again --reason story --dry-run", script).stdout
        if not (receipt := histories.attempt(messy, "batch - --again", script)):
            continue
        moved = {
            who: {"balance": now[0] - before[who][0], "net_worth": now[1] - before[who][1]}
            for who, now in messy.standings().items()
            if now != before[who]
        }
        assert receipt["totals"] == moved
        balances = Counter({who: each["balance"] for who, each in moved.items()})
        if receipt["changes"]:
            changes = Counter()
            for each in receipt["changes"]:
                changes[each["character"]] += each["now"] - each["was"]
            assert changes == balances
        # The program's own draws differ between the dry run and the write.
        if (said := re.search("In all: .*|No balance changes", quoted)) and "Random" not in quoted:
            found = re.findall(r"(\w+) (gains|loses) (\d+)", said[0])
            signs = {"gains": 1, "loses": -1}
            assert Counter({who: signs[verb] * int(n) for who, verb, n in found}) == balances
            totals += 1
    assert totals > 3


def test_nothing_appended_changes_an_answer_at_an_earlier_known_at(case):
    game, rng, _, messy = case
    last = messy.json("verify")["entries"]
    for number in rng.sample(range(5, last), 3):
        # A copy that ends there is the book as it stood then.
        messy(f"export {number}.jsonl --known-at {number}")
        then = GM(f"{number}.ledger")
        then(f"restore {number}.jsonl")
        found = histories.answers(messy, game, f"--known-at {number}")
        assert found == histories.answers(then, game)
        assert messy.json(f"verify --known-at {number}") == then.json("verify")


def test_export_then_restore_is_the_identity(case):
    _, _, _, messy = case
    messy("export first.jsonl")
    GM("copy")("restore first.jsonl")
    GM("copy")("export second.jsonl")
    assert Path("first.jsonl").read_bytes() == Path("second.jsonl").read_bytes()
    assert check("first.jsonl") == GM("copy").json("verify")["seal"] == messy.json("verify")["seal"]


def change(path, number, rng):
    content = bytearray(tampering.state(path, number))
    content[rng.randrange(32, len(content))] ^= 1 << rng.randrange(8)
    tampering.put(path, number, bytes(content))


def drop(path, number, _):
    tampering.sql(path, "DELETE FROM stored_events WHERE originator_version = ?", number)


def swap(path, number, _):
    other = number - 1 or 2
    first, second = tampering.state(path, number), tampering.state(path, other)
    tampering.put(path, number, second)
    tampering.put(path, other, first)


@pytest.mark.parametrize("attack", [change, drop, swap])
def test_changing_dropping_or_swapping_an_entry_fails_the_seal(case, attack):
    _, rng, _, messy = case
    verdict = messy.json("verify")
    for number in 1, verdict["entries"], *rng.sample(range(2, verdict["entries"]), 6):
        shutil.copy("messy", "forged")
        attack("forged", number, rng)
        assert GM("forged").run(f"verify --seal {verdict['seal']}").exit_code == 1
        tampering.rehash("forged")
        assert GM("forged").run(f"verify --seal {verdict['seal']}").exit_code == 1


def test_a_missing_stale_damaged_or_unwritable_cache_changes_no_answer(case, monkeypatch):
    game, rng, _, messy = case

    def answers():
        return [histories.answers(messy, game, options) for options in ("", "--as-of 2025-02-20")]

    shutil.copytree("cache", "stale")
    messy("grant Ash -1 --on 2025-01-05 --reason late")
    expected = answers()
    shutil.copytree("cache", "damaged")
    for file in Path("damaged").glob("*/*"):
        content = bytearray(file.read_bytes())
        content[rng.randrange(len(content))] ^= 1
        file.write_bytes(content)
    for folder in "missing", "stale", "damaged", "messy/not-a-folder":
        monkeypatch.setenv("PLOTLEDGER_CACHE", folder)
        assert answers() == expected


def test_a_snapshot_restores_the_very_state_that_was_folded(case):
    *_, messy = case
    with Ledger(messy.location) as cached, Ledger(messy.location, cache=False) as uncached:
        assert cached.book().latest == uncached.book().latest


def test_a_statement_ends_at_the_standings_and_the_players_copy_agrees(case):
    game, _, _, messy = case
    for who, figures in messy.standings().items():
        last = messy.json(f"statement {who}")["rows"][-1]
        assert (last["balance"], last["net_worth"]) == figures
    seal = messy.json("publish site")["seal"]
    players = GM("site/players.ledger")
    assert players.json(f"verify --seal {seal}")["seal"] == seal
    found = histories.answers(players, game, "--as-of 2025-03")
    assert found == histories.answers(messy, game, "--as-of 2025-03")
    assert players.json("replay 2025-02")["ok"]
    found = players.json("explain Ash 2025-02")["total"]
    assert found == messy.json("explain Ash 2025-02")["total"]


@pytest.mark.parametrize("options", ["", "--as-of 2025-01", "--as-of 2025-02-11", "--known-at 40"])
def test_no_link_of_a_published_site_is_dead(case, options):
    case[-1](f"publish site {options}")
    assert published.dead_links() == []
