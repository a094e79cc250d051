"""Made-up campaigns as the first release stored them. These files are never regenerated."""

import json
import shutil
from pathlib import Path

import pytest

from plotledger.data.events import PlayerRenamed, Transferred, kind_of
from plotledger.data.inbox import InboxEvent
from plotledger.ledger.games import GAMES, game_named

HERE = Path(__file__).parent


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
    newer = InboxEvent, PlayerRenamed, Transferred
    of_format_1 = (each for each in game_named(game).deciders if not issubclass(each, newer))
    assert kinds == set(map(kind_of, of_format_1))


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
