"""Renaming a player, who keeps all that is hers."""

from pathlib import Path

import pytest

from plotledger.ledger import GAMES, Ledger
from plotledger.ledger.reports.charts import charts
from tests import histories
from tests.running import GM

RENAME = "player rename Ana Anna"


def amounts(gm):
    return gm.standings(), [gm.payouts(f"2026-0{month}") for month in (1, 2, 3)]


@pytest.mark.parametrize("when", ["", "--on 2025-06-01", "--on 2026-01-10", "--on 2026-02-20"])
def test_her_dice_follow_her_and_no_payout_changes(sample, when):
    before, dice, months = amounts(sample), sample.dice(), sample.json("dice Ana")["months"]
    receipt = sample.json(f"{RENAME} {when} --reason spelling")
    assert receipt["entries"] == [91] and amounts(sample) == before
    dice["Anna"] = dice.pop("Ana")
    assert sample.dice() == dice
    assert sample.json("dice Anna")["months"] == sample.json("dice ana")["months"] == months
    with Ledger(sample.location) as ledger:
        [chart] = (each for each in charts(ledger.read()) if each.by_player)
    assert "Ana" not in chart.series and sum(map(bool, chart.series["Anna"])) >= 3
    assert sample.json("verify")["ok"]


def test_earlier_readings_have_the_old_name_and_know_the_new_one(sample):
    assert "The player Ana was renamed Anna" in sample(f"{RENAME} --on 2026-03-01")
    for earlier in "--as-of 2026-02", "--known-at 90":
        assert "played by Ana\n" in sample(f"sheet Nova {earlier}")
    assert [*sample.dice("Anna --as-of 2026-02")] == ["Ana"]
    assert "played by Anna" in sample("sheet Anna")
    assert "Anna has 17 rolls in all, 3 of them this month" in " ".join(
        sample("explain Nova 2026-03").split()
    )


def test_later_characters_stay_hers_whatever_becomes_of_the_rename(sample):
    sample.script(
        f"{RENAME} --on 2026-03-15\ncharacter add Kid --player anna --on 2026-03-16\n"
        "roll Kid 50 --on 2026-03-16\ncharacter handover Wren --player Anna --on 2026-03-17\n"
        "roll Wren 50 --on 2026-03-17"
    )
    hers, before = sample.dice()["Anna"], amounts(sample)
    for line, name in [
        ("player rename Ana Anne --replaces 91", "Anne"),
        ("player rename Anne Anne --replaces 91 --on 2026-04-01", "Anne"),
        ("character add --replaces 92 --talent Student", "Anne"),
        ("character add --replaces 2 --talent Law", "Anne"),
        ("void 91", "Ana"),
    ]:
        last = sample.json(f"{line} --reason slip")["entries"][0]
        assert (sample.dice()[name], len(sample.dice()), amounts(sample)) == (hers, 4, before)
        assert f"played by {name}" in sample("sheet Kid")
    sample(f"void {last} --commit --reason back")
    assert sample.dice()["Anne"] == hers and sample.json("verify")["ok"]


def test_a_newcomer_who_takes_the_old_name_starts_afresh(sample):
    hers = sample.dice()["Ana"]
    sample(RENAME)
    assert "Ana is now called Anna" in sample.refused("character add Kid --player Ana")
    assert "Nova rolled" in sample("roll ana 5 --dry-run")
    sample("character add Kid --player Ana --new --on 2026-03-20")
    sample.script("character add Pup --player ana\nroll Kid 7\nroll Pup 8\nsession add Nova Kid")
    assert (sample.dice()["Anna"], sample.dice("Ana")) == (hers, {"Ana": (2, 15)})
    sample("rate Nova --peer 4,4,4 --by Ana")
    assert sample.json("box show --session 5")["sessions"][0]["voted"] == ["Ana"]
    assert "two players called Ana" in sample.refused("void 91 --reason slip")
    sample("player rename Ana Annie --replaces 91 --reason slip")
    sample("player rename Ana Zoe")
    assert (sample.dice()["Annie"], sample.dice()["Zoe"]) == (hers, (2, 15))
    assert sample.json("verify")["ok"]


def test_letter_case_can_change_and_two_players_can_swap_names(sample):
    before = sample.dice()
    sample("player rename ana ANA")
    sample.script("character add Kid --player ana --new\nroll Kid 1")
    assert sample.dice()["ANA"] == (before["Ana"][0] + 1, before["Ana"][1] + 1)
    sample.script("player rename Ben X\nplayer rename Dev Ben\nplayer rename X Dev")
    assert (sample.dice()["Ben"], sample.dice()["Dev"]) == (before["Dev"], before["Ben"])


@pytest.mark.parametrize(
    ("names", "words"),
    [
        ("Ana ben", "two players called Ben"),
        ("Ana Ana", "already called Ana"),
        ("Anya Anna", "Did you mean Ana?"),
        ("Ana ' '", "empty"),
    ],
)
def test_what_is_refused(sample, names, words):
    assert words in sample.refused(f"player rename {names}")


def test_files_with_either_name_find_her_and_count_once(sample):
    rows = "Date,Player,Value\n2026-03-20,{0},50\n2026-03-21,{0},61\n"
    Path("old.csv").write_text(rows.format("Ana"))
    Path("new.csv").write_text(rows.format("Anna") + "2026-03-22,Anna,13\n")
    sample("import rolls old.csv")
    count = sample.dice()["Ana"][0]
    sample(f"{RENAME} --on 2026-03-21")
    sample("character add Kid --player Ana --new --on 2026-04-01")
    sample("roll Nova 13 --on 2026-03-22")
    assert [sample.json(f"import rolls {each}.csv")["new"] for each in ("old", "new")] == [0, 0]
    assert "counted once" in sample("roll Nova 50 --on 2026-03-20")
    Path("later.csv").write_text("Date,Player,Value\n2026-04-02,Ana,9\n")
    sample("import rolls later.csv")
    assert (sample.dice()["Anna"][0], sample.dice()["Ana"]) == (count + 1, (1, 9))


def test_her_ballots_and_nicknames_stay_hers(sample):
    sample("session add Nova Basalt Tinker Wren --on 2026-03-21")
    header = "Session,Rater,Character,Producer's Choice,People's Choice,Network's Choice\n"
    for name, row in [("a", "Sparky,Basalt"), ("b", "Ana,Tinker"), ("c", "Sparky,Wren")]:
        Path(f"{name}.csv").write_text(f"{header}5,{row},4,4,4\n")
    sample("import ballots a.csv --map Sparky=Ana")
    sample(RENAME)
    sample("character add Kid --player Ana --new")
    assert "Anna" in sample.refused("rate Basalt --peer 3,3,3 --by Anna")
    sample("import ballots b.csv")
    sample("import ballots c.csv")
    [turnout] = sample.json("box show --session 5")["sessions"]
    assert turnout["voted"] == ["Anna"] and "Anna" not in turnout["missing"]


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_it(game):
    gm = GM(game)
    histories.begin(gm, game)
    if game == "excelsior":
        gm("roll Ash --trait 'Mental Power' --dice 6,2 --null 3")
    gm("player rename PAsh Zed")
    assert "played by Zed" in gm("sheet Ash")
    if game == "excelsior":
        gm("roll Ash --trait 'Mental Power' --dice 6,2 --null 3")
        assert [(each["player"], each["levels"]) for each in gm.json("dice")["players"]] == [
            ("Zed", 2)
        ]
