"""Made-up campaigns as the first release stored them. These files are never regenerated."""

import json
import shutil
from pathlib import Path

import pytest

from plotledger.data.events import kind_of
from plotledger.ledger.games import GAMES, game_named

HERE = Path(__file__).parent
NEWER_KINDS = {
    *("request", "dispute", "answer", "transfer", "player-rename"),
    *("foe", "foe-left", "condition", "recovery", "attack", "ability", "action", "panels"),
}


def cut_to(found, expected):
    """Without the keys that a later release has added."""
    if isinstance(found, dict) and isinstance(expected, dict) and expected:
        return {key: cut_to(found[key], value) for key, value in expected.items()}
    if isinstance(found, list) and isinstance(expected, list):
        return [cut_to(*pair) for pair in zip(found, expected, strict=True)]
    return found


def answers(game):
    return json.loads((HERE / f"{game}.answers.json").read_text("utf-8"))


def check_answers(gm, game):
    for question, expected in answers(game).items():
        assert cut_to(gm.json(question), expected) == expected, question


@pytest.mark.parametrize("game", GAMES)
def test_an_export_restores_verifies_and_gives_the_same_answers(blank, game):
    shutil.copyfile(HERE / f"{game}.jsonl", "backup.jsonl")
    blank("restore backup.jsonl")
    check_answers(blank, game)
    kinds = {entry["kind"] for entry in blank.json("log")["entries"]}
    assert kinds == set(map(kind_of, game_named(game).deciders)) - NEWER_KINDS


def test_what_the_first_release_let_through_in_plops_stands_and_new_entries_are_right(blank):
    blank("restore -", (HERE / "plops-loose.jsonl").read_bytes())
    assert blank.json("verify")["ok"]
    assert blank.json("restate --reason check")["entries"] == []
    sheet = blank.json("sheet Zed")
    assert (sheet["balance"], sheet["skills"]) == (16, {"Docking": 12})
    assert [sheet["traits"][name] for name in ("Strength", "Lantern")] == [12, 1]
    fix = "--replaces 3 --reason typo"
    assert [blank.cost(f"buy Zed stat Magic {each} {fix}") for each in ("", "--supernatural")] == [
        6,
        9,
    ]
    assert blank.cost("buy Zed stat Telepathy --supernatural") == 9
    assert "above +8" in blank.refused(
        "character add Yan --player Ben --stat Strength=12 --stat A=-4 --stat B=-4 --reason r"
    )
    assert blank.json("verify")["ok"]


def test_the_damage_that_the_first_release_gave_a_roll_is_no_longer_reported(blank):
    blank("restore -", (HERE / "excelsior-loose.jsonl").read_bytes())
    assert blank.json("verify")["ok"]
    assert blank.json("restate --reason check")["entries"] == []
    roll, hit = (row["description"] for row in blank.json("log --last 2")["entries"])
    assert (roll.endswith("1 level, Green"), "took 4 damage" in hit) == (True, True)
    assert blank.event("damage Zed 4")["damage"] == 1


def test_a_sqlite_ledger_opens_gives_the_same_answers_and_takes_new_entries(blank):
    shutil.copyfile(HERE / "plot.ledger", blank.location)
    check_answers(blank, "plot")
    blank("roll Wren 100 --on 2026-01-24 --reason late")
    assert blank.json(f"verify --seal {answers('plot')['verify']['seal']}")["ok"]


def test_a_players_copy_opens_and_verifies_to_the_same_seal(blank):
    shutil.copyfile(HERE / "players.ledger", blank.location)
    assert blank.json("verify")["seal"] == answers("plot")["verify"]["seal"]


@pytest.mark.parametrize("line", ["player rename {player} Zed", "transfer '{name}' Kid 1"])
def test_a_transfer_or_a_players_rename_makes_it_format_2(blank, line):
    shutil.copyfile(HERE / "plot.jsonl", "backup.jsonl")
    blank("restore backup.jsonl")
    richest = max(blank.json("standings")["characters"], key=lambda each: each["balance"])
    for typed, format in ("character add Kid --player Kim", 1), (line.format_map(richest), 2):
        blank(f"{typed} --reason heir")
        blank(f"export {format}.jsonl")
        assert (
            json.loads(Path(f"{format}.jsonl").read_text("utf-8").split("\n")[0])["format"]
            == format
        )


@pytest.mark.parametrize(
    ("game", "line", "format"),
    [
        ("excelsior", "roll Anvil --trait 'Mental Accuracy'", 1),
        ("excelsior", "story Anvil Magnetism 4", 1),
        ("excelsior", "roll Anvil --trait Magnetism --against 5 --dice 6 --null 2", 2),
        ("excelsior", "roll Anvil --trait Magnetism --extra 1", 2),
        ("excelsior", "story Anvil Magnetism --lost", 2),
        ("excelsior", "character add --attribute 'Mental Accuracy=3' --replaces 3", 2),
        ("excelsior", "foe add Imp", 2),
        ("excelsior", "initiative", 2),
        ("plops", "buy Quill skill Knots", 1),
        ("plops", "buy Marlow stat Wings --supernatural", 2),
        ("plops", "roll Marlow --group Languages", 2),
        ("plops", "character add Zed --player Z --stat Magic=1:supernatural", 2),
        ("astrocross", "character add Zed --player Z --trait AGI=1", 1),
        ("astrocross", "story Orrery REP 1", 1),
        ("astrocross", "character add Zed --player Z --origin-points 7 --trait AGI=1", 2),
        ("astrocross", "exhaustion Orrery Yellow", 2),
        ("astrocross", "session add Orrery --same-fight", 2),
    ],
)
def test_a_smaller_games_ledger_moves_on_only_for_what_is_new(blank, game, line, format):
    blank("restore -", (HERE / f"{game}.jsonl").read_bytes())
    blank(f"{line} --reason story")
    assert json.loads(blank("export -").partition("\n")[0])["format"] == format
    assert blank.json("verify")["ok"]
